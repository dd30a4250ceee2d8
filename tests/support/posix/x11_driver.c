#include "tests/support/x11_driver.h"

#include <string.h>
#include <uv.h>

static const char *run_at(const X11Driver *x11_driver, const char *tool,
                          const char *const *arguments)
{
    Program *program =
        program_start_with("env", ARGS(x11_driver->display, "LC_ALL=C.UTF-8", tool), arguments);
    if (program_wait(program) != 0)
        fail_msg("%s failed: %s", tool, program_errors(program));
    return program_output(program);
}

static const char *first_line(const char *text)
{
    return scratch_text("%.*s", (int)strcspn(text, "\n"), text);
}

X11Driver x11_driver_open(const char *layout)
{
    if (program_run("sh", ARGS("-c", "command -v xdotool && command -v setxkbmap")).status != 0) {
        print_message("Skipped: this needs xdotool and setxkbmap.\n");
        skip();
    }
    Program *server = program_start("Xvfb", ARGS("-displayfd", "1", "-noreset", "-nolisten", "tcp",
                                                 "-screen", "0", "1024x768x24"));
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (!strchr(program_output(server), '\n')) {
        if (!program_running(server) || program_clock_seconds() > deadline_s) {
            print_message("Skipped: Xvfb cannot run here. %s\n", program_errors(server));
            skip();
        }
        uv_sleep(10 * POLL_MS);
    }
    X11Driver x11_driver = {.display =
                                scratch_text("DISPLAY=:%s", first_line(program_output(server)))};
    run_at(&x11_driver, "setxkbmap", ARGS(layout));
    return x11_driver;
}

void x11_driver_start(X11Driver *x11_driver, const char *profile, const char *const *arguments)
{
    const char *client = PROGRAM_DIR "/witchspace";
    /* On a real display SDL loads D-Bus, which leaks memory at exit. */
    const char *excused = scratch_write(scratch_folder(), "leaks", "leak:libdbus-1.so\n");
    const char *leaks =
        scratch_text("LSAN_OPTIONS=print_suppressions=0:suppressions='%s'", excused);
    Program *program = program_start_with(
        "env",
        ARGS(x11_driver->display, "SDL_VIDEODRIVER=x11", "SDL_RENDER_DRIVER=software",
             "SDL_FRAMEBUFFER_ACCELERATION=0", leaks, client, "--profile", profile, "--size",
             "640x480", "--script", "-"),
        arguments);
    x11_driver->client = (Scripted){program, profile};
    scripted_state(&x11_driver->client);
    x11_driver->window = first_line(run_at(
        x11_driver, "xdotool", ARGS("search", "--sync", "--onlyvisible", "--name", "Witchspace")));
    x11_driver_do(x11_driver, ARGS("windowfocus", "--sync", x11_driver->window));
    scripted_step(&x11_driver->client, "wait 0.3"); /* SDL delays focus events briefly */
    scripted_state(&x11_driver->client);
}

void x11_driver_do(const X11Driver *x11_driver, const char *const *arguments)
{
    run_at(x11_driver, "xdotool", arguments);
}

void x11_driver_click(const X11Driver *x11_driver, int x, int y)
{
    x11_driver_do(x11_driver, ARGS("mousemove", "--window", x11_driver->window,
                                   scratch_text("%d", x), scratch_text("%d", y), "click", "1"));
}
