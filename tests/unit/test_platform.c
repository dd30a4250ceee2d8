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
#include <time.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/list.h"
#include "common/base/text_buffer.h"
#include "common/base/util.h"
#include "common/platform/child_process.h"
#include "common/platform/clock.h"
#include "common/platform/file_lock.h"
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

static const char *in(const char *folder, const char *name)
{
    return scratch_text("%s/%s", folder, name);
}

static int count_entries(const char *folder)
{
    FolderEntry *entries;
    int count = folder_list(folder, &entries);
    free(entries);
    return count;
}

TEST(a_new_file_never_replaces_another_with_or_without_hard_links)
{
    for (int i = 0; i < 2; i++) {
        has_hard_links = i == 1;
        const char *folder = scratch_folder(), *key = in(folder, "key");
        assert_true(file_write(key, "first", FILE_KEEP_EXISTING, &(Error){0}));
        assert_true(file_write(key, "second", FILE_KEEP_EXISTING, &(Error){0}));
        assert_string_equal(scratch_read(key), "first");
        assert_int_equal(count_entries(folder), 1);
    }
    assert_int_equal(links_refused, 2);
}

TEST(saving_keeps_a_chain_of_links_and_writes_the_target)
{
    const char *home = scratch_folder(), *store = scratch_folder();
    const char *link_path = in(home, "settings.ini"), *target = in(store, "real.ini");
    Error error;
    assert_true(link_create(link_path, in(store, "alias.ini"), &error));
    assert_true(link_create(in(store, "alias.ini"), "real.ini", &error));

    assert_true(file_write(link_path, "made", FILE_KEEP_EXISTING, &error));
    assert_string_equal(scratch_read(target), "made");
    assert_true(file_replace(link_path, "replaced", &error));
    assert_string_equal(scratch_read(target), "replaced");
    assert_true(file_copy(scratch_write(home, "a", "copied"), link_path, FILE_REPLACE, &error));
    assert_string_equal(scratch_read(target), "copied");
    assert_true(path_rename(scratch_write(home, "a", "moved"), link_path, &error));
    assert_string_equal(scratch_read(target), "moved");

    assert_int_equal(path_link_info(link_path).kind, PATH_LINK);
    assert_int_equal(count_entries(home), 1);
    assert_int_equal(count_entries(store), 2);
}

TEST(saving_refuses_a_loop_of_links_and_what_is_not_a_file)
{
    const char *folder = scratch_folder();
    Error error;
    assert_true(link_create(in(folder, "loop"), "loop", &error));
    assert_false(file_replace(in(folder, "loop"), "text", &error));
    assert_contains(error.text, "symbolic links");
    assert_int_equal(mkfifo(in(folder, "pipe"), 0600), 0);
    assert_true(link_create(in(folder, "link"), "pipe", &error));
    assert_false(file_replace(in(folder, "link"), "text", &error));
    assert_contains(error.text, "not a plain file");
}

TEST(removing_a_folder_follows_no_links)
{
    const char *outside = scratch_folder(), *folder = scratch_folder();
    scratch_write(outside, "kept", "");
    assert_true(folder_create(in(folder, "a/b"), &(Error){0}));
    scratch_write(folder, "a/b/file", "");
    assert_true(link_create(in(folder, "a/link"), outside, &(Error){0}));
    folder_remove(in(folder, "a"));
    assert_int_equal(count_entries(folder), 0);
    assert_int_equal(count_entries(outside), 1);
}

TEST(a_lock_has_one_holder_at_a_time)
{
    const char *path = in(scratch_folder(), "lock");
    FileLock *first, *second;
    assert_int_equal(file_lock_take(path, &first, &(Error){0}), LOCK_TAKEN);
    assert_int_equal(file_lock_take(path, &second, &(Error){0}), LOCK_BUSY);
    file_lock_release(first);
    assert_int_equal(file_lock_take(path, &second, &(Error){0}), LOCK_TAKEN);
    file_lock_release(second);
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
    assert_int_equal(count_entries(folder), 0);
    assert_int_equal(try_to_connect(folder), LOCAL_CONNECTED);
    assert_int_equal(try_to_connect(scratch_folder()), LOCAL_NOBODY_LISTENS);
    local_socket_unbind(folder, "a.sock");
    assert_int_equal(try_to_connect(folder), LOCAL_NOBODY_LISTENS);
    uv_close((uv_handle_t *)&listener, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
}

TEST(dates_agree_with_the_c_library_and_read_back)
{
    for (int64_t unix_s = 0; unix_s < 5000000000; unix_s += 1234567) {
        char expected[32];
        strftime(expected, sizeof expected, "%FT%TZ", gmtime(&(time_t){unix_s}));
        assert_string_equal(time_format_utc(unix_s, TIME_ISO).text, expected);
        for (TimeFormat format = TIME_ISO; format <= TIME_COMPACT; format++) {
            TimeText written = time_format_utc(unix_s, format);
            int64_t read = -1;
            assert_non_null(time_parse_utc(written.text, format, &read));
            assert_int_equal(read, unix_s);
        }
    }
    int64_t read;
    assert_string_equal(time_parse_utc("1984-09-20T120000Z.x", TIME_ISO_IN_NAME, &read), ".x");
    assert_null(time_parse_utc("2023-02-29T120000Z", TIME_ISO_IN_NAME, &read));
    assert_null(time_parse_utc("2023-02", TIME_ISO_IN_NAME, &read));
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
    options.arguments = (const char *[]){in(scratch_folder(), "absent"), NULL};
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

TEST(a_list_keeps_its_order_through_removals_and_joins)
{
    typedef struct {
        int number;
        ListNode node;
    } Item;
    Item items[6];
    List lists[2] = {0};
    for (int i = 0; i < COUNT_OF(items); i++) {
        items[i].number = i;
        list_append(&lists[i / 3], &items[i].node);
    }
    list_append_all(&lists[0], &lists[1]);
    assert_null(lists[1].first);
    list_remove(&lists[0], &items[0].node);
    list_remove(&lists[0], &items[3].node);
    list_remove(&lists[0], &items[5].node);
    list_append(&lists[0], &items[3].node);
    int digits = 0;
    for (Item *item; (item = LIST_ITEM(list_pop(&lists[0]), Item, node));)
        digits = 10 * digits + item->number;
    assert_int_equal(digits, 1243);
    assert_null(lists[0].last);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_file_never_replaces_another_with_or_without_hard_links),
        cmocka_unit_test(saving_keeps_a_chain_of_links_and_writes_the_target),
        cmocka_unit_test(saving_refuses_a_loop_of_links_and_what_is_not_a_file),
        cmocka_unit_test(removing_a_folder_follows_no_links),
        cmocka_unit_test(a_lock_has_one_holder_at_a_time),
        cmocka_unit_test(a_local_socket_is_found_by_its_folder_even_if_that_cannot_hold_it),
        cmocka_unit_test(dates_agree_with_the_c_library_and_read_back),
        cmocka_unit_test(a_child_reports_on_three_streams_and_ends_when_its_input_closes),
        cmocka_unit_test(a_program_never_dies_silently),
        cmocka_unit_test(a_list_keeps_its_order_through_removals_and_joins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
