/* Bringing a store from an earlier format up to date. */
#include <glob.h>
#include <string.h>

#include "common/base/util.h"
#include "server/store/schema.h"
#include "server/store/sqlite_backend.h"
#include "tests/support/program.h"
#include "tests/support/store_rig.h"
#include "tests/support/store_tools.h"

static Database *open_with_steps(const StoreRig *rig, const char *one, const char *two,
                                 Error *error)
{
    const char *steps[64];
    int count = store_schema.version;
    memcpy(steps, store_schema.steps, count * sizeof *steps);
    steps[count] = one;
    steps[count + 1] = two;
    return sqlite_open_writer(rig->path, &(Schema){steps, count + 2, "", ""}, error);
}

static int64_t number(Database *database, const char *sql)
{
    int64_t value = -1;
    assert_true(database_read_integer(database, sql, &value, &(Error){0}));
    return value;
}

static const char ADD_MEDALS[] = "ALTER TABLE commanders ADD COLUMN medals INT DEFAULT 0";
static const char AWARD_MEDALS[] = "UPDATE commanders SET medals = medals + shown_points";

TEST(a_migration_runs_once_and_keeps_a_copy_for_the_old_program)
{
    StoreRig rig = store_rig_closed();
    for (int opening = 0; opening < 2; opening++) {
        Database *database = open_with_steps(&rig, ADD_MEDALS, AWARD_MEDALS, &(Error){0});
        assert_non_null(database);
        assert_int_equal(number(database, "SELECT medals FROM commanders"), 7);
        assert_int_equal(number(database, "PRAGMA synchronous"), 2); /* FULL */
        assert_int_equal(number(database, "SELECT journal_mode = 'wal' FROM pragma_journal_mode"),
                         1);
        database_close(database);
    }
    assert_true(path_rename(scratch_text("%s.format-%d", rig.path, store_schema.version), rig.path,
                            &(Error){0}));
    store_rig_open(&rig, 0);
    assert_string_equal(store_rig_load(&rig, 1).commander.name, "Jameson");
    store_close(rig.store);
}

TEST(a_migration_that_fails_half_way_changes_nothing)
{
    StoreRig rig = store_rig_closed();
    Error error;
    assert_null(open_with_steps(&rig, "DELETE FROM commanders", AWARD_MEDALS, &error));
    assert_contains(error.text, "changed nothing");
    store_rig_open(&rig, 0);
    assert_string_equal(store_rig_load(&rig, 1).commander.name, "Jameson");
    store_close(rig.store);
}

/* EVERY_FIELD, as the first format wrote it. It must never be edited. */
static const char FIRST_FORMAT_ROW[] =
    "INSERT INTO commanders (key, name, folded_name, letters, number, scrambled, hull, hull_issued,"
    " front_laser, rear_laser, left_laser, right_laser, fittings, missiles, fuel_tenths,"
    " galaxy, system, in_witchspace, docked, station_galaxy, station, market_period, market_byte,"
    " stock, shelf_count, shelves, cash_tenths, cargo, contract_tenths, contract_x, contract_y,"
    " record, fugitive_ticks, kill_points_256ths, mission, trumble_offer, trumbles,"
    " entry, speed, energy, fore_shield, aft_shield, position_x, position_y, position_z,"
    " side_x, side_y, side_z, roof_x, roof_y, roof_z, nose_x, nose_y, nose_z,"
    " shown_letters, shown_number, shown_points, shown_wealth_tenths) VALUES ("
    " x'0102000000000000000000000000000000000000000000000000000000000003', 'Jameson', 'jameson',"
    " x'4142', 4, 1, 8, 1, 1, 2, 3, 4, 500, 5, 6, 7, 8, 1, 1, 9, 10, 4294967295, 11,"
    " x'0c0000000000000000000000000000000d', 14,"
    " CAST(x'0f1011' || zeroblob(434) || x'1213' || zeroblob(16) || x'14' AS BLOB),"
    " 1000000000000000, x'0015', 60000, 22, 23, 255, -24, 25, 5, 2, 26, 2, 27, 28, 29, 30,"
    " 0.1, 1e9, -3, 4, 5, 6, 7, 8, 9, 10, 11, 12, x'4344', 31, 32, 33)";

