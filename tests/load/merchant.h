/* A trading bot for the load program. Docked, it sells, refuels and buys for the best market in
 * range, one request at a time. In flight it jumps there and docks by hand, steering as the docking
 * computer would. While an enemy is near, and always in a match, its Fighter has the controls. */
#pragma once

#include "client/net/fighter.h"
#include "common/rules/flight/autopilot.h"
#include "proto/messages/message.h"

typedef enum {
    TASK_NONE,
    TASK_SELL,
    TASK_REFUEL,
    TASK_BUY, /* and launch, once there is nothing more to buy */
    TASK_LEAVE_SYSTEM,
} Task;

/* Starts as all zeros but for `rng`. */
typedef struct {
    Rng rng;
    bool has_career, has_resumed;
    Commander commander; /* as the server last sent it */
    MsgFinances finances;
    Task task;
    int destination; /* a system's index, or -1 if none is in range */
    int idle_frames; /* until the next request */
    int looks;
    uint64_t deals, dockings; /* that the server has confirmed */
} Merchant;

void merchant_receive(Merchant *merchant, const Message *message);

/* Call it 60 times a second. Returns whether there is a request to send. */
bool merchant_request(Merchant *merchant, Message *request);

/* Call it instead of fighter_look(). The controls are then read from `fighter`. */
void merchant_look(Merchant *merchant, Fighter *fighter, const ViewState *view_state);

/* False until station, planet and sun are all in view. */
bool merchant_take_bearings(const ViewState *view_state, AutopilotView *bearings);
