#include <glob.h>
#include <sodium.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/util.h"
#include "server/store/commander_table.h"
#include "server/store/match_tables.h"
#include "server/store/schema.h"
#include "server/store/sql_commander_store.h"
#include "server/store/sql_match_store.h"
#include "server/store/sqlite_backend.h"
#include "tests/support/career.h"
#include "tests/support/program.h"
#include "tests/support/store_tools.h"
#include "tests/support/test_postgres.h"

typedef struct {
    const char *folder, *path;
    const char *url; /* null for SQLite */
    Store *store;
    StoreMode mode;
    CommanderStore commanders;
} Rig;

static void rig_open(Rig *rig, uint64_t seed)
{
    Error error = {""};
    rig->store = store_open(rig->folder, rig->mode, &error);
    assert_string_equal(error.text, "");
    assert_true(sql_commander_store_open(&rig->commanders, rig->store, seed, &error));
}

static Rig rig_new(void)
{
    Rig rig = {.folder = scratch_folder()};
    rig.path = scratch_text("%s/witchspace.db", rig.folder);
    if (test_postgres_is_running())
        rig.url = test_postgres_use_in(rig.folder);
    rig_open(&rig, UINT64_MAX - 1);
    return rig;
}

static void edit_by_hand(const Rig *rig, const char *sql)
{
    if (rig->url)
        test_postgres_execute(rig->url, sql);
    else
        scratch_sql(rig->path, sql);
}

static CommanderRecord commander_record_of(int number, const char *name, uint32_t points,
                                           int64_t wealth_tenths)
{
    CommanderRecord record = {.key.bytes = {(uint8_t)number, (uint8_t)(number >> 8)},
                              .commander = career_jameson(),
                              .leaderboard_row = {REGISTRATION_FIRST, points, wealth_tenths}};
    snprintf(record.commander.name, NAME_SIZE, "%s", name);
    return record;
}

static bool try_save(const Rig *rig, CommanderSave *saves, int count, Error *error)
{
    SaveBatch batch = {{.on_done = ignore_answer}, saves, .count = count};
    rig->commanders.save(rig->store, &batch);
    store_poll(rig->store, true);
    *error = batch.request.error;
    return batch.request.ok;
}

static void save(const Rig *rig, CommanderRecord record)
{
    assert_true(try_save(rig, &(CommanderSave){.record = record}, 1, &(Error){0}));
}

static LoginLookup login_of(int number, const char *name)
{
    LoginLookup lookup = {{.on_done = ignore_answer},
                          .key = commander_record_of(number, "", 0, 0).key};
    snprintf(lookup.name, sizeof lookup.name, "%s", name);
    return lookup;
}

static LoginLookup look_up(const Rig *rig, int number, const char *name)
{
    LoginLookup lookup = login_of(number, name);
    rig->commanders.look_up_login(rig->store, &lookup);
    store_poll(rig->store, true);
    return lookup;
}

static CommanderRecord load(const Rig *rig, int number)
{
    LoginLookup lookup = look_up(rig, number, "");
    assert_true(lookup.request.ok && lookup.found);
    return lookup.record;
}

static LeaderboardQuery read_page(const Rig *rig, LeaderboardOrder order, int page,
                                  LeaderboardEntry entries[2])
{
    LeaderboardQuery query = {{.on_done = ignore_answer}, order, page, 2, .entries = entries};
    rig->commanders.read_leaderboard(rig->store, &query);
    store_poll(rig->store, true);
    assert_true(query.request.ok);
    return query;
}

static int count_commanders(const Rig *rig)
{
    return read_page(rig, LEADERBOARD_BY_POINTS, 0, (LeaderboardEntry[2]){0}).total;
}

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

static void assert_refused_untouched(const Rig *rig, const char *words)
{
    const char *before = digest(rig->path);
    Error error;
    assert_null(store_open(rig->folder, rig->mode, &error));
    assert_contains(error.text, words);
    assert_contains(error.text, rig->path);
    assert_string_equal(digest(rig->path), before);
}

