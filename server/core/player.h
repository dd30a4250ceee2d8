/* A player is one logged-in person, flying or spectating, as the game and its mode see them. The
 * thing that flies is their Pilot, and the connection is an opaque `peer`. */
#pragma once

#include "common/base/error.h"
#include "common/base/text.h"
#include "proto/messages/message.h"
#include "server/core/chat_history.h"
#include "server/core/encoded_queue.h"
#include "server/core/game.h"
#include "server/core/input_queue.h"
#include "server/core/sensor_feed.h"
#include "server/core/throttle.h"
#include "server/snapshot/viewer.h"

/* The queues in which broadcasts wait (see broadcast.h). An earlier lane is always served first, so
 * a flood of public chat does not hold up a wing's talk. */
typedef enum {
    LANE_PRIVATE_CHAT, /* to one player, a wing or a team */
    LANE_KILL_FEED,
    LANE_UNDELAYED_CHAT, /* from delayed spectators, who know nothing that must be held back */
    LANE_PUBLIC_CHAT,
    LANE_COUNT,
} Lane;

/* A thousand players do not fit in the CPU's cache, so what a tick seldom reads is kept apart. */
struct Player {
    PublicKey key;
    char name[NAME_SIZE];
    Game *game;
    PilotId id;
    bool spectator;
    bool muted;
    StaffRole role;
    int origin; /* from their first JoinRequest */

    Input input;         /* for this tick */
    Viewpoint viewpoint; /* set by the mode each tick; their snapshots are built from it */
    Tick idle_ticks;     /* counted by the mode while they are docked; any request resets it */
    void *mode_data;     /* the mode's own record of them */
    Pilot *pilot;        /* set by the mode while they have one; NULL for a spectator */
    int64_t wing;        /* set by a universe: the id by which other nodes know their wing, or 0 */

    /* These belong to server/spectate. */
    struct Spectator *watcher;      /* NULL unless they are spectating, or waiting for a turn */
    double list_requests_full_at_s; /* the state of their rate limit on asking for lists */

    /* The rest belongs to the core. */
    void *peer;            /* NULL while they are disconnected */
    Extensions extensions; /* that their client asked for; no other's messages are sent */
    bool welcomed;
    int absent_ticks;
    uint8_t input_packet_number; /* of the newest that was accepted */
    Tick input_packet_tick;      /* the first tick that it could affect */
    int delay_ticks;             /* how far behind the game their messages are kept */
    EncodedQueue lanes[LANE_COUNT];
    Throttle throttle;
    SensorFeed sensor_feed;
    InputQueue inputs;
    Viewer viewer;
    EncodedQueue delayed;
    double chat_full_at_s; /* the state of their chat rate limit */
    ChatHistory heard;
    char folded_name[FOLDED_NAME_SIZE];
};

/* Whether they are connected. An absent pilot's ship stays in flight for a while. */
static inline bool player_present(const Player *player)
{
    return player->peer != NULL;
}

/* Whether messages reach them. Until they are welcomed, and while absent, messages are dropped. */
static inline bool player_listening(const Player *player)
{
    return player_present(player) && player->welcomed;
}

/* Whether their client asked for an extension. Sending need not check this, but it can save work.
 */
static inline bool player_has_extension(const Player *player, Extensions extension)
{
    return (player->extensions & extension) == extension;
}

/* Sends reliably and in order, after the player's spectator delay if they have one. */
void player_send(Player *player, const Message *message);
void player_send_encoded(Player *player, EncodedMessage *message);

/* Skips the spectator delay. Use it only for messages that reveal nothing about current play. */
void player_send_now(Player *player, const Message *message);
void player_send_encoded_now(Player *player, const EncodedMessage *message);

/* Sends the delayed messages that are due. */
void player_send_delayed(Player *player);

/* Sends everything that the old delay was holding, and applies the new one from now on. */
void player_set_delay(Player *player, int delay_ticks);

void player_set_name(Player *player, const char *name);

/* Starts to fetch what every tick and every input packet uses of the player itself. */
void player_prefetch(const Player *player);

void player_free(Player *player);
