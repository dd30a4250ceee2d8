/* The window. Each frame is drawn on a canvas in memory. With no graphics card that is the window's
 * own surface; with one, or when the picture must be scaled, it goes by way of a texture. */
#pragma once

#include <SDL.h>

#include "client/render/canvas.h"
#include "common/problem.h"

enum { WINDOW_WIDTH_MIN = 320, WINDOW_HEIGHT_MIN = 240, WINDOW_SIDE_MAX = 8192 };

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture; /* NULL while the canvas is the surface */
    Canvas canvas;
    bool software; /* the renderer is SDL's own, which draws on the window's surface */
    bool unseen;   /* there is no display, and frames are only for screenshots */
} Window;

/* Starts SDL too. Without a display it fails, unless `may_be_unseen`. */
bool window_open(Window *window, int width, int height, bool may_be_unseen, Problem *problem);
void window_close(Window *window);

/* Makes the canvas match the window's pixels, or a whole fraction of them if the window's shorter
 * side has more than `lines_max`. */
void window_fit_canvas(Window *window, int lines_max);
void window_present(Window *window);

void window_set_full_screen(Window *window, bool on);
int window_refresh_hertz(const Window *window);

/* From the units of mouse events to the canvas's pixels. */
Point window_to_canvas(const Window *window, int x, int y);
