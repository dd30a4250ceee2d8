#include "tests/support/check.h"

#include <string.h>

#include "proto/link/handshake.h"

typedef struct {
    Identity identity;
    Credentials credentials;
    ClientHandshake client;
    ServerHandshake server;
    HandshakeMessage hello, challenge, login;
    Login heard;
} Meeting;

/* As far as the challenge. */
static Meeting meet(const char *password)
{
    Meeting m = {.identity = identity_generate(),
                 .credentials = {.identity = identity_generate(), .name = " Jameson "}};
    m.credentials.password = password_from_text(password);
    handshake_hello(&m.client, UINT32_MAX, &m.hello);
    assert_int_equal(handshake_challenge(&m.server, &m.identity, &m.hello, &m.challenge),
                     REFUSAL_NONE);
    return m;
}

static Refusal finish(Meeting *m, const char *server_password)
{
    Password password = password_from_text(server_password);
    Refusal refusal = handshake_login(&m->client, &m->credentials, &m->challenge, &m->login);
    return refusal ? refusal : handshake_check(&m->server, &password, &m->login, &m->heard);
}

static bool shows(const HandshakeMessage *message, const void *secret, size_t size)
{
    for (size_t at = 0; at + size <= message->size; at++)
        if (memcmp(message->bytes + at, secret, size) == 0)
            return true;
    return false;
}

TEST(an_honest_login_proves_both_keys_and_shows_nothing_of_the_player)
{
    Meeting m = meet("thargoid");
    assert_int_equal(finish(&m, "thargoid"), REFUSAL_NONE);
    assert_string_equal(m.heard.name, "Jameson");
    assert_int_equal(m.heard.extensions, EXTENSIONS_ALL); /* of all that were asked for */
    assert_true(public_key_equal(&m.heard.key, &m.credentials.identity.public_key));
    assert_true(public_key_equal(&m.client.server_key, &m.identity.public_key));
    assert_false(shows(&m.login, "Jameson", 7) || shows(&m.login, "thargoid", 8) ||
                 shows(&m.login, m.heard.key.bytes, PUBLIC_KEY_BYTES));
    assert_true(m.hello.size >= m.challenge.size);
}

static PublicKey key_shown_to(Meeting *m, const Identity *master)
{
    handshake_hello(&m->client, 0, &m->hello);
    assert_int_equal(handshake_challenge(&m->server, &m->identity, &m->hello, &m->challenge), 0);
    m->credentials.identity = *master;
    m->credentials.key_per_server = true;
    assert_int_equal(finish(m, NULL), REFUSAL_NONE);
    return m->heard.key;
}

TEST(a_key_for_each_server_is_steady_and_is_not_the_key_that_it_came_from)
{
    Identity master = identity_generate(), other_master = identity_generate();
    Meeting lave = meet(NULL), diso = meet(NULL);
    PublicKey first = key_shown_to(&lave, &master), again = key_shown_to(&lave, &master);
    PublicKey elsewhere = key_shown_to(&diso, &master), theirs = key_shown_to(&lave, &other_master);
    assert_true(public_key_equal(&first, &again));
    assert_false(public_key_equal(&first, &elsewhere));
    assert_false(public_key_equal(&first, &theirs));
    assert_false(public_key_equal(&first, &master.public_key));
}

TEST(a_change_to_any_byte_of_a_challenge_is_noticed)
{
    const Meeting honest = meet(NULL);
    for (size_t i = 0; i < honest.challenge.size; i++) {
        Meeting m = honest;
        m.challenge.bytes[i] ^= 1;
        assert_int_equal(finish(&m, NULL), REFUSAL_BAD_MESSAGE);
        assert_int_equal(m.login.size, 0);
    }
}

TEST(a_recorded_login_is_worthless)
{
    Meeting m = meet(NULL);
    assert_int_equal(finish(&m, NULL), REFUSAL_NONE);
    assert_int_equal(handshake_challenge(&m.server, &m.identity, &m.hello, &m.challenge), 0);
    assert_int_equal(handshake_check(&m.server, &(Password){0}, &m.login, &m.heard),
                     REFUSAL_BAD_MESSAGE);
}

TEST(a_public_key_alone_is_no_login)
{
    Meeting m = meet(NULL);
    m.credentials.identity.public_key = identity_generate().public_key;
    assert_int_equal(finish(&m, NULL), REFUSAL_BAD_MESSAGE);
}

TEST(the_server_checks_the_version_and_the_name_for_itself)
{
    Meeting m = meet(NULL);
    memcpy(m.credentials.name, "  ", 3);
    assert_int_equal(finish(&m, NULL), REFUSAL_BAD_NAME);
    m.hello.bytes[1]++;
    assert_int_equal(handshake_challenge(&m.server, &m.identity, &m.hello, &m.challenge),
                     REFUSAL_VERSION);
}

TEST(a_packet_opens_once_whole_and_only_where_it_was_sent)
{
    Meeting m = meet(NULL);
    assert_int_equal(finish(&m, NULL), REFUSAL_NONE);
    Seal *from = &m.client.seal, *to = &m.server.seal;
    uint8_t packet[4 + SEAL_OVERHEAD_BYTES], payload[PAYLOAD_BYTES_MAX];
    size_t size;
    from->sent[CHANNEL_UNRELIABLE] = UINT32_MAX - 1;
    assert_true(seal_encrypt(from, CHANNEL_UNRELIABLE, (const uint8_t *)"fire", 4, packet));
    for (size_t i = 0; i < sizeof packet; i++) {
        packet[i] ^= 1;
        assert_false(seal_decrypt(to, CHANNEL_UNRELIABLE, packet, sizeof packet, payload, &size));
        packet[i] ^= 1;
    }
    assert_false(seal_decrypt(to, CHANNEL_RELIABLE, packet, sizeof packet, payload, &size));
    assert_false(seal_decrypt(from, CHANNEL_UNRELIABLE, packet, sizeof packet, payload, &size));
    assert_true(seal_decrypt(to, CHANNEL_UNRELIABLE, packet, sizeof packet, payload, &size));
    assert_memory_equal(payload, "fire", 4);
    assert_false(seal_decrypt(to, CHANNEL_UNRELIABLE, packet, sizeof packet, payload, &size));
    assert_false(seal_encrypt(from, CHANNEL_UNRELIABLE, payload, 4, packet)); /* never wraps */
}

TEST(every_refusal_has_words_of_its_own)
{
    for (Refusal a = REFUSAL_NONE; a < REFUSAL_COUNT; a++)
        for (Refusal b = REFUSAL_NONE; b < a; b++) {
            assert_string_not_equal(refusal_message(a), refusal_message(b));
            assert_string_not_equal(refusal_name(a), refusal_name(b));
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_for_each_server_is_steady_and_is_not_the_key_that_it_came_from),
        cmocka_unit_test(an_honest_login_proves_both_keys_and_shows_nothing_of_the_player),
        cmocka_unit_test(a_change_to_any_byte_of_a_challenge_is_noticed),
        cmocka_unit_test(a_recorded_login_is_worthless),
        cmocka_unit_test(a_public_key_alone_is_no_login),
        cmocka_unit_test(the_server_checks_the_version_and_the_name_for_itself),
        cmocka_unit_test(a_packet_opens_once_whole_and_only_where_it_was_sent),
        cmocka_unit_test(every_refusal_has_words_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
