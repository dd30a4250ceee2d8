/* The bytes in docs/protocol/examples.md are those that the code sends and accepts. */
#include "tests/support/check.h"

#include <sodium.h>
#include <string.h>

#include "proto/link/handshake.h"
#include "proto/snapshot/input_packet.h"
#include "proto/snapshot/snapshot.h"
#include "tests/support/scratch.h"

typedef struct {
    uint8_t bytes[HANDSHAKE_BYTES_MAX];
    size_t size;
} Example;

/* The page's block that is fenced as "```hex NAME". */
static Example example(const char *name)
{
    const char *fence = scratch_text("```hex %s\n", name);
    const char *at = strstr(scratch_read(SOURCE_DIR "/docs/protocol/examples.md"), fence);
    assert_non_null(at);
    at += strlen(fence);
    Example found;
    assert_int_equal(sodium_hex2bin(found.bytes, sizeof found.bytes, at, strcspn(at, "`"), " \n",
                                    &found.size, NULL),
                     0);
    return found;
}

static void assert_example(const char *name, const uint8_t *bytes, size_t size)
{
    Example expected = example(name);
    assert_int_equal(size, expected.size);
    assert_memory_equal(bytes, expected.bytes, size);
}

static uint8_t random_byte; /* what libsodium's generator yields, over and over */

static void fill_with_random_byte(void *const bytes, const size_t size)
{
    memset(bytes, random_byte, size);
}

static Identity identity_of(uint8_t seed_byte)
{
    uint8_t seed[SEED_BYTES];
    memset(seed, seed_byte, sizeof seed);
    return identity_from_seed(seed);
}

TEST(the_worked_handshake_is_what_both_ends_send)
{
    Identity server_identity = identity_of(0x11);
    Credentials credentials = {
        .identity = identity_of(0x22), .name = "Jameson", .password = password_from_text("lave")};
    ClientHandshake client;
    ServerHandshake server;
    HandshakeMessage hello, challenge, login;

    random_byte = 0x33;
    handshake_hello(&client, 0, &hello);
    assert_example("hello", hello.bytes, hello.size);

    random_byte = 0x44;
    assert_int_equal(handshake_challenge(&server, &server_identity, &hello, &challenge), 0);
    assert_example("challenge", challenge.bytes, challenge.size);
    assert_example("transcript", server.transcript, DIGEST_BYTES);
    assert_example("server-to-client", server.seal.send_key, SEAL_KEY_BYTES);
    assert_example("client-to-server", server.seal.receive_key, SEAL_KEY_BYTES);

    assert_int_equal(handshake_login(&client, &credentials, &challenge, &login), 0);
    assert_example("sealed-login", login.bytes, login.size);
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size;
    Seal trial = server.seal;
    assert_true(seal_decrypt(&trial, CHANNEL_RELIABLE, login.bytes, login.size, bytes, &size));
    assert_example("login", bytes, size);

    assert_int_equal(handshake_check(&server, &credentials.password, &login, &(Login){0}), 0);
    assert_true(seal_encrypt(&server.seal, CHANNEL_RELIABLE, (const uint8_t *)"", 0, bytes));
    assert_example("admission", bytes, SEAL_OVERHEAD_BYTES);
}

TEST(the_worked_snapshot_means_what_the_page_says)
{
    Example given = example("snapshot");
    Snapshot snapshot;
    assert_true(snapshot_decode(&snapshot, given.bytes, given.size));
    assert_int_equal(snapshot.tick, 258);
    assert_true(snapshot.epoch == 1 && !snapshot.paused && snapshot.waited == 2);
    assert_true(snapshot.seat == SEAT_PILOT && snapshot.viewer.helm == HELM_CLASSIC);
    assert_true(vec_within(snapshot.viewer.pose.position, (Vec3){0, 0, 1000}, 0.01));
    assert_true(vec_within(snapshot.viewer.pose.nose, (Vec3){0, 0, 1}, 0.001));
    assert_int_equal(snapshot.viewer.motion.speed, 80);

    const Cockpit *cockpit = &snapshot.ship.cockpit;
    assert_true(snapshot.ship.slot == 1 && snapshot.ship.type == TYPE_COBRA_MK3);
    assert_true(cockpit->lasers[VIEW_FRONT] == LASER_PULSE && cockpit->energy == GAUGE_MAX);
    assert_true(cockpit->missiles == 3 && cockpit->fuel_tenths == 70 && cockpit->tank_tenths == 70);

    const ObjectRecord *record = &snapshot.records[0];
    assert_int_equal(snapshot.record_count, 1);
    assert_true(record->slot == 2 && record->type == TYPE_SIDEWINDER);
    assert_int_equal(record->marks, MARK_HOSTILE);
    assert_true(vec_within(record->mover.pose.position, (Vec3){512.1, 0, 2048}, 0.1));
    assert_true(vec_within(record->mover.pose.nose, (Vec3){0, 0, -1}, 0.001));
    assert_int_equal(record->mover.motion.speed, 60);

    uint8_t bytes[PAYLOAD_BYTES_MAX];
    assert_example("snapshot", bytes, snapshot_encode(&snapshot, bytes, sizeof bytes));
}

TEST(the_worked_input_packet_is_what_a_client_sends)
{
    InputPacket packet = {.number = 6,
                          .ack = {.newest = 258},
                          .through = 266,
                          .who = SLOT_NONE,
                          .change_count = 1,
                          .changes = {{.age = 1, .input = {.held = HELD_FIRE}}}};
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    assert_example("input", bytes, input_packet_encode(&packet, bytes, sizeof bytes));
}

int main(void)
{
    static randombytes_implementation predictable = {.buf = fill_with_random_byte};
    randombytes_set_implementation(&predictable);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_handshake_is_what_both_ends_send),
        cmocka_unit_test(the_worked_snapshot_means_what_the_page_says),
        cmocka_unit_test(the_worked_input_packet_is_what_a_client_sends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
