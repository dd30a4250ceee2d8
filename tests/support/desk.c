#include "tests/support/desk.h"

#include <string.h>
#include <uv.h>

static const char *run_at(const Desk *desk, const char *tool, const char *const *arguments)
{
    Program *program =
        program_start_with("env", ARGS(desk->display, "LC_ALL=C.UTF-8", tool), arguments);
    if (program_wait(program) != 0)
        fail_msg("%s failed: %s", tool, program_errors(program));
    return program_output(program);
}

static const char *first_line(const char *text)
{
    return scratch_text("%.*s", (int)strcspn(text, "\n"), text);
}

Desk desk_open(const char *layout)
{
    if (program_run("sh", ARGS("-c", "command -v xdotool && command -v setxkbmap")).status != 0) {
        print_message("Skipped: this needs xdotool and setxkbmap.\n");
        skip();
    }
    Program *server = program_start("Xvfb", ARGS("-displayfd", "1", "-noreset", "-nolisten", "tcp",
                                                 "-screen", "0", "1024x768x24"));
    double deadline_s = program_clock_seconds() + PATIENCE_SECONDS;
    while (!strchr(program_output(server), '\n')) {
        if (!program_running(server) || program_clock_seconds() > deadline_s) {
            print_message("Skipped: Xvfb cannot run here. %s\n", program_errors(server));
            skip();
        }
        uv_sleep(10 * GLANCE_MS);
    }
    Desk desk = {.display = scratch_text("DISPLAY=:%s", first_line(program_output(server)))};
    run_at(&desk, "setxkbmap", ARGS(layout));
    return desk;
}

void desk_start(Desk *desk, const char *profile, const char *const *arguments)
{
    const char *client = PROGRAM_DIR "/witchspace";
    /* On a real display SDL loads D-Bus, and never has it free its own memory. */
    const char *excused = scratch_write(scratch_folder(), "leaks", "leak:libdbus-1.so\n");
    const char *leaks =
        scratch_text("LSAN_OPTIONS=print_suppressions=0:suppressions='%s'", excused);
    Program *program =
        program_start_with("env",
                           ARGS(desk->display, "SDL_VIDEODRIVER=x11", "SDL_RENDER_DRIVER=software",
                                "SDL_FRAMEBUFFER_ACCELERATION=0", leaks, client, "--profile",
                                profile, "--size", "640x480", "--script", "-"),
                           arguments);
    desk->client = (Scripted){program, profile};
    scripted_state(&desk->client);
    desk->window = first_line(
        run_at(desk, "xdotool", ARGS("search", "--sync", "--onlyvisible", "--name", "Witchspace")));
    desk_do(desk, ARGS("windowfocus", "--sync", desk->window));
    scripted_step(&desk->client, "wait 0.3"); /* SDL takes a moment to believe in a new focus */
    scripted_state(&desk->client);
}

void desk_do(const Desk *desk, const char *const *arguments)
{
    run_at(desk, "xdotool", arguments);
}

void desk_click(const Desk *desk, int x, int y)
{
    desk_do(desk, ARGS("mousemove", "--window", desk->window, scratch_text("%d", x),
                       scratch_text("%d", y), "click", "1"));
}
