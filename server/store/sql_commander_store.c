#include "server/store/sql_commander_store.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/log.h"
#include "server/store/commander_table.h"

static const double AXES_TOLERANCE = 1e-3;
static const double FARTHEST_UNITS = 1e10; /* months of flying straight */

typedef struct {
    int id; /* always 0 */
    uint64_t seed;
} UniverseRow;

static const Column UNIVERSE_COLUMNS[] = {
    COLUMN(UniverseRow, "id", id),
    COLUMN(UniverseRow, "seed", seed),
};
static const Table UNIVERSE = TABLE("universe", UniverseRow, UNIVERSE_COLUMNS);

/* For the questions that have no way to fail: the host is told, and the game gets a safe answer. */
static int reported(bool failed, const Error *error, int answer, int safe_answer)
{
    if (failed)
        log_warning("%s", error->text);
    return failed ? safe_answer : answer;
}

/* The game checks a commander by the career's rules. What else an edited row could hold, and no
 * message or bubble could carry, is mended here. */
static void mend_listing(char name[NAME_SIZE], LeaderboardRow *leaderboard_row)
{
    text_make_plain(name, name, NAME_SIZE);
    if (!registration_valid(leaderboard_row->registration))
        leaderboard_row->registration = REGISTRATION_HIDDEN;
    if (leaderboard_row->wealth_tenths < 0)
        leaderboard_row->wealth_tenths = 0;
}

static bool pose_is_sound(const Pose *pose)
{
    Pose tidied = *pose;
    pose_orthonormalise(&tidied);
    double deviation = vec_distance(pose->side, tidied.side) +
                       vec_distance(pose->roof, tidied.roof) +
                       vec_distance(pose->nose, tidied.nose);
    return deviation < AXES_TOLERANCE && fabs(vec_length(pose->nose) - 1) < AXES_TOLERANCE &&
           fabs(vec_length(pose->side) - 1) < AXES_TOLERANCE &&
           vec_length(pose->position) < FARTHEST_UNITS;
}

static LoadResult load(void *store, const PublicKey *key, CommanderRecord *record, Error *error)
{
    LoadResult result = commander_record_load(store_reader(store), key, record, error);
    if (result != LOAD_FOUND)
        return result;
    mend_listing(record->commander.name, &record->leaderboard_row);
    Whereabouts *whereabouts = &record->whereabouts;
    if (whereabouts->entry >= ENTRY_COUNT ||
        (whereabouts->entry == ENTRY_RESUME && !pose_is_sound(&whereabouts->pose)))
        *whereabouts = (Whereabouts){.entry = ENTRY_ARRIVAL};
    return LOAD_FOUND;
}

static bool name_taken(void *store, const char *name, const PublicKey *key)
{
    Holder holder;
    Error error;
    LoadResult result = holder_of_name(store_reader(store), name, &holder, &error);
    bool taken = result == LOAD_FOUND && !public_key_equal(&holder.key, key);
    return reported(result == LOAD_FAILED, &error, taken, true);
}

/* Whoever draws until one is free must not draw for ever. */
static bool registration_taken(void *store, Registration registration)
{
    Error error;
    LoadResult result =
        holder_of_registration(store_reader(store), registration, &(Holder){0}, &error);
    return reported(result == LOAD_FAILED, &error, result == LOAD_FOUND, false);
}

static int count_commanders(void *store)
{
    Error error;
    int count = commander_table_count(store_reader(store), &error);
    return reported(count < 0, &error, count, 0);
}

static int best(void *store, BestOrder order, int skip, BestRow *rows, int capacity)
{
    Error error;
    int count = commander_table_best(store_reader(store), order, skip, rows, capacity, &error);
    for (int i = 0; i < count; i++)
        mend_listing(rows[i].name, &rows[i].leaderboard_row);
    return reported(count < 0, &error, count, 0);
}

static void submit(void *store, const CommanderRecord *records, int count)
{
    CommanderRow *rows = allocate(count, sizeof *rows);
    RowChange *changes = allocate(count, sizeof *changes);
    for (int i = 0; i < count; i++) {
        rows[i] = commander_row(&records[i]);
        changes[i] = (RowChange){.table = &commander_table, .row = &rows[i]};
    }
    store_submit(store, changes, count);
    free(changes);
    free(rows);
}

static CommitResult outcome(void *store, bool wait, Error *error)
{
    return store_outcome(store, wait, error);
}

bool sql_commander_store_open(CommanderStore *commander_store, Store *store, uint64_t seed,
                              Error *error)
{
    UniverseRow universe = {.seed = seed};
    int found =
        table_select(store_reader(store), &UNIVERSE, (Search){.clause = ""}, &universe, 1, error);
    RowChange creation = {.table = &UNIVERSE, .row = &universe};
    if (found < 0 || (!found && !store_commit_now(store, &creation, 1, error)))
        return false;
    *commander_store = (CommanderStore){
        .load = load,
        .name_taken = name_taken,
        .registration_taken = registration_taken,
        .count = count_commanders,
        .best = best,
        .submit = submit,
        .outcome = outcome,
        .universe_seed = universe.seed,
        .context = store,
    };
    return true;
}
