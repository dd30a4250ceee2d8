/* A fuzz target feeds arbitrary bytes to one parser, and to the code that acts on the result. It
 * fails by crashing or by an assertion. run.sh runs each target under libFuzzer, and unit_fuzz
 * replays each one's corpus with any compiler.
 *
 * A target writes its own seed corpus with the real encoders, so that the corpus never goes stale.
 * Inputs that once found a fault are kept in found/NAME/. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FUZZ_INPUT_BYTES_MAX = 16384 };

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Bytes;

/* Builds one seed input at a time, and passes it to `take` when it is complete. */
typedef struct {
    void (*take)(void *context, Bytes input);
    void *context;
    size_t size;
    uint8_t bytes[FUZZ_INPUT_BYTES_MAX];
} SeedWriter;

typedef struct {
    const char *name;
    void (*write_seeds)(SeedWriter *seeds);
    /* Returns whether any of the input parsed. A corpus that never parses tests nothing. */
    bool (*run)(void *fixture, Bytes input);
    /* Optional: creates a fixture that is too costly to make for each input. */
    void *(*open)(void);
    void (*close)(void *fixture);
} FuzzTarget;

/* clang-format off */
#define FUZZ_TARGETS(X) \
    X(datagrams) X(login) X(directory) X(browser) X(announcer) X(message) X(requests) \
    X(timeline) X(client) X(admin) X(recording) X(fetch) X(classic_save) X(script) X(files) \
    X(invitation) X(relay) X(uplink) X(stream) X(web_access) X(key_code) X(commands) \
    X(dfs_image) X(d64_image) X(tap_image) X(node_message)
/* clang-format on */

#define X(name) extern const FuzzTarget fuzz_##name;
FUZZ_TARGETS(X)
#undef X

/* NULL if there is none of that name. */
const FuzzTarget *fuzz_target_named(const char *name);

/* An `open` whose fixture is the path of a new folder. Use free() as its `close`. */
void *fuzz_open_folder(void);

/* An input that stands for several messages is a sequence of pieces. Each has a tag, a two-byte
 * size and the bytes. */
typedef struct {
    uint8_t tag;
    Bytes body;
} Piece;

bool piece_next(Bytes *input, Piece *piece);

/* Adds to the input, unless it is full. */
void seed_bytes(SeedWriter *seeds, const void *bytes, size_t size);
void seed_piece(SeedWriter *seeds, int tag, const void *bytes, size_t size);
void seed_end(SeedWriter *seeds);

void bytes_to_file(Bytes bytes, const char *path);

/* At most `capacity` bytes of a file. Returns how many. */
size_t bytes_from_file(const char *path, uint8_t *bytes, size_t capacity);
