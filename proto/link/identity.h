/* An Ed25519 key pair. A player's public key is their account; a server's is what players pin.
 *
 * The key file is two lines of text: "witchspace-key 1", then the 32-byte seed in hex. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/error.h"

enum {
    PUBLIC_KEY_BYTES = 32,
    PUBLIC_KEY_TEXT_SIZE = 2 * PUBLIC_KEY_BYTES + 1,
    SECRET_KEY_BYTES = 64,
    SEED_BYTES = 32,
};

typedef struct {
    uint8_t bytes[PUBLIC_KEY_BYTES];
} PublicKey;

typedef struct {
    PublicKey public_key;
    uint8_t secret_key[SECRET_KEY_BYTES];
} Identity;

Identity identity_generate(void);

/* Always the same for the same seed, which is as secret as the key. */
Identity identity_from_seed(const uint8_t seed[SEED_BYTES]);

/* A key that is for one server alone. Nobody can tell from it which key it was made from, or what
 * that key gives for another server. */
Identity identity_for_server(const Identity *master, const PublicKey *server);

/* Reads the key file, or makes one that only its owner can read if there is none. The folder must
 * exist. A file that cannot be understood is left alone, and `error` says why. */
bool identity_load_or_create(Identity *identity, const char *path, Error *error);

/* Writes the key file, in place of any that is there. */
bool identity_save(const Identity *identity, const char *path, Error *error);

bool public_key_equal(const PublicKey *a, const PublicKey *b);

/* Lower-case hex. Returns `text`. */
char *public_key_to_text(const PublicKey *key, char text[PUBLIC_KEY_TEXT_SIZE]);
bool public_key_from_text(PublicKey *key, const char *text);
