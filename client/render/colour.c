#include "client/render/colour.h"

/* Clamps to the range from 0 to 1. NaN gives 0. */
static double bounded(double share)
{
    return share > 0 ? (share < 1 ? share : 1) : 0;
}

Colour colour_fade(Colour colour, double share)
{
    return (uint32_t)((colour >> 24) * bounded(share)) << 24 | (colour & COLOUR_CHANNELS);
}

Colour colour_mix(Colour a, Colour b, double share_of_b)
{
    uint32_t weight = (uint32_t)(bounded(share_of_b) * WEIGHT_OPAQUE);
    return colour_over(a >> 24, b >> 24, weight) << 24 | colour_over(a, b, weight);
}
