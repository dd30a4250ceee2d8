/* How the match stands, as the server last told it. Zeroed, it is no match at all. */
#pragma once

#include <cJSON.h>

#include "client/state/format.h"
#include "proto/messages/message.h"

typedef struct {
    MsgMatch state;
    double received_s;
    bool duelling;
    MsgDuel duel;
} MatchStatus;

void match_status_apply(MatchStatus *status, const Message *message, double now_s);

/* On the phase's clock, rounded up; 0 when there is none. */
int match_status_seconds_left(const MatchStatus *status, double now_s);

/* A few words on how the last round ended, such as "Cyan wins on time"; "" if none has. */
ShortText match_status_verdict(const MatchStatus *status);

/* Adds fields to a script's `state`. */
void match_status_describe(const MatchStatus *status, double now_s, cJSON *json);
