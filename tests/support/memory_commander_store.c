#include "tests/support/memory_commander_store.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "server/store/commander_table.h"
#include "server/store/schema.h"
#include "server/store/shared_tables.h"
#include "server/store/sqlite_backend.h"
#include "server/store/wing_table.h"
#include "tests/support/check.h"

enum { UNIVERSE_SEED = 1984 };

static CommanderRecord *find_key(const MemoryCommanderStore *memory, const PublicKey *key)
{
    for (int i = 0; i < memory->count; i++)
        if (public_key_equal(&memory->records[i].key, key))
            return &memory->records[i];
    return NULL;
}

CommanderRecord *memory_commander_store_find(const MemoryCommanderStore *memory, const char *name)
{
    for (int i = 0; i < memory->count; i++)
        if (name_equal(memory->records[i].commander.name, name))
            return &memory->records[i];
    return NULL;
}

void memory_commander_store_put(MemoryCommanderStore *memory, const CommanderRecord *record)
{
    CommanderRecord *place = find_key(memory, &record->key);
    if (!place) {
        memory->records =
            array_grow(memory->records, memory->count, memory->count + 1, sizeof *record);
        place = &memory->records[memory->count++];
    }
    *place = *record;
}

static void finish_read(MemoryCommanderStore *memory, StoreRequest *request)
{
    request->ok = true;
    memory->reads = array_reserve(memory->reads, memory->read_count, &memory->read_capacity,
                                  sizeof(StoreRequest *));
    memory->reads[memory->read_count++] = request;
}

static bool read_wing(Database *database, void *request, Error *error)
{
    LoginLookup *lookup = request;
    return wing_table_read(database, &lookup->key, &lookup->wing, error);
}

static void look_up_login(void *context, LoginLookup *lookup)
{
    MemoryCommanderStore *memory = context;
    const CommanderRecord *own = lookup->spectator ? NULL : find_key(memory, &lookup->key);
    const CommanderRecord *namesake = memory_commander_store_find(memory, lookup->name);
    lookup->found = own != NULL;
    if (own)
        lookup->record = *own;
    if (own && memory->shared)
        assert_true(database_transact(memory->shared, ACCESS_READ, read_wing, lookup, &(Error){0}));
    lookup->name_taken = namesake && !public_key_equal(&namesake->key, &lookup->key);
    lookup->store_empty = memory->count == 0;
    finish_read(memory, &lookup->request);
}

static bool ranks_above(const CommanderRecord *a, const CommanderRecord *b, LeaderboardOrder order)
{
    const LeaderboardRow *first = &a->leaderboard_row, *second = &b->leaderboard_row;
    int64_t lead = order == LEADERBOARD_BY_POINTS ? (int64_t)first->points - second->points
                                                  : first->wealth_tenths - second->wealth_tenths;
    int by_name = strcmp(a->commander.name, b->commander.name);
    return lead != 0 ? lead > 0 : by_name != 0 ? by_name < 0 : a < b;
}

static void read_leaderboard(void *context, LeaderboardQuery *query)
{
    MemoryCommanderStore *memory = context;
    query->total = min_int(memory->count, LEADERBOARD_ROWS_MAX);
    query->page = page_within(query->page, query->page_size, query->total);
    int skip = query->page * query->page_size;
    for (int i = 0; i < memory->count; i++) {
        const CommanderRecord *record = &memory->records[i];
        int row = -skip;
        for (int other = 0; other < memory->count; other++)
            row += ranks_above(&memory->records[other], record, query->order);
        if (row >= 0 && row < query->page_size) {
            memcpy(query->entries[row].name, record->commander.name, NAME_SIZE);
            query->entries[row].row = record->leaderboard_row;
        }
    }
    query->entry_count = clamp_int(memory->count - skip, 0, query->page_size);
    finish_read(memory, &query->request);
}

static void save(void *context, SaveBatch *batch)
{
    MemoryCommanderStore *memory = context;
    assert_null(memory->batch);
    memory->batch = batch;
    memory->batch_count = batch->count;
    memory->waited_ticks = 0;
}

static bool registration_taken(void *context, Registration registration, const PublicKey *key)
{
    const MemoryCommanderStore *memory = context;
    for (int i = 0; i < memory->count; i++)
        if (registration_equal(memory->records[i].commander.registration, registration) &&
            !public_key_equal(&memory->records[i].key, key))
            return true;
    return false;
}

/* Settling an event and addressing a letter look commanders up, so they are copied in first. */
static bool run_shared(Database *database, void *context, Error *error)
{
    const MemoryCommanderStore *memory = context;
    SharedBatch *shared = &memory->batch->shared;
    bool needs_names = false;
    for (int i = 0; i < shared->change_count; i++)
        needs_names |= shared->changes[i].kind == SHARED_SETTLE_EVENT ||
                       shared->changes[i].kind == SHARED_POST;
    for (int i = 0; needs_names && i < memory->count; i++)
        if (!commander_table_save(database, &(CommanderSave){.record = memory->records[i]}, error))
            return false;
    return shared_tables_run(database, shared, error);
}

static void commit_shared(MemoryCommanderStore *memory)
{
    Error error = {0};
    if (!memory->shared && memory->batch->shared.change_count > 0)
        memory->shared = sqlite_open_memory(NULL, &store_schema, &error);
    if (memory->shared)
        database_transact(memory->shared, ACCESS_WRITE, run_shared, memory, &error);
    assert_string_equal(error.text, "");
}

static void commit(MemoryCommanderStore *memory)
{
    SaveBatch *batch = memory->batch;
    bool writes = batch->count > 0 || batch->shared.change_count > 0;
    batch->request.ok =
        !(memory->full && writes) || error_set(&batch->request.error, "the disk is full");
    for (int i = 0; batch->request.ok && i < batch->count; i++) {
        CommanderRecord *record = &batch->saves[i].record;
        assert_true(commander_valid(&record->commander, NULL));
        if (batch->saves[i].registration_is_new)
            commander_record_make_registration_unique(record, registration_taken, memory);
        memory_commander_store_put(memory, record);
    }
    if (batch->request.ok)
        commit_shared(memory);
    memory->batch = NULL;
    memory->commits += batch->request.ok && batch->count > 0;
    batch->request.on_done(&batch->request);
}

static void answer_reads(MemoryCommanderStore *memory)
{
    for (int i = 0; i < memory->read_count; i++)
        memory->reads[i]->on_done(memory->reads[i]);
    memory->read_count = 0;
}

void memory_commander_store_answer_reads(MemoryCommanderStore *memory)
{
    if (!memory->reads_paused)
        answer_reads(memory);
}

static void poll_requests(void *context, bool wait)
{
    MemoryCommanderStore *memory = context;
    if (wait || !memory->reads_paused)
        answer_reads(memory);
    if (memory->batch && (wait || memory->waited_ticks++ >= memory->delay_ticks))
        commit(memory);
}

CommanderStore memory_commander_store_open(MemoryCommanderStore *memory)
{
    return (CommanderStore){look_up_login, read_leaderboard, save,
                            poll_requests, UNIVERSE_SEED,    memory};
}

void memory_commander_store_free(MemoryCommanderStore *memory)
{
    database_close(memory->shared);
    free(memory->records);
    free(memory->reads);
}
