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

static void destroy_canvases(Window *window)
{
    canvas_destroy(&window->canvas);
    framebuffer_destroy(window->converted);
}

void window_close(Window *window)
{
    destroy_canvases(window);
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
    destroy_canvases(window);
    window->canvas = canvas_create(size.width, size.height);
    int count = size.width * size.height;
    window->converted = framebuffer_create(count);
    for (int i = 0; i < count; i++)
        window->converted->pixels[i] = COLOUR_BLACK;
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

/* Most of a frame is black, and was black in the last one too. Those blocks are left alone. */
void window_present(Window *window)
{
    const Canvas *canvas = &window->canvas;
    const Framebuffer *from = canvas->framebuffer;
    Framebuffer *to = window->converted;
    int count = canvas->width * canvas->height;
    for (int block = 0, first = 0; first < count; block++, first += BLOCK_PIXELS) {
        if (from->lit[block] || to->lit[block])
            swap_red_and_blue(to->pixels + first, from->pixels + first,
                              min_int(BLOCK_PIXELS, count - first));
        to->lit[block] = from->lit[block];
    }
    js_display_present(to->pixels, canvas->width, canvas->height);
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
