#include "server/modes/modes.h"

#include "server/modes/match/match.h"
#include "server/modes/training/drill.h"
#include "server/modes/universe/universe.h"
#include "server/spectate/spectators.h"

Game *game_create(const Settings *settings, GameServices services, uint64_t seed, Tick first_tick)
{
    const Mode *mode = settings->server.mode == MODE_UNIVERSE ? &universe_mode : &match_mode;
    Game *game = game_create_with(mode, &spectator_hooks, settings, services, seed, first_tick);
    if (mode == &universe_mode)
        universe_set_scenario(game, &training_scenario);
    return game;
}
