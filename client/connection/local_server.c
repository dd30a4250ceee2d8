/* Runs witchspace-server, from beside the client, as a child process. The child reports on its
 * status pipe, and stops when its standard input closes. In a browser the child is a worker. */
#include "client/connection/local_server.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/state/format.h"
#include "common/base/util.h"
#include "common/platform/child_process.h"
#include "common/platform/clock.h"
#include "common/platform/files.h"
#include "common/platform/target.h"
#include "proto/transport/local.h"

#define SERVER_PROGRAM "witchspace-server"
#define PASSWORD_SETTING "server.password="

enum {
    ARGUMENTS_MAX = 96,
    /* After this we stop waiting for it. It is not killed, because it may be making its last save
     * on a slow disk. */
    STOP_TIMEOUT_S = 10,
};

struct LocalServer {
    ChildProcess *child; /* null once it has ended */
    Transport *listener; /* null unless it runs in the page */
    ServerStatus status;
    bool has_run;
    double stop_deadline_s; /* 0 until a stop is requested */
    Error last_error_line;  /* shown if it ends without saying why, as in a crash */
};

typedef struct {
    const char *words[ARGUMENTS_MAX];
    int count;
} Arguments;

static void add_flag(Arguments *arguments, const char *flag, const char *value)
{
    assert(arguments->count + 2 < ARGUMENTS_MAX);
    arguments->words[arguments->count++] = flag;
    if (value)
        arguments->words[arguments->count++] = value;
}

static void on_line(void *context, ChildStream stream, const char *line)
{
    LocalServer *server = context;
    if (stream == CHILD_STATUS)
        server_status_decode(&server->status, line);
    else if (stream == CHILD_ERRORS)
        error_set(&server->last_error_line, "%s", line);
    server->has_run |= server->status.phase == SERVER_RUNNING;
}

static void set_failed(LocalServer *server, const char *message)
{
    server->status = (ServerStatus){.phase = SERVER_FAILED};
    snprintf(server->status.message, sizeof server->status.message, "%s", message);
}

/* The first argument is left free for the program's path. */
static Arguments common_arguments(const char *data_folder)
{
    Arguments arguments = {.count = 1};
    add_flag(&arguments, "--data", data_folder);
    add_flag(&arguments, "--status-pipe", NULL);
    return arguments;
}

static LocalServer *spawn(Arguments arguments, const char *password)
{
    /* The server removes one pair of quotes, so any that the password has of its own survive. */
    ShortText quoted = format_text("\"%s\"", password);
    Error error;
    char program[PATH_SIZE];
    arguments.words[0] = program;
    LocalServer *server = allocate(1, sizeof *server);
    server->listener = IN_BROWSER ? local_listen() : NULL;
    ChildOptions options = {.arguments = arguments.words,
                            .variable = PASSWORD_VARIABLE,
                            .value = quoted.text,
                            .on_line = on_line,
                            .context = server};
    if (path_beside_program(program, SERVER_PROGRAM, &error))
        server->child = child_process_start(&options, &error);
    if (!server->child)
        set_failed(server, error.text);
    return server;
}

LocalServer *local_server_start(const char *data_folder, const char *const *settings)
{
    Arguments arguments = common_arguments(data_folder);
    add_flag(&arguments, "--exit-with-stdin", NULL);
    add_flag(&arguments, "--bind", "127.0.0.1");
    add_flag(&arguments, "--port", "0");
    add_flag(&arguments, "--set", "network.tcp=false");
    const char *password = "";
    for (; *settings; settings++) {
        if (strncmp(*settings, PASSWORD_SETTING, strlen(PASSWORD_SETTING)) == 0)
            password = *settings + strlen(PASSWORD_SETTING);
        else
            add_flag(&arguments, "--set", *settings);
    }
    return spawn(arguments, password);
}

LocalServer *local_server_start_import(const char *data_folder, const LocalImport *import)
{
    Arguments arguments = common_arguments(data_folder);
    add_flag(&arguments, "--import", import->file);
    add_flag(&arguments, "--import-key", import->key);
    add_flag(&arguments, "--import-name", import->name);
    add_flag(&arguments, "--set", import->setting);
    add_flag(&arguments, "--set", "universe.solo=true");
    return spawn(arguments, "");
}

static void release_child(LocalServer *server)
{
    child_process_free(server->child);
    server->child = NULL;
    if (server->status.phase != SERVER_FINISHED && server->status.phase != SERVER_FAILED)
        set_failed(server, server->last_error_line.text[0] ? server->last_error_line.text
                                                           : "it gave no reason");
}

bool local_server_poll(LocalServer *server, Error *error)
{
    bool overdue = server->stop_deadline_s > 0 && monotonic_s() > server->stop_deadline_s;
    if (server->child && (!child_process_poll(server->child) || overdue))
        release_child(server);
    if (server->child)
        return true;
    const char *reason = server->status.message;
    if (server->status.phase == SERVER_FINISHED)
        return error_set(error, "The game's server has stopped.");
    return error_set(error, "The game's server %s: %s",
                     server->has_run ? "has stopped" : "could not start", reason);
}

const ServerStatus *local_server_status(const LocalServer *server)
{
    return &server->status;
}

Transport *local_server_listener(const LocalServer *server)
{
    return server->listener;
}

void local_server_request_stop(LocalServer *server)
{
    if (!server->child || server->stop_deadline_s > 0)
        return;
    child_process_close_input(server->child);
    server->stop_deadline_s = monotonic_s() + STOP_TIMEOUT_S;
}

void local_server_stop(LocalServer *server)
{
    if (server && server->child) {
        local_server_request_stop(server);
        child_process_wait(server->child, STOP_TIMEOUT_S * 1000);
        release_child(server);
    }
    if (server && server->listener)
        transport_close(server->listener);
    free(server);
}
