/* Commodore tapes. Each byte of the image is the length of one pulse: short, medium or long.
 *
 * A recorded byte is a long and a medium pulse, eight bits and a parity bit. Each bit is a short
 * and a medium pulse, in one order or the other. A block is a countdown, the bytes and a checksum,
 * and is recorded twice. A file is a header block and a data block. Pulses are judged against their
 * neighbours, because no two recorders ran at the same speed. */
#include <stdlib.h>
#include <string.h>

#include "common/rules/career/media_image.h"

#define SIGNATURE "C64-TAPE-RAW"

enum {
    IMAGE_HEADER_BYTES = 20,
    BYTE_PULSES = 20,
    BIT_PULSES = BYTE_PULSES - 2,
    BLOCK_GAP_PULSES = 65, /* from one good byte to the next; two bad ones may lie between */
    COUNTDOWN_BYTES = 9,
    FIRST_COPY_BIT = 0x80, /* of the countdown's bytes */
    LOAD_ADDRESS_BYTES = 2,
    BLOCK_BYTES_MAX = MEDIA_FILE_BYTES_MAX - LOAD_ADDRESS_BYTES + 1,
    HEADER_BLOCK_BYTES = 192 + 1,
    HEADER_MOVABLE_PROGRAM = 1,
    HEADER_PROGRAM = 3,
    AT_LOAD_ADDRESS = 1,
    AT_NAME = 5,
    NAME_LENGTH = 16,
    UNREAD = -1,
};

typedef struct {
    const uint8_t *pulses;
    size_t count, at;
} Tape;

/* One recording of a block. */
typedef struct {
    bool is_first;
    size_t size; /* with the checksum; it may exceed the array */
    int16_t bytes[BLOCK_BYTES_MAX];
} Block;

/* The byte whose first pulse this is, or UNREAD. */
static int byte_at(const uint8_t *pulses)
{
    if (pulses[0] <= pulses[1])
        return UNREAD;
    int total = 0, contrast = 0, value = 0, ones = 0;
    for (int i = 2; i < BYTE_PULSES; i += 2) {
        bool one = pulses[i] > pulses[i + 1];
        total += pulses[i] + pulses[i + 1];
        contrast += abs(pulses[i] - pulses[i + 1]);
        value |= one << (i / 2 - 1);
        ones += one;
    }
    /* Against the mean of a bit's two pulses, a long one is 1.5 and a medium one 1.16. */
    bool marked = 10 * BIT_PULSES * pulses[0] > 13 * total && BIT_PULSES * pulses[1] > total;
    return marked && 10 * contrast > total && ones % 2 ? value & 0xFF : UNREAD;
}

/* Moves on to the next byte that can be read, if it starts within `reach` pulses. */
static int seek_byte(Tape *tape, size_t reach)
{
    for (; reach > 0 && tape->at + BYTE_PULSES <= tape->count; reach--, tape->at++) {
        int value = byte_at(tape->pulses + tape->at);
        if (value != UNREAD)
            return value;
    }
    return UNREAD;
}

/* Moves past the next countdown, of which any three bytes in a row will do. */
static bool seek_countdown(Tape *tape, bool *is_first)
{
    for (int value; (value = seek_byte(tape, tape->count)) != UNREAD; tape->at++) {
        int left = value & ~FIRST_COPY_BIT;
        size_t end = tape->at + (size_t)left * BYTE_PULSES;
        const uint8_t *next = tape->pulses + tape->at + BYTE_PULSES;
        if (left >= 3 && left <= COUNTDOWN_BYTES && end <= tape->count &&
            byte_at(next) == value - 1 && byte_at(next + BYTE_PULSES) == value - 2) {
            *is_first = value & FIRST_COPY_BIT;
            tape->at = end - BYTE_PULSES / 2; /* a pulse may have been lost on the way */
            return true;
        }
    }
    return false;
}

static bool read_block(Tape *tape, Block *block)
{
    if (!seek_countdown(tape, &block->is_first))
        return false;
    memset(block->bytes, UNREAD, sizeof block->bytes);
    block->size = 0;
    size_t start = tape->at;
    for (int value; (value = seek_byte(tape, BLOCK_GAP_PULSES - BYTE_PULSES)) != UNREAD;
         tape->at += BYTE_PULSES) {
        size_t index = (tape->at - start) / BYTE_PULSES;
        block->size = index + 1;
        if (index < BLOCK_BYTES_MAX)
            block->bytes[index] = (int16_t)value;
    }
    return true;
}

/* Takes each byte from one copy, or failing that the other. Returns whether the checksum agrees. */
static bool merge(const Block *block, const Block *spare, uint8_t *bytes, size_t size)
{
    int sum = 0;
    bool whole = true;
    for (size_t i = 0; i < size; i++) {
        int value = block->bytes[i] != UNREAD ? block->bytes[i] : spare->bytes[i];
        whole &= value != UNREAD;
        sum ^= bytes[i] = (uint8_t)value;
    }
    return whole && sum == 0;
}

/* `file` keeps the name and load address from a header until its data comes. */
static void take_block(const Block *first, const Block *second, MediaFile *file,
                       MediaVisitor visitor)
{
    size_t size = first->size > second->size ? first->size : second->size;
    if (size == 0 || size > BLOCK_BYTES_MAX)
        return;
    uint8_t bytes[BLOCK_BYTES_MAX];
    bool whole = merge(first, second, bytes, size) || merge(second, first, bytes, size);
    if (size == HEADER_BLOCK_BYTES &&
        (bytes[0] == HEADER_MOVABLE_PROGRAM || bytes[0] == HEADER_PROGRAM)) {
        media_file_set_name(file, bytes + AT_NAME, NAME_LENGTH);
        memcpy(file->bytes, bytes + AT_LOAD_ADDRESS, LOAD_ADDRESS_BYTES);
        return;
    }
    file->size = LOAD_ADDRESS_BYTES + size - 1;
    file->damaged = !whole;
    memcpy(file->bytes + LOAD_ADDRESS_BYTES, bytes, size - 1);
    visitor.take(visitor.context, file);
    *file = (MediaFile){0};
}

bool tap_image_read(const uint8_t *image, size_t size, MediaVisitor visitor)
{
    if (size < IMAGE_HEADER_BYTES || memcmp(image, SIGNATURE, strlen(SIGNATURE)) != 0)
        return false;
    Tape tape = {image + IMAGE_HEADER_BYTES, size - IMAGE_HEADER_BYTES, 0};
    MediaFile file = {0};
    Block block, next = {0};
    for (bool more = read_block(&tape, &block); more; block = next) {
        more = read_block(&tape, &next);
        bool paired = more && block.is_first && !next.is_first;
        take_block(&block, paired ? &next : &block, &file, visitor);
        if (paired)
            more = read_block(&tape, &next);
    }
    return true;
}
