#include "proto/link/handshake.h"

#include <sodium.h>
#include <string.h>

#include "common/base/text.h"
#include "proto/codec/wire.h"

enum {
    LABEL_BYTES = 17,
    HELLO_PADDING_BYTES = 112, /* makes a hello longer than the challenge that answers it */
};

static const char SERVER_LABEL[LABEL_BYTES + 1] = "witchspace server";
static const char CLIENT_LABEL[LABEL_BYTES + 1] = "witchspace client";

typedef struct {
    uint16_t version;
    uint8_t exchange_key[EXCHANGE_KEY_BYTES];
    uint8_t padding[HELLO_PADDING_BYTES]; /* starts with the Extensions wanted, big-endian */
} Hello;

typedef struct {
    uint8_t exchange_key[EXCHANGE_KEY_BYTES];
    PublicKey key;
    uint8_t signature[crypto_sign_BYTES];
} Challenge;

typedef struct {
    Login login;
    uint8_t signature[crypto_sign_BYTES];
    uint8_t password_proof[DIGEST_BYTES];
} SignedLogin;

/* What each end signs. */
typedef struct {
    uint8_t bytes[LABEL_BYTES + DIGEST_BYTES + PUBLIC_KEY_BYTES];
} Statement;

static void describe_hello(Wire *w, void *value)
{
    Hello *hello = value;
    WIRE_INT(w, hello->version, 0, UINT16_MAX);
    wire_bytes(w, hello->exchange_key, sizeof hello->exchange_key);
    wire_bytes(w, hello->padding, sizeof hello->padding);
}

static void describe_challenge(Wire *w, void *value)
{
    Challenge *challenge = value;
    wire_bytes(w, challenge->exchange_key, sizeof challenge->exchange_key);
    wire_bytes(w, challenge->key.bytes, sizeof challenge->key.bytes);
    wire_bytes(w, challenge->signature, sizeof challenge->signature);
}

static void describe_login(Wire *w, void *value)
{
    SignedLogin *body = value;
    wire_bytes(w, body->login.key.bytes, sizeof body->login.key.bytes);
    wire_bytes(w, body->signature, sizeof body->signature);
    wire_bytes(w, body->password_proof, sizeof body->password_proof);
    wire_text(w, body->login.name, sizeof body->login.name);
    wire_bool(w, &body->login.spectate);
}

static void hash_transcript(uint8_t transcript[DIGEST_BYTES], const uint8_t *client_exchange_key,
                            const Challenge *challenge)
{
    const uint8_t version[] = {PROTOCOL_VERSION >> 8, PROTOCOL_VERSION & 0xff};
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, NULL, 0, DIGEST_BYTES);
    crypto_generichash_update(&hash, version, sizeof version);
    crypto_generichash_update(&hash, client_exchange_key, EXCHANGE_KEY_BYTES);
    crypto_generichash_update(&hash, challenge->exchange_key, EXCHANGE_KEY_BYTES);
    crypto_generichash_update(&hash, challenge->key.bytes, PUBLIC_KEY_BYTES);
    crypto_generichash_final(&hash, transcript, DIGEST_BYTES);
}

static Statement statement_of(const char *label, const uint8_t *transcript, const PublicKey *signer)
{
    Statement statement;
    memcpy(statement.bytes, label, LABEL_BYTES);
    memcpy(statement.bytes + LABEL_BYTES, transcript, DIGEST_BYTES);
    memcpy(statement.bytes + LABEL_BYTES + DIGEST_BYTES, signer->bytes, PUBLIC_KEY_BYTES);
    return statement;
}

static void sign(uint8_t *signature, const char *label, const uint8_t *transcript,
                 const Identity *signer)
{
    Statement statement = statement_of(label, transcript, &signer->public_key);
    crypto_sign_detached(signature, NULL, statement.bytes, sizeof statement, signer->secret_key);
}

static bool verify(const uint8_t *signature, const char *label, const uint8_t *transcript,
                   const PublicKey *signer)
{
    Statement statement = statement_of(label, transcript, signer);
    return !crypto_sign_verify_detached(signature, statement.bytes, sizeof statement,
                                        signer->bytes);
}

static void prove_password(uint8_t *proof, const Password *password, const uint8_t *transcript)
{
    crypto_generichash(proof, DIGEST_BYTES, transcript, DIGEST_BYTES, password->digest,
                       DIGEST_BYTES);
}

Password password_from_text(const char *text)
{
    Password password = {.set = text && text[0]};
    if (password.set)
        crypto_generichash(password.digest, DIGEST_BYTES, (const uint8_t *)text, strlen(text), NULL,
                           0);
    return password;
}

bool handshake_message_from(HandshakeMessage *message, const uint8_t *bytes, size_t size)
{
    if (size == 0 || size > sizeof message->bytes)
        return false;
    memcpy(message->bytes, bytes, size);
    message->size = size;
    return true;
}

