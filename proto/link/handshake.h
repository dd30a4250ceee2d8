/* The three messages that start a link. This code only turns bytes into bytes.
 *
 *     client                               server
 *     handshake_hello     --- hello --->   handshake_challenge
 *     handshake_login     <- challenge -
 *                         --- login --->   handshake_check
 *
 * Each end signs a hash of both fresh exchange keys and the server's identity, so a message is
 * worthless on any other link. docs/protocol/link.md has the bytes. */
#pragma once

#include "proto/link/login.h"
#include "proto/link/refusal.h"
#include "proto/link/seal.h"

enum { HANDSHAKE_BYTES_MAX = 256, EXCHANGE_KEY_BYTES = 32, DIGEST_BYTES = 32 };

/* A password is only ever held as its hash, and only a proof made from that is sent. */
typedef struct {
    bool set;
    uint8_t digest[DIGEST_BYTES];
} Password;

typedef struct {
    size_t size;
    uint8_t bytes[HANDSHAKE_BYTES_MAX];
} HandshakeMessage;

typedef struct {
    Identity identity;
    bool key_per_server; /* log in with identity_for_server(), and not with `identity` itself */
    char name[NAME_SIZE];
    Password password;
    bool spectate;
    bool pinned;
    PublicKey pinned_key;
} Credentials;

typedef struct {
    uint8_t exchange_key[EXCHANGE_KEY_BYTES], exchange_secret[EXCHANGE_KEY_BYTES];
    bool server_proved;
    PublicKey server_key;
    Seal seal;
} ClientHandshake;

typedef struct {
    uint8_t transcript[DIGEST_BYTES];
    Extensions extensions; /* from the hello */
    Seal seal;
    bool offered_password; /* in the login; one that offers none is asking, and not guessing */
} ServerHandshake;

/* NULL and "" are no password. */
Password password_from_text(const char *text);

void handshake_hello(ClientHandshake *client, Extensions wanted, HandshakeMessage *hello);

Refusal handshake_challenge(ServerHandshake *server, const Identity *identity,
                            const HandshakeMessage *hello, HandshakeMessage *challenge);

/* Makes no login if the server's signature is wrong or its key is not the pinned one. */
Refusal handshake_login(ClientHandshake *client, const Credentials *credentials,
                        const HandshakeMessage *challenge, HandshakeMessage *login);

Refusal handshake_check(ServerHandshake *server, const Password *password,
                        const HandshakeMessage *message, Login *login);

/* Copies received bytes. False if there are none, or too many for a handshake message. */
bool handshake_message_from(HandshakeMessage *message, const uint8_t *bytes, size_t size);
