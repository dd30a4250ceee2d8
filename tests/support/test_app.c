#include "tests/support/test_app.h"

#include "client/app/devices.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

App *test_app_open(const char *profile_folder)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    /* With a script the client asks no first-run questions. Only app_step would read it. */
    AppOptions options = {.profile = profile_folder,
                          .script = scratch_write(scratch_folder(), "script", ""),
                          .width = WINDOW_WIDTH_MIN,
                          .height = WINDOW_HEIGHT_MIN};
    App *app = app_open(&options, &(Error){0});
    assert_non_null(app);
    return app;
}

void test_app_run_frame(App *app, double elapsed_s)
{
    app->router.context.now_s += elapsed_s;
    devices_poll(&app->router.context, &app->sticks, &app->window, &app->events, elapsed_s);
    app_show_frame(app);
}

void test_app_tap(SDL_Scancode key)
{
    SDL_Keysym keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = keysym}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = keysym}});
}
