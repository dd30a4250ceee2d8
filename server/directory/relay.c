#include "server/directory/relay.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/list.h"
#include "common/base/util.h"
#include "proto/transport/stream_record.h"

enum {
    UNPROVED_HOSTS_MAX = 64,
    HOST_BACKLOG_BYTES_MAX = 4 << 20,
    PLAYER_BACKLOG_BYTES_MAX = 256 << 10,
    PLAYER_BYTES_PER_S = 16000,  /* from a player, several times what flying needs */
    MESSAGE_OVERHEAD_BYTES = 60, /* for headers, so that tiny messages are not free */
    BURST_S = 10,                /* how much of a rate may be used at once */
    DAY_S = 24 * 60 * 60,
};

struct RelayPlayer {
    RelayGame *game;
    ListNode node;
    Carrier carrier;
    IpAddress subscriber;
    uint32_t number;
    double paid_until_s; /* see spend */
};

struct RelayGame {
    Relay *relay;
    ListNode node;
    IpAddress subscriber;
    uint8_t nonce[RELAY_NONCE_BYTES];
    bool proved;
    PublicKey key;
    RelayName name;
    NodeTag tag;
    uint32_t token;
    double heard_at_s, paid_until_s;
    uint32_t opened; /* players so far, which keeps a slot's numbers from repeating */
    List players;    /* oldest first */
    RelayPlayer *slots[RELAY_SLOTS];
    RelayWriter writer;
};

struct Relay {
    RelayLimits limits;
    List games; /* oldest first */
    int game_count, unproved_count, player_count;
    double day_began_s, bytes_today;
};

static RelayGame *game_at(const ListNode *node)
{
    return LIST_ITEM(node, RelayGame, node);
}

static RelayPlayer *player_at(const ListNode *node)
{
    return LIST_ITEM(node, RelayPlayer, node);
}

/* A token bucket of bytes, kept as the time by which the rate will have paid for all that has been
 * sent. Returns whether that is within the burst. */
static bool spend(double *paid_until_s, size_t bytes, double bytes_per_s, double now_s)
{
    *paid_until_s = fmax(*paid_until_s, now_s) + (double)bytes / bytes_per_s;
    return *paid_until_s - now_s <= BURST_S;
}

static bool is_out_of_bytes(const Relay *relay)
{
    return relay->bytes_today >= relay->limits.megabytes_per_day * 1e6;
}

/* Leaving */

/* The one record that a relay writes for itself. It is not sealed, as no goodbye is. */
static void turn_away(Carrier carrier, Refusal why)
{
    uint8_t bytes[RECORD_HEADER_BYTES + 1];
    StreamRecord goodbye = {RECORD_CLOSE, &(uint8_t){(uint8_t)why}, 1};
    if (why != REFUSAL_NONE)
        carrier.write(carrier.context, bytes, stream_record_write(goodbye, bytes));
    carrier.close(carrier.context);
}

static void free_player(RelayPlayer *player)
{
    RelayGame *game = player->game;
    game->slots[player->number % RELAY_SLOTS] = NULL;
    list_remove(&game->players, &player->node);
    game->relay->player_count--;
    free(player);
}

void relay_lose_player(RelayPlayer *player)
{
    relay_writer_add(&player->game->writer,
                     &(RelayRecord){.kind = RELAY_CLOSE, .player = player->number});
    free_player(player);
}

static void drop_player(RelayPlayer *player, Refusal why)
{
    turn_away(player->carrier, why);
    relay_lose_player(player);
}

/* Its players find that the link is lost, and so try again. */
void relay_lose_host(RelayGame *game)
{
    for (RelayPlayer *player; (player = player_at(list_pop(&game->players))); free(player)) {
        turn_away(player->carrier, REFUSAL_NONE);
        game->relay->player_count--;
    }
    *(game->proved ? &game->relay->game_count : &game->relay->unproved_count) -= 1;
    list_remove(&game->relay->games, &game->node);
    free(game);
}

static void drop_host(RelayGame *game)
{
    relay_writer_flush(&game->writer);
    game->writer.carrier.close(game->writer.carrier.context);
    relay_lose_host(game);
}

static void refuse_host(RelayGame *game, RelayVerdict verdict)
{
    relay_writer_add(&game->writer, &(RelayRecord){.kind = RELAY_VERDICT, .verdict = verdict});
    drop_host(game);
}

/* Counts a message against the owner's limits. A game that is over its rate loses its newest
 * player, and has a second to settle before it loses another. */
static void charge(RelayGame *game, size_t size, double now_s)
{
    Relay *relay = game->relay;
    const Carrier *host = &game->writer.carrier;
    size += MESSAGE_OVERHEAD_BYTES;
    relay->bytes_today += (double)size;
    bool within_rate = spend(&game->paid_until_s, size, relay->limits.kilobytes_per_s * 1e3, now_s);
    if (is_out_of_bytes(relay) || (!within_rate && !game->players.last)) {
        refuse_host(game, VERDICT_OUT_OF_BYTES);
    } else if (host->backlog_bytes(host->context) > HOST_BACKLOG_BYTES_MAX) {
        drop_host(game);
    } else if (!within_rate) {
        drop_player(player_at(game->players.last), REFUSAL_FULL);
        game->paid_until_s -= 1;
    }
}

