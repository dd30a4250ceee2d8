/* The game as the server process sees it: players join and leave, payloads arrive, ticks pass, and
 * payloads go out through a callback. There is no socket, file or clock behind this header, so a
 * test can play a month in seconds. game_create is in server/modes/modes.h. */
#pragma once

#include "common/rules/flight/tick.h"
#include "proto/link/channel.h"
#include "proto/link/identity.h"
#include "proto/link/refusal.h"
#include "proto/messages/message.h"
#include "server/core/commander_store.h"
#include "server/core/match_store.h"
#include "server/core/recording_store.h"
#include "server/core/remote.h"
#include "server/core/settings.h"

typedef struct Game Game;
typedef struct Player Player;

/* How the server's administration takes part in a game. Either all are set, or none. */
typedef struct {
    /* Is offered each request first, and returns true if it was for the administration. */
    bool (*request)(void *context, Player *player, const Message *message);
    /* Somebody has spoken to more than one player, a wing or a team. */
    void (*said)(void *context, const Player *speaker, const char *text);
    void (*publish)(void *context, FeedKind kind, const char *name, const char *text);
    void *context;
} GameObserver;

/* What the game needs from the process around it. `peer` is whatever was given to game_join. */
typedef struct {
    void (*send)(void *context, void *peer, Channel channel, const uint8_t *bytes, size_t size);
    /* The game has removed this player. Do not call game_leave for them. */
    void (*dismiss)(void *context, void *peer, Refusal why);
    void (*log)(void *context, const char *line);
    /* Seconds since 1970. Markets use it, because ticks stop while a server is empty. */
    int64_t (*calendar_s)(void *context);
    /* Optional. The game knows each player by one key, so their other keys are not its concern. */
    void (*ask_keys)(void *context, void *peer, KeysAction action);
    void *context;
    RecordingStore recording_store;
    CommanderStore commander_store; /* a universe needs one */
    MatchStore match_store;
    const OtherNodes *others; /* NULL unless the game is one node of a universe */
} GameServices;

/* A login whose key has been proved and whose name has been cleaned. */
typedef struct {
    PublicKey key;
    const char *name;
    bool spectator;
    void *peer;
    int origin; /* their address, for rate limits: below ORIGIN_COUNT, or 0 for no limits */
    const LoginLookup *stored; /* for a universe; see login_lookup.h */
    Extensions extensions;
    bool staff; /* may take one of a few places beyond the limit */
} JoinRequest;

void game_destroy(Game *game);

void game_set_observer(Game *game, GameObserver observer);

/* Returns NULL and sets `why` if they may not join. They are sent nothing before the next tick. */
Player *game_join(Game *game, const JoinRequest *request, Refusal *why);

/* Sends a player who has just joined their first messages now, rather than on the next tick. */
void game_welcome(Game *game, Player *player);

/* Takes in the stores' answers, which each tick also does. `wait` is as for a StorePoll. */
void game_poll_stores(Game *game, bool wait);

/* Their connection has closed. A ship in flight stays for a while; a new login takes it back. */
void game_leave(Game *game, Player *player);

/* Returns false if the payload makes no sense; it has then been ignored. */
bool game_receive(Game *game, Player *player, Channel channel, const uint8_t *bytes, size_t size);

/* Runs that many ticks, and sends snapshots of the last only. A server that has fallen behind
 * therefore keeps time by sending fewer snapshots. */
void game_run(Game *game, int ticks);

/* How many ticks to pass to game_run. On a small server waking up costs more than a tick, so it
 * runs two and sends every snapshot. A big server runs one and sends half of the snapshots. */
int game_ticks_at_once(const Game *game);

/* The mode in play, which in a match may no longer be that of the settings. */
ServerMode game_mode(const Game *game);

/* Whether ticks may stop until somebody joins. */
bool game_at_rest(const Game *game);

/* An announcement may give away play, so by default it waits for a spectator's delay. */
typedef enum { ANNOUNCE_IN_TURN, ANNOUNCE_AT_ONCE } Urgency;

/* Shows a line of plain text from the host to everybody. */
void game_announce(Game *game, const char *text, Urgency urgency);

typedef struct {
    Tick tick;
    int pilots, spectators;
    int listed_pilots; /* the count for the public, which leaves out scrambled commanders */
    int listed_places; /* how many there could be */
    uint64_t snapshots;
    uint64_t snapshots_left_out; /* because the server had fallen behind */
    uint64_t snapshots_thinned;  /* left out because a client's link was full or silent */
    uint64_t bad_payloads;
    size_t delay_buffer_bytes; /* held for spectators who watch with a delay */
} GameStats;

GameStats game_stats(const Game *game);
