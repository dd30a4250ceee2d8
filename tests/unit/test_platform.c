#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "common/base/list.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/file_lock.h"
#include "common/platform/files.h"
#include "tests/support/scratch.h"

static const char *in(const char *folder, const char *name)
{
    return scratch_text("%s/%s", folder, name);
}

TEST(folders_and_files_take_names_in_any_alphabet)
{
    const char *folder = in(scratch_folder(), "Звёзды/星 ★/"), *key = in(folder, "κλειδί");
    assert_true(folder_create(folder, &(Error){0}));
    assert_true(folder_create(folder, &(Error){0}));
    assert_true(file_write(key, "first\r\n", FILE_KEEP_EXISTING, &(Error){0}));
    assert_true(file_write(key, "second", FILE_KEEP_EXISTING, &(Error){0}));
    assert_string_equal(scratch_read(key), "first\r\n");
    assert_true(file_replace(key, "third", &(Error){0}));
    assert_true(path_sync(key, &(Error){0}) && path_sync(folder, &(Error){0}));
    assert_string_equal(scratch_read(key), "third");
    FolderEntry *entries;
    assert_int_equal(folder_list(folder, &entries), 1);
    assert_string_equal(entries[0].name, "κλειδί");
    free(entries);
    Error error;
    assert_false(folder_create(in(key, "below"), &error));
    assert_contains(error.text, "cannot make the folder");
}

TEST(a_path_comes_apart_at_its_last_name)
{
    const char *const cases[][3] = {
        {"a/b/c", "a/b/", "c"}, {"a/b/", "a/", "b/"}, {"/a", "/", "a"}, {"a", ".", "a"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(path_parent((char[PATH_SIZE]){0}, cases[i][0]), cases[i][1]);
        assert_string_equal(path_last_part(cases[i][0]), cases[i][2]);
    }
}

TEST(saving_keeps_a_chain_of_links_and_writes_the_target)
{
    const char *home = scratch_folder(), *store = scratch_folder();
    const char *link_path = in(home, "settings.ini"), *target = in(store, "real.ini");
    Error error;
    scratch_link(link_path, in(store, "alias.ini"));
    scratch_link(in(store, "alias.ini"), "real.ini");

    assert_true(file_write(link_path, "made", FILE_KEEP_EXISTING, &error));
    assert_string_equal(scratch_read(target), "made");
    assert_true(file_replace(link_path, "replaced", &error));
    assert_string_equal(scratch_read(target), "replaced");
    assert_true(file_copy(scratch_write(home, "a", "copied"), link_path, FILE_REPLACE, &error));
    assert_string_equal(scratch_read(target), "copied");
    assert_true(path_rename(scratch_write(home, "a", "moved"), link_path, &error));
    assert_string_equal(scratch_read(target), "moved");

    assert_int_equal(path_link_info(link_path).kind, PATH_LINK);
    assert_int_equal(scratch_count(home), 1);
    assert_int_equal(scratch_count(store), 2);
}

TEST(saving_refuses_a_loop_of_links_and_what_is_not_a_file)
{
    const char *folder = scratch_folder();
    Error error;
    scratch_link(in(folder, "loop"), "loop");
    assert_false(file_replace(in(folder, "loop"), "text", &error));
    assert_contains(error.text, "symbolic links");
    assert_int_equal(mkfifo(in(folder, "pipe"), 0600), 0);
    scratch_link(in(folder, "link"), "pipe");
    assert_false(file_replace(in(folder, "link"), "text", &error));
    assert_contains(error.text, "not a plain file");
}

TEST(removing_a_folder_follows_no_links)
{
    const char *outside = scratch_folder(), *folder = scratch_folder();
    scratch_write(outside, "kept", "");
    assert_true(folder_create(in(folder, "a/b"), &(Error){0}));
    scratch_write(folder, "a/b/file", "");
    scratch_link(in(folder, "a/link"), outside);
    folder_remove(in(folder, "a"));
    assert_int_equal(scratch_count(folder), 0);
    assert_int_equal(scratch_count(outside), 1);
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

TEST(dates_agree_with_the_c_library_and_read_back)
{
    for (int64_t unix_s = 0; unix_s < 5000000000; unix_s += 1234567) {
        char expected[32];
        strftime(expected, sizeof expected, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){unix_s}));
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
        cmocka_unit_test(folders_and_files_take_names_in_any_alphabet),
        cmocka_unit_test(a_path_comes_apart_at_its_last_name),
        cmocka_unit_test(saving_keeps_a_chain_of_links_and_writes_the_target),
        cmocka_unit_test(saving_refuses_a_loop_of_links_and_what_is_not_a_file),
        cmocka_unit_test(removing_a_folder_follows_no_links),
        cmocka_unit_test(a_lock_has_one_holder_at_a_time),
        cmocka_unit_test(dates_agree_with_the_c_library_and_read_back),
        cmocka_unit_test(a_list_keeps_its_order_through_removals_and_joins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
