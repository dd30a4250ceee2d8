/* Runs the real programs as child processes.
 *
 * A program's output goes to files, so it never blocks on a test that is not reading. Every wait
 * has a generous time-out, after which it fails the test and shows that output. List tests with
 * program_test(), which stops their programs however the test ends. */
#pragma once

#include <signal.h>

#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { TIMEOUT_SECONDS = 60, POLL_MS = 4 };

/* A steady clock, for deadlines. */
double program_clock_seconds(void);

/* A list of arguments. Null is an empty one. */
#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define program_test(name) cmocka_unit_test_teardown(name, programs_end)

typedef struct Program Program;

/* `name` is one of ours, or else is looked for on the PATH. Standard input is a pipe. Ours come
 * from the folder in WITCHSPACE_TEST_PROGRAMS if that is set, which is how the downloads are
 * tested. */
Program *program_start(const char *name, const char *const *arguments);

/* The same with `more` after `arguments`. */
Program *program_start_with(const char *name, const char *const *arguments,
                            const char *const *more);

void program_write(Program *program, const char *text);
void program_close_input(Program *program);
void program_signal(Program *program, int signal_number);
int program_pid(const Program *program);
bool program_running(Program *program);

/* The next line of standard output that contains `part`, skipping those before it. */
const char *program_await(Program *program, const char *part);
const char *program_await_within(Program *program, const char *part, double seconds);

/* The exit status, or 128 plus the signal that ended it. */
int program_wait(Program *program);

/* All that it has written so far. */
const char *program_output(const Program *program);
const char *program_errors(const Program *program);

typedef struct {
    int status;
    const char *output;
    const char *errors;
} Outcome;

/* Runs a program to its end, with nothing on standard input. */
Outcome program_run(const char *name, const char *const *arguments);

/* Fails the test if a program crashed or a sanitizer reported on it. */
int programs_end(void **state);

typedef struct {
    Program *program;
    const char *data; /* its folder */
    int port;
    const char *address; /* 127.0.0.1:PORT */
} TestServer;

/* A server that is listening on a free loopback port, in a new data folder or a given one. Its
 * matches are watched live. */
TestServer test_server_start(const char *const *arguments);
TestServer test_server_start_in(const char *data, const char *const *arguments);

Outcome test_server_ctl(const TestServer *server, const char *const *arguments);

/* Sends SIGINT, and asserts a clean exit. */
void test_server_stop(const TestServer *server);
