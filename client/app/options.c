#include "client/app/options.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/render/window.h"
#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/cli.h"
#include "common/platform/process.h"
#include "proto/control/server_status.h"

enum {
    FLAG_NAME,
    FLAG_PROFILE,
    FLAG_SIZE,
    FLAG_SPECTATE,
    FLAG_SPLIT,
    FLAG_SECOND_NAME,
    FLAG_TRANSPORT,
    FLAG_REPLAY,
    FLAG_FROM,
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
    [FLAG_TRANSPORT] = {"--transport", "KIND",
                        "Join by udp, by tcp, or by whichever works (auto)."},
    [FLAG_REPLAY] = {"--replay", "FILE", "Play a recording."},
    [FLAG_FROM] = {"--from", "SECONDS", "Start that far into the recording."},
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
    .usage = "[HOST[:PORT] | INVITATION] [OPTION]...",
    .summary = "Joins the Witchspace server at HOST or in an invitation link, or with neither "
               "shows the title menu.",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
    .print_more_help = print_environment,
};

static void read_size(const char *text, AppOptions *options)
{
    char width[32];
    Error error;
    SDL_strlcpy(width, text, sizeof width);
    char *height = strpbrk(width, "xX");
    if (height)
        *height++ = '\0';
    if (!height ||
        !parse_integer(width, WINDOW_WIDTH_MIN, WINDOW_SIDE_MAX, &options->width, &error) ||
        !parse_integer(height, WINDOW_HEIGHT_MIN, WINDOW_SIDE_MAX, &options->height, &error))
        cli_fail(&CLI, "--size takes WxH from %dx%d to %dx%d, not '%s'", WINDOW_WIDTH_MIN,
                 WINDOW_HEIGHT_MIN, WINDOW_SIDE_MAX, WINDOW_SIDE_MAX, text);
}

static void read_transport(const char *text, TransportChoice *transport)
{
    Error error;
    if (!transport_choice_parse(transport, text, &error))
        cli_fail(&CLI, "%s", error.text);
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

bool app_options_skip_title(const AppOptions *options)
{
    return options->destination.address[0] || options->replay || options->split;
}

AppOptions app_options_parse(char **argv)
{
    AppOptions options = {.width = 1280, .height = 720};
    Destination *to = &options.destination;
    for (Cli cli = cli_begin(&CLI, argv); cli_next(&cli);) {
        switch (cli.flag) {
        case FLAG_NAME:
            read_name("--name", cli.value, to->name);
            break;
        case FLAG_SECOND_NAME:
            read_name("--second-name", cli.value, options.second_name);
            break;
        case FLAG_SPLIT:
            options.split = true;
            break;
        case FLAG_PROFILE:
            if (!cli.value[0])
                cli_fail(&CLI, "--profile needs a folder");
            options.profile = cli.value;
            break;
        case FLAG_SIZE:
            read_size(cli.value, &options);
            break;
        case FLAG_SPECTATE:
            to->spectate = true;
            break;
        case FLAG_TRANSPORT:
            read_transport(cli.value, &options.transport);
            break;
        case FLAG_REPLAY:
            options.replay = cli.value;
            break;
        case FLAG_FROM:
            options.replay_from_s = cli_integer(&cli, 0, INT_MAX);
            break;
        case FLAG_FIRST_RUN:
            options.first_run = true;
            break;
        case FLAG_SCRIPT:
            options.script = cli.value;
            break;
        default:
            if (to->address[0])
                cli_fail(&CLI, "'%s' is a second address; give only one", cli.value);
            read_text("the address", cli.value, to->address, sizeof to->address);
        }
    }
    const char *password = environment_get(PASSWORD_VARIABLE);
    if (password)
        read_text(PASSWORD_VARIABLE, password, to->password, sizeof to->password);
    if (to->spectate && !to->address[0])
        cli_fail(&CLI, "--spectate needs the address of a server");
    if (options.replay && (to->address[0] || options.split))
        cli_fail(&CLI, "--replay plays a file, and cannot go with an address or --split");
    if (options.replay_from_s && !options.replay)
        cli_fail(&CLI, "--from needs --replay");
    if (options.split && to->spectate)
        cli_fail(&CLI, "--split is for two pilots, and cannot go with --spectate");
    if (options.first_run && app_options_skip_title(&options))
        cli_fail(&CLI, "--first-run cannot go with an address, --replay or --split");
    if (options.second_name[0] && !options.split)
        cli_fail(&CLI, "--second-name needs --split");
    return options;
}
