/* The game's window. Each frame is drawn on a canvas in memory, and reaches the screen in one of
 * two ways. SDL does not allow both on one window.
 *
 * - With a graphics card, the canvas is uploaded to a texture.
 * - Without one, the canvas is the window's own surface, which saves two copies of every frame.
 *   Wayland gives SDL no such surface, so there the texture is used with software OpenGL.
 *
 * A resize may free the window's surface. So nothing between window_begin_frame() and
 * window_present() may pump SDL's events or change the window's size. */
#pragma once

#include <SDL.h>

#include "client/render/canvas.h"
#include "common/base/error.h"
#include "common/base/util.h"

enum { WINDOW_WIDTH_MIN = 320, WINDOW_HEIGHT_MIN = 240, WINDOW_SIDE_MAX = 8192 };

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer; /* NULL when frames go to the window's surface */
    SDL_Texture *texture;
    Canvas canvas;
    SDL_Rect input_method_area; /* as SDL was last told it */
    bool canvas_is_surface;
    bool full_screen, wants_full_screen;
    bool headless; /* there is no display, and frames are only for screenshots */
} Window;

/* Also starts SDL. Fails if there is no display, unless `allow_headless`. */
bool window_open(Window *window, int width, int height, bool allow_headless, Error *error);
void window_close(Window *window);

/* The window's own size, or a whole fraction of it if its shorter side has more than `lines_max`.
 */
static inline Rect window_canvas_size(int width, int height, int lines_max)
{
    int divisor = (min_int(width, height) - 1) / lines_max + 1;
    return (Rect){.width = max_int(width / divisor, WINDOW_WIDTH_MIN),
                  .height = max_int(height / divisor, WINDOW_HEIGHT_MIN)};
}

/* Gives the canvas that size. The caller must then draw all of it. */
void window_begin_frame(Window *window, int lines_max);
void window_present(Window *window);

/* Whether the canvas still holds the last frame. After a resize it must not be read. */
bool window_holds_frame(const Window *window);

/* Takes effect at the start of the next frame. */
void window_set_full_screen(Window *window, bool on);
int window_refresh_hertz(const Window *window);

/* Says where on the canvas text is being typed, so that an input method shows its choices there. */
void window_place_input_method(Window *window, Rect field);

/* Converts the coordinates of a mouse event to the canvas's pixels. */
Point window_to_canvas(const Window *window, int x, int y);