/* The fields are not named, so that the compiler complains of a new one: it needs a column. */
/* clang-format off */
static const CommanderRecord EVERY_FIELD = {
    {{1, 2, [31] = 3}},
    {"Jameson", {{'A', 'B'}, 4}, true,
     HULL_ANACONDA, true, {LASER_PULSE, LASER_BEAM, LASER_MILITARY, LASER_MINING}, 500, 5, 6,
     {7, 8}, true, true, {9, 10}, {UINT32_MAX, 11}, {12, [GOOD_COUNT - 1] = 13},
     {14, {{{15, 16}, {17}}, [STOCK_HISTORY_MAX - 1] = {{18, 19}, {[GOOD_COUNT - 1] = 20}}}},
     CASH_TENTHS_MAX, {0, 21}, {60000, {22, 23}},
     255, -24, 25, MISSION_CARRYING, TRUMBLE_OFFER_OVER, 26,
     {{0xf0000001, JOB_RESCUE, 43, 44, {1, 45}, {2, 46}, 3, 47, 1, 48, "Title"}, 49, 50, 51, {1, 2, 3, 4}, {5, [31] = 6}},
     {-36, 37}, {{38, [GOOD_COUNT - 1] = -39}, {-40, [GOOD_COUNT - 1] = 41}, 42}},
    {ENTRY_RESUME, {{0.1, 1e9, -3}, {4, 5, 6}, {7, 8, 9}, {10, 11, 12}}, 27, 28, 29, 30,
     {{34, [PURSUERS_MAX - 1] = 35}, true}},
    {{{'C', 'D'}, 31}, 32, 33}, {2, {44, 45}}, 43,
};
/* clang-format on */

TEST(every_field_of_a_record_comes_back)
{
    Rig rig = rig_new();
    save(&rig, EVERY_FIELD);
    store_close(rig.store);
    rig_open(&rig, 5);
    CommanderRecord loaded = test_store_get(rig.store, &EVERY_FIELD.key);
    assert_memory_equal(&loaded, &EVERY_FIELD, sizeof loaded);
    assert_true(rig.commanders.universe_seed == UINT64_MAX - 1);
    store_close(rig.store);
}

static void add_ten(RoundSave *round)
{
    round->pilots[0].rating_after = round->pilots[0].rating_before + 10;
}

TEST(a_round_is_rated_from_the_stored_rating_and_counts_once_however_often_it_is_sent)
{
    Rig rig = rig_new();
    MatchStore matches = sql_match_store(rig.store);
    PlayerResult ace = {.name = "Ace"};
    for (int number = 1; number <= 3; number++) {
        RoundSave round = {{.on_done = ignore_answer},
                           {.mode = MODE_DUEL, .rated = true},
                           .pilots = &ace,
                           .count = 1,
                           .rate = add_ten};
        for (int attempt = 0; attempt < 2; attempt++) {
            matches.save_round(rig.store, &round);
            store_poll(rig.store, true);
            assert_true(round.request.ok);
            assert_int_equal(round.number, number);
        }
    }
    RatingQuery query = {{.on_done = ignore_answer}, .mode = MODE_DUEL};
    matches.read_rating(rig.store, &query);
    store_close(rig.store);
    assert_int_equal(query.rating, 30);
}

TEST(names_are_text_and_are_taken_in_any_case)
{
    Rig rig = rig_new();
    assert_true(look_up(&rig, 1, "Anybody").store_empty);
    save(&rig, commander_record_of(1, "Ä'); DROP--", 0, 0));
    save(&rig, commander_record_of(1, "Ä'); DROP--", 0, 0));
    assert_string_equal(load(&rig, 1).commander.name, "Ä'); DROP--");
    assert_true(look_up(&rig, 2, "ä'); drop--").name_taken);
    LoginLookup other = look_up(&rig, 2, "%");
    assert_true(other.request.ok && !other.found && !other.name_taken && !other.store_empty);
    assert_int_equal(count_commanders(&rig), 1);
    store_close(rig.store);
}

TEST(a_new_registration_is_drawn_again_only_if_somebody_else_holds_it)
{
    Rig rig = rig_new();
    CommanderSave twins[3];
    for (int i = 0; i < COUNT_OF(twins); i++)
        twins[i] = (CommanderSave){commander_record_of(i, scratch_text("Twin %d", i), 0, 0), true};
    for (int attempt = 0; attempt < 2; attempt++)
        assert_true(try_save(&rig, twins, COUNT_OF(twins), &(Error){0}));
    assert_true(registration_equal(load(&rig, 0).commander.registration, REGISTRATION_FIRST));
    for (int i = 0; i < COUNT_OF(twins); i++) {
        CommanderRecord stored = load(&rig, i), next = load(&rig, (i + 1) % COUNT_OF(twins));
        Registration own = stored.commander.registration;
        assert_true(registration_equal(own, twins[i].record.commander.registration));
        assert_true(registration_equal(own, stored.leaderboard_row.registration));
        assert_false(registration_equal(own, next.commander.registration));
    }
    store_close(rig.store);
}

