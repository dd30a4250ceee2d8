/* The relay's rules and limits, in memory. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "proto/transport/stream_record.h"
#include "tests/support/relay_rig.h"

enum { PIPES_MAX = 160, DAY_S = 24 * 60 * 60 };

static const RelayLimits ROOMY = {
    .games = 100, .players = 100, .kilobytes_per_s = 1000, .megabytes_per_day = 1000};
static const uint8_t KILOBYTE[1000];

typedef struct {
    Relay *relay;
    Identity identity;
    RelayGame *game;
    Pipe *host;
    Pipe pipes[PIPES_MAX];
    int pipe_count;
} Rig;

static Address address_numbered(int number)
{
    return (Address){ip_from_v4(0x0a | (uint32_t)number << 8), 1};
}

static Pipe *new_pipe(Rig *rig)
{
    assert_true(rig->pipe_count < PIPES_MAX);
    return &rig->pipes[rig->pipe_count++];
}

static RelayVerdict verdict_on(Rig *rig, Identity identity, int address)
{
    Pipe *pipe = new_pipe(rig);
    relay_rig_register(rig->relay, pipe, &identity, address_numbered(address));
    RelayVerdict verdict = pipe_take_record(pipe).verdict;
    assert_true(pipe->closed == (verdict != VERDICT_ACCEPTED));
    return verdict;
}

/* A relay with one game, if its limits allow any. */
static void open_rig(Rig *rig, RelayLimits limits)
{
    *rig = (Rig){.relay = relay_create(limits), .identity = identity_generate()};
    relay_sweep(rig->relay, 0);
    verdict_on(rig, rig->identity, 0);
    rig->host = &rig->pipes[0];
    rig->game = relay_find_by_key(rig->relay, &rig->identity.public_key, (RelayName){0}, 0);
}

static void close_rig(Rig *rig)
{
    relay_destroy(rig->relay);
    for (int i = 0; i < rig->pipe_count; i++)
        packet_queue_clear(&rig->pipes[i].messages);
}

typedef struct {
    Pipe *pipe;
    RelayPlayer *player;
    uint32_t number;
} Client;

static Client arrive(Rig *rig, int address)
{
    Client client = {.pipe = new_pipe(rig)};
    relay_flush(rig->relay);
    packet_queue_clear(&rig->host->messages);
    client.player = relay_add_player(rig->relay, rig->game, address_numbered(address), VIA_DIRECT,
                                     pipe_carrier(client.pipe));
    relay_flush(rig->relay);
    if (client.player)
        client.number = pipe_take_record(rig->host).player;
    return client;
}

static void send_to(Rig *rig, Client client, double now_s)
{
    relay_rig_send(rig->game,
                   (RelayRecord){.kind = RELAY_DATA,
                                 .player = client.number,
                                 .data = KILOBYTE,
                                 .data_size = sizeof KILOBYTE},
                   now_s);
}

static Refusal goodbye_to(Client client)
{
    assert_true(client.pipe->closed);
    const QueuedPacket *last = client.pipe->messages.last;
    assert_int_equal(last->bytes[0], RECORD_CLOSE);
    return last->bytes[RECORD_HEADER_BYTES];
}

TEST(nothing_is_relayed_until_the_owner_allows_some_games)
{
    Rig rig;
    open_rig(&rig, (RelayLimits){0});
    assert_int_equal(verdict_on(&rig, rig.identity, 1), VERDICT_RELAY_OFF);
    assert_int_equal(goodbye_to(arrive(&rig, 1)), REFUSAL_SHUTDOWN);
    close_rig(&rig);
}

TEST(a_host_must_prove_its_key_afresh_and_then_replaces_its_old_link)
{
    Rig rig;
    open_rig(&rig, ROOMY);
    Pipe *pipe = new_pipe(&rig);
    RelayGame *impostor = relay_add_host(rig.relay, address_numbered(1), pipe_carrier(pipe), 0);
    const uint8_t other_nonce[RELAY_NONCE_BYTES] = {0};
    relay_rig_send(impostor, relay_registration(&rig.identity, (RelayName){0}, 0, other_nonce, 0),
                   0);
    assert_true(pipe->closed);
    assert_false(rig.host->closed);

    Client client = arrive(&rig, 2);
    assert_int_equal(verdict_on(&rig, rig.identity, 1), VERDICT_ACCEPTED);
    assert_int_equal(pipe_take_record(rig.host).verdict, VERDICT_REPLACED);
    assert_true(client.pipe->closed);
    close_rig(&rig);
}

static RelayName name_of(const char *address)
{
    ServerAddress relay;
    assert_true(server_address_parse_at(&relay, address, HTTP_PORT));
    return relay_name_of(&relay);
}

