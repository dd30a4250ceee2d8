#include "proto/messages/message.h"

#include "common/base/util.h"

const char *phase_name(Phase phase)
{
    static const char *const names[PHASE_COUNT] = {"closed", "lobby", "launch", "play", "ending"};
    return names[phase];
}

const char *ending_name(Ending ending)
{
    static const char *const names[ENDING_COUNT] = {"",     "destroyed", "score",
                                                    "time", "forfeit",   "void"};
    return names[ending];
}

bool duel_may_change(const MsgDuel *duel, Team own, Team seat, DuelOption option)
{
    const DuelSeat *target = &duel->seats[seat];
    bool vacant = !target->name[0];
    if (own == NO_TEAM || (seat != own && !vacant))
        return false;
    /* Under a locked loadout, an empty seat may still be given to the AI. */
    return !duel->locked || (option == DUEL_PILOT && vacant);
}

void describe_match(Wire *w, MsgMatch *m)
{
    WIRE_INT(w, m->phase, 0, PHASE_COUNT - 1);
    wire_bool(w, &m->paused);
    WIRE_INT(w, m->ticks_left, 0, UINT32_MAX);
    WIRE_INT(w, m->score_limit, 0, UINT32_MAX);
    for (int team = 0; team < TEAM_COUNT; team++)
        WIRE_INT(w, m->team_scores[team], 0, UINT32_MAX);
    WIRE_INT(w, m->people, 0, UINT16_MAX);
    WIRE_INT(w, m->people_ready, 0, UINT16_MAX);
    WIRE_INT(w, m->verdict.ending, 0, ENDING_COUNT - 1);
    wire_text(w, m->verdict.winner, sizeof m->verdict.winner);
    wire_bool(w, &m->you_fly);
    wire_bool(w, &m->you_ready);
    wire_bool(w, &m->you_won);
    WIRE_INT(w, m->your_team, 0, NO_TEAM);
}

static void describe_seat(Wire *w, DuelSeat *seat)
{
    wire_begin(w);
    wire_text(w, seat->name, sizeof seat->name);
    wire_bool(w, &seat->held);
    wire_bool(w, &seat->away);
    wire_bool(w, &seat->ready);
    for (DuelOption option = 0; option < DUEL_OPTION_COUNT; option++)
        WIRE_INT(w, seat->setup.chosen[option], 0, duel_option_spec(option)->count - 1);
    WIRE_INT(w, seat->hits, 0, UINT32_MAX);
    WIRE_INT(w, seat->damage, 0, UINT32_MAX);
    WIRE_INT(w, seat->wins, 0, BEST_OF_MAX);
    WIRE_INT(w, seat->rating, 0, RATING_MAX);
    wire_end(w);
}

void describe_duel(Wire *w, MsgDuel *m)
{
    for (int seat = 0; seat < TEAM_COUNT; seat++)
        describe_seat(w, &m->seats[seat]);
    wire_bool(w, &m->locked);
    WIRE_INT(w, m->best_of, 1, BEST_OF_MAX);
    WIRE_INT(w, m->queue_length, 0, UINT16_MAX);
    WIRE_INT(w, m->your_turn, 0, UINT16_MAX);
}

void describe_ready(Wire *w, MsgReady *m)
{
    wire_bool(w, &m->ready);
}

void describe_duel_step(Wire *w, MsgDuelStep *m)
{
    WIRE_INT(w, m->seat, 0, TEAM_COUNT - 1);
    WIRE_INT(w, m->option, 0, DUEL_OPTION_COUNT - 1);
    WIRE_INT(w, m->step, -1, 1);
}

void describe_duel_random(UNUSED Wire *w, UNUSED MsgDuelRandom *m)
{
}
