#include "common/platform/cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/options.h"
#include "common/base/suggestion.h"
#include "common/base/util.h"

enum { HELP_COLUMN = 28 };

void cli_fail(const CliSpec *spec, const char *format, ...)
{
    Error error;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&error, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s (see --help)\n", spec->program, error.text);
    exit(EXIT_USAGE);
}

void cli_print_row(const char *name, const char *detail, const char *help)
{
    int used = printf("  %s %s", name, detail ? detail : "");
    printf("%*s%s\n", max_int(HELP_COLUMN - used, 2), "", help);
}

static void print_help(const CliSpec *spec)
{
    printf("Usage: %s %s\n%s\n\nOptions:\n", spec->program, spec->usage, spec->summary);
    for (const CliFlag *flag = spec->flags; flag < spec->flags + spec->flag_count; flag++)
        cli_print_row(flag->name, flag->value_name, flag->help);
    cli_print_row("--help", NULL, "show this help");
    cli_print_row("--version", NULL, "show the version");
    if (spec->print_more_help)
        spec->print_more_help();
}

static void answer_standard_flag(const CliSpec *spec, const char *word)
{
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        print_help(spec);
    else if (strcmp(word, "--version") == 0)
        printf("%s %s\n", spec->program, WITCHSPACE_VERSION);
    else
        return;
    exit(EXIT_SUCCESS);
}

static int find_flag(const CliSpec *spec, const char *word)
{
    size_t length = strcspn(word, "=");
    Suggestion suggestion = {.typed = word};
    suggestion_consider(&suggestion, "--help");
    suggestion_consider(&suggestion, "--version");
    for (int i = 0; i < spec->flag_count; i++) {
        const char *name = spec->flags[i].name;
        if (strlen(name) == length && strncmp(name, word, length) == 0)
            return i;
        suggestion_consider(&suggestion, name);
    }
    if (!suggestion_is_likely(&suggestion))
        cli_fail(spec, "there is no option '%.64s'", word);
    cli_fail(spec, "there is no option '%.64s'; did you mean %s?", word, suggestion.best);
}

static void read_flag(Cli *cli, const char *word)
{
    answer_standard_flag(cli->spec, word);
    cli->flag = find_flag(cli->spec, word);
    const CliFlag *flag = &cli->spec->flags[cli->flag];
    const char *equals = strchr(word, '=');
    if (!flag->value_name && equals)
        cli_fail(cli->spec, "%s takes no value", flag->name);
    if (flag->value_name && !equals && !*cli->rest)
        cli_fail(cli->spec, "%s needs %s after it", flag->name, flag->value_name);
    cli->value = !flag->value_name ? NULL : equals ? equals + 1 : *cli->rest++;
}

Cli cli_begin(const CliSpec *spec, char **argv)
{
    return (Cli){.spec = spec, .rest = argv + 1};
}

bool cli_next(Cli *cli)
{
    if (!cli->flags_ended && *cli->rest && strcmp(*cli->rest, "--") == 0) {
        cli->flags_ended = true;
        cli->rest++;
    }
    if (!*cli->rest)
        return false;
    const char *word = *cli->rest++;
    if (!cli->flags_ended && word[0] == '-' && word[1]) {
        read_flag(cli, word);
    } else {
        cli->flag = CLI_OPERAND;
        cli->value = word;
    }
    return true;
}

int cli_integer(const Cli *cli, int low, int high)
{
    int number = 0;
    Error error;
    if (!parse_integer(cli->value, low, high, &number, &error))
        cli_fail(cli->spec, "%s: %s", cli->spec->flags[cli->flag].name, error.text);
    return number;
}
