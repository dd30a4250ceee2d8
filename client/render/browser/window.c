/* In a browser the window is the page's canvas. SDL's video is not used: copying the frame straight
 * to the canvas is faster, and the page reads keys and text better than SDL can. */
#include "client/render/window.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/browser/js.h"

enum { REFRESH_HERTZ_MAX = 240 };

bool window_open(Window *window, UNUSED int width, UNUSED int height, UNUSED bool allow_headless,
                 Error *error)
{
    *window = (Window){0};
    /* Some browsers hide gamepads from a page on plain HTTP, and the game goes on without. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return SDL_InitSubSystem(SDL_INIT_EVENTS) == 0 ||
           error_set(error, "cannot start: %s", SDL_GetError());
}

void window_close(Window *window)
{
    canvas_destroy(&window->canvas);
    free(window->converted);
    SDL_Quit();
}

void window_begin_frame(Window *window, int lines_max)
{
    if (window->full_screen != window->wants_full_screen) {
        window->full_screen = window->wants_full_screen;
        js_display_set_full_screen(window->full_screen);
    }
    Rect size = window_canvas_size(js_display_width(), js_display_height(), lines_max);
    if (size.width == window->canvas.width && size.height == window->canvas.height)
        return;
    canvas_destroy(&window->canvas);
    free(window->converted);
    window->canvas = canvas_create(size.width, size.height);
    window->converted = allocate((size_t)size.width * size.height, PIXEL_BYTES);
}

bool window_holds_frame(UNUSED const Window *window)
{
    return true;
}

static void swap_red_and_blue(uint32_t *restrict to, const uint32_t *restrict from, int count)
{
    for (int i = 0; i < count; i++)
        to[i] = COLOUR_BLACK | (from[i] & 0xFF00) | (from[i] >> 16 & 0xFF) | from[i] << 16;
}

void window_present(Window *window)
{
    const Canvas *canvas = &window->canvas;
    for (size_t y = 0; y < (size_t)canvas->height; y++)
        swap_red_and_blue(window->converted + y * canvas->width,
                          canvas->pixels + y * canvas->stride, canvas->width);
    js_display_present(window->converted, canvas->width, canvas->height);
}

void window_set_full_screen(Window *window, bool on)
{
    window->wants_full_screen = on;
}

/* The browser paces the frames itself. */
int window_refresh_hertz(UNUSED const Window *window)
{
    return REFRESH_HERTZ_MAX;
}

void window_place_input_method(Window *window, Rect field)
{
    js_input_place_field((double)field.x / window->canvas.width,
                         (double)field.y / window->canvas.height);
}

/* The page's mouse events are already in the canvas's pixels. */
Point window_to_canvas(UNUSED const Window *window, int x, int y)
{
    return (Point){x, y};
}
