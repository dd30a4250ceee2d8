/* How the processor time of a tick grows with a crowd: the rules, scenes, messages, saving and the
 * spectating, but no snapshots. Each crowd is measured once it has reached full size.
 *
 *     bench_crowds [TEXT]    only the crowds with that in their names */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/host/settings.h"
#include "server/modes/match/organiser.h"
#include "tests/support/check.h"
#include "tests/support/measure.h"
#include "tests/support/populated_game.h"
#include "tests/support/scratch.h"

enum {
    WARM_UP_TICKS = 40 * TICKS_PER_SECOND, /* longer than a universe's spectators are kept behind */
    MEASURED_TICKS = 20 * TICKS_PER_SECOND,
    NEWS_GAP_TICKS = TICKS_PER_SECOND / 4,
    PILOTS = 100,
};

/* At the usual size. */
typedef struct {
    const char *name;
    ServerMode mode;
    int pilots_per_system; /* 0 puts all in one */
    int spectators;        /* each with a pilot of their choice */
    bool firing;           /* all with a military laser firing and a missile seeking */
} Crowd;

static const Crowd CROWDS[] = {
    {"two to a system", MODE_UNIVERSE, .pilots_per_system = 2},
    {"two to a system, half as many watching", MODE_UNIVERSE, 2, .spectators = PILOTS / 2},
    {"in one Anarchy", MODE_UNIVERSE, .pilots_per_system = 0},
    {"in one Anarchy, all firing", MODE_UNIVERSE, .firing = true},
    {"in a deathmatch, all firing", MODE_DEATHMATCH, .firing = true},
    {"in a deathmatch, as many watching", MODE_DEATHMATCH, .spectators = PILOTS},
    {"queueing for a duel whose seats are kept", MODE_DUEL, .spectators = 0},
};

/* They wander, and are mended as fast as they are hurt, so that the load stays the same. */
static void fly(Player *player, const Crowd *crowd, Rng *rng)
{
    Pilot *pilot = player->pilot;
    Object *ship = pilot ? pilot_ship(pilot) : NULL;
    if (!ship || !object_present(ship))
        return;
    ship->energy = pilot->systems.fore_shield = pilot->systems.aft_shield = GAUGE_MAX;
    if (rng_chance(rng, 16)) {
        player->input.held = (uint16_t)rng_below(rng, HELD_FIRE);
        player->input.held |= crowd->firing || rng_chance(rng, 64) ? HELD_FIRE : 0;
    }
    if (crowd->firing) {
        pilot->commander.lasers[VIEW_FRONT] = LASER_MILITARY;
        pilot->systems.missile_state = MISSILE_SEEKING;
    }
}

static void gather(PopulatedGame *populated, int pilots, int spectators)
{
    for (int i = 0; i < pilots + spectators; i++)
        populated_game_join(populated, i, i >= pilots, NULL);
    Game *game = populated->game;
    game_run(game, 1);
    if (game->settings->server.mode == MODE_DUEL)
        assert_true(organiser_seat(match_of(game), "Pilot 0", "Latecomer", &(Error){0}));
}

static void choose_pilots(const Game *game, int pilots, Rng *rng)
{
    for (int i = pilots; i < game->player_count; i++) {
        Message request = {.type = MSG_WATCH_PILOT};
        memcpy(request.watch_pilot.name, game->players[rng_below(rng, pilots)]->name, NAME_SIZE);
        populated_game_request(game->players[i], &request);
    }
}

static double run_tick(Game *game, const Crowd *crowd, Rng *rng)
{
    for (int i = 0; i < game->player_count; i++)
        fly(game->players[i], crowd, rng);
    if (crowd->mode == MODE_DUEL && game->tick % NEWS_GAP_TICKS == 0)
        match_of(game)->standings_urgent =
            true; /* as when the duellists keep changing their ships */
    double began_ms = measure_cpu_ms();
    game->mode->tick(game->state, ++game->tick);
    game->spectator_hooks->tick(game);
    return measure_cpu_ms() - began_ms;
}

typedef struct {
    double mean_ms, worst_ms;
} Cost;

static Cost measure(const Crowd *crowd, int scale)
{
    int pilots = PILOTS * scale;
    const char *folder = scratch_folder();
    populate_store(folder, pilots,
                   crowd->pilots_per_system ? pilots / crowd->pilots_per_system : 1);
    PopulatedGame populated = {.settings = settings_default()};
    populated.settings.server.mode = crowd->mode;
    populated.settings.match.score_limit = 0;
    populated_game_open(&populated, folder);
    gather(&populated, pilots, crowd->spectators * scale);

    Rng rng = {1};
    for (int tick = 0; tick < WARM_UP_TICKS; tick++)
        run_tick(populated.game, crowd, &rng);
    choose_pilots(populated.game, pilots, &rng);
    Cost cost = {0};
    for (int tick = 0; tick < MEASURED_TICKS; tick++) {
        double ms = run_tick(populated.game, crowd, &rng);
        cost.mean_ms += ms / MEASURED_TICKS;
        cost.worst_ms = fmax(cost.worst_ms, ms);
    }
    populated_game_close(&populated);
    return cost;
}

int main(int argc, char **argv)
{
    for (const Crowd *crowd = CROWDS; crowd < CROWDS + COUNT_OF(CROWDS); crowd++) {
        if (argc > 1 && !strstr(crowd->name, argv[1]))
            continue;
        Cost usual = measure(crowd, 1), large = measure(crowd, GROWTH);
        measure_growth(usual.mean_ms, large.mean_ms, "ms", "A tick of 100 → 1,000 pilots %s",
                       crowd->name);
        measure_row(large.worst_ms, "ms", "<= 16.7", "The worst tick of 1,000 %s", crowd->name);
    }
    return EXIT_SUCCESS;
}
