#include "tests/support/program.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/util.h"
#include "tests/support/test_postgres.h"

enum { ARGUMENTS_MAX = 64, STATUS_SIGNALLED = 128, STATUS_NOT_FOUND = 127 };

struct Program {
    Program *next;
    const char *name, *output_path, *errors_path;
    pid_t pid;
    int input;
    FILE *output;
    bool ended;
    int status;
};

/* Global because a failed assertion jumps out of the test, past any owner. */
static Program *programs;

/* WITCHSPACE_TEST_ONLY=PATTERN runs only the tests whose names match, with * for any text. */
__attribute__((constructor)) static void choose_tests(void)
{
    cmocka_set_test_filter(getenv("WITCHSPACE_TEST_ONLY"));
}

double program_clock_seconds(void)
{
    return (double)uv_hrtime() / 1e9;
}

static _Noreturn void exec_child(const Program *program, int input, const char **argv)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* in case the test itself is killed */
    signal(SIGPIPE, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(open(program->output_path, O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    dup2(open(program->errors_path, O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    execvp(argv[0], (char **)argv);
    perror(argv[0]);
    _exit(STATUS_NOT_FOUND);
}

static int add_arguments(const char **argv, int count, const char *const *arguments)
{
    for (; arguments && *arguments; arguments++) {
        assert_true(count < ARGUMENTS_MAX);
        argv[count++] = *arguments;
    }
    return count;
}

Program *program_start_with(const char *name, const char *const *arguments, const char *const *more)
{
    const char *substitutes = getenv("WITCHSPACE_TEST_PROGRAMS");
    const char *ours = scratch_text("%s/%s", substitutes ? substitutes : PROGRAM_DIR, name);
    const char *argv[ARGUMENTS_MAX + 1] = {access(ours, X_OK) == 0 ? ours : name};
    add_arguments(argv, add_arguments(argv, 1, arguments), more);

    int input[2];
    assert_int_equal(uv_pipe(input, 0, 0), 0);
    signal(SIGPIPE, SIG_IGN);
    const char *folder = scratch_folder();
    Program *program = allocate(1, sizeof *program);
    *program = (Program){.next = programs,
                         .name = name,
                         .output_path = scratch_write(folder, "output", ""),
                         .errors_path = scratch_write(folder, "errors", ""),
                         .input = input[1]};
    program->output = fopen(program->output_path, "re");
    program->pid = fork();
    if (program->pid < 0 || !program->output)
        abort();
    if (program->pid == 0)
        exec_child(program, input[0], argv);
    close(input[0]);
    programs = program;
    return program;
}

Program *program_start(const char *name, const char *const *arguments)
{
    return program_start_with(name, arguments, NULL);
}

const char *program_output(const Program *program)
{
    return scratch_read(program->output_path);
}

const char *program_errors(const Program *program)
{
    return scratch_read(program->errors_path);
}

static void show(const Program *program)
{
    enum { TAIL_BYTES = 4000 };
    const char *output = program_output(program);
    fprintf(stderr, "--- %s wrote:\n%s--- and as errors:\n%s---\n", program->name,
            output + max_int((int)strlen(output) - TAIL_BYTES, 0), program_errors(program));
}

void program_write(Program *program, const char *text)
{
    if (write(program->input, text, strlen(text)) != (ssize_t)strlen(text)) {
        show(program);
        fail_msg("%s is not reading", program->name);
    }
}

void program_close_input(Program *program)
{
    if (program->input >= 0)
        close(program->input);
    program->input = -1;
}

bool program_running(Program *program)
{
    int status = 0;
    if (!program->ended && waitpid(program->pid, &status, WNOHANG) == program->pid) {
        program->ended = true;
        program->status =
            WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNALLED + WTERMSIG(status);
    }
    return !program->ended;
}

void program_signal(Program *program, int signal_number)
{
    if (program_running(program))
        kill(program->pid, signal_number);
}

int program_pid(const Program *program)
{
    return program->pid;
}

/* Null until a whole line has been written. */
static const char *take_line(Program *program)
{
    char *buffer = NULL;
    size_t size = 0;
    clearerr(program->output);
    ssize_t length = getline(&buffer, &size, program->output);
    const char *line = NULL;
    if (length > 0 && buffer[length - 1] == '\n')
        line = scratch_text("%.*s", (int)length - 1, buffer);
    else if (length > 0)
        fseek(program->output, -length, SEEK_CUR);
    free(buffer);
    return line;
}

const char *program_await_within(Program *program, const char *part, double seconds)
{
    double deadline = program_clock_seconds() + seconds;
    for (bool more = true; more; uv_sleep(POLL_MS)) {
        more = program_running(program) && program_clock_seconds() < deadline;
        for (const char *line = take_line(program); line; line = take_line(program))
            if (strstr(line, part))
                return line;
    }
    show(program);
    fail_msg("%s %s without writing '%s'", program->name, program->ended ? "ended" : "ran on",
             part);
    return "";
}

const char *program_await(Program *program, const char *part)
{
    return program_await_within(program, part, TIMEOUT_SECONDS);
}

static bool ends_in_time(Program *program)
{
    double deadline = program_clock_seconds() + TIMEOUT_SECONDS;
    while (program_running(program) && program_clock_seconds() < deadline)
        uv_sleep(POLL_MS);
    return program->ended;
}

int program_wait(Program *program)
{
    if (!ends_in_time(program)) {
        show(program);
        fail_msg("%s did not end", program->name);
    }
    return program->status;
}

static Outcome finish(Program *program)
{
    program_close_input(program);
    int status = program_wait(program);
    return (Outcome){status, program_output(program), program_errors(program)};
}

Outcome program_run(const char *name, const char *const *arguments)
{
    return finish(program_start(name, arguments));
}

static bool crashed(const Program *program)
{
    const char *errors = program_errors(program);
    int signal_number = program->status - STATUS_SIGNALLED;
    return signal_number == SIGSEGV || signal_number == SIGABRT || signal_number == SIGFPE ||
           signal_number == SIGBUS || signal_number == SIGILL || signal_number == SIGTRAP ||
           strstr(errors, "Sanitizer") || strstr(errors, "runtime error");
}

int programs_end(void **state UNUSED)
{
    int faults = 0;
    while (programs) {
        Program *program = programs;
        programs = program->next;
        program_close_input(program);
        program_signal(program, SIGCONT);
        program_signal(program, SIGTERM); /* a clean exit lets LeakSanitizer look */
        if (!ends_in_time(program) || crashed(program)) {
            program_signal(program, SIGKILL);
            show(program);
            faults++;
        }
        fclose(program->output);
        free(program);
    }
    return faults;
}

TestServer test_server_start_in(const char *data, const char *const *arguments)
{
    static const char ready[] = "listening on 127.0.0.1:";
    /* The list ends early, at a null, unless the tests are being run on PostgreSQL. */
    const char *url = test_postgres_is_running() ? test_postgres_url_for(data) : NULL;
    Program *program = program_start_with(
        "witchspace-server",
        ARGS("--data", data, "--bind", "127.0.0.1", "--port", "0", "--set",
             "watch.match_delay_seconds=0", url ? scratch_text("--set=store.url=%s", url) : NULL),
        arguments);
    const char *line = program_await(program, ready);
    int port = (int)strtol(strstr(line, ready) + strlen(ready), NULL, 10);
    return (TestServer){program, data, port, scratch_text("127.0.0.1:%d", port)};
}

TestServer test_server_start(const char *const *arguments)
{
    return test_server_start_in(scratch_folder(), arguments);
}

Outcome test_server_ctl(const TestServer *server, const char *const *arguments)
{
    return finish(program_start_with("witchspace-ctl", ARGS("--data", server->data), arguments));
}

void test_server_stop(const TestServer *server)
{
    program_signal(server->program, SIGINT); /* which Wine passes on, as Ctrl+C */
    if (program_wait(server->program) != 0)
        show(server->program);
    assert_int_equal(server->program->status, 0);
}