/* Hosts */

/* Of a universe's nodes, the one that was heard last is the likeliest to be alive. */
RelayGame *relay_find_by_key(const Relay *relay, const PublicKey *key, RelayName name, NodeTag tag)
{
    RelayGame *oldest = NULL, *named = NULL;
    for (RelayGame *game = game_at(relay->games.first); game; game = game_at(game->node.next)) {
        if (!game->proved || !public_key_equal(&game->key, key) || (tag && game->tag != tag))
            continue;
        if (relay_name_equal(game->name, name) && (!named || game->heard_at_s > named->heard_at_s))
            named = game;
        oldest = oldest ? oldest : game;
    }
    return named ? named : oldest;
}

RelayGame *relay_find_by_token(const Relay *relay, uint32_t token)
{
    RelayGame *game = game_at(relay->games.first);
    while (game && !(token != 0 && game->token == token))
        game = game_at(game->node.next);
    return game;
}

static int count_hosts_at(const Relay *relay, IpAddress subscriber)
{
    int count = 0;
    for (const RelayGame *game = game_at(relay->games.first); game; game = game_at(game->node.next))
        count += ip_equal(game->subscriber, subscriber);
    return count;
}

static RelayGame *oldest_unproved_host(const Relay *relay)
{
    RelayGame *game = game_at(relay->games.first);
    while (game->proved)
        game = game_at(game->node.next);
    return game;
}

static RelayVerdict judge_arrival(const Relay *relay, IpAddress subscriber)
{
    if (relay->limits.games == 0)
        return VERDICT_RELAY_OFF;
    if (is_out_of_bytes(relay))
        return VERDICT_OUT_OF_BYTES;
    return count_hosts_at(relay, subscriber) < RELAY_GAMES_PER_ADDRESS ? VERDICT_ACCEPTED
                                                                       : VERDICT_TOO_MANY_GAMES;
}

RelayGame *relay_add_host(Relay *relay, Address from, Carrier carrier, double now_s)
{
    RelayVerdict verdict = judge_arrival(relay, ip_subscriber(from.ip));
    RelayGame *game = allocate(1, sizeof *game);
    game->relay = relay;
    game->subscriber = ip_subscriber(from.ip);
    game->heard_at_s = now_s;
    game->writer.carrier = carrier;
    list_append(&relay->games, &game->node);
    relay->unproved_count++;
    if (verdict != VERDICT_ACCEPTED) {
        refuse_host(game, verdict);
        return NULL;
    }
    if (relay->unproved_count > UNPROVED_HOSTS_MAX)
        drop_host(oldest_unproved_host(relay));
    RelayRecord challenge = {.kind = RELAY_CHALLENGE};
    randombytes_buf(challenge.nonce, sizeof challenge.nonce);
    memcpy(game->nonce, challenge.nonce, sizeof game->nonce);
    relay_writer_add(&game->writer, &challenge);
    return game;
}

/* A host whose link has died may be back before the relay has noticed, so the newcomer wins. */
static RelayVerdict register_host(RelayGame *game, const RelayRecord *record)
{
    Relay *relay = game->relay;
    if (record->kind != RELAY_REGISTER || !relay_registration_is_proved(record, game->nonce))
        return VERDICT_BAD_RECORD;
    RelayGame *earlier = relay_find_by_key(relay, &record->key, record->name, record->node);
    if (earlier && relay_name_equal(earlier->name, record->name) && earlier->tag == record->node)
        refuse_host(earlier, VERDICT_REPLACED);
    if (relay->game_count >= relay->limits.games)
        return VERDICT_TOO_MANY_GAMES;
    relay->unproved_count--;
    relay->game_count++;
    game->proved = true;
    game->key = record->key;
    game->name = record->name;
    game->tag = record->node;
    game->token = record->token;
    relay_writer_add(&game->writer,
                     &(RelayRecord){.kind = RELAY_VERDICT, .verdict = VERDICT_ACCEPTED});
    return VERDICT_ACCEPTED;
}

static RelayVerdict obey_host(RelayGame *game, const RelayRecord *record)
{
    if (record->kind == RELAY_KEEPALIVE) {
        relay_writer_add(&game->writer, record);
        return VERDICT_ACCEPTED;
    }
    if (record->kind != RELAY_DATA && record->kind != RELAY_CLOSE)
        return VERDICT_BAD_RECORD;
    RelayPlayer *player = game->slots[record->player % RELAY_SLOTS];
    if (!player || player->number != record->player)
        return VERDICT_ACCEPTED; /* they have just left */
    Carrier carrier = player->carrier;
    if (record->kind == RELAY_CLOSE) {
        turn_away(carrier, REFUSAL_NONE);
        free_player(player);
    } else if (carrier.backlog_bytes(carrier.context) > PLAYER_BACKLOG_BYTES_MAX) {
        drop_player(player, REFUSAL_TOO_SLOW);
    } else {
        carrier.write(carrier.context, record->data, record->data_size);
    }
    return VERDICT_ACCEPTED;
}

