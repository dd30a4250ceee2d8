/* Carries games whose hosts cannot be reached. A host connects and proves its key; a player
 * connects and names a game; the relay splices the two, and passes on the player's address. It
 * never connects to anybody, and what it carries is sealed. The caller supplies the time and the
 * carriers.
 *
 * A relay behind NAT or DNS cannot know all its own names. So it keeps a game under the name that
 * the host signed, and a proof that was made for another relay displaces nobody.
 *
 * Once the relay has closed a carrier, or has been told that it is lost, that end is invalid. */
#pragma once

#include "proto/relay/relay_record.h"

enum { RELAY_GAMES_PER_ADDRESS = 8, RELAY_PLAYERS_PER_ADDRESS = 64 };

typedef struct Relay Relay;
typedef struct RelayGame RelayGame;
typedef struct RelayPlayer RelayPlayer;

typedef struct {
    int games; /* 0 turns relaying off */
    int players;
    int kilobytes_per_s;   /* for each game, both ways together */
    int megabytes_per_day; /* for all games */
} RelayLimits;

Relay *relay_create(RelayLimits limits);

/* Closes every carrier. */
void relay_destroy(Relay *relay);

/* Returns NULL if the host was refused, and its carrier closed. */
RelayGame *relay_add_host(Relay *relay, Address from, Carrier carrier, double now_s);
void relay_receive_from_host(RelayGame *game, const uint8_t *bytes, size_t size, double now_s);
void relay_lose_host(RelayGame *game);

/* NULL if no such game is being carried. Of several with one key, the first gives the one whose
 * host knows the relay by the same name as the player, or else the oldest. A `tag` of 0
 * takes any node. */
RelayGame *relay_find_by_key(const Relay *relay, const PublicKey *key, RelayName name, NodeTag tag);
RelayGame *relay_find_by_token(const Relay *relay, uint32_t token);

/* `game` may be NULL. Returns NULL if the player was told why not, and their carrier closed. */
RelayPlayer *relay_add_player(Relay *relay, RelayGame *game, Address from, Via via,
                              Carrier carrier);
void relay_receive_from_player(RelayPlayer *player, const uint8_t *bytes, size_t size,
                               double now_s);
void relay_lose_player(RelayPlayer *player);

/* Sends hosts what has been gathered for them. Call it soon after any of the above. */
void relay_flush(Relay *relay);

/* Drops silent hosts, and starts each day's allowance. Call it every few seconds. */
void relay_sweep(Relay *relay, double now_s);