static StoreRig rig_of_fixture(const char *path)
{
    StoreRig rig = {.folder = scratch_folder()};
    rig.path = scratch_text("%s/witchspace.db", rig.folder);
    assert_true(file_copy(path, rig.path, FILE_REPLACE, &(Error){0}));
    return rig;
}

TEST(every_field_comes_back_from_every_released_format)
{
    CommanderRecord expected;
    memcpy(&expected, &EVERY_FIELD, sizeof expected);
    /* These came later. */
    memset(&expected.whereabouts.pursuit, 0, sizeof(Pursuit));
    memset(&expected.commander.shift, 0, sizeof(MarketShift));
    expected.commander.earnings = (Earnings){.net_tenths = CASH_TENTHS_MAX - 50000};
    expected.commander.work = (Work){0};
    expected.news_read = 0;
    expected.saved_game = (SavedGame){0};
    glob_t found;
    assert_int_equal(glob(SOURCE_DIR "/tests/fixtures/store-*/witchspace.db", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (strstr(found.gl_pathv[i], scratch_text("store-%d/", store_schema.version)))
            continue; /* the present format has no migration to fill in the later fields */
        StoreRig rig = rig_of_fixture(found.gl_pathv[i]);
        scratch_sql(rig.path, FIRST_FORMAT_ROW);
        store_rig_open(&rig, 0);
        CommanderRecord loaded = test_store_get(rig.store, &EVERY_FIELD.key);
        assert_memory_equal(&loaded, &expected, sizeof loaded);
        store_close(rig.store);
    }
    globfree(&found);
}

TEST(a_released_store_whose_rows_clash_or_are_odd_opens_whole)
{
    StoreRig rig = rig_of_fixture(SOURCE_DIR "/tests/fixtures/store-3/witchspace.db");
    const char *rows[] = {
        "name = 'Twin', folded_name = 'twin'",
        "name = 'TWIN', folded_name = 'twin'",
        "name = 'twin', folded_name = 'edited by hand'",
        "name = 'Unfolded', folded_name = NULL, letters = NULL",
        "name = 'Wordy', folded_name = NULL, number = 'seven'",
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        scratch_sql(rig.path, scratch_text("%s; UPDATE commanders SET key = x'%02x', %s"
                                           " WHERE name = 'Jameson'",
                                           FIRST_FORMAT_ROW, i + 1, rows[i]));
    store_rig_open(&rig, 0);
    assert_int_equal(store_rig_count_commanders(&rig), 3 + COUNT_OF(rows));
    const char *twins[] = {"Twin", "TWIN", "twin"};
    for (int i = 0; i < COUNT_OF(twins); i++) {
        store_rig_save(&rig, store_rig_load(&rig, i + 1));
        Commander twin = store_rig_load(&rig, i + 1).commander;
        assert_string_equal(twin.name, twins[i]);
        assert_true(registration_equal(twin.registration, EVERY_FIELD.commander.registration));
    }
    assert_true(store_rig_look_up(&rig, 9, "Twin").name_taken);
    CommanderSave newcomer = {numbered_record(9, "New", 0, 0), true};
    newcomer.record.commander.registration = EVERY_FIELD.commander.registration;
    assert_true(store_rig_try_save(&rig, &newcomer, 1, &(Error){0}));
    assert_false(registration_equal(newcomer.record.commander.registration,
                                    EVERY_FIELD.commander.registration));
    store_close(rig.store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_migration_runs_once_and_keeps_a_copy_for_the_old_program),
        cmocka_unit_test(a_migration_that_fails_half_way_changes_nothing),
        cmocka_unit_test(every_field_comes_back_from_every_released_format),
        cmocka_unit_test(a_released_store_whose_rows_clash_or_are_odd_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
