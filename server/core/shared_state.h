/* The state that a universe's commanders share: markets, events, news and letters.
 *
 * The store holds the truth. The game never writes a whole value: it sends SharedChanges, which
 * either add to what is there or can safely be repeated, in the same SaveBatch as the commanders
 * who caused them. The same transaction then reads back whatever anybody has changed since the game
 * last looked. Several processes can therefore share one store. */
#pragma once

#include "common/rules/galaxy/market_pressure.h"
#include "proto/link/identity.h"
#include "proto/messages/community.h"
#include "proto/messages/wing.h"

/* A counter that the store raises for each change. Every shared row notes its value, which also
 * serves as the id of a new letter or headline. */
typedef int64_t Revision;

enum {
    HEADLINES_KEPT_S = 30 * 24 * 60 * 60,
    HEADLINES_CACHED = 100,
    CONTRIBUTIONS_KEPT_S = 3 * 24 * 60 * 60, /* after they are paid, to size the next events */
    LETTERS_PER_DAY = 30,                    /* from one commander */
    LETTERS_WAITING_MAX = 100,               /* for one commander, from others */
    LETTERS_KEPT = 40,                       /* of those that one commander has collected */
    LETTERS_PER_COLLECTION = 8,
};

typedef struct {
    SystemId system;
    Good good;
    MarketPressure pressure;
    Revision revision;
} MarketRow;

typedef struct {
    GalaxyEvent event;
    Revision revision;
} EventRow;

typedef struct {
    uint32_t event;
    PublicKey key;
    int32_t points;
    int64_t paid_s; /* 0 until the event is settled */
    Revision revision;
} ContributionRow;

/* A row of somebody's inbox, which is the only way to change a commander whom one does not hold. */
typedef struct {
    Letter letter;
    PublicKey recipient;
    PublicKey sender;     /* zeros, unless a commander wrote it */
    int64_t worth_tenths; /* of a gift of cargo, which selling it must not turn into earnings */
} LetterRow;

typedef struct {
    PublicKey key;
    char name[NAME_SIZE];
    int64_t wing; /* its id, which is never 0 */
    char wing_name[NAME_SIZE];
    int32_t seniority; /* the lowest joined first */
} WingMemberRow;

/* All the members of one wing, online or not, the longest-standing first. */
typedef struct {
    WingMemberRow rows[WING_SIZE_MAX];
    int count;
} WingRoster;

typedef enum {
    SHARED_TRADE,        /* adds `trade.pressure` to that market */
    SHARED_START_EVENT,  /* unless its id is in use, or its system has an open event */
    SHARED_CONTRIBUTION, /* counts only as far as the event still wants it */
    SHARED_SETTLE_EVENT, /* ends an event that is open, and posts each contributor their pay */
    SHARED_FORFEIT,      /* `contribution.key` gives up all pay that is still to come */
    SHARED_HEADLINE,
    SHARED_POST,
    SHARED_COLLECT, /* the letter has been applied to its recipient, who is in this batch */
    SHARED_BLOCK,
    SHARED_WING_MEMBER, /* puts a commander in a wing, or in none if `wing_member.wing` is 0 */
    SHARED_WING_NAME,
} SharedChangeKind;

typedef struct {
    SharedChangeKind kind;
    int64_t time_s;
    bool with_news; /* starting or settling an event also makes a headline */
    /* For the save queue: if the batch fails, what caused this is undone or will be seen again. */
    bool dropped_on_failure;
    union {
        MarketRow trade;
        GalaxyEvent start;
        WingMemberRow wing_member;
        struct {
            uint32_t event;
            PublicKey key;
            int32_t points;
            bool against_warlord;
        } contribution;
        struct {
            uint32_t event;
            bool stopped; /* by the host; otherwise its progress decides the outcome */
        } settle;
        struct {
            Headline headline;
            int32_t milestone; /* unless this is 0, only the first headline with it is printed */
        } news;
        struct {
            LetterRow row;
            /* If not empty, the letter is personal: the store finds the recipient by this name,
             * applies the quotas and blocks, and returns the letter if it cannot be delivered. */
            char to[NAME_SIZE];
        } post;
        struct {
            PublicKey recipient;
            int64_t letter;
            bool blocked; /* for SHARED_BLOCK */
        } inbox;
    };
} SharedChange;

/* Reads one commander's inbox, after the batch's changes. */
typedef struct {
    PublicKey key;
    bool docked;
    SystemId station;  /* cargo can be collected only where it waits */
    bool with_mailbox; /* otherwise `mailbox` has only cargo that is waiting */

    LetterRow *due, *mailbox; /* those that could be collected now, and the latest */
    int due_count, mailbox_count;
} InboxRead;

typedef struct {
    int64_t id;
    PublicKey recipient;
} NewLetter;

/* The rows that have changed since a revision. Whoever asked frees them. */
typedef struct {
    Revision since, revision;
    MarketRow *markets;
    EventRow *events;
    ContributionRow *contributions;
    Headline *headlines; /* newest first, and no more than HEADLINES_CACHED */
    NewLetter *letters;
    int market_count, event_count, contribution_count, headline_count, letter_count;
} SharedUpdate;

/* The part of a SaveBatch that concerns shared state. All zeros asks for nothing. */
typedef struct {
    SharedChange *changes;
    InboxRead *inboxes;
    int change_count, inbox_count;
    bool wants_update;
    SharedUpdate update;
} SharedBatch;

/* Frees what the store has read into the batch. */
void shared_batch_free_answers(SharedBatch *batch);
