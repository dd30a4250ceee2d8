#include "proto/codec/bits.h"

Bits bits_writer(uint8_t *bytes, size_t size)
{
    return (Bits){.out = bytes, .size = size};
}

Bits bits_reader(const uint8_t *bytes, size_t size)
{
    return (Bits){.in = bytes, .size = size};
}

size_t bits_finish(Bits *bits)
{
    if (bits_reading(bits)) {
        bits->failed |= bits->at != bits->size;
    } else {
        bits_spill(bits, (size_t)(bits->pending_bits + 7) / 8);
    }
    return bits->failed ? 0 : bits->at;
}
