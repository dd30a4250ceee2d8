/* The extension for jobs, places and refits. Numbers 32 to 39 and 148 to 159. */
#pragma once

#include "common/rules/career/equipment.h"
#include "common/rules/career/job_board.h"
#include "common/rules/career/play_rules.h"
#include "common/rules/flight/cockpit.h"
#include "common/rules/flight/marker.h"

#define WORK_MESSAGES(X)                         \
    X(32, PLAY_RULES, play_rules, MsgPlayRules)  \
    X(33, WORK, work, Work)                      \
    X(34, JOB_BOARD, job_board, JobBoard)        \
    X(35, WORK_NEWS, work_news, WorkNews)        \
    X(36, MARKERS, markers, MsgMarkers)          \
    X(148, WORK_ORDER, work_order, MsgWorkOrder) \
    X(149, SET_COURSE, set_course, MsgSetCourse)

/* Sent after each login, and when the host changes the rules. */
typedef struct {
    PlayRules play;
    IssuedTradeIn issued_trade_in;
} MsgPlayRules;

/* MSG_WORK follows a MSG_COMMANDER whenever that part of the record has changed. MSG_JOB_BOARD is
 * sent to a docked pilot whenever their board has. */

typedef struct {
    Slot slot;
    MarkerKind kind;
    uint16_t name_seed;
} Marker;

/* The marked objects on the pilot's scanner. Sent when they change, a few times a second at most.
 */
typedef struct {
    int count;
    Marker markers[MARKERS_MAX];
} MsgMarkers;

typedef enum {
    WORK_ORDER_TAKE_JOB, /* what: an offer's id */
    WORK_ORDER_ABANDON_JOB,
    WORK_ORDER_BUY_REFIT, /* what: a Refit */
    WORK_ORDER_COUNT,
} WorkOrderKind;

/* Each is answered with a MSG_WORK_NEWS, once it has been saved. */
typedef struct {
    WorkOrderKind kind;
    uint32_t what;
} MsgWorkOrder;

/* Where the in-system jump leads, in any system, until the next one. */
typedef struct {
    Site site;
} MsgSetCourse;
