/* What can be sent without logging in: datagrams to a server's port, and the handshake. */
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "proto/link/handshake.h"
#include "proto/transport/out_of_band.h"
#include "server/net/gateway.h"
#include "tests/fuzz/seed_traffic.h"
#include "tests/support/check.h"
#include "tests/support/raw_socket.h"

static void answer_at_length(void *context, Address from, const uint8_t *bytes, size_t size)
{
    gateway_send_out_of_band(*(Gateway **)context, from, bytes, size);
    gateway_send_out_of_band(*(Gateway **)context, from, bytes, size);
}

/* A piece is a datagram. Its tag's lowest bit gives a connect the ticket that it needs, and the
 * rest is the tenths of a second that pass. No login can verify, so none has a handler. */
static bool run_datagrams(UNUSED void *fixture, Bytes input)
{
    Identity identity = {0};
    Gateway *gateway = NULL;
    GatewayOptions options = {.identity = &identity,
                              .slots = 1,
                              .limit_loopback = true,
                              .handlers = {.out_of_band = answer_at_length, .context = &gateway}};
    gateway = loopback_gateway_open(&options);
    RawSocket raw_socket = raw_socket_open(gateway);
    bool proved = false, heard = false;
    for (Piece piece; piece_next(&input, &piece);) {
        uint8_t bytes[FUZZ_INPUT_BYTES_MAX];
        memcpy(bytes, piece.body.bytes, piece.body.size);
        if (piece.tag & 1 && piece.body.size >= RAW_SOCKET_CONNECT_BYTES) {
            raw_socket_put_ticket(bytes, raw_socket_fetch_ticket(&raw_socket));
            proved = true;
        }
        raw_socket_send(&raw_socket, bytes, piece.body.size);
        raw_socket_wait(&raw_socket, (piece.tag >> 1) / 10.0);
        heard |= gateway_busy(gateway);
    }
    GatewayCounters counters = gateway_counters(gateway);
    assert_true(proved || (counters.bytes_out <= counters.bytes_in && !heard));
    raw_socket_close(&raw_socket);
    gateway_close(gateway);
    return heard;
}

static void seed_datagrams(SeedWriter *seeds)
{
    uint8_t connect[RAW_SOCKET_CONNECT_BYTES];
    raw_socket_make_connect(connect);
    HandshakeMessage hello;
    handshake_hello(&(ClientHandshake){0}, 0, &hello);
    uint8_t send[LINK_MTU_BYTES] = {0x80, 0, 0, 0, 0x86, 0, 0, 1, 0, (uint8_t)hello.size};
    enum { SEND_HEADER_BYTES = 10 };
    memcpy(send + SEND_HEADER_BYTES, hello.bytes, hello.size);

    seed_piece(seeds, 1, connect, sizeof connect);
    seed_piece(seeds, 0, "\0\0\1\xff\0\0\0\1\0\0", 10); /* acknowledges the answer */
    seed_piece(seeds, 0, send, SEND_HEADER_BYTES + hello.size);
    seed_piece(seeds, 2, "\x80\0\0\0\x85\xff\0\2", 8);            /* a ping */
    seed_piece(seeds, 2, "\0\0\7\1\0\0\0\1\0\3abc", 13);          /* an unreliable packet */
    seed_piece(seeds, 200, "\x80\0\0\0\x84\xff\0\3\0\0\0\0", 12); /* a goodbye */
    seed_end(seeds);
    seed_piece(seeds, 0, connect, sizeof connect);
    seed_discovery_packet(seeds, 20, &(DiscoveryPacket){.kind = DISCOVERY_QUERY},
                          OUT_OF_BAND_MARK_BYTES);
    seed_end(seeds);
}

const FuzzTarget fuzz_datagrams = {
    .name = "datagrams", .write_seeds = seed_datagrams, .run = run_datagrams};

typedef enum { HELLO, CHALLENGE, LOGIN, NAME, TURNS } Turn;

/* Runs a valid handshake with one message, or the name, replaced. A replaced login is sealed, as a
 * real sender could do. */
static Refusal shake_hands(Turn turn, Bytes body, SeedWriter *seeds)
{
    Credentials credentials = {.identity = identity_generate(), .name = "Jameson"};
    ClientHandshake client;
    ServerHandshake server;
    HandshakeMessage said[NAME], forged = {0};
    handshake_message_from(&forged, body.bytes, body.size);
    if (turn == NAME)
        snprintf(credentials.name, NAME_SIZE, "%.*s", (int)body.size, (const char *)body.bytes);

    handshake_hello(&client, 0, &said[HELLO]);
    Refusal refusal = handshake_challenge(&server, &credentials.identity,
                                          turn == HELLO ? &forged : &said[HELLO], &said[CHALLENGE]);
    if (refusal == REFUSAL_NONE)
        refusal = handshake_login(&client, &credentials,
                                  turn == CHALLENGE ? &forged : &said[CHALLENGE], &said[LOGIN]);
    if (refusal != REFUSAL_NONE)
        return refusal;
    if (turn == LOGIN && body.size + SEAL_OVERHEAD_BYTES <= HANDSHAKE_BYTES_MAX) {
        seal_encrypt(&client.seal, CHANNEL_RELIABLE, body.bytes, body.size, forged.bytes);
        forged.size = body.size + SEAL_OVERHEAD_BYTES;
    }
    if (seeds) {
        Seal seal = server.seal;
        uint8_t plain[PAYLOAD_BYTES_MAX];
        size_t size = 0;
        seal_decrypt(&seal, CHANNEL_RELIABLE, said[LOGIN].bytes, said[LOGIN].size, plain, &size);
        seed_piece(seeds, HELLO, said[HELLO].bytes, said[HELLO].size);
        seed_piece(seeds, CHALLENGE, said[CHALLENGE].bytes, said[CHALLENGE].size);
        seed_piece(seeds, LOGIN, plain, size);
    }
    Login login;
    refusal =
        handshake_check(&server, &(Password){0}, turn == LOGIN ? &forged : &said[LOGIN], &login);
    if (refusal == REFUSAL_NONE) {
        assert_int_equal(turn, NAME); /* a message from another handshake must fail */
        char again[NAME_SIZE], folded[FOLDED_NAME_SIZE];
        assert_true(text_is_plain(login.name, strlen(login.name)));
        assert_true(name_clean(login.name, again));
        assert_string_equal(again, login.name);
        name_fold(login.name, folded);
        assert_true(folded[0]);
    }
    return refusal;
}

static bool run_login(UNUSED void *fixture, Bytes input)
{
    bool admitted = false;
    Piece piece;
    for (int i = 0; i < TURNS && piece_next(&input, &piece); i++)
        admitted |= shake_hands((Turn)(piece.tag % TURNS), piece.body, NULL) == REFUSAL_NONE;
    return admitted;
}

static void seed_login(SeedWriter *seeds)
{
    shake_hands(NAME, (Bytes){(const uint8_t *)"Al", 2}, seeds);
    seed_end(seeds);
    const char *const names[] = {" Jame\u200eson  2", "\ufdfa", "e\u200d\u0301\u00df\u3000\uff21",
                                 "\u1100\u00ad\u1161\u11a8", "\u00a8 \u0345\u0130"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        seed_piece(seeds, NAME, names[i], strlen(names[i]));
        seed_end(seeds);
    }
}

const FuzzTarget fuzz_login = {.name = "login", .write_seeds = seed_login, .run = run_login};
