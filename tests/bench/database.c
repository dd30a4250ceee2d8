/* Drives PostgreSQL alone, through the real store, with all that ten nodes ask of it: saves,
 * trades, hand-overs, renewals and presence. tests/bench/cluster.sh runs it.
 *
 *     bench_database PILOTS
 *
 * Ten thousand commanders are stored, and PILOTS sets the rates. */
#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/cluster/leased_save.h"
#include "server/cluster/login_claims.h"
#include "server/cluster/node_internal.h"
#include "server/store/key_tables.h"
#include "tests/support/career.h"
#include "tests/support/measure.h"
#include "tests/support/scratch.h"
#include "tests/support/store_tools.h"
#include "tests/support/test_postgres.h"

enum { NODES = 10, STORED_EACH = 1000, SYSTEMS_EACH = 25, SECONDS = 10, SAMPLES_MAX = 100000 };

/* Each node has one request of each kind out at a time, which holds all that is due. */
typedef enum { BATCH, CLAIM, RELEASE, GLANCE, LOGINS, RENEWAL, KINDS } Kind;

/* For one pilot, and above what cluster.sh measures of the load program's traders. A hand-over
 * claims the system, releases the commander, and is then a glance and a login. */
static const double SAVES_PER_S = 0.35, DEALS_PER_S = 0.05, HAND_OVERS_PER_S = 1.0 / 120;
static const double PRESENCES_PER_S = 0.15, RENEWALS_PER_NODE_S = 2;

typedef struct {
    double waits_ms[SAMPLES_MAX]; /* from when an item was due until it was answered */
    size_t count;
} Samples;

typedef struct {
    Store *store;
    Bus bus;
    NodeRow row;
    int first; /* of its pilots */
    double began_s, pilots, per_s[KINDS];
    int sent[KINDS], done[KINDS], saves, presences;
    bool is_out[KINDS];
    Revision revision;
    Samples *samples; /* of each kind, shared by all nodes */
} Driver;

typedef struct {
    LoginClaims logins; /* first, since its request serves for every kind */
    LoginLookup lookups[LOGIN_CLAIMS_MAX];
    SaveBatch batch;
    Driver *driver;
    Kind kind;
    int from, to; /* the items */
} Call;

static SystemId system_of(const Driver *driver, int item)
{
    return (SystemId){0,
                      (uint8_t)(driver->first / STORED_EACH * SYSTEMS_EACH + item % SYSTEMS_EACH)};
}

static PublicKey key_of(const Driver *driver, int item)
{
    int number = driver->first + item % STORED_EACH;
    return (PublicKey){{(uint8_t)number, (uint8_t)(number >> 8), 1}};
}

static CommanderRecord record_of(const Driver *driver, int item)
{
    int number = driver->first + item % STORED_EACH;
    CommanderRecord record = {key_of(driver, item), .commander = career_jameson()};
    snprintf(record.commander.name, NAME_SIZE, "Pilot %d", number);
    record.commander.system = system_of(driver, item);
    record.commander.registration.letters[0] = (char)('A' + number % 26);
    record.whereabouts.pose.position.x = item * PI;
    return record;
}

/* The work of each kind */

static bool claim(Database *database, void *argument, Error *error)
{
    const Call *call = argument;
    const NodeRow *self = &call->logins.self, *holder = NULL;
    NodeRow nodes[NODES_MAX];
    bool ok = node_tables_check(database, self->epoch, error);
    int count = ok ? node_tables_read(database, nodes, error) : -1;
    ok = count >= 0;
    for (int i = call->from; ok && i < call->to; i++)
        ok = placement_claim(database, nodes, count, self, system_of(call->driver, i), true,
                             &holder, error);
    return ok;
}

/* These pilots logged in a little while ago. */
static bool release(Database *database, void *argument, Error *error)
{
    const Call *call = argument;
    NodeEpoch self = call->logins.self.epoch;
    bool ok = node_tables_check(database, self, error);
    for (int i = call->from; ok && i < call->to; i++) {
        PublicKey key = key_of(call->driver, i + STORED_EACH - LOGIN_CLAIMS_MAX);
        ok = lease_release_commander(database, &key, self, error);
    }
    return ok;
}

static bool glance(Database *database, void *argument, Error *error)
{
    const Call *call = argument;
    bool ok = true;
    for (int i = call->from; ok && i < call->to; i++) {
        KeyLookup lookup = {.key = key_of(call->driver, i)};
        ok = key_tables_look_up(database, &lookup, error) &&
             lease_locate_commander(database, &lookup.key, &(NodeEpoch){0}, error);
    }
    return ok;
}

