/* Four pixels at a time. GCC and Clang compile these types to the machine's SIMD instructions. */
#pragma once

#include <string.h>

#include "client/render/colour.h"

enum { QUAD = 4 };

/* For the parts of a loop, so that they are compiled for the same vectors as it is. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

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

static inline void quad_store(uint32_t *pixels, Quad quad)
{
    memcpy(pixels, &quad, sizeof quad);
}

/* Blends in 16-bit lanes, the widest multiplication that is fast on every x86-64. It is a macro so
 * that it takes vectors of any width. */
#define CHANNEL_PAIRS_OVER(under, over, weight)                                                \
    ((((over)&0xFF) * (weight) + ((under)&0xFF) * (WEIGHT_OPAQUE - (weight))) >> WEIGHT_BITS | \
     ((((over) >> 8) * (weight) + ((under) >> 8) * (WEIGHT_OPAQUE - (weight))) & 0xFF00))

static inline Quad quad_over(Quad under, Quad over, Quad weights)
{
    ChannelPairs weight = (ChannelPairs)(weights | weights << 16);
    return (Quad)CHANNEL_PAIRS_OVER((ChannelPairs)under, (ChannelPairs)over, weight);
}