TEST(the_leaderboards_are_best_first_and_then_by_name)
{
    Rig rig = rig_new();
    save(&rig, commander_record_of(1, "Zed", 9, 10));
    save(&rig, commander_record_of(2, "amy", 9, 20));
    save(&rig, commander_record_of(3, "Bob", 1, 30));
    LeaderboardEntry entries[2];
    assert_int_equal(read_page(&rig, LEADERBOARD_BY_POINTS, 0, entries).entry_count, 2);
    assert_string_equal(entries[0].name, "amy");
    assert_string_equal(entries[1].name, "Zed");
    LeaderboardQuery last = read_page(&rig, LEADERBOARD_BY_WEALTH, 99, entries);
    assert_true(last.page == 1 && last.entry_count == 1 && last.total == 3);
    assert_int_equal(entries[0].row.wealth_tenths, 10);
    store_close(rig.store);
}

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
    Rig rig = {.folder = scratch_folder(), .mode = STORE_PUMPED};
    rig_open(&rig, 0);
    sqlite3_reset_auto_extension();
    slow_statements = statements_run = 0;
    for (int i = 0; i < 20; i++) {
        CommanderSave one = {commander_record_of(i, scratch_text("Pilot %d", i), i, i), true};
        assert_true(try_save(&rig, &one, 1, &(Error){0}));
    }
    test_store_add_duel(rig.store, (PlayerResult[]){{.key = {{1}}}, {.key = {{2}}}});
    assert_true(look_up(&rig, 19, "").found);
    assert_false(look_up(&rig, 20, "Nobody").name_taken);
    read_page(&rig, LEADERBOARD_BY_POINTS, 0, (LeaderboardEntry[2]){0});
    read_page(&rig, LEADERBOARD_BY_WEALTH, 0, (LeaderboardEntry[2]){0});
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
    Rig rig = rig_new();
    sqlite3 *obstacle = NULL;
    sqlite3_open(rig.path, &obstacle);
    assert_int_equal(sqlite3_exec(obstacle, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    int writes = 0, reads = 0;
    SaveBatch batch = {{count_answer, .owner = &writes},
                       &(CommanderSave){.record = commander_record_of(1, "Late", 0, 0)},
                       .count = 1};
    rig.commanders.save(rig.store, &batch);
    LoginLookup lookup = login_of(1, "Late");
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
    rig_open(&rig, 0);
    assert_string_equal(load(&rig, 1).commander.name, "Late");
    store_close(rig.store);
}

TEST(a_pumped_store_does_its_work_only_when_it_is_polled)
{
    Rig rig = {.folder = scratch_folder(), .mode = STORE_PUMPED};
    rig_open(&rig, 0);
    int answers = 0;
    SaveBatch batch = {{count_answer, .owner = &answers},
                       &(CommanderSave){.record = commander_record_of(1, "Solo", 0, 0)},
                       .count = 1};
    rig.commanders.save(rig.store, &batch);
    assert_true(answers == 0 && !batch.request.ok);
    store_poll(rig.store, false);
    assert_true(answers == 1 && batch.request.ok);
    assert_string_equal(load(&rig, 1).commander.name, "Solo");
    store_close(rig.store);
}

TEST(a_batch_that_does_not_fit_on_the_disk_changes_nothing)
{
    enum { CROWD = 600 };
    Rig rig = rig_new();
    save(&rig, commander_record_of(0, "Old", 0, 0));
    static CommanderSave crowd[CROWD];
    for (int i = 0; i < CROWD; i++)
        crowd[i].record = commander_record_of(i, scratch_text("New %d", i), 0, 0);
    struct stat log;
    assert_int_equal(stat(scratch_text("%s-wal", rig.path), &log), 0);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){log.st_size + 20000, usual.rlim_max});
    Error error;
    bool saved = try_save(&rig, crowd, CROWD, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(error.text, "the disk is full");
    assert_false(store_is_saving(rig.store, &error));
    assert_string_equal(load(&rig, 0).commander.name, "Old");
    assert_int_equal(count_commanders(&rig), 1);

    assert_true(try_save(&rig, crowd, CROWD, &error));
    assert_true(store_is_saving(rig.store, &error));
    assert_int_equal(count_commanders(&rig), CROWD);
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
        Rig rig = {.folder = scratch_text("%s/data", parent)};
        assert_true(folder_create(rig.folder, &(Error){0}));
        rig_open(&rig, 0);
        CommanderSave one = {.record = commander_record_of(1, "Jameson", 0, 0)};
        Error error;
        assert_true(try_save(&rig, &one, 1, &error));
        assert_true(sqlite_copy(scratch_text("%s/witchspace.db", rig.folder),
                                scratch_text("%s/copy", parent), &store_schema, &error));
        const char *script = scratch_text("cd \"$0\" && %s", accidents[i]);
        assert_int_equal(program_run("sh", ARGS("-c", script, rig.folder)).status, 0);
        assert_false(try_save(&rig, &one, 1, &error));
        assert_contains(error.text, "deleted, moved or replaced");
        assert_false(store_is_saving(rig.store, &error));
        store_close(rig.store);
    }
}

