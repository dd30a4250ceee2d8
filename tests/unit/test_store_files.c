/* What becomes of SQLite's files when a disk fills, or somebody moves or damages them. */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/util.h"
#include "server/store/schema.h"
#include "server/store/sqlite_backend.h"
#include "tests/support/program.h"
#include "tests/support/store_rig.h"
#include "tests/support/store_tools.h"

static const char *digest(const char *path)
{
    char *bytes = file_read(path, SIZE_MAX / 2, &(Error){0});
    assert_non_null(bytes);
    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, (uint8_t *)bytes, (size_t)path_info(path).bytes, NULL, 0);
    free(bytes);
    char hex[2 * sizeof hash + 1];
    return scratch_text("%s", sodium_bin2hex(hex, sizeof hex, hash, sizeof hash));
}

static void assert_refused_untouched(const StoreRig *rig, const char *words)
{
    const char *before = digest(rig->path);
    Error error;
    assert_null(store_open(rig->folder, rig->mode, &error));
    assert_contains(error.text, words);
    assert_contains(error.text, rig->path);
    assert_string_equal(digest(rig->path), before);
}

TEST(a_batch_that_does_not_fit_on_the_disk_changes_nothing)
{
    enum { CROWD = 600 };
    StoreRig rig = store_rig_new();
    store_rig_save(&rig, numbered_record(0, "Old", 0, 0));
    static CommanderSave crowd[CROWD];
    for (int i = 0; i < CROWD; i++)
        crowd[i].record = numbered_record(i, scratch_text("New %d", i), 0, 0);
    struct stat log;
    assert_int_equal(stat(scratch_text("%s-wal", rig.path), &log), 0);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){log.st_size + 20000, usual.rlim_max});
    Error error;
    bool saved = store_rig_try_save(&rig, crowd, CROWD, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(error.text, "the disk is full");
    assert_false(store_is_saving(rig.store, &error));
    assert_string_equal(store_rig_load(&rig, 0).commander.name, "Old");
    assert_int_equal(store_rig_count_commanders(&rig), 1);

    assert_true(store_rig_try_save(&rig, crowd, CROWD, &error));
    assert_true(store_is_saving(rig.store, &error));
    assert_int_equal(store_rig_count_commanders(&rig), CROWD);
    store_close(rig.store);
}

TEST(nothing_is_reported_saved_to_a_store_that_has_been_deleted_or_replaced)
{
    /* Each is run in the data folder, beside a backup called ../copy. */
    static const char *const accidents[] = {
        "rm -r \"$PWD\"",           "rm witchspace.db",
        "rm witchspace.db-wal",     "mv \"$PWD\" ../old && cp -r ../old ../data",
        "mv ../copy witchspace.db", "cp ../copy witchspace.db",
    };
    for (int i = 0; i < COUNT_OF(accidents); i++) {
        const char *parent = scratch_folder();
        StoreRig rig = {.folder = scratch_text("%s/data", parent)};
        assert_true(folder_create(rig.folder, &(Error){0}));
        store_rig_open(&rig, 0);
        CommanderSave one = {.record = numbered_record(1, "Jameson", 0, 0)};
        Error error;
        assert_true(store_rig_try_save(&rig, &one, 1, &error));
        assert_true(sqlite_copy(scratch_text("%s/witchspace.db", rig.folder),
                                scratch_text("%s/copy", parent), &store_schema, &error));
        const char *script = scratch_text("cd \"$0\" && %s", accidents[i]);
        assert_int_equal(program_run("sh", ARGS("-c", script, rig.folder)).status, 0);
        assert_false(store_rig_try_save(&rig, &one, 1, &error));
        assert_contains(error.text, "deleted, moved or replaced");
        assert_false(store_is_saving(rig.store, &error));
        store_close(rig.store);
    }
}

