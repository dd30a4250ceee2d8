#include "proto/link/identity.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/fatal.h"
#include "proto/link/key_file.h"

_Static_assert(SEED_BYTES == crypto_sign_SEEDBYTES, "Ed25519");
_Static_assert(PUBLIC_KEY_BYTES == crypto_sign_PUBLICKEYBYTES, "Ed25519");
_Static_assert(SECRET_KEY_BYTES == crypto_sign_SECRETKEYBYTES, "Ed25519");

static const char FILE_KIND[] = "witchspace-key";

/* Every use of libsodium needs an identity first, so this is where it is started. */
static void start_sodium(void)
{
    if (sodium_init() < 0)
        fatal("cannot start libsodium");
}

static bool from_hex(uint8_t *bytes, size_t size, const char *text)
{
    size_t found = 0;
    return sodium_hex2bin(bytes, size, text, strlen(text), " \t\r\n", &found, NULL) == 0 &&
           found == size;
}

Identity identity_generate(void)
{
    start_sodium();
    Identity identity;
    crypto_sign_keypair(identity.public_key.bytes, identity.secret_key);
    return identity;
}

Identity identity_from_seed(const uint8_t seed[SEED_BYTES])
{
    start_sodium();
    Identity identity;
    crypto_sign_seed_keypair(identity.public_key.bytes, identity.secret_key, seed);
    return identity;
}

Identity identity_for_server(const Identity *master, const PublicKey *server)
{
    uint8_t seed[SEED_BYTES];
    crypto_generichash(seed, sizeof seed, server->bytes, sizeof server->bytes, master->secret_key,
                       sizeof master->secret_key);
    Identity identity = identity_from_seed(seed);
    sodium_memzero(seed, sizeof seed);
    return identity;
}

static bool write_key_file(const Identity *identity, const char *path, FileWriteMode mode,
                           Error *error)
{
    uint8_t seed[SEED_BYTES];
    char hex[2 * SEED_BYTES + 1], body[sizeof hex + 1];
    crypto_sign_ed25519_sk_to_seed(seed, identity->secret_key);
    snprintf(body, sizeof body, "%s\n", sodium_bin2hex(hex, sizeof hex, seed, sizeof seed));
    return key_file_write(path, FILE_KIND, body, mode, error);
}

static bool create_key_file(const char *path, Error *error)
{
    Identity fresh = identity_generate();
    return write_key_file(&fresh, path, FILE_KEEP_EXISTING, error);
}

bool identity_save(const Identity *identity, const char *path, Error *error)
{
    return write_key_file(identity, path, FILE_REPLACE, error);
}

bool identity_load_or_create(Identity *identity, const char *path, Error *error)
{
    start_sodium();
    char *body;
    if (!key_file_read(path, FILE_KIND, &body, error))
        return false;
    /* A new file is read back, in case another process got there first. */
    if (!body && !(create_key_file(path, error) && key_file_read(path, FILE_KIND, &body, error)))
        return false;
    uint8_t seed[SEED_BYTES];
    bool whole = body && from_hex(seed, sizeof seed, body);
    free(body);
    if (!whole)
        return error_set(error,
                         "%s is damaged: its key should be %d hex digits. Restore it, or move "
                         "it away to start with a new key",
                         path, 2 * SEED_BYTES);
    *identity = identity_from_seed(seed);
    return true;
}

bool public_key_equal(const PublicKey *a, const PublicKey *b)
{
    return memcmp(a->bytes, b->bytes, PUBLIC_KEY_BYTES) == 0;
}

char *public_key_to_text(const PublicKey *key, char text[PUBLIC_KEY_TEXT_SIZE])
{
    return sodium_bin2hex(text, PUBLIC_KEY_TEXT_SIZE, key->bytes, PUBLIC_KEY_BYTES);
}

bool public_key_from_text(PublicKey *key, const char *text)
{
    return from_hex(key->bytes, PUBLIC_KEY_BYTES, text);
}
