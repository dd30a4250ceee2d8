#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/base/whitespace.h"
#include "common/platform/cli.h"
#include "common/platform/process.h"
#include "proto/codec/limits.h"
#include "server/directory/service.h"
#include "server/web/access.h"

enum {
    FLAG_BIND,
    FLAG_PORT,
    FLAG_RELAY,
    FLAG_GAMES,
    FLAG_PLAYERS,
    FLAG_RATE,
    FLAG_DAILY,
    FLAG_NAMES,
    FLAG_PROXIES,
};

enum { GAMES_MAX = 1000, PLAYERS_MAX = 20000, BYTES_FIGURE_MAX = 1000000000 };

static const RelayLimits DEFAULT_LIMITS = {
    .games = 32, .players = 500, .kilobytes_per_s = 2000, .megabytes_per_day = 20000};

static const CliFlag FLAGS[] = {
    [FLAG_BIND] = {"--bind", "ADDR", "the IPv4 address to listen on (every address)"},
    [FLAG_PORT] = {"--port", "N", "the UDP and TCP port (19841); 0 takes any free one"},
    [FLAG_RELAY] = {"--relay", NULL, "carry games whose hosts cannot be reached"},
    [FLAG_GAMES] = {"--relay-games", "N", "the most games to carry (32)"},
    [FLAG_PLAYERS] = {"--relay-players", "N", "the most players, in all games (500)"},
    [FLAG_RATE] = {"--relay-rate", "KB", "kilobytes a second, for each game (2000)"},
    [FLAG_DAILY] = {"--relay-daily", "MB", "megabytes a day, for all games (20000)"},
    [FLAG_NAMES] = {"--names", "LIST", "names by which a browser may ask for this directory"},
    [FLAG_PROXIES] = {"--proxies", "LIST", "reverse proxies whose forwarded addresses count"},
};

static const CliSpec CLI_SPEC = {
    .program = "witchspace-directory",
    .usage = "[OPTION]...",
    .summary = "Lists the Witchspace servers that announce themselves to it, introduces players "
               "to them, and can relay their games.",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
};

static void read_list(const Cli *cli, bool (*check)(const char *word, Error *error),
                      char list[SETTING_SHORT_LIST_SIZE])
{
    const char *flag = FLAGS[cli->flag].name;
    if (snprintf(list, SETTING_SHORT_LIST_SIZE, "%s", cli->value) >= SETTING_SHORT_LIST_SIZE)
        cli_fail(&CLI_SPEC, "%s takes at most %d bytes", flag, SETTING_SHORT_LIST_SIZE - 1);
    const char *rest = list;
    for (char word[SETTING_SHORT_LIST_SIZE]; word_list_next(&rest, word, sizeof word);) {
        Error error;
        if (!check(word, &error))
            cli_fail(&CLI_SPEC, "%s: %s", flag, error.text);
    }
}

static DirectoryOptions read_flags(char **argv)
{
    DirectoryOptions options = {.local.port = DIRECTORY_PORT, .relay = DEFAULT_LIMITS};
    bool relaying = false, limited = false;
    for (Cli cli = cli_begin(&CLI_SPEC, argv); cli_next(&cli);) {
        limited |= cli.flag >= FLAG_GAMES && cli.flag <= FLAG_DAILY;
        switch (cli.flag) {
        case FLAG_BIND:
            if (!ip_from_text(&options.local.ip, cli.value) || !ip_is_v4(options.local.ip))
                cli_fail(&CLI_SPEC, "'%s' is not an IPv4 address such as 127.0.0.1", cli.value);
            break;
        case FLAG_PORT:
            options.local.port = (uint16_t)cli_integer(&cli, 0, UINT16_MAX);
            break;
        case FLAG_RELAY:
            relaying = true;
            break;
        case FLAG_GAMES:
            options.relay.games = cli_integer(&cli, 1, GAMES_MAX);
            break;
        case FLAG_PLAYERS:
            options.relay.players = cli_integer(&cli, 1, PLAYERS_MAX);
            break;
        case FLAG_RATE:
            options.relay.kilobytes_per_s = cli_integer(&cli, 1, BYTES_FIGURE_MAX);
            break;
        case FLAG_DAILY:
            options.relay.megabytes_per_day = cli_integer(&cli, 1, BYTES_FIGURE_MAX);
            break;
        case FLAG_NAMES:
            read_list(&cli, web_check_name, options.web.names);
            break;
        case FLAG_PROXIES:
            read_list(&cli, web_check_proxy, options.web.proxies);
            break;
        default:
            cli_fail(&CLI_SPEC, "'%s' was not expected", cli.value);
        }
    }
    if (limited && !relaying)
        cli_fail(&CLI_SPEC, "a limit on the relay needs --relay");
    if (!relaying)
        options.relay.games = 0;
    return options;
}

int main(int argc UNUSED, char **argv)
{
    process_init(CLI_SPEC.program);
    DirectoryOptions options = read_flags(argv);
    Error error;
    if (directory_service_run(&options, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s: %s\n", CLI_SPEC.program, error.text);
    return EXIT_FAILURE;
}