TEST(saving_resumes_when_a_folder_that_was_moved_is_put_back)
{
    Rig rig = rig_new();
    const char *away = scratch_text("%s/away", scratch_folder());
    CommanderSave one = {.record = commander_record_of(1, "Jameson", 0, 0)};
    assert_int_equal(rename(rig.folder, away), 0);
    assert_false(store_is_saving(rig.store, &(Error){0}));
    assert_false(try_save(&rig, &one, 1, &(Error){0}));
    assert_int_equal(rename(away, rig.folder), 0);
    assert_int_equal(count_commanders(&rig), 0);
    assert_true(try_save(&rig, &one, 1, &(Error){0}));
    assert_true(store_is_saving(rig.store, &(Error){0}));
    store_close(rig.store);
}

TEST(a_value_that_does_not_fit_its_field_is_named)
{
    static const char *const faults[][2] = {
        {"missiles", "256"},       {"record", "-1"},         {"docked", "2"},
        {"cash_tenths", "'lots'"}, {"hull", "NULL"},         {"cargo", "zeroblob(18)"},
        {"nose_x", "9e999"},       {"name", "zeroblob(49)"},
    };
    Rig rig = rig_new();
    for (int i = 0; i < COUNT_OF(faults); i++) {
        CommanderRecord record = commander_record_of(1, "Odd", 0, 0);
        save(&rig, record);
        scratch_sql(rig.path,
                    scratch_text("UPDATE commanders SET %s = %s", faults[i][0], faults[i][1]));
        LoginLookup lookup = look_up(&rig, 1, "");
        assert_false(lookup.request.ok);
        assert_contains(lookup.request.error.text, scratch_text("commanders.%s", faults[i][0]));
    }
    store_close(rig.store);
}

TEST(a_ship_resumes_only_from_a_pose_that_makes_sense)
{
    Rig rig = rig_new();
    CommanderRecord record = commander_record_of(1, "Adrift", 0, 0);
    Pose pose = pose_facing((Vec3){1e6, 2, 3}, (Vec3){0.6, 0, 0.8}, (Vec3){0, 1, 0});
    record.whereabouts = (Whereabouts){.entry = ENTRY_RESUME, .pose = pose};
    static const char *const faults[] = {"entry = 3", "position_x = 1e300", "roof_y = 0",
                                         "nose_x = 0, nose_z = 0", "side_y = 0.5"};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        save(&rig, record);
        assert_int_equal(load(&rig, 1).whereabouts.entry, ENTRY_RESUME);
        edit_by_hand(&rig, scratch_text("UPDATE commanders SET %s", faults[i]));
        assert_int_equal(load(&rig, 1).whereabouts.entry, ENTRY_ARRIVAL);
    }
    store_close(rig.store);
}

static Rig rig_closed(void)
{
    Rig rig = rig_new();
    save(&rig, commander_record_of(1, "Jameson", 7, 0));
    store_close(rig.store);
    return rig;
}

TEST(a_damaged_store_is_refused_and_left_as_it_is)
{
    Rig rig = rig_closed();
    FILE *file = fopen(rig.path, "r+b");
    fseek(file, 4096, SEEK_SET);
    fputs("Not the start of a page at all", file);
    fclose(file);
    assert_refused_untouched(&rig, "is damaged");

    rig = rig_closed();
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
    Rig rig = rig_new();
    save(&rig, commander_record_of(1, "Jameson", 0, 0));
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
    Rig rig = rig_closed();
    scratch_sql(rig.path, scratch_text("PRAGMA user_version = %d", store_schema.version + 1));
    assert_refused_untouched(&rig, "from a newer version");
}

