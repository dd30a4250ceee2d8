/* The command line, the same in every program: --help and --version print and exit 0, a usage
 * error prints one line and exits 2, and `--flag VALUE` may be `--flag=VALUE`. After `--` come
 * operands.
 *
 *     for (Cli cli = cli_begin(&spec, argv); cli_next(&cli);)
 *         if (cli.flag == FLAG_PORT)
 *             port = cli_integer(&cli, 0, 65535);
 */
#pragma once

#include "common/base/error.h"

enum {
    CLI_OPERAND = -1,
    EXIT_USAGE = 2,
};

typedef struct {
    const char *name;       /* with its dashes */
    const char *value_name; /* null if it takes no value */
    const char *help;
} CliFlag;

typedef struct {
    const char *program;
    const char *usage; /* what follows the program's name */
    const char *summary;
    const CliFlag *flags;
    int flag_count;
    void (*print_more_help)(void); /* optional */
} CliSpec;

typedef struct {
    const CliSpec *spec;
    char **rest; /* the words not yet read, ending with null */
    bool flags_ended;
    int flag; /* an index into the spec's flags, or CLI_OPERAND */
    const char *value;
} Cli;

Cli cli_begin(const CliSpec *spec, char **argv);
bool cli_next(Cli *cli);

/* The current flag's value as a number in that range. Anything else is a usage error. */
int cli_integer(const Cli *cli, int low, int high);

_Noreturn void cli_fail(const CliSpec *spec, const char *format, ...) PRINTF_LIKE(2);

/* One aligned line of --help. `detail` may be null. */
void cli_print_row(const char *name, const char *detail, const char *help);
