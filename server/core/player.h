/* A player is one logged-in pilot or spectator, as a game mode sees them. */
#pragma once

#include "common/base/error.h"
#include "proto/codec/text.h"
#include "proto/messages/message.h"
#include "server/core/game.h"
#include "server/core/input_queue.h"
#include "server/core/throttle.h"
#include "server/snapshot/viewer.h"
#include "server/spectate/spectator.h"

struct Player {
    Game *game;
    PilotId id;
    PublicKey key;
    char name[NAME_SIZE];
    bool spectator;
    bool muted;
    int origin; /* of their first Arrival */

    Input input;         /* for this tick */
    Viewpoint viewpoint; /* the mode sets it each tick, and their snapshots are built from it */
    Tick idle_ticks;     /* the mode counts them while a pilot is docked; any request ends them */
    void *place;         /* the mode's own record of them */
    Pilot *pilot;        /* the mode sets it when they join; NULL for a spectator */

    /* The rest belongs to the game. */
    void *peer; /* NULL while their link is down */
    bool welcomed;
    int absent_ticks;
    double speech_full_at_s; /* the state of their rate limit on the radio */
    char folded_name[FOLDED_NAME_SIZE];
    InputQueue inputs;
    uint8_t report; /* the number of the newest, which came in time for this tick: */
    Tick input_packet_tick;
    Throttle throttle;
    Viewer viewer;
    Spectator watcher;
};

/* Whether they are connected. An absent pilot's ship flies on for a while. */
static inline bool player_present(const Player *player)
{
    return player->peer != NULL;
}

/* Reliably and in order, but only after any delay on their watching. Does nothing while they are
 * absent. */
void player_send(Player *player, const Message *message);

/* With no delay: only for what tells them nothing newer of the game than they may know. */
void player_send_now(Player *player, const Message *message);
void player_send_bytes(Player *player, const uint8_t *bytes, size_t size);

void player_set_name(Player *player, const char *name);
