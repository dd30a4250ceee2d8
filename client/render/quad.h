/* Four pixels at a time. GCC and Clang compile these types to the machine's SIMD instructions. */
#pragma once

#include <string.h>

#include "client/render/colour.h"

enum { QUAD = 4 };

/* Four pixels or weights, and the same seen as 16-bit lanes. */
typedef uint32_t Quad __attribute__((vector_size(QUAD * sizeof(uint32_t))));
typedef uint16_t ChannelPairs __attribute__((vector_size(sizeof(Quad))));

static inline Quad quad_of(uint32_t value)
{
    return (Quad){value, value, value, value};
}

static inline Quad quad_load(const uint32_t *pixels)
{
    Quad quad;
    memcpy(&quad, pixels, sizeof quad);
    return quad;
}

/* Blends in 16-bit lanes, the widest multiplication that is fast on every x86-64. */
static inline Quad quad_over(Quad pixels, Quad colours, Quad weights)
{
    ChannelPairs under = (ChannelPairs)pixels, over = (ChannelPairs)colours;
    ChannelPairs weight = (ChannelPairs)(weights | weights << 16), kept = WEIGHT_OPAQUE - weight;
    ChannelPairs low = (over & 0xFF) * weight + (under & 0xFF) * kept;
    ChannelPairs high = (over >> 8) * weight + (under >> 8) * kept;
    return (Quad)(low >> WEIGHT_BITS | (high & 0xFF00));
}
