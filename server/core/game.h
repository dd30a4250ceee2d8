/* The game as the server process sees it: players come and go, payloads arrive, ticks pass, and
 * payloads leave through a callback. There is no socket, file or clock behind this header, so a
 * test can play a month in seconds. */
#pragma once

#include "common/rules/flight/tick.h"
#include "proto/link/channel.h"
#include "proto/link/identity.h"
#include "proto/link/refusal.h"
#include "server/core/commander_store.h"
#include "server/core/match_store.h"
#include "server/core/recording_store.h"
#include "server/core/settings.h"

typedef struct Game Game;
typedef struct Player Player;

/* `peer` is whatever was given to game_join. */
typedef struct {
    void (*send)(void *context, void *peer, Channel channel, const uint8_t *bytes, size_t size);
    /* The game has done with this peer, and game_leave must not follow. */
    void (*dismiss)(void *context, void *peer, Refusal why);
    void (*log)(void *context, const char *line);
    /* Seconds since 1970. Markets go by it, since ticks stop while a server is empty. */
    int64_t (*calendar_s)(void *context);
    void *context;
    RecordingStore recording_store;
    CommanderStore commander_store; /* a universe needs one */
    MatchStore match_store;
} GameServices;

/* Somebody whose key has been proved and whose name is clean. */
typedef struct {
    PublicKey key;
    const char *name;
    bool spectator;
    void *peer;
    int origin; /* stands for their address in limits: below ORIGIN_COUNT, and 0 for no limits */
} JoinRequest;

/* `settings` must outlive the game, and may be changed between ticks. */
Game *game_create(const Settings *settings, GameServices services, uint64_t seed, Tick first_tick);
void game_destroy(Game *game);

/* Returns NULL, and says why, if they may not join. Nothing is sent to them before the next tick.
 */
Player *game_join(Game *game, const JoinRequest *join_request, Refusal *why);

/* Their link has gone. A ship in flight stays for a while, and a new login can take it back. */
void game_leave(Game *game, Player *player);

/* Returns false if the payload makes no sense; it has then been ignored. */
bool game_receive(Game *game, Player *player, Channel channel, const uint8_t *bytes, size_t size);

/* Runs so many ticks, and sends snapshots of only the last. So a server that has fallen behind
 * sends fewer snapshots, and keeps time. */
void game_run(Game *game, int ticks);

/* How many ticks are best run at once. Waking costs a small server more than a tick does, so it
 * runs two and sends everybody's snapshot. A big one sends half of them on each tick. */
int game_ticks_at_once(const Game *game);

/* Whether ticks may stop until somebody joins. */
bool game_at_rest(const Game *game);

/* What the host says may give away play, so delayed spectators wait for it. */
typedef enum { ANNOUNCE_IN_TURN, ANNOUNCE_AT_ONCE } Urgency;

/* Shows a line of plain text from the host to everybody. */
void game_announce(Game *game, const char *text, Urgency urgency);

typedef struct {
    Tick tick;
    int pilots, spectators;
    int listed_pilots; /* for the public, who must not tell scrambling from logging off */
    uint64_t snapshots;
    uint64_t snapshots_left_out; /* because the server had fallen behind */
    uint64_t snapshots_thinned;  /* left out because a client's link was full or silent */
    uint64_t bad_payloads;
    size_t delay_buffer_bytes; /* held for spectators who watch with a delay */
} GameStats;

GameStats game_stats(const Game *game);
