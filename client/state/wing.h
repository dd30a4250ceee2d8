/* What the player has been told about their wing. */
#pragma once

#include "client/state/format.h"
#include "client/state/radio.h"

/* What the friends extension adds to a MsgWing. */
typedef struct {
    MsgWingRoster roster;
    MsgWingCondition condition;
    MsgDistress distress;
} Friends;

/* Updates the wing, and writes its news in the radio's log. */
void wing_apply(MsgWing *wing, Friends *friends, Radio *radio, const Message *message,
                double now_s);

/* Adds fields to a script's `state`. */
void wing_describe(const MsgWing *wing, const Friends *friends, cJSON *json);

/* The mate that a condition refers to by index, or NULL. */
const WingMate *wing_mate_at(const MsgWing *wing, const Friends *friends, int index);

/* Such as "in witchspace off Lave". */
ShortText distress_whereabouts(const MsgDistress *call);
