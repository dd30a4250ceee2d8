#include <string.h>

#include "client/render/framebuffer.h"
#include "common/base/rng.h"
#include "tests/support/check.h"

enum { PIXELS = 20 * BLOCK_PIXELS + 7, ROUNDS = 5000 };

static Colour any_colour(Rng *rng)
{
    Colour colour = (Colour)rng_next(rng);
    if (rng_chance(rng, 60))
        colour &= ~COLOUR_CHANNELS;
    return rng_chance(rng, 60) ? colour | COLOUR_BLACK : colour;
}

/* The framebuffer skips black blocks and blends four pixels at a time. It must match plain
 * per-pixel blending. */
TEST(any_painting_matches_the_same_done_a_pixel_at_a_time)
{
    uint32_t pixels[PIXELS], expected[PIXELS];
    Rng rng = {1};
    for (int i = 0; i < PIXELS; i++)
        pixels[i] = expected[i] = (uint32_t)rng_next(&rng) & COLOUR_CHANNELS;
    Framebuffer *framebuffer = framebuffer_borrow(pixels, PIXELS);
    for (int round = 0; round < ROUNDS; round++) {
        Colour colour = any_colour(&rng);
        int start = rng_between(&rng, 0, PIXELS - 1), room = PIXELS - start;
        int count = rng_between(&rng, 0, colour & COLOUR_CHANNELS && room > 40 ? 40 : room);
        uint8_t mask[PIXELS];
        memset(mask, UINT8_MAX, sizeof mask);
        if (round % 3 == 0) {
            framebuffer_blit_span(framebuffer, pixels + start, count, colour);
        } else if (round % 3 == 1) {
            for (int i = 0; i < count; i++)
                mask[i] = rng_chance(&rng, 50) ? UINT8_MAX : 0;
            framebuffer_blit_mask(framebuffer, pixels + start, mask, count, colour);
        } else {
            count = 1;
            framebuffer_blend_pixel(framebuffer, pixels + start, colour, colour_weight(colour));
        }
        for (int i = 0; i < count; i++)
            if (mask[i])
                expected[start + i] =
                    colour_over(expected[start + i], colour, colour_weight(colour));
        assert_memory_equal(pixels, expected, sizeof pixels);
    }
    framebuffer_destroy(framebuffer);
}

TEST(a_stencil_covers_in_proportion)
{
    static const uint8_t mask[] = {0, 64, 128, 255, 128};
    Framebuffer *framebuffer = framebuffer_create(sizeof mask);
    framebuffer_blit_mask(framebuffer, framebuffer->pixels, mask, sizeof mask, COLOUR_WHITE);
    for (size_t i = 0; i < sizeof mask; i++)
        assert_near(framebuffer->pixels[i] & 0xFF, mask[i], 1);
    framebuffer_destroy(framebuffer);
}

TEST(what_is_known_to_be_black_is_not_dimmed)
{
    Framebuffer *framebuffer = framebuffer_create(PIXELS);
    framebuffer_blit_span(framebuffer, framebuffer->pixels, PIXELS, COLOUR_WHITE);
    framebuffer_blit_span(framebuffer, framebuffer->pixels, PIXELS, COLOUR_BLACK);
    framebuffer->pixels[100] = 1; /* bypassing the flags */
    framebuffer_blit_span(framebuffer, framebuffer->pixels, PIXELS, colour_fade(COLOUR_BLACK, 0.5));
    assert_int_equal(framebuffer->pixels[100], 1);
    framebuffer_destroy(framebuffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_painting_matches_the_same_done_a_pixel_at_a_time),
        cmocka_unit_test(a_stencil_covers_in_proportion),
        cmocka_unit_test(what_is_known_to_be_black_is_not_dimmed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
