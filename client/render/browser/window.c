/* In a browser the window is the page's canvas. SDL's video is not used: copying the frame straight
 * to the canvas is faster, and the page reads keys and text better than SDL can. */
#include "client/render/window.h"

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
    window->canvas = canvas_create(size.width, size.height);
}

bool window_holds_frame(UNUSED const Window *window)
{
    return true;
}

void window_present(Window *window)
{
    const Canvas *canvas = &window->canvas;
    js_display_present(canvas_row(canvas, 0), canvas->width, canvas->height);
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