/* The host signs for one name, and the relay is sent its answer under another, or the same. */
static RelayGame *register_as(Rig *rig, Pipe *pipe, const Identity *identity, RelayName signed_for,
                              RelayName sent)
{
    RelayGame *game = relay_add_host(rig->relay, address_numbered(1), pipe_carrier(pipe), 0);
    relay_flush(rig->relay);
    RelayRecord answer =
        relay_registration(identity, signed_for, 0, pipe_take_record(pipe).nonce, 0);
    answer.name = sent;
    relay_rig_send(game, answer, 0);
    return game;
}

TEST(a_proof_made_for_another_relay_takes_neither_the_hosts_place_nor_its_players)
{
    Rig rig;
    open_rig(&rig, ROOMY);
    Identity identity = identity_generate();
    RelayName ours = name_of("https://Relay.example"), theirs = name_of("relay.example:19842");
    Pipe *host = new_pipe(&rig), *altered = new_pipe(&rig);
    register_as(&rig, new_pipe(&rig), &identity, theirs, theirs);
    RelayGame *game = register_as(&rig, host, &identity, ours, ours);
    register_as(&rig, new_pipe(&rig), &identity, theirs, theirs);
    register_as(&rig, altered, &identity, theirs, ours);
    assert_true(altered->closed);
    assert_false(host->closed);
    assert_ptr_equal(
        relay_find_by_key(rig.relay, &identity.public_key, name_of("relay.example"), 0), game);
    assert_ptr_equal(relay_find_by_key(rig.relay, &identity.public_key, name_of("192.0.2.1"), 0),
                     game);
    close_rig(&rig);
}

static RelayGame *register_node(Rig *rig, Pipe *pipe, NodeTag tag, double now_s)
{
    RelayGame *game = relay_add_host(rig->relay, address_numbered(1), pipe_carrier(pipe), now_s);
    relay_flush(rig->relay);
    RelayRecord challenge = pipe_take_record(pipe);
    relay_rig_send(
        game, relay_registration(&rig->identity, (RelayName){0}, tag, challenge.nonce, 0), now_s);
    return game;
}

TEST(nodes_that_share_a_key_are_carried_side_by_side_and_each_replaces_only_itself)
{
    Rig rig;
    open_rig(&rig, ROOMY);
    const PublicKey *key = &rig.identity.public_key;
    NodeTag one = node_tag_of("10.0.0.1:19840"), two = node_tag_of("10.0.0.2:19840");
    Pipe *replaced = new_pipe(&rig), *kept = new_pipe(&rig);
    register_node(&rig, replaced, one, 0);
    RelayGame *second = register_node(&rig, kept, two, 0);
    RelayGame *first = register_node(&rig, new_pipe(&rig), one, 1);
    assert_true(replaced->closed && !kept->closed);
    assert_ptr_equal(relay_find_by_key(rig.relay, key, (RelayName){0}, one), first);
    assert_ptr_equal(relay_find_by_key(rig.relay, key, (RelayName){0}, two), second);
    assert_null(relay_find_by_key(rig.relay, key, (RelayName){0}, node_tag_of("10.0.0.3:19840")));
    assert_ptr_equal(relay_find_by_key(rig.relay, key, (RelayName){0}, 0), first);
    close_rig(&rig);
}

TEST(games_are_limited_in_all_and_by_address)
{
    Rig rig;
    RelayLimits limits = ROOMY;
    limits.games = RELAY_GAMES_PER_ADDRESS + 1;
    open_rig(&rig, limits);
    for (int i = 1; i < RELAY_GAMES_PER_ADDRESS; i++)
        assert_int_equal(verdict_on(&rig, identity_generate(), 0), VERDICT_ACCEPTED);
    assert_int_equal(verdict_on(&rig, identity_generate(), 0), VERDICT_TOO_MANY_GAMES);
    assert_int_equal(verdict_on(&rig, identity_generate(), 1), VERDICT_ACCEPTED);
    assert_int_equal(verdict_on(&rig, identity_generate(), 2), VERDICT_TOO_MANY_GAMES);
    close_rig(&rig);
}

TEST(hosts_that_prove_nothing_or_fall_silent_keep_nobody_out)
{
    Rig rig;
    open_rig(&rig, ROOMY);
    for (int i = 1; i <= 100; i++)
        relay_add_host(rig.relay, address_numbered(i), pipe_carrier(new_pipe(&rig)), 0);
    assert_true(rig.pipes[1].closed);
    assert_int_equal(verdict_on(&rig, identity_generate(), 101), VERDICT_ACCEPTED);
    relay_rig_send(rig.game, (RelayRecord){.kind = RELAY_KEEPALIVE}, RELAY_SILENCE_LIMIT_S);
    relay_sweep(rig.relay, RELAY_SILENCE_LIMIT_S + 1);
    for (int i = 0; i < rig.pipe_count; i++)
        assert_true(rig.pipes[i].closed == (i > 0));
    close_rig(&rig);
}

