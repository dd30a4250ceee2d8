/* What the server has said about the player's role, who is connected, and why it sent them away. */
#pragma once

#include "client/state/radio.h"
#include "common/base/error.h"

typedef struct {
    StaffRole role;
    MsgPeople people;
    bool dismissed;
    MsgDismissal dismissal;
} Moderation;

/* The answers to commands go into the radio's log. */
void moderation_apply(Moderation *moderation, Radio *radio, const Message *message, double now_s);

/* Rewrites the explanation of a kick or a ban, if the server gave details. */
void moderation_explain(const Moderation *moderation, bool banned, Error *explanation);

/* Adds fields to a script's `state`. */
void moderation_describe(const Moderation *moderation, cJSON *json);
