/* The gallery seats everybody who watches rather than flies, in every mode.
 *
 * A mode only offers its scenes. The gallery chooses each onlooker's viewpoint from them or, with a
 * delay, from the delay buffer. It holds back for the same time all that player_send gives an
 * onlooker, so no other code has to know about the delay. With nobody seated it does nothing and
 * keeps nothing.
 */
#pragma once

#include "proto/messages/message.h"
#include "server/core/game.h"
#include "server/spectate/delay_buffer.h"

/* Starts as all zeros. */
typedef struct {
    SpectatorFrame live;
    int scene_capacity, roll_capacity;
    DelayBuffer *delay_buffer; /* NULL unless somebody is watching with a delay */
} Spectators;

/* For modes: once a tick for each bubble. The scene must last until the tick is over. */
void spectators_add_scene(Game *game, const Scene *scene);

/* For modes: a pilot who waits for a turn looks on meanwhile. Spectators are always seated. */
void spectators_set_watching(Player *player, bool seated);

/* How far behind the game everybody but casters is kept. */
int spectators_delay_seconds(const Settings *settings);

/* For the game: after a login, after the mode's tick, and at the end. */
void spectators_greet(Player *player);
void spectators_tick(Game *game);
void spectators_free(Spectators *spectating);

/* Returns false for a request that is not about watching. */
bool spectators_request(Player *player, const Message *message);
