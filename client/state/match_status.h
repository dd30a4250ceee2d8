/* The state of the match as the server last sent it. All zeros means that there is no match. */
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

/* The seconds left in the present phase, rounded up; 0 if it has no time limit. */
int match_status_seconds_left(const MatchStatus *status, double now_s);

/* A few words on how the last round ended, such as "Cyan wins on time"; "" if none has. */
ShortText match_status_verdict(const MatchStatus *status);

/* Adds fields to a script's `state`. */
void match_status_describe(const MatchStatus *status, double now_s, cJSON *json);
