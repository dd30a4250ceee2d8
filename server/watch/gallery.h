/* The gallery seats everybody who watches rather than flies, in every mode.
 *
 * A mode only offers its scenes. The gallery chooses each onlooker's viewpoint from them or, with a
 * delay, from the reel. It holds back for the same time all that guest_send gives an onlooker, so
 * no other code has to know about the delay. With nobody seated it does nothing and keeps nothing.
 */
#pragma once

#include "proto/messages/message.h"
#include "server/game/game.h"
#include "server/watch/reel.h"

/* Starts as all zeros. */
typedef struct {
    Programme live;
    int scene_capacity, roll_capacity;
    Reel *reel; /* NULL unless somebody is watching with a delay */
} Gallery;

/* For modes: once a tick for each bubble. The scene must last until the tick is over. */
void gallery_offer(Game *game, const Scene *scene);

/* For modes: a pilot who waits for a turn looks on meanwhile. Spectators are always seated. */
void gallery_seat(Guest *guest, bool seated);

/* How far behind the game everybody but casters is kept. */
int gallery_delay_seconds(const Settings *settings);

/* For the game: after a login, after the mode's tick, and at the end. */
void gallery_greet(Guest *guest);
void gallery_show(Game *game);
void gallery_free(Gallery *gallery);

/* Returns false for a request that is not about watching. */
bool gallery_request(Guest *guest, const Message *message);