void relay_receive_from_host(RelayGame *game, const uint8_t *bytes, size_t size, double now_s)
{
    game->heard_at_s = now_s;
    RelayVerdict verdict = VERDICT_ACCEPTED;
    size_t left = size, cost = size;
    for (RelayRecord record; verdict == VERDICT_ACCEPTED && left > 0;
         cost += MESSAGE_OVERHEAD_BYTES)
        verdict = !relay_record_read(&record, &bytes, &left) ? VERDICT_BAD_RECORD
                  : game->proved                             ? obey_host(game, &record)
                                                             : register_host(game, &record);
    if (verdict == VERDICT_ACCEPTED)
        charge(game, cost, now_s);
    else
        refuse_host(game, verdict);
}

/* Players */

static int count_players_at(const Relay *relay, IpAddress subscriber)
{
    int count = 0;
    for (const RelayGame *game = game_at(relay->games.first); game; game = game_at(game->node.next))
        for (const ListNode *node = game->players.first; node; node = node->next)
            count += ip_equal(player_at(node)->subscriber, subscriber);
    return count;
}

static int find_free_slot(const RelayGame *game)
{
    int slot = 0;
    while (slot < RELAY_SLOTS && game->slots[slot])
        slot++;
    return slot;
}

static Refusal judge_player(const Relay *relay, const RelayGame *game, IpAddress ip, Via via)
{
    if (!game)
        return REFUSAL_SHUTDOWN;
    if (relay->player_count >= relay->limits.players || find_free_slot(game) == RELAY_SLOTS)
        return REFUSAL_FULL;
    bool crowded = !via_is_this_machine(via, ip) &&
                   count_players_at(relay, ip_subscriber(ip)) >= RELAY_PLAYERS_PER_ADDRESS;
    return crowded ? REFUSAL_TOO_MANY_ATTEMPTS : REFUSAL_NONE;
}

RelayPlayer *relay_add_player(Relay *relay, RelayGame *game, Address from, Via via, Carrier carrier)
{
    Refusal refusal = judge_player(relay, game, from.ip, via);
    if (refusal != REFUSAL_NONE) {
        turn_away(carrier, refusal);
        return NULL;
    }
    int slot = find_free_slot(game);
    RelayPlayer *player = allocate(1, sizeof *player);
    *player = (RelayPlayer){.game = game,
                            .carrier = carrier,
                            .subscriber = ip_subscriber(from.ip),
                            .number = game->opened++ * RELAY_SLOTS + (uint32_t)slot};
    game->slots[slot] = player;
    list_append(&game->players, &player->node);
    relay->player_count++;
    relay_writer_add(&game->writer,
                     &(RelayRecord){.kind = RELAY_OPEN, .player = player->number, .address = from});
    return player;
}

void relay_receive_from_player(RelayPlayer *player, const uint8_t *bytes, size_t size, double now_s)
{
    if (size == 0 || size > STREAM_MESSAGE_BYTES_MAX ||
        !spend(&player->paid_until_s, size + MESSAGE_OVERHEAD_BYTES, PLAYER_BYTES_PER_S, now_s)) {
        drop_player(player, REFUSAL_FLOOD);
        return;
    }
    relay_writer_add(&player->game->writer, &(RelayRecord){.kind = RELAY_DATA,
                                                           .player = player->number,
                                                           .data = bytes,
                                                           .data_size = size});
    charge(player->game, size, now_s);
}

/* The whole relay */

Relay *relay_create(RelayLimits limits)
{
    Relay *relay = allocate(1, sizeof *relay);
    relay->limits = limits;
    relay->day_began_s = -INFINITY;
    return relay;
}

void relay_destroy(Relay *relay)
{
    for (RelayGame *game = game_at(relay->games.first), *next; game; game = next) {
        next = game_at(game->node.next);
        drop_host(game);
    }
    free(relay);
}

void relay_flush(Relay *relay)
{
    for (RelayGame *game = game_at(relay->games.first); game; game = game_at(game->node.next))
        relay_writer_flush(&game->writer);
}

void relay_sweep(Relay *relay, double now_s)
{
    if (now_s - relay->day_began_s >= DAY_S) {
        relay->day_began_s = now_s;
        relay->bytes_today = 0;
    }
    for (RelayGame *game = game_at(relay->games.first), *next; game; game = next) {
        next = game_at(game->node.next);
        if (now_s - game->heard_at_s > RELAY_SILENCE_LIMIT_S)
            drop_host(game);
    }
}
