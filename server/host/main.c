#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/base/whitespace.h"
#include "common/platform/cli.h"
#include "common/platform/console.h"
#include "common/platform/process.h"
#include "proto/control/server_status.h"
#include "server/host/host.h"
#include "server/host/solo_import.h"
#include "server/modes/universe/preset.h"
#include "server/store/data_folder.h"
#include "server/store/postgres_backend.h"
#include "server/store/store_copy.h"

typedef enum {
    FLAG_CONFIG,
    FLAG_BIND,
    FLAG_PORT,
    FLAG_DATA,
    FLAG_SET,
    FLAG_CHECK_CONFIG,
    FLAG_PRINT_CONFIG,
    FLAG_PRINT_MANUAL,
    FLAG_EXIT_WITH_STDIN,
    FLAG_STATUS_PIPE,
    FLAG_IMPORT,
    FLAG_IMPORT_KEY,
    FLAG_IMPORT_NAME,
    FLAG_COPY_TO,
} Flag;

static const CliFlag FLAGS[] = {
    [FLAG_CONFIG] = {"--config", "FILE", "read settings here, not from DIR/" DATA_SETTINGS_FILE},
    [FLAG_BIND] = {"--bind", "ADDR", "listen on this IP address only"},
    [FLAG_PORT] = {"--port", "N", "the UDP and TCP port (19840); 0 takes any free one"},
    [FLAG_DATA] = {"--data", "DIR", "the data folder (~/.local/share/witchspace-server)"},
    [FLAG_SET] = {"--set", "SECTION.KEY=VALUE", "override a setting; may be repeated"},
    [FLAG_CHECK_CONFIG] = {"--check-config", NULL, "check the settings and exit"},
    [FLAG_PRINT_CONFIG] = {"--print-config", NULL, "print every setting, as an INI file, and exit"},
    [FLAG_PRINT_MANUAL] = {"--print-manual", NULL, "print the settings' manual page and exit"},
    [FLAG_EXIT_WITH_STDIN] = {"--exit-with-stdin", NULL,
                              "stop when standard input closes, as when a parent dies"},
    [FLAG_STATUS_PIPE] = {"--status-pipe", NULL,
                          "report to a parent, as JSON lines on descriptor 3"},
    [FLAG_IMPORT] = {"--import", "FILE", "bring a C64 or BBC save into DIR and exit"},
    [FLAG_IMPORT_KEY] = {"--import-key", "KEY", "the player that it is for"},
    [FLAG_IMPORT_NAME] = {"--import-name", "NAME", "what to call the commander"},
    [FLAG_COPY_TO] = {"--copy-to", "postgres|sqlite",
                      "copy the store between DIR and store.url, and exit"},
};

#define WEBHOOK_VARIABLE "WITCHSPACE_WEBHOOK"
#define STORE_URL_VARIABLE "WITCHSPACE_STORE_URL"

enum { SECRET_VARIABLES = 3 };

static void print_environment(void)
{
    puts("\nEnvironment:");
    cli_print_row(PASSWORD_VARIABLE, NULL,
                  "sets server.password, unseen by this machine's other users");
    cli_print_row(WEBHOOK_VARIABLE, NULL, "sets moderation.webhook in the same way");
    cli_print_row(STORE_URL_VARIABLE, NULL, "and store.url");
}

static const CliSpec SPEC = {
    .program = "witchspace-server",
    .usage = "[OPTION]...",
    .summary = "Hosts a game of Witchspace. Administer it with witchspace-ctl.",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
    .print_more_help = print_environment,
};

typedef struct {
    HostOptions host;
    const char *data;
    const char *import_file;
    Import import;
    CopyDirection copy_direction;
    char usual_config[PATH_SIZE];
    bool given[COUNT_OF(FLAGS)];
} CommandLine;

/* Keeps a setting from the command line, which overrides the file at every reload. */
static void add_override(SettingsSource *source, const char *name, const char *text)
{
    source->overrides[source->override_count++] = (SettingOverride){name, text};
}

static void refuse_secret(const char *what, const char *variable)
{
    cli_fail(&SPEC,
             "every user of this machine can read a command line: put the %s "
             "in " DATA_SETTINGS_FILE " or %s",
             what, variable);
}

/* Parses with the real table, so that every spelling is caught. Other errors are reported later. */
static void refuse_secrets(const char *assignment)
{
    Settings settings = {0};
    options_assign(&settings_table, &settings, assignment, &(Error){0});
    if (settings.server.password[0])
        refuse_secret("password", PASSWORD_VARIABLE);
    if (settings.moderation.webhook[0])
        refuse_secret("webhook", WEBHOOK_VARIABLE);
    if (postgres_url_has_password(settings.cluster.store_url))
        refuse_secret("database's URL", STORE_URL_VARIABLE);
}

static void read_secret(SettingsSource *source, const char *variable, const char *setting)
{
    const char *value = environment_get(variable);
    if (value && *whitespace_skip(value)) /* a blank one must not erase the file's */
        add_override(source, setting, value);
}

static CopyDirection read_direction(const char *word)
{
    if (strcmp(word, "postgres") != 0 && strcmp(word, "sqlite") != 0)
        cli_fail(&SPEC, "--copy-to takes postgres or sqlite");
    return strcmp(word, "postgres") == 0 ? COPY_TO_POSTGRES : COPY_TO_SQLITE;
}

