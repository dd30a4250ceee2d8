/* What the player has been told about their wing. */
#pragma once

#include "client/state/radio.h"

/* Updates the wing, and writes its news in the radio's log. */
void wing_apply(MsgWing *wing, Radio *radio, const Message *message, double now_s);

/* Adds fields to a script's `state`. */
void wing_describe(const MsgWing *wing, cJSON *json);
