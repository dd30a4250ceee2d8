/* The friends extension: lasting wings, how wingmates are faring, and calls for fuel. Numbers 50 to
 * 55 and 169 to 175. */
#pragma once

#include "common/rules/flight/cockpit.h"
#include "proto/messages/wing.h"

#define FRIENDS_MESSAGES(X)                                 \
    X(50, WING_ROSTER, wing_roster, MsgWingRoster)          \
    X(51, WING_CONDITION, wing_condition, MsgWingCondition) \
    X(52, FRIEND_NEWS, friend_news, MsgFriendNews)          \
    X(53, DISTRESS, distress, MsgDistress)                  \
    X(169, FRIEND_ORDER, friend_order, MsgFriendOrder)

enum { MATE_GAUGE_STEPS = 8, NO_MATE = -1, RESCUE_TENTHS_PER_FUEL_TENTH = 10 };

/* What MSG_WING leaves out, whenever it changes. */
typedef struct {
    char name[NAME_SIZE]; /* empty outside a wing */
    int absent_count;
    char absent[WING_SIZE_MAX][NAME_SIZE];
    bool may_start_beside; /* a newcomer can move to a wingmate's station, which is `station` */
    SystemId station;
} MsgWingRoster;

typedef struct {
    uint8_t shields, energy; /* up to MATE_GAUGE_STEPS; both are 0 unless they are flying */
    bool attacked;           /* in the last few seconds */
} MateCondition;

/* Whenever it changes. A mate is an index into the latest MSG_WING. */
typedef struct {
    int count;
    MateCondition mates[WING_SIZE_MAX];
    int8_t target_of; /* the mate whose target this is, or NO_MATE */
    Slot target;
    int8_t rejoins; /* the mate to whom the follow key would jump, or NO_MATE */
} MsgWingCondition;

/* Codes go on the wire, so new ones go at the end. */
typedef enum {
    FRIEND_SIGNED_ON,
    FRIEND_SIGNED_OFF,
    FRIEND_RENAMED,
    FRIEND_DISMISSED,
    FRIEND_STARTED_BESIDE,
    FRIEND_CALL_SENT,
    FRIEND_CALL_ANSWERED,
    FRIEND_REWARD_PAID,
    FRIEND_REWARD_RECEIVED,
    /* Refusals. */
    FRIEND_BAD_NAME,
    FRIEND_NOT_LEADER,
    FRIEND_NOT_NEWCOMER,
    FRIEND_NOT_STRANDED,
    FRIEND_NOT_IN_SYSTEM,
    FRIEND_SWITCHED_OFF,
    FRIEND_NEWS_COUNT,
} FriendNews;

typedef struct {
    FriendNews news;
    char name[NAME_SIZE]; /* a pilot's, or the wing's new one; empty for a scrambled pilot */
    uint32_t tenths;      /* of a reward */
} MsgFriendNews;

/* The nearest call for fuel that the player can hear, whenever it changes. */
typedef struct {
    bool open;
    char name[NAME_SIZE];
    SystemId system;
    bool witchspace;        /* outside that system */
    uint32_t reward_tenths; /* for one light year of fuel */
    bool alongside;         /* near enough to be passed fuel */
} MsgDistress;

typedef enum {
    FRIEND_RENAME_WING,
    FRIEND_DISMISS, /* an absent member */
    FRIEND_REJOIN,  /* jump to a wingmate in this system */
    FRIEND_START_BESIDE,
    FRIEND_CALL_FOR_FUEL,
    FRIEND_ANSWER_CALL, /* jump to the pilot who is calling */
    FRIEND_VERB_COUNT,
} FriendVerb;

typedef struct {
    FriendVerb verb;
    char name[NAME_SIZE];
} MsgFriendOrder;
