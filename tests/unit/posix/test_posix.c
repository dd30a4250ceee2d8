/* The parts of the platform layer that only a POSIX system can put to the test. */
#include "tests/support/check.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/text_buffer.h"
#include "common/base/util.h"
#include "common/platform/child_process.h"
#include "common/platform/files.h"
#include "common/platform/local_socket.h"
#include "common/platform/process.h"
#include "tests/support/scratch.h"

static bool has_hard_links = true;
static int links_refused;

/* Takes the place of the C library's link(), to stand in for a disk formatted as exFAT. */
int link(const char *from, const char *to)
{
    if (has_hard_links)
        return linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
    links_refused++;
    errno = EPERM;
    return -1;
}

static const char *folder_without_sockets;

/* The same for bind(), since such a disk cannot hold a socket either. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int bind(int end, const struct sockaddr *address, socklen_t size)
{
    const char *path = ((const struct sockaddr_un *)address)->sun_path;
    if (!folder_without_sockets || !strstr(path, folder_without_sockets))
        return (int)syscall(SYS_bind, end, address, size);
    errno = EPERM;
    return -1;
}

TEST(a_new_file_never_replaces_another_with_or_without_hard_links)
{
    for (int i = 0; i < 2; i++) {
        has_hard_links = i == 1;
        const char *folder = scratch_folder(), *key = scratch_text("%s/key", folder);
        assert_true(file_write(key, "first", FILE_KEEP_EXISTING, &(Error){0}));
        assert_true(file_write(key, "second", FILE_KEEP_EXISTING, &(Error){0}));
        assert_string_equal(scratch_read(key), "first");
        assert_int_equal(scratch_count(folder), 1);
    }
    assert_int_equal(links_refused, 2);
}

static void ignore_caller(uv_stream_t *listener UNUSED, int status UNUSED)
{
}

static LocalConnectResult try_to_connect(const char *folder)
{
    LocalSocket *caller;
    LocalConnectResult result = local_socket_connect(folder, "a.sock", 1, &caller, &(Error){0});
    if (caller)
        local_socket_close(caller);
    return result;
}

TEST(a_local_socket_is_found_by_its_folder_even_if_that_cannot_hold_it)
{
    const char *folder = folder_without_sockets = scratch_folder();
    uv_loop_t loop;
    uv_pipe_t listener;
    uv_loop_init(&loop);
    uv_pipe_init(&loop, &listener, false);
    assert_true(local_socket_bind(&listener, folder, "a.sock", &(Error){0}));
    assert_int_equal(uv_listen((uv_stream_t *)&listener, 4, ignore_caller), 0);
    assert_int_equal(scratch_count(folder), 0);
    assert_int_equal(try_to_connect(folder), LOCAL_CONNECTED);
    assert_int_equal(try_to_connect(scratch_folder()), LOCAL_NOBODY_LISTENS);
    local_socket_unbind(folder, "a.sock");
    assert_int_equal(try_to_connect(folder), LOCAL_NOBODY_LISTENS);
    uv_close((uv_handle_t *)&listener, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
}

static void collect_line(void *context, ChildStream stream, const char *line)
{
    text_buffer_printf((TextBuffer *)context + stream, "<%s>", line);
}

TEST(a_child_reports_on_three_streams_and_ends_when_its_input_closes)
{
    TextBuffer lines[CHILD_STREAM_COUNT] = {0};
    const char *script = "echo \"$GREETING\"; echo ready >&3; cat; printf unfinished >&2";
    ChildOptions options = {(const char *[]){"/bin/sh", "-c", script, NULL}, "GREETING", "o7",
                            collect_line, lines};
    ChildProcess *child = child_process_start(&options, &(Error){0});
    assert_true(child_process_wait(child, 20));
    child_process_close_input(child);
    assert_false(child_process_wait(child, 60 * 1000));
    assert_true(child_process_succeeded(child));
    child_process_free(child);
    const char *expected[] = {"<o7>", "<unfinished>", "<ready>"};
    for (ChildStream stream = 0; stream < CHILD_STREAM_COUNT; stream++) {
        assert_string_equal(text_buffer_text(&lines[stream]), expected[stream]);
        text_buffer_free(&lines[stream]);
    }

    Error error;
    options.arguments = (const char *[]){scratch_text("%s/absent", scratch_folder()), NULL};
    assert_null(child_process_start(&options, &error));
    assert_contains(error.text, "cannot run");
}

/* Returns what a forked copy of this program printed before it died. */
static const char *last_words(void (*die)(void))
{
    const char *path = scratch_write(scratch_folder(), "errors", "");
    pid_t child = fork();
    if (child == 0) {
        dup2(open(path, O_WRONLY), STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL); /* a sanitizer's, if there is one */
        process_init("the test");
        die();
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_int_not_equal(status, 0);
    return scratch_read(path);
}

static void allocate_too_much(void)
{
    free(array_grow(NULL, 0, SIZE_MAX / 2, 4));
}

TEST(a_program_never_dies_silently)
{
    assert_contains(last_words(allocate_too_much), "fatal error: out of memory");
    assert_contains(last_words(abort), "the test crashed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_file_never_replaces_another_with_or_without_hard_links),
        cmocka_unit_test(a_local_socket_is_found_by_its_folder_even_if_that_cannot_hold_it),
        cmocka_unit_test(a_child_reports_on_three_streams_and_ends_when_its_input_closes),
        cmocka_unit_test(a_program_never_dies_silently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
