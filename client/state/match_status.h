/* The state of the match as the server last sent it. All zeros means that there is no match. */
#pragma once

#include <cJSON.h>

#include "client/state/format.h"
#include "client/state/view_state.h"
#include "proto/messages/message.h"

typedef struct {
    MsgMatch state;
    double received_s;
    bool duelling;
    MsgDuel duel;
    MsgObjective objective;
    MsgRecords records;
    MsgCup cup;
    EntrantNames entrants;
} MatchStatus;

void match_status_apply(MatchStatus *status, const Message *message, double now_s);

/* The seconds left in the present phase, rounded up; 0 if it has no time limit. */
int match_status_seconds_left(const MatchStatus *status, double now_s);

/* A few words on how the last round ended, such as "Cyan wins on time"; "" if none has. */
ShortText match_status_verdict(const MatchStatus *status);

/* "" for NO_ENTRANT. */
const char *match_status_entrant(const MatchStatus *status, int entrant);

/* Such as "Semi-final" during a cup, and otherwise "Duel". */
StageName match_status_duel_title(const MatchStatus *status);

/* Sets the compass to what the match is about, where that is not the station. */
void match_status_annotate(const MatchStatus *status, ViewState *view_state);

/* Adds fields to a script's `state`. */
void match_status_describe(const MatchStatus *status, double now_s, cJSON *json);
