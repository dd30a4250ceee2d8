/* What commanders share in a universe: markets that move, events, news and the post. Numbers 24 to
 * 31 and 140 to 147, in three extensions.
 *
 * Times are seconds since 1970 on the server's clock, which MSG_COMMUNITY gives. */
#pragma once

#include "common/rules/career/commander.h"
#include "common/rules/career/community_rules.h"
#include "common/rules/career/galaxy_event.h"
#include "proto/messages/flight.h"

#define MARKETS_MESSAGES(X) X(24, FINANCES, finances, MsgFinances)

#define EVENTS_MESSAGES(X)                            \
    X(25, COMMUNITY, community, MsgCommunity)         \
    X(26, GALAXY_EVENT, galaxy_event, MsgGalaxyEvent) \
    X(27, HEADLINE, headline, Headline)               \
    X(140, ASK_HONOURS, ask_honours, MsgAskHonours)

#define POST_MESSAGES(X)                           \
    X(28, LETTER, letter, MsgLetter)               \
    X(29, POST_ANSWER, post_answer, MsgPostAnswer) \
    X(141, POST, post, MsgPost)                    \
    X(142, BLOCK, block, MsgBlock)

/* The fields of a commander that version 1 lacks. It comes just before each MSG_COMMANDER in which
 * they differ from the last; at login they are taken to be zeros. */
typedef struct {
    Earnings earnings;
    MarketShift shift;
} MsgFinances;

/* The whole commander, from a MSG_COMMANDER and the last MSG_FINANCES. */
static inline Commander commander_with_finances(const Commander *sent, const MsgFinances *finances)
{
    Commander whole = *sent;
    whole.earnings = finances->earnings;
    whole.shift = finances->shift;
    return whole;
}

/* Sent after each login, and when the host changes those rules. */
typedef struct {
    CommunityRules rules;
    int64_t now_s;
    int64_t news_read; /* headlines with higher ids came out since this commander last played */
} MsgCommunity;

/* An event in the pilot's galaxy has started or changed. It replaces any with the same id. */
typedef struct {
    GalaxyEvent event;
    int32_t own_points;
} MsgGalaxyEvent;

typedef enum {
    HEADLINE_EVENT_BEGUN,
    HEADLINE_EVENT_ENDED,
    HEADLINE_PROMOTION,
    HEADLINE_MURDER,
    HEADLINE_RECORD,
    HEADLINE_KINDS,
} HeadlineKind;

enum { HEADLINE_SIZE = EVENT_TEXT_SIZE };

typedef struct {
    int64_t id; /* later ones are higher */
    HeadlineKind kind;
    int64_t time_s;
    SystemId system;
    char text[HEADLINE_SIZE];
} Headline;

enum { HONOURS_MAX = 3 };

/* Is answered with a MSG_GALAXY_EVENT for each of the system's last few events that had leaders. */
typedef struct {
    SystemId system;
} MsgAskHonours;

/* What a letter can carry: cash, or else cargo. */
typedef struct {
    int64_t cash_tenths;
    Good good;
    uint8_t units;
} Parcel;

/* Stored and sent by number. */
typedef enum {
    LETTER_PERSONAL, /* from a commander; its parcel is a gift */
    LETTER_RETURNED, /* its parcel is the reader's own, which could not be delivered */
    LETTER_REWARD,   /* its cash counts as earned */
    LETTER_KINDS,
} LetterKind;

typedef struct {
    int64_t id; /* later ones are higher */
    LetterKind kind;
    int64_t sent_s;
    char from[NAME_SIZE];
    char text[LINE_SIZE];
    Parcel parcel;
    SystemId station; /* where it was posted, and where any cargo waits */
    bool collected;
    bool blocked; /* the reader has blocked its sender */
} Letter;

enum { MAILBOX_SIZE = 60 }; /* sent at login: one from each blocked sender, and the latest */

/* It replaces any letter with the same id. */
typedef struct {
    Letter letter;
    bool is_new; /* it has only now been collected, or its cargo has only now begun to wait */
} MsgLetter;

/* Docked only. A letter that cannot be delivered comes back as LETTER_RETURNED. */
typedef struct {
    char to[NAME_SIZE];
    char text[LINE_SIZE];
    Parcel parcel;
} MsgPost;

typedef enum {
    POST_SENT,
    POST_MALFORMED,
    POST_NOT_DOCKED,
    POST_NO_MAIL,
    POST_NO_GIFTS,
    POST_MUTED,
    POST_TOO_FAST,
    POST_NOT_EARNED,
    POST_NOT_ABOARD,
    POST_CONTRABAND,
    POST_CANNOT_SAVE,
    POST_RESULT_COUNT,
} PostResult;

/* Every MSG_POST gets one answer, in order. */
typedef struct {
    PostResult result;
} MsgPostAnswer;

/* Blocks or unblocks the sender of one of the player's letters. The mailbox is then sent again. */
typedef struct {
    int64_t letter;
    bool blocked;
} MsgBlock;

/* "event_begun", "murder" and so on, for JSON. */
const char *headline_kind_word(HeadlineKind kind);

/* A sentence for the pilot. */
const char *post_result_text(PostResult result);
