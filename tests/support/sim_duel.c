#include "tests/support/sim_duel.h"

#include <stdlib.h>

#include "common/base/util.h"

SimDuel *sim_duel_create(void)
{
    SimDuel *d = allocate(1, sizeof *d);
    Settings settings = sim_settings(MODE_DUEL);
    d->sim = sim_create(&settings, 1);
    d->match = match_of(d->sim->game);
    last_round_attach(&d->last_round, d->sim);
    d->ada = sim_join(d->sim, "Ada", (SimLink){0});
    d->ben = sim_join(d->sim, "Ben", (SimLink){0});
    sim_run_seconds(d->sim, 1);
    return d;
}

void sim_duel_destroy(SimDuel *d)
{
    sim_destroy(d->sim);
    free(d);
}

void sim_duel_step_option(SimClient *client, Team seat, DuelOption option, int times)
{
    for (int i = 0; i < times; i++)
        sim_send(client, &(Message){MSG_DUEL_STEP, .duel_step = {seat, option, 1}});
    sim_run_seconds(client->sim, 0.5);
}

void sim_duel_launch(SimClient *first, SimClient *second)
{
    say_ready(first);
    say_ready(second);
    run_to_phase(first, PHASE_PLAY, 3);
}

void sim_duel_play(SimClient *winner, SimClient *loser)
{
    sim_duel_launch(winner, loser);
    doom(loser, winner);
    run_to_phase(winner, PHASE_LOBBY, 5);
    sim_run_seconds(winner->sim, 0.5);
}
