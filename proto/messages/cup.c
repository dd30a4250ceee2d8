#include "proto/messages/message.h"

void describe_entrants(Wire *w, MsgEntrants *m)
{
    WIRE_INT(w, m->first, 0, ENTRANTS_MAX - ENTRANTS_PER_MESSAGE);
    WIRE_LIST(w, m->count, ENTRANTS_PER_MESSAGE);
    for (int i = 0; i < m->count; i++)
        wire_text(w, m->names[i], sizeof m->names[i]);
    wire_end(w);
}

static void wire_tie(Wire *w, Tie *tie)
{
    wire_begin(w);
    WIRE_INT(w, tie->stage, 0, ROUND_ROBIN_ENTRANTS_MAX - 1);
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        WIRE_INT(w, tie->entrants[seat], 0, NO_ENTRANT);
        WIRE_INT(w, tie->wins[seat], 0, CUP_BEST_OF_MAX);
    }
    WIRE_INT(w, tie->outcome, 0, TIE_OUTCOME_COUNT - 1);
    WIRE_INT(w, tie->winner, 0, NO_ENTRANT);
    wire_end(w);
}

void describe_cup(Wire *w, MsgCup *m)
{
    Bracket *bracket = &m->bracket;
    WIRE_INT(w, bracket->state, 0, CUP_STATE_COUNT - 1);
    WIRE_INT(w, bracket->format, 0, CUP_FORMAT_COUNT - 1);
    WIRE_INT(w, bracket->best_of, 0, CUP_BEST_OF_MAX);
    WIRE_INT(w, bracket->entrant_count, 0, ENTRANTS_MAX);
    WIRE_LIST(w, bracket->tie_count, TIES_MAX);
    for (int i = 0; i < bracket->tie_count; i++)
        wire_tie(w, &bracket->ties[i]);
    wire_end(w);
    WIRE_INT(w, m->seated_tie, 0, NO_TIE);
}

void describe_sign_up(Wire *w, MsgSignUp *m)
{
    wire_bool(w, &m->entering);
}
