/* How the store runs requests: off the caller's thread, by index, and refusing impossible values.
 */
#include <sqlite3.h>
#include <string.h>
#include <unistd.h>

#include "common/base/util.h"
#include "server/store/match_tables.h"
#include "tests/support/program.h"
#include "tests/support/store_rig.h"
#include "tests/support/store_tools.h"

static int slow_statements, statements_run;

static int note_statement(UNUSED unsigned event, UNUSED void *context, void *statement,
                          UNUSED void *elapsed)
{
    const char *sql = sqlite3_sql(statement);
    bool reads_head_only = strstr(sql, "ORDER BY") || strstr(sql, "COUNT(*)");
    statements_run++;
    slow_statements += sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_SORT, 0) > 0 ||
                       (!reads_head_only &&
                        sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_FULLSCAN_STEP, 0) > 0);
    return 0;
}

static int trace_statements(sqlite3 *sqlite, UNUSED char **error,
                            UNUSED const struct sqlite3_api_routines *api)
{
    return sqlite3_trace_v2(sqlite, SQLITE_TRACE_PROFILE, note_statement, NULL);
}

static bool search_match_tables(Database *database, UNUSED void *argument, Error *error)
{
    return rating_table_of_name(database, "Nobody", &(RatingRow){0}, 1, error) == 0 &&
           result_table_change_key(database, &(PublicKey){{9}}, &(PublicKey){{8}}, error);
}

TEST(no_request_scans_or_sorts_a_whole_table)
{
    sqlite3_auto_extension((void (*)(void))trace_statements);
    StoreRig rig = {.folder = scratch_folder(), .mode = STORE_PUMPED};
    store_rig_open(&rig, 0);
    sqlite3_reset_auto_extension();
    slow_statements = statements_run = 0;
    for (int i = 0; i < 20; i++) {
        CommanderSave one = {numbered_record(i, scratch_text("Pilot %d", i), i, i), true};
        assert_true(store_rig_try_save(&rig, &one, 1, &(Error){0}));
    }
    test_store_add_duel(rig.store, (PlayerResult[]){{.key = {{1}}}, {.key = {{2}}}});
    assert_true(store_rig_look_up(&rig, 19, "").found);
    assert_false(store_rig_look_up(&rig, 20, "Nobody").name_taken);
    store_rig_read_page(&rig, LEADERBOARD_BY_POINTS, 0, (LeaderboardEntry[2]){0});
    store_rig_read_page(&rig, LEADERBOARD_BY_WEALTH, 0, (LeaderboardEntry[2]){0});
    assert_true(store_transact(rig.store, ACCESS_WRITE, search_match_tables, NULL, &(Error){0}));
    assert_true(statements_run > 20);
    assert_int_equal(slow_statements, 0);
    store_close(rig.store);
}

static void count_answer(StoreRequest *request)
{
    ++*(int *)request->owner;
}

TEST(a_stuck_write_holds_up_neither_the_caller_nor_a_read_and_closing_waits_for_it)
{
    StoreRig rig = store_rig_new();
    sqlite3 *obstacle = NULL;
    sqlite3_open(rig.path, &obstacle);
    assert_int_equal(sqlite3_exec(obstacle, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    int writes = 0, reads = 0;
    SaveBatch batch = {{count_answer, .owner = &writes},
                       &(CommanderSave){.record = numbered_record(1, "Late", 0, 0)},
                       .count = 1};
    rig.commanders.save(rig.store, &batch);
    LoginLookup lookup = numbered_login(1, "Late");
    lookup.request = (StoreRequest){count_answer, .owner = &reads};
    rig.commanders.look_up_login(rig.store, &lookup);
    while (reads == 0) { /* NOLINT(bugprone-infinite-loop): the poll counts it */
        usleep(1000);
        store_poll(rig.store, false);
    }
    assert_true(writes == 0 && lookup.store_empty);
    sqlite3_close(obstacle);
    store_close(rig.store);
    assert_int_equal(writes, 1);
    store_rig_open(&rig, 0);
    assert_string_equal(store_rig_load(&rig, 1).commander.name, "Late");
    store_close(rig.store);
}

TEST(a_pumped_store_does_its_work_only_when_it_is_polled)
{
    StoreRig rig = {.folder = scratch_folder(), .mode = STORE_PUMPED};
    store_rig_open(&rig, 0);
    int answers = 0;
    SaveBatch batch = {{count_answer, .owner = &answers},
                       &(CommanderSave){.record = numbered_record(1, "Solo", 0, 0)},
                       .count = 1};
    rig.commanders.save(rig.store, &batch);
    assert_true(answers == 0 && !batch.request.ok);
    store_poll(rig.store, false);
    assert_true(answers == 1 && batch.request.ok);
    assert_string_equal(store_rig_load(&rig, 1).commander.name, "Solo");
    store_close(rig.store);
}

TEST(a_value_that_does_not_fit_its_field_is_named)
{
    static const char *const faults[][2] = {
        {"missiles", "256"},       {"record", "-1"},         {"docked", "2"},
        {"cash_tenths", "'lots'"}, {"hull", "NULL"},         {"cargo", "zeroblob(18)"},
        {"nose_x", "9e999"},       {"name", "zeroblob(49)"},
    };
    StoreRig rig = store_rig_new();
    for (int i = 0; i < COUNT_OF(faults); i++) {
        CommanderRecord record = numbered_record(1, "Odd", 0, 0);
        store_rig_save(&rig, record);
        scratch_sql(rig.path,
                    scratch_text("UPDATE commanders SET %s = %s", faults[i][0], faults[i][1]));
        LoginLookup lookup = store_rig_look_up(&rig, 1, "");
        assert_false(lookup.request.ok);
        assert_contains(lookup.request.error.text, scratch_text("commanders.%s", faults[i][0]));
    }
    store_close(rig.store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_request_scans_or_sorts_a_whole_table),
        cmocka_unit_test(
            a_stuck_write_holds_up_neither_the_caller_nor_a_read_and_closing_waits_for_it),
        cmocka_unit_test(a_pumped_store_does_its_work_only_when_it_is_polled),
        cmocka_unit_test(a_value_that_does_not_fit_its_field_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
