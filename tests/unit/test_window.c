#include "client/app/window.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"

/* Fits the canvas, draws one white square on black, and returns how many pixels the window lit. */
static int show_square(Window *window, int lines_max, int left)
{
    SDL_PumpEvents();
    window_fit_canvas(window, lines_max);
    canvas_clear(&window->canvas);
    canvas_fill(&window->canvas, (Rect){left, 10, 20, 20}, COLOUR_WHITE);
    window_present(window);

    SDL_Surface *surface = SDL_GetWindowSurface(window->handle);
    Canvas seen =
        canvas_wrap(surface->pixels, surface->w, surface->h, surface->pitch / PIXEL_BYTES);
    int lit = pixels_lit(&seen, canvas_bounds(&seen));
    canvas_destroy(&seen);
    return lit;
}

TEST(each_frame_replaces_the_last_through_resizes_and_changes_of_scale)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    Window window;
    Problem problem;
    assert_true(window_open(&window, 800, 600, true, &problem));
    window.unseen = false; /* so that frames are presented */

    assert_int_equal(show_square(&window, WINDOW_SIDE_MAX, 10), 20 * 20);
    assert_ptr_equal(window.canvas.pixels, SDL_GetWindowSurface(window.handle)->pixels);
    assert_int_equal(show_square(&window, WINDOW_SIDE_MAX, 100), 20 * 20);

    assert_near(show_square(&window, 300, 200), 40 * 40, 90);
    assert_int_equal(window.canvas.width, 400);
    assert_int_equal(show_square(&window, WINDOW_SIDE_MAX, 10), 20 * 20);

    SDL_SetWindowSize(window.handle, 701, 500);
    assert_int_equal(show_square(&window, WINDOW_SIDE_MAX, 100), 20 * 20);
    assert_int_equal(window.canvas.width, 701);
    window_close(&window);
}

TEST(a_click_lands_on_what_is_drawn_there_after_a_change_of_size_or_scale)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    Window window;
    assert_true(window_open(&window, 800, 600, true, &(Problem){0}));
    const struct {
        int width, height, lines_max, divisor;
    } cases[] = {{800, 600, 600, 1}, {800, 600, 300, 2}, {1500, 1200, 480, 3}, {900, 500, 600, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        SDL_SetWindowSize(window.handle, cases[i].width, cases[i].height);
        SDL_PumpEvents();
        window_fit_canvas(&window, cases[i].lines_max);
        Point at = window_to_canvas(&window, 600, 300);
        assert_near(at.x, 600.0 / cases[i].divisor, 0.5);
        assert_near(at.y, 300.0 / cases[i].divisor, 0.5);
    }
    window_close(&window);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_replaces_the_last_through_resizes_and_changes_of_scale),
        cmocka_unit_test(a_click_lands_on_what_is_drawn_there_after_a_change_of_size_or_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
