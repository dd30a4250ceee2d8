/* witchspace: the client. */
#include <stdio.h>
#include <stdlib.h>

#include "client/app/app.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/process.h"

static bool run(App *app, Error *error)
{
    double began_s = monotonic_s();
    for (;;) {
        double frame_began_s = monotonic_s();
        AppStatus status = app_step(app, frame_began_s - began_s, error);
        if (status != APP_RUNNING)
            return status == APP_FINISHED;
        /* Where the display paces the frames, presenting has already used up the time. */
        double spare_s = frame_began_s + app_frame_interval_s(app) - monotonic_s();
        if (spare_s > 0)
            SDL_Delay((Uint32)(spare_s * 1000));
    }
}

int main(UNUSED int argc, char **argv)
{
    process_init("witchspace");
    AppOptions options = app_options_parse(argv);
    Error error;
    App *app = app_open(&options, &error);
    bool succeeded = app && run(app, &error);
    if (app)
        app_close(app);
    if (!succeeded && process_has_error_stream())
        fprintf(stderr, "witchspace: %s\n", error.text);
    else if (!succeeded)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Witchspace", error.text, NULL);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
