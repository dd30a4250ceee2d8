/* Colours and alpha blending. */
#pragma once

#include <stdint.h>

#include "common/platform/target.h"

/* 0xAARRGGBB, where AA is opacity. */
typedef uint32_t Colour;

enum { PIXEL_BYTES = sizeof(uint32_t) };

#define COLOUR_BLACK 0xFF000000u
#define COLOUR_WHITE 0xFFFFFFFFu
#define COLOUR_CHANNELS 0x00FFFFFFu /* all but the opacity */

/* A weight is an opacity from 0 to WEIGHT_OPAQUE, so that blending can divide by shifting. */
enum { WEIGHT_BITS = 8, WEIGHT_OPAQUE = 1 << WEIGHT_BITS };

/* The same colour with its opacity scaled by `share`, from 0 to 1. */
Colour colour_fade(Colour colour, double share);
Colour colour_mix(Colour a, Colour b, double share_of_b);

static inline uint32_t colour_weight(Colour colour)
{
    return (colour >> 24) + (colour >> 31);
}

/* Blends the three low bytes. `weight` is used in place of the colour's own opacity. */
static inline uint32_t colour_over(uint32_t pixel, Colour colour, uint32_t weight)
{
    uint32_t kept = WEIGHT_OPAQUE - weight;
    uint32_t red_blue = (colour & 0xFF00FF) * weight + (pixel & 0xFF00FF) * kept;
    uint32_t green = (colour & 0xFF00) * weight + (pixel & 0xFF00) * kept;
    return ((red_blue & 0xFF00FF00) | (green & 0xFF0000)) >> WEIGHT_BITS;
}

/* A pixel is in the form that the display takes, so that no frame has to be converted: 0x00RRGGBB
 * for a window, and 0xFFBBGGRR for a page. */
static inline uint32_t pixel_of(Colour colour)
{
    if (IN_BROWSER)
        return COLOUR_BLACK | (colour & 0xFF) << 16 | (colour & 0xFF00) | (colour >> 16 & 0xFF);
    return colour & COLOUR_CHANNELS;
}

static inline uint32_t pixel_over(uint32_t under, uint32_t over, uint32_t weight)
{
    return pixel_of(COLOUR_BLACK) | colour_over(under, over, weight);
}
