#include <dlfcn.h>

#include "client/render/window.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"

/* Stands in for SDL's function, and behaves as sdl2-compat does: a window keeps one surface struct
 * for life, and a resize changes only the pixels and sizes in it. */
SDL_Surface *SDL_GetWindowSurface(SDL_Window *window)
{
    static SDL_Surface reused;
    SDL_Surface *(*get_real_surface)(SDL_Window *);
    *(void **)&get_real_surface = dlsym(RTLD_NEXT, "SDL_GetWindowSurface");
    const SDL_Surface *real = get_real_surface(window);
    void *userdata = reused.userdata;
    reused = *real;
    reused.userdata = userdata;
    return &reused;
}

static Window open_window(void)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    Window window;
    assert_true(window_open(&window, 800, 600, true, &(Error){0}));
    window.headless = false; /* so that frames are presented */
    return window;
}

/* Begins a frame, draws one white square on black, and returns how many pixels the window lit. */
static int show_square(Window *window, int lines_max, int left)
{
    SDL_PumpEvents();
    window_begin_frame(window, lines_max);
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
    Window window = open_window();
    assert_int_equal(show_square(&window, WINDOW_SIDE_MAX, 10), 20 * 20);
    assert_ptr_equal(canvas_row(&window.canvas, 0), SDL_GetWindowSurface(window.handle)->pixels);
    assert_int_equal(show_square(&window, WINDOW_SIDE_MAX, 100), 20 * 20);

    assert_near(show_square(&window, 300, 200), 40 * 40, 90);
    assert_int_equal(window.canvas.width, 400);
    assert_int_equal(show_square(&window, WINDOW_SIDE_MAX, 10), 20 * 20);

    const SDL_Point sizes[] = {{701, 500}, {1200, 900}, {400, 300}};
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        assert_true(window_holds_frame(&window));
        SDL_SetWindowSize(window.handle, sizes[i].x, sizes[i].y);
        assert_false(window_holds_frame(&window));
        assert_int_equal(show_square(&window, WINDOW_SIDE_MAX, 100), 20 * 20);
        assert_int_equal(window.canvas.width, sizes[i].x);
        assert_int_equal(window.canvas.height, sizes[i].y);
    }
    window_close(&window);
}

TEST(full_screen_waits_until_the_frame_that_is_being_drawn_is_finished)
{
    Window window = open_window();
    window_begin_frame(&window, WINDOW_SIDE_MAX);
    window_set_full_screen(&window, true);
    assert_false(SDL_GetWindowFlags(window.handle) & SDL_WINDOW_FULLSCREEN);
    assert_int_equal(show_square(&window, WINDOW_SIDE_MAX, 10), 20 * 20);
    assert_true(SDL_GetWindowFlags(window.handle) & SDL_WINDOW_FULLSCREEN);
    window_close(&window);
}

TEST(a_click_lands_on_what_is_drawn_there_after_a_change_of_size_or_scale)
{
    Window window = open_window();
    const struct {
        int width, height, lines_max, divisor;
    } cases[] = {{800, 600, 600, 1}, {800, 600, 300, 2}, {1500, 1200, 480, 3}, {900, 500, 600, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        SDL_SetWindowSize(window.handle, cases[i].width, cases[i].height);
        SDL_PumpEvents();
        window_begin_frame(&window, cases[i].lines_max);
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
        cmocka_unit_test(full_screen_waits_until_the_frame_that_is_being_drawn_is_finished),
        cmocka_unit_test(a_click_lands_on_what_is_drawn_there_after_a_change_of_size_or_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
