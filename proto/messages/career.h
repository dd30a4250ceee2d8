/* A career in the universe. Numbers 16 to 39 and 136 to 159.
 *
 * A client asks, and the server answers only once the outcome is on its disk. Whenever the
 * commander has changed, MSG_COMMANDER comes first and a message with the reason follows. A request
 * other than a deal that cannot be met is answered with a MSG_NOTICE, docked or not. */
#pragma once

#include "common/rules/career/deal.h"
#include "common/rules/career/house_rules.h"
#include "common/rules/career/news.h"
#include "common/rules/career/standing.h"
#include "common/rules/career/voyage.h"
#include "proto/codec/wire.h"

#define CAREER_MESSAGES(X)                                  \
    X(16, RULES, rules, MsgRules)                           \
    X(17, COMMANDER, commander, Commander)                  \
    X(18, DEAL_ANSWER, deal_answer, MsgDealAnswer)          \
    X(19, TRAVEL, travel, MsgTravel)                        \
    X(20, DOCKING_NEWS, docking_news, DockingNews)          \
    X(21, NEWS, news, News)                                 \
    X(22, COMMANDER_LIST, commander_list, MsgCommanderList) \
    X(23, PAUSED, paused, MsgPause)                         \
    X(136, DEAL, deal, Deal)                                \
    X(137, ORDER, order, MsgOrder)                          \
    X(138, PAUSE, pause, MsgPause)                          \
    X(139, ASK_COMMANDER_LIST, ask_commander_list, MsgAskCommanderList)

/* Sent after each login, and when the host changes the rules. */
typedef struct {
    HouseRules house;
    bool solo; /* MSG_PAUSE is allowed */
} MsgRules;

/* MSG_COMMANDER holds the whole commander except `earlier`. Prices follow from its `market`, and
 * `stock` is what the station has left. */

/* Every MSG_DEAL gets one answer, in order. */
typedef struct {
    Deal deal;
    DealResult result;
    int64_t cost_tenths; /* negative for a sale; 0 if the deal was not made */
} MsgDealAnswer;

typedef enum {
    ORDER_LAUNCH,
    ORDER_HYPERSPACE, /* what: a system's index in this galaxy. Starts the countdown */
    ORDER_GALACTIC_JUMP,
    ORDER_JETTISON, /* what: a Good. One tonne */
    ORDER_SELF_DESTRUCT,
    ORDER_CANCEL_COUNTDOWN,
    ORDER_START_OVER, /* docked only: a new commander under the same name */
    ORDER_COUNT,
} OrderKind;

typedef struct {
    OrderKind kind;
    uint8_t what;
} MsgOrder;

typedef enum {
    TRAVEL_LAUNCHED,
    TRAVEL_DOCKED,
    TRAVEL_HYPERSPACE,
    TRAVEL_MISJUMP,
    TRAVEL_GALACTIC,
    TRAVEL_ESCAPED,   /* by pod, and so docked */
    TRAVEL_RESUMED,   /* in flight, where the last session ended */
    TRAVEL_RESTARTED, /* docked after a death. It follows MSG_KILL, while the wreck still shows */
    TRAVEL_STARTED_OVER, /* docked */
    TRAVEL_COUNT,
} Travel;

/* The commander has moved, so the client shows a tunnel and plays a sound. MSG_DOCKING_NEWS follows
 * a docking or an escape if there is any news. */
typedef struct {
    Travel kind;
} MsgTravel;

typedef struct {
    bool paused;
} MsgPause;

typedef enum {
    COMMANDERS_ONLINE,
    COMMANDERS_BY_RANK,
    COMMANDERS_BY_WEALTH,
    COMMANDER_LIST_KINDS
} CommanderListKind;

enum { COMMANDER_LIST_ROWS = 10, COMMANDER_LIST_PAGE_MAX = 9999 };

typedef struct {
    CommanderListKind kind;
    uint16_t page; /* from 0 */
} MsgAskCommanderList;

typedef struct {
    char name[NAME_SIZE];
    Registration registration;
    uint32_t points;
    bool you;
    int64_t wealth_tenths; /* on the scoreboards only */
    /* In the list of who is online only: */
    SystemId system;
    bool docked, in_witchspace;
    LegalStatus legal;
} CommanderListRow;

/* One page of who is online, by name, or of a scoreboard, best first. */
typedef struct {
    CommanderListKind kind;
    uint16_t page;  /* the last one, if a later one was asked for */
    uint32_t total; /* rows on all pages */
    int row_count;
    CommanderListRow rows[COMMANDER_LIST_ROWS];
} MsgCommanderList;

void wire_registration(Wire *w, Registration *registration);
void wire_system(Wire *w, SystemId *system);
