/* Sending one message to many players.
 *
 * When everybody can cause a message to everybody, as with chat or the kill feed, the work grows
 * with the square of the crowd, and a burst of it would stall the tick. Such messages therefore
 * wait in a queue for each listener, and a few go out with each of that listener's snapshots. The
 * server sends a fixed number per snapshot in all, so a bigger crowd gets them more slowly. */
#pragma once

#include "server/core/player.h"

/* To every player, at once and after any spectator delay. For messages that are rare. */
void broadcast_to_all(Game *game, const Message *message);

/* Whether this player already has as much waiting in that lane as ten seconds will deliver. */
bool broadcast_lane_full(const Player *player, Lane lane);

/* Adds a message to a lane. It is dropped if the lane is full or the player is not connected. */
void broadcast_enqueue(Player *player, Lane lane, EncodedMessage *message);

/* Sends this player's share of what is waiting. Call it whenever their snapshot is due. */
void broadcast_flush(Player *player);