TEST(players_are_limited_in_all_and_by_address)
{
    Rig rig;
    RelayLimits limits = ROOMY;
    limits.players = RELAY_PLAYERS_PER_ADDRESS + 1;
    open_rig(&rig, limits);
    for (int i = 0; i < RELAY_PLAYERS_PER_ADDRESS; i++)
        assert_non_null(arrive(&rig, 1).player);
    assert_int_equal(goodbye_to(arrive(&rig, 1)), REFUSAL_TOO_MANY_ATTEMPTS);
    Client last = arrive(&rig, 2);
    assert_int_equal(goodbye_to(arrive(&rig, 3)), REFUSAL_FULL);

    relay_lose_player(last.player);
    Client heir = arrive(&rig, 3);
    send_to(&rig, last, 0);
    assert_int_equal(heir.pipe->messages.count, 0);
    send_to(&rig, heir, 0);
    assert_int_equal(heir.pipe->messages.count, 1);
    close_rig(&rig);
}

static bool arrives_by_loopback(Rig *rig, Via via)
{
    return relay_add_player(rig->relay, rig->game, (Address){.ip = ip_loopback()}, via,
                            pipe_carrier(new_pipe(rig)));
}

TEST(loopback_has_no_limit_unless_it_is_a_browser_or_a_proxy)
{
    Rig rig;
    open_rig(&rig, ROOMY);
    for (int i = 0; i <= RELAY_PLAYERS_PER_ADDRESS; i++)
        assert_true(arrives_by_loopback(&rig, VIA_DIRECT));
    assert_false(arrives_by_loopback(&rig, VIA_BROWSER));
    assert_false(arrives_by_loopback(&rig, VIA_PROXY));
    close_rig(&rig);
}

TEST(a_player_who_floods_or_falls_behind_is_dropped_alone)
{
    Rig rig;
    open_rig(&rig, ROOMY);
    Client flooder = arrive(&rig, 1), laggard = arrive(&rig, 2), other = arrive(&rig, 3);
    for (int i = 0; i < 200 && !flooder.pipe->closed; i++)
        relay_receive_from_player(flooder.player, KILOBYTE, sizeof KILOBYTE, 0);
    assert_int_equal(goodbye_to(flooder), REFUSAL_FLOOD);
    laggard.pipe->backlog_bytes = 1 << 20;
    send_to(&rig, laggard, 0);
    assert_int_equal(goodbye_to(laggard), REFUSAL_TOO_SLOW);
    assert_false(other.pipe->closed || rig.host->closed);
    close_rig(&rig);
}

TEST(a_game_over_its_rate_loses_its_newest_players_until_it_fits)
{
    Rig rig;
    RelayLimits limits = ROOMY;
    limits.kilobytes_per_s = 30;
    open_rig(&rig, limits);
    Client clients[] = {arrive(&rig, 1), arrive(&rig, 2), arrive(&rig, 3)};
    for (int tenth = 0; tenth < 1200; tenth++)
        for (int i = 0; i < COUNT_OF(clients) && !clients[i].pipe->closed; i++)
            send_to(&rig, clients[i], tenth / 10.0);
    assert_int_equal(goodbye_to(clients[2]), REFUSAL_FULL);
    assert_false(clients[0].pipe->closed || clients[1].pipe->closed);
    close_rig(&rig);
}

TEST(the_days_bytes_run_out_and_come_back)
{
    Rig rig;
    RelayLimits limits = ROOMY;
    limits.megabytes_per_day = 1;
    open_rig(&rig, limits);
    Client client = arrive(&rig, 1);
    for (int i = 0; i < 2000 && !rig.host->closed; i++)
        send_to(&rig, client, 0);
    assert_in_range(client.pipe->messages.count, 800, 1000);
    assert_int_equal(verdict_on(&rig, rig.identity, 0), VERDICT_OUT_OF_BYTES);
    relay_sweep(rig.relay, DAY_S);
    assert_int_equal(verdict_on(&rig, rig.identity, 0), VERDICT_ACCEPTED);
    close_rig(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_relayed_until_the_owner_allows_some_games),
        cmocka_unit_test(a_host_must_prove_its_key_afresh_and_then_replaces_its_old_link),
        cmocka_unit_test(
            a_proof_made_for_another_relay_takes_neither_the_hosts_place_nor_its_players),
        cmocka_unit_test(
            nodes_that_share_a_key_are_carried_side_by_side_and_each_replaces_only_itself),
        cmocka_unit_test(games_are_limited_in_all_and_by_address),
        cmocka_unit_test(hosts_that_prove_nothing_or_fall_silent_keep_nobody_out),
        cmocka_unit_test(players_are_limited_in_all_and_by_address),
        cmocka_unit_test(loopback_has_no_limit_unless_it_is_a_browser_or_a_proxy),
        cmocka_unit_test(a_player_who_floods_or_falls_behind_is_dropped_alone),
        cmocka_unit_test(a_game_over_its_rate_loses_its_newest_players_until_it_fits),
        cmocka_unit_test(the_days_bytes_run_out_and_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
