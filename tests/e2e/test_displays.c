/* The real client's window on X11 and on Wayland, with no graphics card. */
#include <unistd.h>
#include <uv.h>

#include "tests/support/x11_driver.h"

/* Starts a Wayland compositor, and returns the folder that holds its socket. It runs inside an X
 * display because Weston's headless backend has no input devices, and SDL 2.26 crashes without. */
static const char *start_weston(void)
{
    if (program_run("sh", ARGS("-c", "command -v weston")).status != 0) {
        print_message("Skipped: this needs weston.\n");
        skip();
    }
    const char *folder = scratch_folder(), *display = x11_driver_open("us").display;
    Program *weston = program_start("env", ARGS(scratch_text("XDG_RUNTIME_DIR=%s", folder), display,
                                                "weston", "--no-config", "--backend=x11-backend.so",
                                                "--use-pixman", "--socket=wayland", "--width=800",
                                                "--height=600", "--idle-time=0"));
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (access(scratch_text("%s/wayland", folder), F_OK) != 0) {
        if (!program_running(weston) || program_clock_seconds() > deadline_s)
            fail_msg("weston did not start: %s", program_errors(weston));
        uv_sleep(10 * POLL_MS);
    }
    return folder;
}

TEST(the_client_starts_on_wayland_and_goes_full_screen_and_back)
{
    const char *folder = start_weston(), *profile = scratch_folder();
    /* Mesa's software driver keeps memory until the process ends. */
    Program *program = program_start(
        "env", ARGS(scratch_text("XDG_RUNTIME_DIR=%s", folder), "WAYLAND_DISPLAY=wayland",
                    "SDL_VIDEODRIVER=wayland", "LIBGL_ALWAYS_SOFTWARE=1",
                    "LSAN_OPTIONS=detect_leaks=0", scratch_text("%s/witchspace", PROGRAM_DIR),
                    "--profile", profile, "--size", "640x480", "--script", "-"));
    Scripted client = {program, profile};
    scripted_until(&client, "screen", "title");
    scripted_step(&client, "press F11");
    scripted_until(&client, "picture.width", "800");
    scripted_step(&client, "press F11");
    scripted_until(&client, "picture.width", "640");
    scripted_quit(&client);
}

TEST(the_picture_follows_a_window_that_grows_and_shrinks_on_x11)
{
    X11Driver x11_driver = x11_driver_open("us");
    const char *profile = scratch_folder();
    x11_driver_start(&x11_driver, profile, NULL);
    const char *const sizes[][2] = {{"1000", "700"}, {"400", "300"}, {"801", "601"}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        x11_driver_do(&x11_driver, ARGS("windowsize", x11_driver.window, sizes[i][0], sizes[i][1]));
        scripted_step(&x11_driver.client, "shot %s/resized.png", profile);
        scripted_until(&x11_driver.client, "picture.width", sizes[i][0]);
        scripted_until(&x11_driver.client, "picture.height", sizes[i][1]);
    }
    scripted_quit(&x11_driver.client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(the_client_starts_on_wayland_and_goes_full_screen_and_back),
        program_test(the_picture_follows_a_window_that_grows_and_shrinks_on_x11),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