TEST(saving_resumes_when_a_folder_that_was_moved_is_put_back)
{
    StoreRig rig = store_rig_new();
    const char *away = scratch_text("%s/away", scratch_folder());
    CommanderSave one = {.record = numbered_record(1, "Jameson", 0, 0)};
    assert_int_equal(rename(rig.folder, away), 0);
    assert_false(store_is_saving(rig.store, &(Error){0}));
    assert_false(store_rig_try_save(&rig, &one, 1, &(Error){0}));
    assert_int_equal(rename(away, rig.folder), 0);
    assert_int_equal(store_rig_count_commanders(&rig), 0);
    assert_true(store_rig_try_save(&rig, &one, 1, &(Error){0}));
    assert_true(store_is_saving(rig.store, &(Error){0}));
    store_close(rig.store);
}

TEST(a_damaged_store_is_refused_and_left_as_it_is)
{
    StoreRig rig = store_rig_closed();
    FILE *file = fopen(rig.path, "r+b");
    fseek(file, 4096, SEEK_SET);
    fputs("Not the start of a page at all", file);
    fclose(file);
    assert_refused_untouched(&rig, "is damaged");

    rig = store_rig_closed();
    assert_int_equal(truncate(rig.path, 9000), 0);
    assert_refused_untouched(&rig, "is damaged");
    scratch_write(rig.folder, "witchspace.db", "");
    assert_refused_untouched(&rig, "it is empty");
    scratch_sql(rig.path, "CREATE TABLE recipes (name)");
    assert_refused_untouched(&rig, "not a Witchspace store");
    scratch_write(rig.folder, "witchspace.db", "Dear diary, today I reached Riedquat.");
    assert_refused_untouched(&rig, "witchspace-ctl restore");
}

TEST(a_log_whose_store_has_gone_is_not_given_to_a_new_one)
{
    StoreRig rig = store_rig_new();
    store_rig_save(&rig, numbered_record(1, "Jameson", 0, 0));
    const char *folder = scratch_folder();
    assert_true(file_copy(scratch_text("%s-wal", rig.path),
                          scratch_text("%s/witchspace.db-wal", folder), FILE_REPLACE, &(Error){0}));
    store_close(rig.store);
    Error error;
    assert_null(store_open(folder, STORE_THREADED, &error));
    assert_contains(error.text, "is missing");
}

TEST(a_store_from_a_newer_version_is_refused_and_left_as_it_is)
{
    StoreRig rig = store_rig_closed();
    scratch_sql(rig.path, scratch_text("PRAGMA user_version = %d", store_schema.version + 1));
    assert_refused_untouched(&rig, "from a newer version");
}

TEST(a_read_only_store_or_folder_is_explained)
{
    enum { NOBODY = 65534 };
    StoreRig rig = store_rig_closed();
    const char *before = digest(rig.path);
    const mode_t modes[][2] = {{0555, 0666}, {0777, 0444}};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        chmod(rig.folder, modes[i][0]);
        chmod(rig.path, modes[i][1]);
        uid_t user = geteuid();
        if (user == 0) /* whom no mode stops */
            assert_int_equal(seteuid(NOBODY), 0);
        Error error;
        Store *store = store_open(rig.folder, rig.mode, &error);
        assert_int_equal(seteuid(user), 0);
        chmod(rig.folder, 0700);
        assert_null(store);
        assert_contains(error.text, "read-only");
        assert_string_equal(digest(rig.path), before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_that_does_not_fit_on_the_disk_changes_nothing),
        cmocka_unit_test(nothing_is_reported_saved_to_a_store_that_has_been_deleted_or_replaced),
        cmocka_unit_test(saving_resumes_when_a_folder_that_was_moved_is_put_back),
        cmocka_unit_test(a_damaged_store_is_refused_and_left_as_it_is),
        cmocka_unit_test(a_log_whose_store_has_gone_is_not_given_to_a_new_one),
        cmocka_unit_test(a_store_from_a_newer_version_is_refused_and_left_as_it_is),
        cmocka_unit_test(a_read_only_store_or_folder_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
