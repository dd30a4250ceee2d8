/* Drives PostgreSQL alone with the requests of 10,000 pilots on ten nodes, through the real store.
 * tests/bench/cluster.sh runs it. */
#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/store/node_tables.h"
#include "server/store/sql_commander_store.h"
#include "tests/support/career.h"
#include "tests/support/measure.h"
#include "tests/support/scratch.h"
#include "tests/support/store_tools.h"
#include "tests/support/test_postgres.h"

enum { NODES = 10, PILOTS_EACH = 1000, SECONDS = 10, SAMPLES_MAX = 100000, BATCH_MAX = 500 };

/* For one pilot. They are a little above what the load program's traders cause. */
static const double SAVES_PER_S = 0.25, DEALS_PER_S = 0.05, HAND_OVERS_PER_S = 1.0 / 120;

typedef struct {
    double ms[SAMPLES_MAX];
    size_t count;
    int done; /* commanders or hand-overs */
} Samples;

typedef struct {
    Store *store;
    NodeRow row;
    int first, saves, deals, hand_overs; /* its first pilot, and how many have been asked for */
    Revision revision;
    bool batch_out;
    Samples *batches, *moves;
} Driver;

typedef struct {
    StoreRequest request;
    double began_ms;
    SaveBatch batch;
    LoginLookup lookup;
} Call;

static CommanderRecord record_of(int number, int turn)
{
    CommanderRecord record = {{{(uint8_t)number, (uint8_t)(number >> 8), 1}},
                              .commander = career_jameson()};
    snprintf(record.commander.name, NAME_SIZE, "Pilot %d", number);
    record.commander.registration.letters[0] = (char)('A' + number % 26);
    record.whereabouts.pose.position.x = turn * PI;
    return record;
}

static bool join(Database *database, void *row, Error *error)
{
    return node_tables_join(database, row, error);
}

static bool save(Database *database, void *argument, Error *error)
{
    Call *call = argument;
    const Driver *driver = call->request.owner;
    return node_tables_check(database, driver->row.epoch, error) &&
           sql_commander_store_save(database, &call->batch, error);
}

/* A hand-over is three transactions: placing, releasing and the login. Each does a login's work. */
static bool move(Database *database, void *argument, Error *error)
{
    Call *call = argument;
    NodeEpoch node = ((const Driver *)call->request.owner)->row.epoch;
    return node_tables_check(database, node, error) &&
           node_tables_read(database, (NodeRow[NODES_MAX]){0}, error) > 0 &&
           lease_release_commander(database, &call->lookup.key, node, error) &&
           sql_commander_store_look_up(database, &call->lookup, error) &&
           lease_find_system(database, SYSTEM_LAVE, &(NodeEpoch){0}, error) &&
           lease_take_commander(database, &call->lookup.key, call->lookup.name, node, error);
}

static void on_done(StoreRequest *request)
{
    Call *call = (Call *)request;
    Driver *driver = request->owner;
    Samples *samples = call->batch.saves ? driver->batches : driver->moves;
    if (!request->ok) {
        fprintf(stderr, "bench_database: %s\n", request->error.text);
        exit(EXIT_FAILURE);
    }
    if (samples->count < SAMPLES_MAX)
        samples->ms[samples->count++] = measure_wall_ms() - call->began_ms;
    samples->done += call->batch.saves ? call->batch.count : 1;
    driver->batch_out &= !call->batch.saves;
    if (call->batch.shared.wants_update)
        driver->revision = call->batch.shared.update.revision;
    shared_batch_free_answers(&call->batch.shared);
    free(call->batch.shared.changes);
    free(call->batch.saves);
    free(call);
}

static Call *new_call(Driver *driver)
{
    Call *call = allocate(1, sizeof *call);
    call->request = (StoreRequest){.on_done = on_done, .owner = driver};
    call->began_ms = measure_wall_ms();
    return call;
}

/* As in a real node, a deal sends a batch at once, and only one batch is out at a time. */
static void drive(Driver *driver, double pilot_seconds)
{
    store_poll(driver->store, false);
    for (; driver->hand_overs < 3 * HAND_OVERS_PER_S * pilot_seconds; driver->hand_overs++) {
        Call *call = new_call(driver);
        call->lookup.key = record_of(driver->first + driver->hand_overs % PILOTS_EACH, 0).key;
        store_submit(driver->store, ACCESS_WRITE, move, &call->request);
    }
    if (driver->batch_out || driver->deals >= DEALS_PER_S * pilot_seconds)
        return;
    Call *call = new_call(driver);
    SaveBatch *batch = &call->batch;
    batch->saves = allocate(BATCH_MAX, sizeof *batch->saves);
    for (; driver->saves < SAVES_PER_S * pilot_seconds && batch->count < BATCH_MAX; driver->saves++)
        batch->saves[batch->count++].record =
            record_of(driver->first + driver->saves % PILOTS_EACH, driver->saves);
    SharedBatch *shared = &batch->shared;
    *shared = (SharedBatch){allocate(BATCH_MAX, sizeof(SharedChange)), .wants_update = true,
                            .update.since = driver->revision};
    for (; driver->deals < DEALS_PER_S * pilot_seconds && shared->change_count < BATCH_MAX;
         driver->deals++)
        shared->changes[shared->change_count++] = (SharedChange){
            SHARED_TRADE, unix_time_s(),
            .trade = {{0, (uint8_t)(driver->first + driver->deals)}, GOOD_FOOD, {.units = 1}}};
    driver->batch_out = true;
    store_submit(driver->store, ACCESS_WRITE_CONCURRENT, save, &call->request);
}

int main(void)
{
    static Samples batches, moves;
    static CommanderRecord records[PILOTS_EACH];
    const char *folder = scratch_folder();
    test_postgres_use_in(folder);
    Driver drivers[NODES];
    for (int i = 0; i < NODES; i++) {
        Driver *driver = &drivers[i];
        *driver = (Driver){test_store_open(folder),
                           {.lease_ms = 3600 * 1000},
                           i * PILOTS_EACH,
                           .batches = &batches,
                           .moves = &moves};
        for (int pilot = 0; pilot < PILOTS_EACH; pilot++)
            records[pilot] = record_of(driver->first + pilot, 0);
        test_store_put(driver->store, records, PILOTS_EACH);
        if (!store_transact(driver->store, ACCESS_WRITE, join, &driver->row, &(Error){0}))
            return EXIT_FAILURE;
    }
    fputs("driving\n", stderr);
    for (double began_s = monotonic_s(); monotonic_s() - began_s < SECONDS; sleep_ms(2))
        for (int i = 0; i < NODES; i++)
            drive(&drivers[i], PILOTS_EACH * (monotonic_s() - began_s));
    double pilot_seconds = NODES * PILOTS_EACH * SECONDS;
    measure_row(100 * batches.done / (SAVES_PER_S * pilot_seconds), "%", ">= 95",
                "The database alone at the rate of 10,000 pilots: saves kept up with");
    measure_row(100 * moves.done / (3 * HAND_OVERS_PER_S * pilot_seconds), "%", ">= 95",
                "Hand-overs kept up with");
    measure_row(measure_percentile(batches.ms, batches.count, 50), "ms", "", "A batch, median");
    measure_row(measure_percentile(batches.ms, batches.count, 99), "ms", "", "A batch, 99%%");
    measure_row(measure_percentile(moves.ms, moves.count, 99), "ms", "", "A lease's change, 99%%");
    for (int i = 0; i < NODES; i++)
        store_close(drivers[i].store);
    return EXIT_SUCCESS;
}
