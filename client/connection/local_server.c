#include "client/connection/local_server.h"

#include <SDL.h>
#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/util.h"
#include "proto/control/server_status.h"

#define SERVER_PROGRAM "witchspace-server"
#define WARNING_WORDS "warning: "
#define READY_WORDS "listening on "
#define PASSWORD_SETTING "server.password="

extern char **environ;

enum { ARGUMENTS_MAX = 96, LOG_LINE_SIZE = 400, PATIENCE_MS = 5000 };

struct LocalServer {
    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t lifeline; /* its standard input, which closes however the client ends */
    uv_pipe_t outputs[2];
    uv_timer_t patience;
    bool running, succeeded;
    int port;
    char chunk[LOG_LINE_SIZE], line[LOG_LINE_SIZE];
    size_t line_length;
    char last_words[LOG_LINE_SIZE];
    ServerReport first_words;
    char invitations[FRIENDS_KINDS][LOG_LINE_SIZE];
};

static void report_line(ServerReport *report, const char *opening, const char *rest)
{
    size_t used = strlen(report->text), room = sizeof report->text - used;
    if ((size_t)snprintf(report->text + used, room, "%s%s\n", opening, rest) >= room)
        report->text[used] = '\0';
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void read_line(LocalServer *server)
{
    SDL_strlcpy(server->last_words, server->line, server->line_length + 1);
    server->line_length = 0;
    report_line(&server->first_words, "", server->last_words);
    /* Only straight after the time stamp: a pilot's name could hold the same word. */
    const char *said = server->last_words + strcspn(server->last_words, " ");
    said += *said == ' ';
    if (starts_with(said, WARNING_WORDS))
        said += strlen(WARNING_WORDS);
    for (Friends friends = 0; friends < FRIENDS_KINDS; friends++)
        if (starts_with(said, friends_called(friends)))
            SDL_strlcpy(server->invitations[friends], said, LOG_LINE_SIZE);
    const char *ready = strstr(server->last_words, READY_WORDS);
    const char *colon = ready ? strchr(ready, ':') : NULL;
    if (colon && !server->port)
        server->port = SDL_atoi(colon + 1);
}

static void lend_chunk(uv_handle_t *pipe, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    LocalServer *server = pipe->loop->data;
    *buffer = uv_buf_init(server->chunk, sizeof server->chunk);
}

static void on_output(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer)
{
    LocalServer *server = pipe->loop->data;
    for (ssize_t i = 0; i < count; i++) {
        if (buffer->base[i] == '\n')
            read_line(server);
        else if (server->line_length < sizeof server->line - 1)
            server->line[server->line_length++] = buffer->base[i];
    }
}

static void on_server_exit(uv_process_t *process, int64_t status, int signal_number)
{
    LocalServer *server = process->loop->data;
    server->running = false;
    server->succeeded = status == 0 && signal_number == 0;
}

/* Our environment with `assignment` in place of any password in it. Free it. */
static char **environment_with(char *assignment)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **environment = allocate(count + 2, sizeof(char *)), **next = environment;
    *next++ = assignment;
    for (size_t i = 0; i < count; i++)
        if (!starts_with(environ[i], PASSWORD_VARIABLE "="))
            *next++ = environ[i];
    return environment;
}

static LocalServer *spawn(const char *data_folder, const char *const *flags, const char *password)
{
    char program[PATH_MAX];
    char *folder = SDL_GetBasePath();
    snprintf(program, sizeof program, "%s" SERVER_PROGRAM, folder ? folder : "");
    SDL_free(folder);

    const char *arguments[ARGUMENTS_MAX] = {program, "--data", data_folder};
    for (int count = 3; *flags; flags++) {
        assert(count + 1 < ARGUMENTS_MAX);
        arguments[count++] = *flags;
    }

    LocalServer *server = allocate(1, sizeof *server);
    uv_loop_init(&server->loop);
    server->loop.data = server;
    uv_timer_init(&server->loop, &server->patience);
    uv_pipe_t *pipes[] = {&server->lifeline, &server->outputs[0], &server->outputs[1]};
    uv_stdio_container_t streams[COUNT_OF(pipes)];
    for (int i = 0; i < COUNT_OF(pipes); i++) {
        uv_pipe_init(&server->loop, pipes[i], 0);
        streams[i].flags = UV_CREATE_PIPE | (i == 0 ? UV_READABLE_PIPE : UV_WRITABLE_PIPE);
        streams[i].data.stream = (uv_stream_t *)pipes[i];
    }
    /* The server takes off the quotes, and with them keeps any of the password's own. */
    Error assignment;
    error_set(&assignment, PASSWORD_VARIABLE "=\"%s\"", password);
    uv_process_options_t options = {.file = program,
                                    .args = (char **)arguments,
                                    .env = environment_with(assignment.text),
                                    .exit_cb = on_server_exit,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams)};
    int status = uv_spawn(&server->loop, &server->process, &options);
    free(options.env);
    server->running = status == 0;
    if (status)
        snprintf(server->last_words, sizeof server->last_words, "cannot run %s: %s", program,
                 uv_strerror(status));
    for (int i = 0; i < COUNT_OF(server->outputs) && !status; i++)
        uv_read_start((uv_stream_t *)&server->outputs[i], lend_chunk, on_output);
    return server;
}

LocalServer *local_server_start(const char *data_folder, const char *const *settings)
{
    const char *flags[ARGUMENTS_MAX] = {"--bind", "127.0.0.1", "--port", "0", "--exit-with-stdin"};
    int count = 0;
    while (flags[count])
        count++;
    const char *password = "";
    for (; *settings; settings++) {
        if (starts_with(*settings, PASSWORD_SETTING)) {
            password = *settings + strlen(PASSWORD_SETTING);
            continue;
        }
        assert(count + 2 < ARGUMENTS_MAX);
        flags[count++] = "--set";
        flags[count++] = *settings;
    }
    return spawn(data_folder, flags, password);
}

LocalServer *local_server_start_errand(const char *data_folder, const char *const *flags)
{
    return spawn(data_folder, flags, "");
}

bool local_server_errand_outcome(LocalServer *server, ServerReport *report)
{
    uv_run(&server->loop, UV_RUN_DEFAULT); /* for what is left in the pipes */
    *report = server->first_words;
    if (!report->text[0])
        report_line(report, "", server->last_words);
    return server->succeeded;
}

static void lose_patience(uv_timer_t *timer)
{
    LocalServer *server = timer->loop->data;
    uv_process_kill(&server->process, SIGKILL);
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    uv_close(handle, NULL);
}

void local_server_stop(LocalServer *server)
{
    if (!server)
        return;
    if (server->running) {
        uv_process_kill(&server->process, SIGTERM);
        uv_update_time(&server->loop);
        uv_timer_start(&server->patience, lose_patience, PATIENCE_MS, 0);
    }
    while (server->running)
        uv_run(&server->loop, UV_RUN_ONCE);
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    free(server);
}

bool local_server_poll(LocalServer *server, Error *error)
{
    uv_run(&server->loop, UV_RUN_NOWAIT);
    return server->running ||
           error_set(error, "The game's server has stopped. %s", server->last_words);
}

ServerReport local_server_invitations(const LocalServer *server)
{
    ServerReport report = {""};
    for (Friends friends = 0; friends < FRIENDS_KINDS; friends++) {
        const char *sentence = server->invitations[friends];
        char capital[] = {(char)SDL_toupper(*sentence), '\0'};
        if (*sentence)
            report_line(&report, capital, sentence + 1);
    }
    return report;
}

int local_server_port(const LocalServer *server)
{
    return server->port;
}
