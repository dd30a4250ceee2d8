/* Which automatic backups are kept, and when the next is due, whatever the calendar clock does. */
#include "common/base/util.h"
#include "server/store/backup.h"
#include "server/store/backup_rotation.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"
#include "tests/support/store_tools.h"

static const int64_t NOW_S = 1800000000, HOUR_S = 3600, YEAR_S = 31536000;

static const char *data_folder(void)
{
    const char *data = scratch_folder();
    store_close(test_store_open(data));
    return data;
}

static const char *back_up(const char *data, int keep, int64_t unix_s)
{
    char path[PATH_SIZE];
    assert_true(backup_rotate(data, keep, unix_s, path, &(Error){0}));
    return scratch_text("%s", path);
}

static const char *add_unnumbered(const char *data, const char *name)
{
    const char *path = scratch_text("%s/backups/%s", data, name);
    assert_true(folder_create(path, &(Error){0}));
    return path;
}

TEST(the_last_ones_made_are_kept_however_the_clock_steps_between_them)
{
    enum { KEEP = 3 };
    const int64_t times_s[] = {
        NOW_S,          NOW_S + 50 * YEAR_S, NOW_S + HOUR_S, 60, 60, 120, NOW_S + 2 * HOUR_S,
        NOW_S - YEAR_S, NOW_S + 3 * HOUR_S};
    const char *data = data_folder(), *made[COUNT_OF(times_s)];
    for (int i = 0; i < COUNT_OF(times_s); i++) {
        made[i] = back_up(data, KEEP, times_s[i]);
        for (int earlier = 0; earlier <= i; earlier++)
            assert_int_equal(path_exists(made[earlier]), earlier > i - KEEP);
    }
}

TEST(backups_of_the_first_release_go_first_even_if_they_are_dated_in_the_future)
{
    const char *data = data_folder();
    const char *past = add_unnumbered(data, "auto-2020-01-01T000000Z");
    const char *future = add_unnumbered(data, "auto-2099-01-01T000000Z");
    const char *renamed = add_unnumbered(data, "auto-2020-01-01T000000Z-keep");
    assert_int_equal(backup_newest_age_s(data, NOW_S), BACKUP_AGE_UNKNOWN);

    const char *first = back_up(data, 2, NOW_S);
    assert_true(path_exists(first) && path_exists(future) && !path_exists(past));
    assert_int_equal(backup_newest_age_s(data, NOW_S + HOUR_S), HOUR_S);
    const char *second = back_up(data, 2, NOW_S + HOUR_S);
    assert_true(path_exists(first) && path_exists(second) && !path_exists(future));
    assert_true(path_exists(renamed));
}

TEST(a_clock_that_was_put_back_costs_one_early_backup_and_not_one_at_every_start)
{
    const char *data = data_folder();
    assert_int_equal(backup_newest_age_s(data, NOW_S), BACKUP_AGE_UNKNOWN);
    back_up(data, 5, NOW_S + YEAR_S);
    assert_int_equal(backup_newest_age_s(data, NOW_S), BACKUP_AGE_UNKNOWN);
    back_up(data, 5, NOW_S);
    assert_int_equal(backup_newest_age_s(data, NOW_S + 60), 60);
}

TEST(a_backup_that_fails_deletes_none_and_does_not_bring_a_deleted_folder_back)
{
    const char *data = data_folder(), *good = back_up(data, 1, NOW_S);
    scratch_write(data, "witchspace.db", "What is left of it.");
    char path[PATH_SIZE];
    assert_false(backup_rotate(data, 1, NOW_S + HOUR_S, path, &(Error){0}));
    assert_true(path_exists(good));
    folder_remove(data);
    assert_false(backup_rotate(data, 1, NOW_S + HOUR_S, path, &(Error){0}));
    assert_false(path_exists(data));
}

TEST(the_hosts_jobs_are_restored_with_the_settings_that_name_them)
{
    for (int elsewhere = 0; elsewhere <= 1; elsewhere++) {
        const char *data = data_folder(), *home = elsewhere ? scratch_folder() : data;
        const char *settings =
            scratch_write(home, "witchspace.ini", "[rules]\njobs_file = jobs.ini\n");
        scratch_write(home, "jobs.ini", "[job1]\n");
        assert_true(backup_note_settings(data, elsewhere ? settings : NULL, &(Error){0}));
        const char *moved = scratch_folder();
        assert_true(
            backup_restore(moved, back_up(data, 1, NOW_S), (char[PATH_SIZE]){0}, &(Error){0}));
        assert_string_equal(scratch_read(scratch_text("%s/jobs.ini", moved)), "[job1]\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_ones_made_are_kept_however_the_clock_steps_between_them),
        cmocka_unit_test(
            backups_of_the_first_release_go_first_even_if_they_are_dated_in_the_future),
        cmocka_unit_test(
            a_clock_that_was_put_back_costs_one_early_backup_and_not_one_at_every_start),
        cmocka_unit_test(a_backup_that_fails_deletes_none_and_does_not_bring_a_deleted_folder_back),
        cmocka_unit_test(the_hosts_jobs_are_restored_with_the_settings_that_name_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