void handshake_hello(ClientHandshake *client, Extensions wanted, HandshakeMessage *hello)
{
    *client = (ClientHandshake){0};
    crypto_kx_keypair(client->exchange_key, client->exchange_secret);
    Hello body = {.version = PROTOCOL_VERSION};
    memcpy(body.exchange_key, client->exchange_key, EXCHANGE_KEY_BYTES);
    for (size_t i = 0; i < sizeof wanted; i++)
        body.padding[i] = (uint8_t)(wanted >> 8 * (sizeof wanted - 1 - i));
    hello->size = wire_encode(describe_hello, &body, hello->bytes, sizeof hello->bytes);
}

Refusal handshake_challenge(ServerHandshake *server, const Identity *identity,
                            const HandshakeMessage *hello, HandshakeMessage *challenge)
{
    Hello received;
    if (!wire_decode(describe_hello, &received, hello->bytes, hello->size))
        return REFUSAL_BAD_MESSAGE;
    if (received.version != PROTOCOL_VERSION)
        return REFUSAL_VERSION;

    *server = (ServerHandshake){0};
    for (size_t i = 0; i < sizeof server->extensions; i++)
        server->extensions = server->extensions << 8 | received.padding[i];
    Challenge body = {.key = identity->public_key};
    uint8_t secret[EXCHANGE_KEY_BYTES];
    crypto_kx_keypair(body.exchange_key, secret);
    int failed = crypto_kx_server_session_keys(server->seal.receive_key, server->seal.send_key,
                                               body.exchange_key, secret, received.exchange_key);
    sodium_memzero(secret, sizeof secret);
    if (failed)
        return REFUSAL_BAD_MESSAGE;
    hash_transcript(server->transcript, received.exchange_key, &body);
    sign(body.signature, SERVER_LABEL, server->transcript, identity);
    challenge->size = wire_encode(describe_challenge, &body, challenge->bytes, HANDSHAKE_BYTES_MAX);
    return REFUSAL_NONE;
}

Refusal handshake_login(ClientHandshake *client, const Credentials *credentials,
                        const HandshakeMessage *challenge, HandshakeMessage *login)
{
    Challenge received;
    if (!wire_decode(describe_challenge, &received, challenge->bytes, challenge->size))
        return REFUSAL_BAD_MESSAGE;
    uint8_t transcript[DIGEST_BYTES];
    hash_transcript(transcript, client->exchange_key, &received);
    if (!verify(received.signature, SERVER_LABEL, transcript, &received.key) ||
        crypto_kx_client_session_keys(client->seal.receive_key, client->seal.send_key,
                                      client->exchange_key, client->exchange_secret,
                                      received.exchange_key) != 0)
        return REFUSAL_BAD_MESSAGE;
    sodium_memzero(client->exchange_secret, sizeof client->exchange_secret);
    client->server_proved = true;
    client->server_key = received.key;
    if (credentials->pinned && !public_key_equal(&credentials->pinned_key, &received.key))
        return REFUSAL_SERVER_KEY_CHANGED;

    Identity identity = credentials->key_per_server
                            ? identity_for_server(&credentials->identity, &received.key)
                            : credentials->identity;
    SignedLogin body = {.login = {.key = identity.public_key, .spectate = credentials->spectate}};
    memcpy(body.login.name, credentials->name, NAME_SIZE);
    sign(body.signature, CLIENT_LABEL, transcript, &identity);
    sodium_memzero(&identity, sizeof identity);
    prove_password(body.password_proof, &credentials->password, transcript);
    uint8_t plain[HANDSHAKE_BYTES_MAX - SEAL_OVERHEAD_BYTES];
    size_t size = wire_encode(describe_login, &body, plain, sizeof plain);
    if (size == 0)
        return REFUSAL_BAD_NAME;
    login->size = size + SEAL_OVERHEAD_BYTES;
    return seal_encrypt(&client->seal, CHANNEL_RELIABLE, plain, size, login->bytes)
               ? REFUSAL_NONE
               : REFUSAL_BAD_MESSAGE;
}

Refusal handshake_check(ServerHandshake *server, const Password *password,
                        const HandshakeMessage *message, Login *login)
{
    uint8_t plain[PAYLOAD_BYTES_MAX];
    size_t size;
    SignedLogin received;
    if (!seal_decrypt(&server->seal, CHANNEL_RELIABLE, message->bytes, message->size, plain,
                      &size) ||
        !wire_decode(describe_login, &received, plain, size) ||
        !verify(received.signature, CLIENT_LABEL, server->transcript, &received.login.key))
        return REFUSAL_BAD_MESSAGE;
    uint8_t proof[DIGEST_BYTES];
    Password none = password_from_text(NULL);
    prove_password(proof, &none, server->transcript);
    server->offered_password = sodium_memcmp(proof, received.password_proof, DIGEST_BYTES) != 0;
    prove_password(proof, password, server->transcript);
    if (password->set && sodium_memcmp(proof, received.password_proof, DIGEST_BYTES) != 0)
        return REFUSAL_PASSWORD;
    *login = received.login;
    login->extensions = server->extensions & EXTENSIONS_ALL;
    return name_clean(received.login.name, login->name) ? REFUSAL_NONE : REFUSAL_BAD_NAME;
}
