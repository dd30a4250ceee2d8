#include <stdlib.h>

#include "common/program/cli.h"
#include "common/util.h"
#include "server/admin/admin_socket.h"
#include "server/admin/commands.h"
#include "server/data_folder.h"

static const CliFlag flags[] = {
    {"--data", "DIR", "the server's data folder (~/.local/share/witchspace-server)"},
};

static void print_commands(void)
{
    puts("\nCommands for a running server:");
    for (int i = 0; i < command_count; i++)
        cli_print_row(commands[i].name, commands[i].usage, commands[i].help);
}

static const CliSpec spec = {
    .program = "witchspace-ctl",
    .usage = "[--data DIR] COMMAND",
    .summary = "Administers a Witchspace server. Run it as the server's own user.",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .print_more_help = print_commands,
};

static int ask_server(const char *data, char **words, int word_count)
{
    Problem problem;
    if (!command_find(words, &problem))
        cli_fail(&spec, "%s", problem.text);
    char folder[PATH_SIZE];
    if (data_folder_choose(folder, data, &problem) &&
        admin_socket_call(folder, words, word_count, stdout, &problem))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s: %s\n", spec.program, problem.text);
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    const char *data = NULL;
    for (Cli cli = cli_begin(&spec, argv); cli_next(&cli);) {
        if (cli.flag != CLI_OPERAND) {
            data = cli.value;
            continue;
        }
        /* The rest belongs to the command, dashes and all. */
        char **words = cli.rest - 1;
        return ask_server(data, words, argc - (int)(words - argv));
    }
    cli_fail(&spec, "say what to do, such as: status");
}