static Database *open_with_steps(const Rig *rig, const char *one, const char *two, Error *error)
{
    const char *steps[64];
    int count = store_schema.version;
    memcpy(steps, store_schema.steps, count * sizeof *steps);
    steps[count] = one;
    steps[count + 1] = two;
    return sqlite_open_writer(rig->path, &(Schema){steps, count + 2, "", ""}, error);
}

static bool keep_number(void *number, const SqlValue *values, UNUSED Error *error)
{
    *(int64_t *)number = values[0].integer;
    return true;
}

static int64_t number(Database *database, const char *sql)
{
    int64_t value = -1;
    Statement *statement = database->backend->prepare(database, sql, &(Error){0});
    assert_non_null(statement);
    assert_true(
        database->backend->run(database, statement, NULL, keep_number, &value, &(Error){0}));
    return value;
}

static const char ADD_MEDALS[] = "ALTER TABLE commanders ADD COLUMN medals INT DEFAULT 0";
static const char AWARD_MEDALS[] = "UPDATE commanders SET medals = medals + shown_points";

TEST(a_migration_runs_once_and_keeps_a_copy_for_the_old_program)
{
    Rig rig = rig_closed();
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
    rig_open(&rig, 0);
    assert_string_equal(load(&rig, 1).commander.name, "Jameson");
    store_close(rig.store);
}

TEST(a_migration_that_fails_half_way_changes_nothing)
{
    Rig rig = rig_closed();
    Error error;
    assert_null(open_with_steps(&rig, "DELETE FROM commanders", AWARD_MEDALS, &error));
    assert_contains(error.text, "changed nothing");
    rig_open(&rig, 0);
    assert_string_equal(load(&rig, 1).commander.name, "Jameson");
    store_close(rig.store);
}

TEST(a_read_only_store_or_folder_is_explained)
{
    enum { NOBODY = 65534 };
    Rig rig = rig_closed();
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
        Rig rig = {.folder = scratch_folder()};
        rig.path = scratch_text("%s/witchspace.db", rig.folder);
        assert_true(file_copy(found.gl_pathv[i], rig.path, FILE_REPLACE, &(Error){0}));
        scratch_sql(rig.path, FIRST_FORMAT_ROW);
        rig_open(&rig, 0);
        CommanderRecord loaded = test_store_get(rig.store, &EVERY_FIELD.key);
        assert_memory_equal(&loaded, &expected, sizeof loaded);
        store_close(rig.store);
    }
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest on_either[] = {
        cmocka_unit_test(every_field_of_a_record_comes_back),
        cmocka_unit_test(
            a_round_is_rated_from_the_stored_rating_and_counts_once_however_often_it_is_sent),
        cmocka_unit_test(names_are_text_and_are_taken_in_any_case),
        cmocka_unit_test(a_new_registration_is_drawn_again_only_if_somebody_else_holds_it),
        cmocka_unit_test(the_leaderboards_are_best_first_and_then_by_name),
        cmocka_unit_test(a_ship_resumes_only_from_a_pose_that_makes_sense),
    };
    const struct CMUnitTest on_sqlite[] = {
        cmocka_unit_test(no_request_scans_or_sorts_a_whole_table),
        cmocka_unit_test(
            a_stuck_write_holds_up_neither_the_caller_nor_a_read_and_closing_waits_for_it),
        cmocka_unit_test(a_pumped_store_does_its_work_only_when_it_is_polled),
        cmocka_unit_test(a_batch_that_does_not_fit_on_the_disk_changes_nothing),
        cmocka_unit_test(nothing_is_reported_saved_to_a_store_that_has_been_deleted_or_replaced),
        cmocka_unit_test(saving_resumes_when_a_folder_that_was_moved_is_put_back),
        cmocka_unit_test(a_value_that_does_not_fit_its_field_is_named),
        cmocka_unit_test(a_damaged_store_is_refused_and_left_as_it_is),
        cmocka_unit_test(a_log_whose_store_has_gone_is_not_given_to_a_new_one),
        cmocka_unit_test(a_store_from_a_newer_version_is_refused_and_left_as_it_is),
        cmocka_unit_test(a_migration_runs_once_and_keeps_a_copy_for_the_old_program),
        cmocka_unit_test(a_migration_that_fails_half_way_changes_nothing),
        cmocka_unit_test(a_read_only_store_or_folder_is_explained),
        cmocka_unit_test(every_field_comes_back_from_every_released_format),
    };
    return cmocka_run_group_tests(on_either, NULL, NULL) +
           (test_postgres_is_running() ? 0 : cmocka_run_group_tests(on_sqlite, NULL, NULL));
}
