#include "server/store/sql_commander_store.h"

#include "server/store/commander_table.h"
#include "server/store/shared_tables.h"
#include "server/store/wing_table.h"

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
static const Table UNIVERSE = TABLE("universe", UniverseRow, UNIVERSE_COLUMNS, 1);

/* A row that was edited by hand can hold values that no message could carry. */
static void repair_listing(char name[NAME_SIZE], LeaderboardRow *row)
{
    text_make_plain(name, name, NAME_SIZE);
    if (!registration_valid(row->registration))
        row->registration = REGISTRATION_HIDDEN;
    if (row->wealth_tenths < 0)
        row->wealth_tenths = 0;
}

static bool pose_is_valid(const Pose *pose)
{
    Pose tidied = *pose;
    pose_orthonormalise(&tidied);
    double skew = vec_distance(pose->side, tidied.side) + vec_distance(pose->roof, tidied.roof) +
                  vec_distance(pose->nose, tidied.nose);
    return skew < AXES_TOLERANCE && fabs(vec_length(pose->nose) - 1) < AXES_TOLERANCE &&
           fabs(vec_length(pose->side) - 1) < AXES_TOLERANCE &&
           vec_length(pose->position) < FARTHEST_UNITS;
}

/* The game checks the Commander itself, by the career's rules. This repairs the rest. */
static void repair_record(CommanderRecord *record)
{
    repair_listing(record->commander.name, &record->leaderboard_row);
    Whereabouts *whereabouts = &record->whereabouts;
    if (whereabouts->entry >= ENTRY_COUNT ||
        (whereabouts->entry == ENTRY_RESUME && !pose_is_valid(&whereabouts->pose)))
        *whereabouts = (Whereabouts){.entry = ENTRY_ARRIVAL};
}

bool sql_commander_store_look_up(Database *database, void *request, Error *error)
{
    LoginLookup *lookup = request;
    LoadResult result = lookup->spectator
                            ? LOAD_ABSENT
                            : commander_table_load(database, &lookup->key, &lookup->record, error);
    lookup->found = result == LOAD_FOUND;
    if (lookup->found)
        repair_record(&lookup->record);
    if (result != LOAD_ABSENT)
        return lookup->found && wing_table_read(database, &lookup->key, &lookup->wing, error);

    CommanderSummary namesake;
    result = commander_table_find_name(database, lookup->name, &namesake, error);
    if (result == LOAD_FAILED)
        return false;
    lookup->name_taken = result == LOAD_FOUND && !public_key_equal(&namesake.key, &lookup->key);
    int count = commander_table_count(database, 1, error);
    lookup->store_empty = count == 0;
    return count >= 0;
}

static bool run_leaderboard_query(Database *database, void *request, Error *error)
{
    LeaderboardQuery *query = request;
    query->total = commander_table_count(database, LEADERBOARD_ROWS_MAX, error);
    if (query->total < 0)
        return false;
    query->page = page_within(query->page, query->page_size, query->total);
    query->entry_count =
        commander_table_leaderboard(database, query->order, query->page * query->page_size,
                                    query->entries, query->page_size, error);
    for (int i = 0; i < query->entry_count; i++)
        repair_listing(query->entries[i].name, &query->entries[i].row);
    return query->entry_count >= 0;
}

bool sql_commander_store_save(Database *database, void *request, Error *error)
{
    SaveBatch *batch = request;
    for (int i = 0; i < batch->count; i++)
        if (!commander_table_save(database, &batch->saves[i], error))
            return false;
    return shared_tables_run(database, &batch->shared, error);
}

static void look_up_login(void *store, LoginLookup *lookup)
{
    store_submit(store, ACCESS_READ, sql_commander_store_look_up, &lookup->request);
}

void sql_commander_store_read_leaderboard(void *store, LeaderboardQuery *query)
{
    store_submit(store, ACCESS_READ, run_leaderboard_query, &query->request);
}

static void save(void *store, SaveBatch *batch)
{
    store_submit(store, ACCESS_WRITE, sql_commander_store_save, &batch->request);
}

bool sql_commander_store_seed(Database *database, void *seed, Error *error)
{
    UniverseRow universe = {.seed = *(uint64_t *)seed};
    int found = table_select(database, &UNIVERSE, (Query){.clause = ""}, &universe, 1, error);
    *(uint64_t *)seed = universe.seed;
    return found > 0 || (found == 0 && table_put(database, &UNIVERSE, &universe, error));
}

bool sql_commander_store_open(CommanderStore *commanders, Store *store, uint64_t seed, Error *error)
{
    if (!store_transact(store, ACCESS_WRITE, sql_commander_store_seed, &seed, error))
        return false;
    *commanders = (CommanderStore){.look_up_login = look_up_login,
                                   .read_leaderboard = sql_commander_store_read_leaderboard,
                                   .save = save,
                                   .poll = store_poll,
                                   .universe_seed = seed,
                                   .context = store};
    return true;
}
