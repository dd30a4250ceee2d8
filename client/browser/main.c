/* The client in a web page. main() only opens it, and the page then asks for each frame. */
#include <stdio.h>
#include <stdlib.h>

#include "client/browser/exports.h"
#include "client/script/state_json.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/process.h"

/* A frame that is nearly due is drawn, or a cap at the display's own rate would skip some. */
static const double DUE_SHARE = 0.8;

/* The page's calls carry no context, and it has one client. */
static struct {
    App *app;
    double began_s, frame_s;
    bool stepping; /* a step from window.witchspace is under way */
} page;

App *browser_app(void)
{
    return page.app;
}

void browser_make_key(const char *profile_folder)
{
    Profile *profile = allocate(1, sizeof *profile);
    profile_open(profile, profile_folder, &(Error){0});
    free(profile);
}

int main(UNUSED int argc, char **argv)
{
    process_init("witchspace");
    AppOptions options = app_options_parse(argv);
    Error error;
    page.app = app_open(&options, &error);
    page.began_s = monotonic_s();
    if (!page.app)
        fprintf(stderr, "witchspace: %s\n", error.text);
    return page.app ? EXIT_SUCCESS : EXIT_FAILURE;
}

bool browser_has_started(void)
{
    return page.app != NULL;
}

bool browser_frame_is_due(void)
{
    return monotonic_s() - page.frame_s >= DUE_SHARE * app_frame_interval_s(page.app);
}

static void start_step(App *app, double now_s)
{
    char line[SCRIPT_LINE_SIZE];
    if (page.stepping || !js_script_next(line, sizeof line))
        return;
    script_runner_give(&app->runner, line, now_s);
    page.stepping = true;
}

static void finish_step(const App *app)
{
    if (!page.stepping || app->runner.step.kind != STEP_NOTHING)
        return;
    js_script_finished(app->runner.failure.text);
    page.stepping = false;
}

bool browser_frame(void)
{
    App *app = page.app;
    page.frame_s = monotonic_s();
    double now_s = page.frame_s - page.began_s;
    Error error;
    start_step(app, now_s);
    AppStatus status = app_step(app, now_s, &error);
    finish_step(app);
    bool running = status == APP_RUNNING;
    js_input_suit_screen(running && app->keys.typing,
                         running && keylog_steers_by_mouse(&app->keys));
    if (running)
        return true;
    fprintf(stderr, "%s\n", status == APP_FAILED ? error.text : "Safe flying, Commander.");
    app_close(app);
    page.app = NULL;
    return false;
}

void browser_describe(void)
{
    cJSON *state = state_describe(&page.app->router.context, &page.app->window.canvas);
    char *text = cJSON_PrintUnformatted(state);
    js_script_take_state(text);
    cJSON_free(text);
    cJSON_Delete(state);
}
