#include "tests/fuzz/target.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { PIECE_HEADER_BYTES = 3 };

const FuzzTarget *fuzz_target_named(const char *name)
{
#define X(target)                   \
    if (strcmp(name, #target) == 0) \
        return &fuzz_##target;
    FUZZ_TARGETS(X)
#undef X
    return NULL;
}

void *fuzz_open_folder(void)
{
    return strdup(scratch_folder());
}

bool piece_next(Bytes *input, Piece *piece)
{
    if (input->size < PIECE_HEADER_BYTES)
        return false;
    const uint8_t *at = input->bytes;
    size_t left = input->size - PIECE_HEADER_BYTES, size = (size_t)at[1] << 8 | at[2];
    size = size < left ? size : left;
    *piece = (Piece){at[0], {at + PIECE_HEADER_BYTES, size}};
    *input = (Bytes){piece->body.bytes + size, left - size};
    return true;
}

void seed_bytes(SeedWriter *seeds, const void *bytes, size_t size)
{
    if (size > sizeof seeds->bytes - seeds->size)
        return;
    memcpy(seeds->bytes + seeds->size, bytes, size);
    seeds->size += size;
}

void seed_piece(SeedWriter *seeds, int tag, const void *bytes, size_t size)
{
    if (PIECE_HEADER_BYTES + size > sizeof seeds->bytes - seeds->size)
        return;
    uint8_t header[PIECE_HEADER_BYTES] = {(uint8_t)tag, (uint8_t)(size >> 8), (uint8_t)size};
    seed_bytes(seeds, header, sizeof header);
    seed_bytes(seeds, bytes, size);
}

void seed_end(SeedWriter *seeds)
{
    seeds->take(seeds->context, (Bytes){seeds->bytes, seeds->size});
    seeds->size = 0;
}

void bytes_to_file(Bytes bytes, const char *path)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes.bytes, 1, bytes.size, file), bytes.size);
    assert_int_equal(fclose(file), 0);
}

size_t bytes_from_file(const char *path, uint8_t *bytes, size_t capacity)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, capacity, file);
    fclose(file);
    return size;
}
