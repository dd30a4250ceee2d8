/* witchspace: the client. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/loop.h"
#include "client/screens/router.h"
#include "client/screens/settings/settings.h"
#include "client/screens/start/start.h"
#include "common/base/util.h"
#include "common/platform/cli.h"
#include "proto/codec/text.h"
#include "proto/control/server_status.h"

enum {
    FLAG_NAME,
    FLAG_PROFILE,
    FLAG_SIZE,
    FLAG_SPECTATE,
    FLAG_SPLIT,
    FLAG_SECOND_NAME,
    FLAG_REPLAY,
    FLAG_FIRST_RUN,
    FLAG_SCRIPT
};

static const CliFlag FLAGS[] = {
    [FLAG_NAME] = {"--name", "NAME", "Fly under this name, for this run only."},
    [FLAG_PROFILE] = {"--profile", "DIR", "Keep the key and settings here."},
    [FLAG_SIZE] = {"--size", "WxH", "The window's size (1280x720)."},
    [FLAG_SPECTATE] = {"--spectate", NULL, "Watch the game at HOST."},
    [FLAG_SPLIT] = {"--split", NULL, "Two players, at HOST or in a duel on this machine."},
    [FLAG_SECOND_NAME] = {"--second-name", "NAME", "Player 2's name, with --split."},
    [FLAG_REPLAY] = {"--replay", "FILE", "Play a recording."},
    [FLAG_FIRST_RUN] = {"--first-run", NULL, "Ask the first run's questions, even with --script."},
    [FLAG_SCRIPT] = {"--script", "FILE", "Play the steps in a file; - is standard input."},
};

static void print_environment(void)
{
    puts("\nEnvironment:");
    cli_print_row(PASSWORD_VARIABLE, NULL, "The password of the server at HOST, if it has one.");
}

static const CliSpec CLI = {
    .program = "witchspace",
    .usage = "[HOST[:PORT]] [OPTION]...",
    .summary = "Joins the Witchspace server at HOST, or with no address shows the title menu.",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
    .print_more_help = print_environment,
};

typedef struct {
    Destination destination;
    const char *profile, *script, *replay;
    int width, height;
    bool split, first_run;
    char second_name[NAME_SIZE];
} Call;

static void read_size(const char *text, Call *call)
{
    char width[32];
    Error error;
    SDL_strlcpy(width, text, sizeof width);
    char *height = strpbrk(width, "xX");
    if (height)
        *height++ = '\0';
    if (!height || !parse_integer(width, WINDOW_WIDTH_MIN, WINDOW_SIDE_MAX, &call->width, &error) ||
        !parse_integer(height, WINDOW_HEIGHT_MIN, WINDOW_SIDE_MAX, &call->height, &error))
        cli_fail(&CLI, "--size takes WxH from %dx%d to %dx%d, not '%s'", WINDOW_WIDTH_MIN,
                 WINDOW_HEIGHT_MIN, WINDOW_SIDE_MAX, WINDOW_SIDE_MAX, text);
}

static void read_text(const char *what, const char *text, char *copy, size_t size)
{
    if (SDL_strlcpy(copy, text, size) >= size)
        cli_fail(&CLI, "%s is longer than %zu bytes", what, size - 1);
}

static void read_name(const char *flag, const char *text, char name[NAME_SIZE])
{
    if (!name_clean(text, name))
        cli_fail(&CLI, "%s takes 1 to %d visible characters", flag, NAME_CHARACTERS_MAX);
}

static bool goes_straight_in(const Call *call)
{
    return call->destination.address[0] || call->replay || call->split;
}

static Call read_call(char **argv)
{
    Call call = {.width = 1280, .height = 720};
    Destination *to = &call.destination;
    for (Cli cli = cli_begin(&CLI, argv); cli_next(&cli);) {
        switch (cli.flag) {
        case FLAG_NAME:
            read_name("--name", cli.value, to->name);
            break;
        case FLAG_SECOND_NAME:
            read_name("--second-name", cli.value, call.second_name);
            break;
        case FLAG_SPLIT:
            call.split = true;
            break;
        case FLAG_PROFILE:
            if (!cli.value[0])
                cli_fail(&CLI, "--profile needs a folder");
            call.profile = cli.value;
            break;
        case FLAG_SIZE:
            read_size(cli.value, &call);
            break;
        case FLAG_SPECTATE:
            to->spectate = true;
            break;
        case FLAG_REPLAY:
            call.replay = cli.value;
            break;
        case FLAG_FIRST_RUN:
            call.first_run = true;
            break;
        case FLAG_SCRIPT:
            call.script = cli.value;
            break;
        default:
            if (to->address[0])
                cli_fail(&CLI, "'%s' is a second address; give only one", cli.value);
            read_text("the address", cli.value, to->address, sizeof to->address);
        }
    }
    const char *password = getenv(PASSWORD_VARIABLE);
    if (password)
        read_text(PASSWORD_VARIABLE, password, to->password, sizeof to->password);
    if (to->spectate && !to->address[0])
        cli_fail(&CLI, "--spectate needs the address of a server");
    if (call.replay && (to->address[0] || call.split))
        cli_fail(&CLI, "--replay plays a file, and cannot go with an address or --split");
    if (call.split && to->spectate)
        cli_fail(&CLI, "--split is for two pilots, and cannot go with --spectate");
    if (call.first_run && goes_straight_in(&call))
        cli_fail(&CLI, "--first-run cannot go with an address, --replay or --split");
    if (call.second_name[0] && !call.split)
        cli_fail(&CLI, "--second-name needs --split");
    return call;
}

static void greet(App *app, const Call *call)
{
    const char *settings_error = app->profile.settings_error.text;
    if (*settings_error)
        fprintf(stderr, "witchspace: %s\n", settings_error);
    if (call->first_run || !(call->script || goes_straight_in(call))) {
        router_choose_home(app);
        settings_greet(app, call->first_run || !app->profile.preferences.welcomed);
    } else if (*settings_error) {
        app_toast(app, "%s", settings_error);
    }
}

static bool play(App *app, Call *call, Script *script, Error *error)
{
    app->renderer = renderer_create();
    if (!app->renderer)
        return error_set(error, "cannot load the font: %s", SDL_GetError());
    app->audio = audio_open(app->profile.preferences.volumes);
    app->events.pointer = (Point){-1, -1};
    keylog_init(&app->keys, app->profile.preferences.scheme);
    app_apply_preferences(app);

    Destination *to = &call->destination;
    if (!to->name[0])
        memcpy(to->name, app->profile.preferences.name, sizeof to->name);
    memcpy(app->name, to->name, sizeof app->name);
    connection_init(&app->connection, &app->profile, &app->keys);
    Error unread;
    if (!mutes_load(&app->profile.mutes, app->profile.folder.text, &unread))
        app_toast(app, "Nobody is muted: %s", unread.text);
    if (to->address[0])
        connection_join(&app->connection, *to);
    greet(app, call);

    bool succeeded = (!call->replay || connection_replay(&app->connection, call->replay, error)) &&
                     (!call->split || start_split(app, call->second_name, error)) &&
                     loop_run(app, script, error);

    app_pop_to(app, 0);
    app_sweep(app);
    split_close(app->split);
    connection_leave(&app->connection);
    audio_close(app->audio);
    renderer_destroy(app->renderer);
    return succeeded;
}

/* Before the window opens, so that a wrong file gets its own message even with no display. */
static bool can_replay(const char *path, Error *error)
{
    RecordingReader reader;
    bool readable = recording_reader_open(&reader, path, error);
    recording_reader_close(&reader);
    return readable;
}

static bool run(App *app, Call *call, Error *error)
{
    if (call->replay && !can_replay(call->replay, error))
        return false;
    Script *script = call->script ? script_open(call->script, error) : NULL;
    if (call->script && !script)
        return false;
    bool succeeded = window_open(&app->window, call->width, call->height, script, error) &&
                     profile_open(&app->profile, call->profile, error) &&
                     play(app, call, script, error);
    window_close(&app->window);
    script_close(script);
    return succeeded;
}

int main(UNUSED int argc, char **argv)
{
    Call call = read_call(argv);
    signal(SIGPIPE, SIG_IGN);
    App *app = allocate(1, sizeof *app);
    Error error;
    bool succeeded = run(app, &call, &error);
    if (!succeeded)
        fprintf(stderr, "witchspace: %s\n", error.text);
    free(app);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