static void read_command_line(CommandLine *command_line, char **argv)
{
    SettingsSource *source = &command_line->host.source;
    read_secret(source, PASSWORD_VARIABLE, "server.password");
    read_secret(source, WEBHOOK_VARIABLE, "moderation.webhook");
    read_secret(source, STORE_URL_VARIABLE, "store.url");
    for (Cli cli = cli_begin(&SPEC, argv); cli_next(&cli);) {
        if (cli.flag == CLI_OPERAND)
            cli_fail(&SPEC, "unexpected '%.64s'", cli.value);
        command_line->given[cli.flag] = true;
        if (cli.flag == FLAG_SET)
            refuse_secrets(cli.value);
        if (cli.flag == FLAG_CONFIG)
            source->path = cli.value;
        else if (cli.flag == FLAG_DATA)
            command_line->data = cli.value;
        else if (cli.flag == FLAG_BIND)
            add_override(source, "server.bind", cli.value);
        else if (cli.flag == FLAG_PORT)
            add_override(source, "server.port", cli.value);
        else if (cli.flag == FLAG_IMPORT)
            command_line->import_file = cli.value;
        else if (cli.flag == FLAG_IMPORT_KEY)
            command_line->import.who = cli.value;
        else if (cli.flag == FLAG_IMPORT_NAME)
            command_line->import.typed_name = cli.value;
        else if (cli.flag == FLAG_COPY_TO)
            command_line->copy_direction = read_direction(cli.value);
        else if (cli.flag == FLAG_SET)
            add_override(source, NULL, cli.value);
    }
    if (!command_line->import_file != !command_line->import.who ||
        !command_line->import_file != !command_line->import.typed_name)
        cli_fail(&SPEC, "--import, --import-key and --import-name go together");
    command_line->host.exit_with_stdin = command_line->given[FLAG_EXIT_WITH_STDIN];
}

static bool find_settings(CommandLine *command_line, Settings *settings, Error *error)
{
    SettingsSource *source = &command_line->host.source;
    if (!data_folder_choose(command_line->host.folder, command_line->data, error))
        return false;
    if (!source->path) {
        if (!path_join(command_line->usual_config, command_line->host.folder, DATA_SETTINGS_FILE,
                       error))
            return false;
        source->path = command_line->usual_config;
        source->path_may_be_missing = true;
    }
    TextBuffer warnings = {0};
    bool loaded = settings_load(settings, source, &warnings, error);
    fputs(text_buffer_text(&warnings), stderr);
    text_buffer_free(&warnings);
    return loaded;
}

/* Carries out the call, and returns the exit status. `output` is for standard output. */
static int run(CommandLine *command_line, TextBuffer *output, Error *error)
{
    if (command_line->given[FLAG_STATUS_PIPE] &&
        !(command_line->host.status_pipe = status_pipe_open(error)))
        return EXIT_USAGE;
    Settings settings;
    if (!find_settings(command_line, &settings, error))
        return EXIT_USAGE;
    bool done = true;
    if (command_line->given[FLAG_PRINT_MANUAL]) {
        settings_write_manual(output);
    } else if (command_line->given[FLAG_PRINT_CONFIG]) {
        settings_write_ini(&settings, output);
    } else if (command_line->given[FLAG_CHECK_CONFIG]) {
        text_buffer_puts(output, "The settings are valid.\n");
    } else if (command_line->given[FLAG_COPY_TO]) {
        done = store_copy(command_line->host.folder, settings.cluster.store_url,
                          command_line->copy_direction, output, error);
    } else if (command_line->import_file) {
        command_line->import.as_saved_game = preset_hard_rules(&settings).saved_games;
        command_line->import.rules = preset_house_rules(&settings).deals;
        done = solo_import(command_line->host.folder, command_line->import_file,
                           &command_line->import, output, error);
    } else {
        done = host_run(&command_line->host, &settings, error);
    }
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool print_output(const char *text, Error *error)
{
    return !*text || (fputs(text, stdout) >= 0 && fflush(stdout) == 0) ||
           error_set(error, "cannot write the output: %s", strerror(errno));
}

static void tell_parent(StatusPipe *pipe, bool succeeded, const char *message)
{
    ServerStatus last = {.phase = succeeded ? SERVER_FINISHED : SERVER_FAILED};
    snprintf(last.message, sizeof last.message, "%s", message);
    status_pipe_close(pipe, &last);
}

int main(int argc, char **argv)
{
    process_init(SPEC.program);
    CommandLine command_line = {.host.source.overrides =
                                    allocate(argc + SECRET_VARIABLES, sizeof(SettingOverride))};
    read_command_line(&command_line, argv);
    TextBuffer output = {0};
    Error error;
    int status = run(&command_line, &output, &error);
    if (status == EXIT_SUCCESS && !print_output(text_buffer_text(&output), &error))
        status = EXIT_FAILURE;
    bool succeeded = status == EXIT_SUCCESS;
    if (command_line.host.status_pipe)
        tell_parent(command_line.host.status_pipe, succeeded,
                    succeeded ? text_buffer_text(&output) : error.text);
    if (!succeeded) {
        console_flush(); /* so that this comes after the log */
        fprintf(stderr, "%s: %s\n", SPEC.program, error.text);
    }
    text_buffer_free(&output);
    free(command_line.host.source.overrides);
    return status;
}
