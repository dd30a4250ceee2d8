#include "proto/bits.h"

Bits bits_writer(uint8_t *bytes, size_t size)
{
    return (Bits){.out = bytes, .size = size};
}

Bits bits_reader(const uint8_t *bytes, size_t size)
{
    return (Bits){.in = bytes, .size = size};
}

void bits_spill(Bits *bits)
{
    size_t count = (size_t)bits->pending_bits / 8;
    bits->failed |= bits->size - bits->at < count;
    uint64_t pending = bits->pending;
    if (!bits->failed) {
        uint8_t *out = bits->out + bits->at;
        for (size_t i = 0; i < count; i++)
            out[i] = (uint8_t)(pending >> 8 * i);
        bits->at += count;
    }
    bits->pending = pending >> 8 * count;
    bits->pending_bits %= 8;
}

void bits_fill(Bits *bits, int width)
{
    for (; bits->pending_bits < width; bits->pending_bits += 8) {
        bits->failed |= bits->at == bits->size;
        if (!bits->failed)
            bits->pending |= (uint64_t)bits->in[bits->at++] << bits->pending_bits;
    }
}

size_t bits_finish(Bits *bits)
{
    if (bits_reading(bits)) {
        bits->failed |= bits->at != bits->size;
    } else {
        bits->pending_bits = (bits->pending_bits + 7) / 8 * 8;
        bits_spill(bits);
    }
    return bits->failed ? 0 : bits->at;
}