static bool renew(Database *database, void *argument, Error *error)
{
    const Call *call = argument;
    return node_tables_renew(database, &call->logins.self, error) == LOAD_FOUND &&
           node_tables_reap(database, error) &&
           node_tables_read(database, (NodeRow[NODES_MAX]){0}, error) > 0;
}

static const struct {
    Access access;
    DatabaseWork *work;
    int items_max;
} REQUESTS[KINDS] = {
    [BATCH] = {.items_max = STORED_EACH}, /* which leased_save() sends */
    [CLAIM] = {ACCESS_WRITE, claim, STORED_EACH},
    [RELEASE] = {ACCESS_WRITE_CONCURRENT, release, STORED_EACH},
    [GLANCE] = {ACCESS_READ, glance, STORED_EACH},
    [LOGINS] = {ACCESS_WRITE, login_claims_decide, LOGIN_CLAIMS_MAX},
    [RENEWAL] = {ACCESS_SIGNAL, renew, STORED_EACH},
};

/* Driving */

/* The nodes are out of step with one another, as real ones are. */
static double due_s(const Driver *driver, Kind kind, int item)
{
    double phase = (double)driver->first / (NODES * STORED_EACH);
    return driver->began_s + (item + phase) / driver->per_s[kind];
}

static void on_done(StoreRequest *request)
{
    Call *call = (Call *)request;
    Driver *driver = call->driver;
    if (!request->ok) {
        fprintf(stderr, "bench_database: %s\n", request->error.text);
        exit(EXIT_FAILURE);
    }
    Samples *samples = &driver->samples[call->kind];
    for (int i = call->from; i < call->to && samples->count < SAMPLES_MAX; i++)
        samples->waits_ms[samples->count++] = 1000 * (monotonic_s() - due_s(driver, call->kind, i));
    driver->done[call->kind] = call->to;
    driver->is_out[call->kind] = false;
    if (call->batch.shared.wants_update)
        driver->revision = call->batch.shared.update.revision;
    shared_batch_free_answers(&call->batch.shared);
    free(call->batch.shared.changes);
    free(call->batch.saves);
    free(call);
}

static void on_saved(void *context, SaveBatch *batch)
{
    Call *call = context;
    call->logins.request = batch->request;
    on_done(&call->logins.request);
}

/* A batch's items are its deals, and it takes along the saves that are due by then. */
static void send_batch(Driver *driver, Call *call)
{
    SaveBatch *batch = &call->batch;
    batch->count = (int)(call->to * SAVES_PER_S / DEALS_PER_S) - driver->saves;
    batch->saves = allocate(batch->count, sizeof *batch->saves);
    for (int i = 0; i < batch->count; i++)
        batch->saves[i].record = record_of(driver, driver->saves++);
    SharedBatch *shared = &batch->shared;
    *shared = (SharedBatch){allocate(call->to - call->from, sizeof(SharedChange)),
                            .wants_update = true, .update.since = driver->revision};
    for (int i = call->from; i < call->to; i++)
        shared->changes[shared->change_count++] =
            (SharedChange){SHARED_TRADE, unix_time_s(),
                           .trade = {system_of(driver, i), (Good)(i % GOOD_COUNT), {.units = 1}}};
    leased_save(driver->store, driver->row.epoch, batch, on_saved, call);
}

static void fill_logins(const Driver *driver, Call *call)
{
    for (int i = call->from; i < call->to; i++) {
        LoginLookup *lookup = &call->lookups[call->logins.count];
        lookup->key = key_of(driver, i);
        call->logins.claims[call->logins.count++].lookup = lookup;
    }
}

static void submit_due(Driver *driver, Kind kind, double now_s)
{
    int from = driver->sent[kind], to = from;
    while (to - from < REQUESTS[kind].items_max && due_s(driver, kind, to) <= now_s)
        to++;
    if (driver->is_out[kind] || to == from)
        return;
    Call *call = allocate(1, sizeof *call);
    call->logins.request.on_done = on_done;
    call->logins.self = driver->row;
    call->driver = driver;
    call->kind = kind;
    call->from = from;
    call->to = driver->sent[kind] = to;
    driver->is_out[kind] = true;
    if (kind == LOGINS)
        fill_logins(driver, call);
    if (kind == BATCH)
        send_batch(driver, call);
    else
        store_submit(driver->store, REQUESTS[kind].access, REQUESTS[kind].work,
                     &call->logins.request);
}

