/* Queueing shapes, and painting them a strip at a time. */
#include <string.h>

#include "client/render/canvas.h"
#include "common/base/rng.h"
#include "common/base/util.h"
#include "tests/support/check.h"

enum { WIDTH = 45, HEIGHT = 3 * STRIP_ROWS + 7, MARGIN = 6 };

static Colour any_colour(Rng *rng)
{
    Colour colour = (Colour)rng_next(rng);
    if (rng_chance(rng, 60))
        colour &= ~COLOUR_CHANNELS;
    return rng_chance(rng, 60) ? colour | COLOUR_BLACK : colour;
}

static Rect any_area(Rng *rng)
{
    Rect area = {0, 0, WIDTH, HEIGHT};
    if (rng_chance(rng, 230)) {
        area.x = rng_between(rng, -MARGIN, WIDTH);
        area.width = rng_between(rng, 0, WIDTH);
    }
    area.y = rng_between(rng, -MARGIN, HEIGHT);
    area.height = rng_between(rng, 0, HEIGHT);
    return area;
}

TEST(fills_and_masks_match_the_same_painted_at_once_and_a_pixel_at_a_time)
{
    uint32_t expected[HEIGHT][WIDTH] = {0};
    Canvas canvas = canvas_create(WIDTH, HEIGHT);
    Rng rng = {1};
    for (int round = 1; round <= 600; round++) {
        Colour colour = any_colour(&rng);
        Rect area = any_area(&rng);
        bool masked = rng_chance(&rng, 100);
        uint8_t coverage[WIDTH * HEIGHT] = {0};
        for (int i = 0; i < area.width * area.height; i++)
            coverage[i] = !masked || rng_chance(&rng, 128) ? UINT8_MAX : 0;
        if (masked)
            canvas_blit_mask(&canvas, &(AlphaMask){coverage, area.width, area.height}, area.x,
                             area.y, colour);
        else
            canvas_fill(&canvas, area, colour);
        for (int y = max_int(area.y, 0); y < min_int(area.y + area.height, HEIGHT); y++)
            for (int x = max_int(area.x, 0); x < min_int(area.x + area.width, WIDTH); x++)
                if (coverage[(y - area.y) * area.width + x - area.x])
                    expected[y][x] = colour_over(expected[y][x], colour, colour_weight(colour));
        if (round % 5 == 0)
            assert_memory_equal(canvas_row(&canvas, 0), expected, sizeof expected);
    }
    canvas_destroy(&canvas);
}

TEST(a_mask_covers_in_proportion)
{
    static const uint8_t coverage[] = {0, 64, 128, 255, 128};
    Canvas canvas = canvas_create(sizeof coverage, 1);
    canvas_blit_mask(&canvas, &(AlphaMask){coverage, sizeof coverage, 1}, 0, 0, COLOUR_WHITE);
    for (size_t i = 0; i < sizeof coverage; i++)
        assert_near(canvas_row(&canvas, 0)[i] & 0xFF, coverage[i], 1);
    canvas_destroy(&canvas);
}

static void draw_any_shape(const Canvas *canvas, Rng rng)
{
    Point corners[3];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        corners[i].x = rng_real(&rng, -MARGIN, canvas->width + MARGIN);
        corners[i].y = rng_real(&rng, -MARGIN, canvas->height + MARGIN);
    }
    int kind = rng_below(&rng, 4);
    if (kind == 0)
        canvas_fill_convex(canvas, corners, COUNT_OF(corners), COLOUR_WHITE);
    else if (kind == 1)
        canvas_disc(canvas, corners[0], rng_real(&rng, 1, 20), COLOUR_WHITE);
    else
        canvas_stroke(canvas, corners[0], corners[1], rng_real(&rng, 0.5, 5), COLOUR_WHITE);
}

TEST(a_shape_across_two_strips_has_no_seam_and_stays_on_its_canvas)
{
    Canvas alone = canvas_create(WIDTH, STRIP_ROWS);
    Canvas whole = canvas_create(WIDTH + 2 * MARGIN, 2 * STRIP_ROWS);
    for (uint64_t seed = 0; seed < 300; seed++) {
        Rect area = {MARGIN, 1 + (int)(seed % (STRIP_ROWS - 1)), WIDTH, STRIP_ROWS};
        Canvas part = canvas_part(&whole, area);
        alone.glow = part.glow = seed % 2;
        canvas_clear(&alone);
        canvas_clear(&whole);
        draw_any_shape(&alone, (Rng){seed});
        draw_any_shape(&part, (Rng){seed});
        for (int y = 0; y < whole.height; y++) {
            const uint32_t *row = canvas_row(&whole, y);
            uint32_t expected[WIDTH + 2 * MARGIN] = {0};
            if (y >= area.y && y < area.y + area.height)
                memcpy(expected + MARGIN, canvas_row(&alone, y - area.y), WIDTH * sizeof *row);
            for (int x = 0; x < whole.width; x++)
                if (row[x] != expected[x])
                    assert_near(row[x] & 0xFF, expected[x] & 0xFF, 1);
        }
    }
    canvas_destroy(&alone);
    canvas_destroy(&whole);
}

TEST(no_shape_is_lost_when_the_queue_fills)
{
    enum { SIDE = 128, MASKS = 300 };
    Canvas canvas = canvas_create(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        canvas_fill(&canvas, (Rect){i % SIDE, i / SIDE, 1, 1}, COLOUR_BLACK | (Colour)i);
    static uint8_t coverage[SIDE * SIDE];
    for (int i = 0; i < MASKS; i++) {
        coverage[i] = UINT8_MAX;
        canvas_blit_mask(&canvas, &(AlphaMask){coverage, SIDE, SIDE}, 0, 0, COLOUR_WHITE);
        coverage[i] = 0;
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(canvas_row(&canvas, 0)[i], i < MASKS ? COLOUR_CHANNELS : (uint32_t)i);
    canvas_destroy(&canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_and_masks_match_the_same_painted_at_once_and_a_pixel_at_a_time),
        cmocka_unit_test(a_mask_covers_in_proportion),
        cmocka_unit_test(a_shape_across_two_strips_has_no_seam_and_stays_on_its_canvas),
        cmocka_unit_test(no_shape_is_lost_when_the_queue_fills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
