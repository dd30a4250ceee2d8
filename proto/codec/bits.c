#include "proto/codec/bits.h"

Bits bits_writer(uint8_t *bytes, size_t size)
{
    return (Bits){.out = bytes, .size = size};
}

Bits bits_reader(const uint8_t *bytes, size_t size)
{
    return (Bits){.in = bytes, .size = size};
}

size_t bits_store_bytes(uint8_t *out, uint64_t value, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = (uint8_t)(value >> 8 * i);
    return count;
}

size_t bits_finish(Bits *bits)
{
    if (bits_reading(bits)) {
        bits->failed |= bits->at != bits->size;
    } else {
        bits_field(bits, 0, (int)(-bits->pending_bits % 8));
        bits_spill(bits);
    }
    return bits->failed ? 0 : bits->at;
}