static void drive(Driver *driver, double now_s)
{
    store_poll(driver->store, false);
    for (Kind kind = 0; kind < KINDS; kind++)
        submit_due(driver, kind, now_s);
    while (driver->presences < PRESENCES_PER_S * driver->pilots * (now_s - driver->began_s)) {
        CommanderRecord record = record_of(driver, driver->presences++);
        bus_send(&driver->bus,
                 &(NodeMessage){NODE_PRESENCE, .sender = driver->row.epoch,
                                .from = presence_of(&record.key, &record.commander, 0)});
    }
    bus_update(&driver->bus);
}

static bool join(Database *database, void *row, Error *error)
{
    return node_tables_join(database, row, error);
}

static void ignore_message(UNUSED void *context, UNUSED const NodeMessage *message)
{
}

static void ignore_reconnection(UNUSED void *context)
{
}

static void open_driver(Driver *driver, const char *folder)
{
    static CommanderRecord records[STORED_EACH];
    driver->store = test_store_open(folder);
    driver->bus = (Bus){
        .store = driver->store, .receive = ignore_message, .reconnected = ignore_reconnection};
    driver->per_s[BATCH] = DEALS_PER_S * driver->pilots;
    for (Kind kind = CLAIM; kind <= LOGINS; kind++)
        driver->per_s[kind] = HAND_OVERS_PER_S * driver->pilots;
    driver->per_s[RENEWAL] = RENEWALS_PER_NODE_S;
    for (int i = 0; i < STORED_EACH; i++)
        records[i] = record_of(driver, i);
    test_store_put(driver->store, records, STORED_EACH);
    driver->row.lease_ms = 3600 * 1000;
    if (!store_transact(driver->store, ACCESS_WRITE, join, &driver->row, &(Error){0}))
        exit(EXIT_FAILURE);
}

static double wait_ms(Samples *samples, Kind kind, int percent)
{
    return measure_percentile(samples[kind].waits_ms, samples[kind].count, percent);
}

/* The goals are those of 10,000 pilots. More are tried only to see what gives way. */
static void report(const Driver *drivers, Samples *samples, int pilots)
{
    double kept_up = 1;
    for (const Driver *driver = drivers; driver < drivers + NODES; driver++)
        for (Kind kind = 0; kind < RENEWAL; kind++)
            kept_up = fmin(kept_up, driver->done[kind] / (driver->per_s[kind] * SECONDS));
    bool has_goals = pilots <= NODES * STORED_EACH;
    measure_row(100 * kept_up, "%", has_goals ? ">= 95" : "",
                "The database alone at the rate of %d pilots: work kept up with", pilots);
    const int percents[] = {50, 99};
    for (const int *percent = percents; percent < percents + COUNT_OF(percents); percent++) {
        measure_row(wait_ms(samples, BATCH, *percent), "ms", "", "A deal's wait, %d%%", *percent);
        double hand_over_ms = 0;
        for (Kind kind = CLAIM; kind <= LOGINS; kind++)
            hand_over_ms += wait_ms(samples, kind, *percent);
        measure_row(hand_over_ms, "ms", has_goals && *percent == 50 ? "<= 300" : "",
                    "A hand-over's four waits, each at %d%%", *percent);
    }
}

int main(int argc, char **argv)
{
    static Samples samples[KINDS];
    static Driver drivers[NODES];
    int pilots = argc > 1 ? (int)strtol(argv[1], NULL, 10) : NODES * STORED_EACH;
    const char *folder = scratch_folder();
    test_postgres_use_in(folder);
    for (int i = 0; i < NODES; i++) {
        drivers[i] = (Driver){
            .first = i * STORED_EACH, .pilots = (double)pilots / NODES, .samples = samples};
        open_driver(&drivers[i], folder);
    }
    fputs("driving\n", stderr);
    double began_s = monotonic_s();
    for (int i = 0; i < NODES; i++)
        drivers[i].began_s = began_s;
    for (; monotonic_s() - began_s < SECONDS; sleep_ms(1))
        for (int i = 0; i < NODES; i++)
            drive(&drivers[i], monotonic_s());
    report(drivers, samples, pilots);
    for (int i = 0; i < NODES; i++) {
        store_close(drivers[i].store);
        bus_free(&drivers[i].bus);
    }
    return EXIT_SUCCESS;
}
