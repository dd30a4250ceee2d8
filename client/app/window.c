#include "client/app/window.h"

#include <string.h>

#include "common/util.h"

enum { GL_RENDERER_NAME = 0x1F01, USUAL_HERTZ = 60 };

/* OpenGL without a graphics card claims to be accelerated, and is several times slower than SDL's
 * plain software path. */
static bool renderer_is_emulated(SDL_Renderer *renderer)
{
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || !strstr(info.name, "opengl"))
        return false;
    const char *(*get_string)(unsigned);
    *(void **)&get_string = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

static bool create(Window *window, int width, int height, Uint32 renderer_flags)
{
    window->handle =
        SDL_CreateWindow("Witchspace", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                         height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->renderer =
        window->handle ? SDL_CreateRenderer(window->handle, -1, renderer_flags) : NULL;
    SDL_RendererInfo info;
    if (!window->renderer || SDL_GetRendererInfo(window->renderer, &info) != 0)
        return false;
    window->software = info.flags & SDL_RENDERER_SOFTWARE;
    return true;
}

static void destroy(Window *window)
{
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer); /* and its texture */
    if (window->handle)
        SDL_DestroyWindow(window->handle);
}

bool window_open(Window *window, int width, int height, bool may_be_unseen, Problem *problem)
{
    *window = (Window){0};
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0)
        return problem_set(problem, "cannot open a window: %s", SDL_GetError());
    const char *driver = SDL_GetCurrentVideoDriver();
    window->unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (window->unseen && !may_be_unseen && !SDL_getenv("SDL_VIDEODRIVER"))
        return problem_set(problem, "there is no display to play on; to host a game from this "
                                    "machine, run witchspace-server");
    if (window->unseen || !create(window, width, height, SDL_RENDERER_PRESENTVSYNC) ||
        renderer_is_emulated(window->renderer)) {
        destroy(window);
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        if (!create(window, width, height, SDL_RENDERER_SOFTWARE))
            return problem_set(problem, "cannot open a window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(window->handle, WINDOW_WIDTH_MIN, WINDOW_HEIGHT_MIN);
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    return true;
}

void window_close(Window *window)
{
    canvas_destroy(&window->canvas);
    destroy(window);
    SDL_Quit();
}

/* Without a graphics card, a texture only adds two copies of every frame on its way to these same
 * pixels. They stay valid, even through a resize, until the next call. */
static SDL_Surface *surface_to_draw_on(const Window *window, int width, int height)
{
    SDL_Surface *surface = window->software ? SDL_GetWindowSurface(window->handle) : NULL;
    bool suits = surface && surface->w == width && surface->h == height &&
                 surface->format->format == SDL_PIXELFORMAT_RGB888;
    return suits ? surface : NULL;
}

static void drop_canvas(Window *window)
{
    if (window->texture)
        SDL_DestroyTexture(window->texture);
    window->texture = NULL;
    canvas_destroy(&window->canvas);
}

static void draw_on_surface(Window *window, SDL_Surface *surface)
{
    /* A new surface may have an old one's address and size, but never its mark. */
    if (!window->texture && surface->userdata == window)
        return;
    surface->userdata = window;
    drop_canvas(window);
    window->canvas =
        canvas_wrap(surface->pixels, surface->w, surface->h, surface->pitch / PIXEL_BYTES);
}

static void draw_for_texture(Window *window, int width, int height)
{
    if (window->texture && width == window->canvas.width && height == window->canvas.height)
        return;
    drop_canvas(window);
    window->canvas = canvas_create(width, height);
    window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, width, height);
}

void window_fit_canvas(Window *window, int lines_max)
{
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    int divisor = (min_int(width, height) - 1) / lines_max + 1;
    width = max_int(width / divisor, WINDOW_WIDTH_MIN);
    height = max_int(height / divisor, WINDOW_HEIGHT_MIN);
    SDL_Surface *surface = surface_to_draw_on(window, width, height);
    if (surface)
        draw_on_surface(window, surface);
    else
        draw_for_texture(window, width, height);
}

void window_present(Window *window)
{
    if (window->unseen)
        return;
    if (!window->texture) {
        SDL_UpdateWindowSurface(window->handle);
        return;
    }
    const Canvas *canvas = &window->canvas;
    SDL_UpdateTexture(window->texture, NULL, canvas->pixels, canvas->stride * PIXEL_BYTES);
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}

void window_set_full_screen(Window *window, bool on)
{
    SDL_SetWindowFullscreen(window->handle, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

int window_refresh_hertz(const Window *window)
{
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0;
    return known && mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_HERTZ;
}

Point window_to_canvas(const Window *window, int x, int y)
{
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    return (Point){(double)x * window->canvas.width / width,
                   (double)y * window->canvas.height / height};
}
