#include "proto/bits.h"

Bits bits_writer(uint8_t *bytes, size_t size)
{
    return (Bits){.out = bytes, .size = size};
}

Bits bits_reader(const uint8_t *bytes, size_t size)
{
    return (Bits){.in = bytes, .size = size};
}

static bool has_room(Bits *bits)
{
    bits->failed |= bits->at == bits->size;
    return !bits->failed;
}

static void write_field(Bits *bits, uint32_t value, int width)
{
    bits->pending |= (uint64_t)value << bits->pending_bits;
    for (bits->pending_bits += width; bits->pending_bits >= 8; bits->pending_bits -= 8) {
        if (has_room(bits))
            bits->out[bits->at++] = (uint8_t)bits->pending;
        bits->pending >>= 8;
    }
}

static uint32_t read_field(Bits *bits, int width)
{
    for (; bits->pending_bits < width; bits->pending_bits += 8)
        if (has_room(bits))
            bits->pending |= (uint64_t)bits->in[bits->at++] << bits->pending_bits;
    uint32_t value = (uint32_t)bits->pending;
    bits->pending >>= width;
    bits->pending_bits -= width;
    return bits->failed ? 0 : value;
}

uint32_t bits_field(Bits *bits, uint32_t value, int width)
{
    uint32_t mask = (uint32_t)((1ULL << width) - 1);
    if (bits_reading(bits))
        return read_field(bits, width) & mask;
    write_field(bits, value & mask, width);
    return value & mask;
}

int32_t bits_signed(Bits *bits, int32_t value, int width)
{
    int64_t sign = 1LL << (width - 1);
    return (int32_t)((bits_field(bits, (uint32_t)value, width) ^ sign) - sign);
}

uint32_t bits_below(Bits *bits, uint32_t value, uint32_t limit)
{
    value = bits_field(bits, value, bits_needed(limit - 1));
    bits->failed |= value >= limit;
    return bits->failed ? 0 : value;
}

bool bits_flag(Bits *bits, bool value)
{
    return bits_field(bits, value, 1);
}

size_t bits_finish(Bits *bits)
{
    if (bits_reading(bits))
        bits->failed |= bits->at != bits->size;
    else if (bits->pending_bits > 0)
        write_field(bits, 0, 8 - bits->pending_bits);
    return bits->failed ? 0 : bits->at;
}
