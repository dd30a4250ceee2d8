#include "tests/support/store_rig.h"

#include <stdio.h>

#include "tests/support/career.h"
#include "tests/support/program.h"
#include "tests/support/store_tools.h"
#include "tests/support/test_postgres.h"

/* The fields are not named, so that the compiler complains of a new one: it needs a column. */
/* clang-format off */
const CommanderRecord EVERY_FIELD = {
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

void store_rig_open(StoreRig *rig, uint64_t seed)
{
    Error error = {""};
    rig->store = store_open(rig->folder, rig->mode, &error);
    assert_string_equal(error.text, "");
    assert_true(sql_commander_store_open(&rig->commanders, rig->store, seed, &error));
}

StoreRig store_rig_new(void)
{
    StoreRig rig = {.folder = scratch_folder()};
    rig.path = scratch_text("%s/witchspace.db", rig.folder);
    if (test_postgres_is_running())
        rig.url = test_postgres_use_in(rig.folder);
    store_rig_open(&rig, UINT64_MAX - 1);
    return rig;
}

void store_rig_edit_by_hand(const StoreRig *rig, const char *sql)
{
    if (rig->url)
        test_postgres_execute(rig->url, sql);
    else
        scratch_sql(rig->path, sql);
}

CommanderRecord numbered_record(int number, const char *name, uint32_t points,
                                int64_t wealth_tenths)
{
    CommanderRecord record = {.key.bytes = {(uint8_t)number, (uint8_t)(number >> 8)},
                              .commander = career_jameson(),
                              .leaderboard_row = {REGISTRATION_FIRST, points, wealth_tenths}};
    snprintf(record.commander.name, NAME_SIZE, "%s", name);
    return record;
}

bool store_rig_try_save(const StoreRig *rig, CommanderSave *saves, int count, Error *error)
{
    SaveBatch batch = {{.on_done = ignore_answer}, saves, .count = count};
    rig->commanders.save(rig->store, &batch);
    store_poll(rig->store, true);
    *error = batch.request.error;
    return batch.request.ok;
}

void store_rig_save(const StoreRig *rig, CommanderRecord record)
{
    assert_true(store_rig_try_save(rig, &(CommanderSave){.record = record}, 1, &(Error){0}));
}

LoginLookup numbered_login(int number, const char *name)
{
    LoginLookup lookup = {{.on_done = ignore_answer}, .key = numbered_record(number, "", 0, 0).key};
    snprintf(lookup.name, sizeof lookup.name, "%s", name);
    return lookup;
}

LoginLookup store_rig_look_up(const StoreRig *rig, int number, const char *name)
{
    LoginLookup lookup = numbered_login(number, name);
    rig->commanders.look_up_login(rig->store, &lookup);
    store_poll(rig->store, true);
    return lookup;
}

CommanderRecord store_rig_load(const StoreRig *rig, int number)
{
    LoginLookup lookup = store_rig_look_up(rig, number, "");
    assert_true(lookup.request.ok && lookup.found);
    return lookup.record;
}

LeaderboardQuery store_rig_read_page(const StoreRig *rig, LeaderboardOrder order, int page,
                                     LeaderboardEntry entries[2])
{
    LeaderboardQuery query = {{.on_done = ignore_answer}, order, page, 2, .entries = entries};
    rig->commanders.read_leaderboard(rig->store, &query);
    store_poll(rig->store, true);
    assert_true(query.request.ok);
    return query;
}

int store_rig_count_commanders(const StoreRig *rig)
{
    return store_rig_read_page(rig, LEADERBOARD_BY_POINTS, 0, (LeaderboardEntry[2]){0}).total;
}

StoreRig store_rig_closed(void)
{
    StoreRig rig = store_rig_new();
    store_rig_save(&rig, numbered_record(1, "Jameson", 7, 0));
    store_close(rig.store);
    return rig;
}
