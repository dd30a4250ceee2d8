#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/cli.h"
#include "common/platform/process.h"
#include "server/admin/commands.h"
#include "server/ctl/atlas.h"
#include "server/ctl/dispatch.h"
#include "server/ctl/read_commander.h"
#include "server/store/data_folder.h"

static const CliFlag FLAGS[] = {
    {"--data", "DIR", "the server's data folder (~/.local/share/witchspace-server)"},
};

/* These need neither a server nor a data folder, and check their own operands. */
typedef struct {
    const char *name, *usage;
    int (*run)(int argc, char **argv, FILE *out, FILE *err);
    const char *help;
} Tool;

static const Tool TOOLS[] = {
    {"atlas", "systems", atlas_run, "all 2,048 systems, as CSV"},
    {"atlas", "system GALAXY INDEX", atlas_run, "one system, with its station and shipyard"},
    {"atlas", "market GALAXY INDEX BYTE", atlas_run, "a market's prices and stock, as CSV"},
    {"atlas", "hulls", atlas_run, "every hull, as a Markdown table"},
    {"read-commander", "FILE", read_commander_run, "what a C64 or BBC Elite save holds"},
};

static void print_commands(void)
{
    for (CommandPlace place = 0; place < COMMAND_PLACE_COUNT; place++) {
        const CommandGroup *group = &command_groups[place];
        printf("\n%s:\n", group->heading);
        for (int i = 0; i < group->count; i++)
            cli_print_row(group->rows[i].name, group->rows[i].usage, group->rows[i].help);
    }
    puts("\nWHO is a name, a key, an address or a range. If a name looks like an address,\n"
         "put --name or --address before it.");
    puts("\nCommands that need no server:");
    for (int i = 0; i < COUNT_OF(TOOLS); i++)
        cli_print_row(TOOLS[i].name, TOOLS[i].usage, TOOLS[i].help);
}

static const CliSpec SPEC = {
    .program = "witchspace-ctl",
    .usage = "[--data DIR] COMMAND",
    .summary = "Administers a Witchspace server. Run it as the server's own user.",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
    .print_more_help = print_commands,
};

static int administer(const char *data, char **words, int word_count)
{
    Error error;
    char folder[PATH_SIZE];
    if (data_folder_choose(folder, data, &error) &&
        dispatch(folder, words, word_count, stdout, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s: %s\n", SPEC.program, error.text);
    return EXIT_FAILURE;
}

static int run_tool(const Tool *tool, char **words, int word_count)
{
    int status = tool->run(word_count - 1, words + 1, stdout, stderr);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    if (errno != EPIPE) /* a reader such as `head` may stop early on purpose */
        fprintf(stderr, "%s: cannot write the output: %s\n", SPEC.program, strerror(errno));
    return EXIT_FAILURE;
}

static int run(const char *data, char **words, int word_count)
{
    if (word_count == 0)
        cli_fail(&SPEC, "say what to do, such as: status");
    Suggestion suggestion = {.typed = words[0]};
    for (int i = 0; i < COUNT_OF(TOOLS); i++) {
        if (strcmp(words[0], TOOLS[i].name) == 0)
            return run_tool(&TOOLS[i], words, word_count);
        suggestion_consider(&suggestion, TOOLS[i].name);
    }
    Error error;
    if (!command_find_beside(suggestion, words, &(CommandPlace){0}, &error))
        cli_fail(&SPEC, "%s", error.text);
    return administer(data, words, word_count);
}

/* After a command's name, every other word belongs to the command, dashes and all. */
static bool is_own_flag(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "--data") == 0 ||
           strncmp(word, "--data=", strlen("--data=")) == 0;
}

int main(UNUSED int argc, char **argv)
{
    process_init(SPEC.program);
    const char *data = NULL;
    char **words = argv; /* operands overwrite the arguments that have already been read */
    int word_count = 0;
    for (Cli cli = cli_begin(&SPEC, argv); cli_next(&cli);) {
        if (cli.flag == CLI_OPERAND)
            words[word_count++] = cli.rest[-1];
        else
            data = cli.value;
        if (word_count > 0 && *cli.rest)
            cli.flags_ended = !is_own_flag(*cli.rest);
    }
    words[word_count] = NULL;
    return run(data, words, word_count);
}
