#include "client/render/window.h"

#include <string.h>

#include "common/base/util.h"

enum { GL_RENDERER_NAME = 0x1F01, DEFAULT_REFRESH_HERTZ = 60 };

#define CANVAS_FORMAT SDL_PIXELFORMAT_RGB888

/* OpenGL without a graphics card claims to be accelerated, but is several times slower than drawing
 * on the window's surface. */
static bool renderer_has_gpu(SDL_Renderer *renderer)
{
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || info.flags & SDL_RENDERER_SOFTWARE)
        return false;
    if (!strstr(info.name, "opengl"))
        return true;
    const char *(*get_string)(unsigned);
    *(void **)&get_string = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    return !name || !(strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

static void destroy_handle(Window *window)
{
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer); /* and its texture */
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    window->renderer = NULL;
    window->handle = NULL;
}

/* Replaces the window that an earlier attempt left. */
static bool create_handle(Window *window, int width, int height)
{
    destroy_handle(window);
    window->handle =
        SDL_CreateWindow("Witchspace", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                         height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return window->handle != NULL;
}

static bool open_with_renderer(Window *window, int width, int height)
{
    if (create_handle(window, width, height))
        window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    return window->renderer != NULL;
}

static bool open_with_surface(Window *window, int width, int height)
{
    return create_handle(window, width, height) && SDL_GetWindowSurface(window->handle);
}

/* Tries the ways of showing a frame, fastest first. */
static bool open_fastest(Window *window, int width, int height)
{
    /* Otherwise SDL may imitate a window's surface with a texture on software OpenGL. */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if (window->headless)
        return open_with_surface(window, width, height);
    return (open_with_renderer(window, width, height) && renderer_has_gpu(window->renderer)) ||
           open_with_surface(window, width, height) || open_with_renderer(window, width, height);
}

bool window_open(Window *window, int width, int height, bool allow_headless, Error *error)
{
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1"); /* the system draws an input method's choices */
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1"); /* a long composition comes whole */
    *window = (Window){0};
    /* Has Windows give real pixels on a dense screen. SDL before 2.24 has no name for this hint. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0)
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    const char *driver = SDL_GetCurrentVideoDriver();
    window->headless = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (window->headless && !allow_headless && !SDL_getenv("SDL_VIDEODRIVER"))
        return error_set(error, "there is no display to play on; to host a game from this "
                                "machine, run witchspace-server");
    if (!open_fastest(window, width, height))
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(window->handle, WINDOW_WIDTH_MIN, WINDOW_HEIGHT_MIN);
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    return true;
}

void window_close(Window *window)
{
    canvas_destroy(&window->canvas);
    destroy_handle(window);
    SDL_Quit();
}

/* NULL if frames go to a texture, or if the window has no surface just now. */
static SDL_Surface *current_surface(const Window *window)
{
    return window->renderer ? NULL : SDL_GetWindowSurface(window->handle);
}

/* SDL may reuse a surface's struct for new pixels, so its address says nothing. */
static bool canvas_wraps(const Window *window, const SDL_Surface *surface)
{
    const Framebuffer *framebuffer = window->canvas.framebuffer;
    return window->canvas_is_surface && surface && surface->pixels == framebuffer->pixels &&
           surface->w == framebuffer->width && surface->h == framebuffer->height &&
           surface->pitch == framebuffer->stride * PIXEL_BYTES;
}

static void use_surface_as_canvas(Window *window, const SDL_Surface *surface)
{
    if (canvas_wraps(window, surface))
        return;
    canvas_destroy(&window->canvas);
    window->canvas =
        canvas_wrap(surface->pixels, surface->w, surface->h, surface->pitch / PIXEL_BYTES);
    window->canvas_is_surface = true;
}

static void use_own_canvas(Window *window, int width, int height)
{
    if (!window->canvas_is_surface && width == window->canvas.width &&
        height == window->canvas.height)
        return;
    canvas_destroy(&window->canvas);
    window->canvas = canvas_create(width, height);
    window->canvas_is_surface = false;
    if (window->texture)
        SDL_DestroyTexture(window->texture);
    if (window->renderer)
        window->texture = SDL_CreateTexture(window->renderer, CANVAS_FORMAT,
                                            SDL_TEXTUREACCESS_STREAMING, width, height);
}

void window_begin_frame(Window *window, int lines_max)
{
    if (window->full_screen != window->wants_full_screen) {
        window->full_screen = window->wants_full_screen;
        SDL_SetWindowFullscreen(window->handle,
                                window->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    const SDL_Surface *surface = current_surface(window);
    int width = surface ? surface->w : 0, height = surface ? surface->h : 0;
    if (window->renderer)
        SDL_GetRendererOutputSize(window->renderer, &width, &height);
    Rect size = window_canvas_size(width, height, lines_max);
    if (surface && surface->w == size.width && surface->h == size.height &&
        surface->format->format == CANVAS_FORMAT)
        use_surface_as_canvas(window, surface);
    else
        use_own_canvas(window, size.width, size.height);
}

bool window_holds_frame(const Window *window)
{
    return !window->canvas_is_surface || canvas_wraps(window, current_surface(window));
}

/* For a canvas that differs from the window's surface in size or in pixel format. */
static void scale_to_surface(const Framebuffer *from, SDL_Surface *surface)
{
    SDL_Surface *frame = SDL_CreateRGBSurfaceWithFormatFrom(
        from->pixels, from->width, from->height, SDL_BITSPERPIXEL(CANVAS_FORMAT),
        from->stride * PIXEL_BYTES, CANVAS_FORMAT);
    if (frame && surface && surface->format->format == CANVAS_FORMAT)
        SDL_SoftStretchLinear(frame, NULL, surface, NULL);
    else if (frame && surface)
        SDL_BlitScaled(frame, NULL, surface, NULL);
    SDL_FreeSurface(frame);
}

void window_present(Window *window)
{
    Framebuffer *frame = window->canvas.framebuffer;
    framebuffer_flush(frame);
    if (window->headless)
        return;
    if (window->renderer) {
        SDL_UpdateTexture(window->texture, NULL, frame->pixels, frame->stride * PIXEL_BYTES);
        SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
        SDL_RenderPresent(window->renderer);
        return;
    }
    if (!window->canvas_is_surface)
        scale_to_surface(frame, current_surface(window));
    SDL_UpdateWindowSurface(window->handle);
}

void window_set_full_screen(Window *window, bool on)
{
    window->wants_full_screen = on;
}

int window_refresh_hertz(const Window *window)
{
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0;
    return known && mode.refresh_rate > 0 ? mode.refresh_rate : DEFAULT_REFRESH_HERTZ;
}

void window_place_input_method(Window *window, Rect field)
{
    double scale = window_to_canvas(window, 1, 1).x;
    SDL_Rect area = {(int)(field.x / scale), (int)(field.y / scale), (int)(field.width / scale),
                     (int)(field.height / scale)};
    if (!SDL_RectEquals(&area, &window->input_method_area))
        SDL_SetTextInputRect(&area);
    window->input_method_area = area;
}

Point window_to_canvas(const Window *window, int x, int y)
{
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    return (Point){(double)x * window->canvas.width / width,
                   (double)y * window->canvas.height / height};
}
