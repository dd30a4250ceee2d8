/* How many frames the real client shows from a key until one that answers it. waits.sh runs it.
 *
 *     bench_key_to_frame ADDRESS    of a deathmatch */
#include <stdio.h>
#include <stdlib.h>

#include "common/platform/clock.h"
#include "tests/support/check.h"
#include "tests/support/measure.h"
#include "tests/support/scratch.h"
#include "tests/support/test_app.h"

enum { PRESSES = 40, FRAMES_MAX = 600 };

static void run_frame(App *app, double began_s)
{
    assert_int_equal(app_step(app, monotonic_s() - began_s, &(Error){0}), APP_RUNNING);
    SDL_Delay((Uint32)(1000 * app_frame_interval_s(app)));
}

static void press(const App *app, Action action)
{
    test_app_tap((SDL_Scancode)app->keys.bindings.of[action][0].control);
}

/* These tell what the last frame showed. */
typedef int Shown(const App *app);

static int shown_view(const App *app)
{
    return app->connection.view_state ? (int)app->connection.view_state->view : -1;
}

/* A screen counts its widgets when it is drawn. */
static int shown_widgets(const App *app)
{
    return screens_at(&app->router.screens, 0)->memory.focus_count;
}

static int frames_until_change(App *app, double began_s, Shown *shown)
{
    int before = shown(app), frames = 0;
    while (shown(app) == before && frames++ < FRAMES_MAX)
        run_frame(app, began_s);
    return frames;
}

/* `there` is timed, and `back` undoes it. */
static void measure(App *app, double began_s, Action there, Action back, Shown *shown,
                    const char *what)
{
    double frames[PRESSES];
    for (int i = 0; i < PRESSES; i++) {
        press(app, there);
        frames[i] = frames_until_change(app, began_s, shown);
        press(app, back);
        frames_until_change(app, began_s, shown);
    }
    measure_row(measure_percentile(frames, PRESSES, 90), "frames", "<= 1",
                "From a key to the frame that shows it, p90: %s", what);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: bench_key_to_frame ADDRESS\n", stderr);
        return EXIT_FAILURE;
    }
    AppOptions options = {
        .profile = scratch_folder(), .width = WINDOW_WIDTH_MIN, .height = WINDOW_HEIGHT_MIN};
    SDL_strlcpy(options.destination.address, argv[1], sizeof options.destination.address);
    App *app = app_open(&options, &(Error){0});
    assert_non_null(app);
    double began_s = monotonic_s();
    assert_true(frames_until_change(app, began_s, shown_view) <= FRAMES_MAX);
    measure(app, began_s, ACTION_VIEW_REAR, ACTION_VIEW_FRONT, shown_view, "in flight");
    measure(app, began_s, ACTION_MENU, ACTION_BACK, shown_widgets, "opening a menu");
    app_close(app);
    return EXIT_SUCCESS;
}
