/* Spectating, in every mode.
 *
 * A mode only hands over its scenes. This code picks each spectator's viewpoint from them or, if
 * there is a delay, from the delay buffer. It also sets the same delay on the player's messages, so
 * no other code has to know about it. While nobody is watching it keeps no scenes. */
#pragma once

#include "server/core/mode.h"

extern const SpectatorHooks spectator_hooks;

/* Call it once a tick for each bubble. The scene must last until the tick is over. */
void spectators_add_scene(Game *game, const Scene *scene);

/* Lets a pilot watch while they wait for a turn, or stops them. A spectator always watches. */
void spectators_set_watching(Player *player, bool watching);

/* A pilot as the list of those who can be watched has them now. The caller sees to privacy. */
WatchablePilot spectators_describe(const Player *player);
WatchablePilot spectators_describe_remote(const Presence *pilot);

/* How far behind the game spectators are kept. Casters, whom the host names, have no delay. */
int spectators_delay_seconds(const Settings *settings);
