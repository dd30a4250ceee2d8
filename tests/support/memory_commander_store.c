#include "tests/support/memory_commander_store.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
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

static LoadResult load(void *context, const PublicKey *key, CommanderRecord *record,
                       UNUSED Error *error)
{
    const CommanderRecord *found = find_key(context, key);
    if (!found)
        return LOAD_ABSENT;
    *record = *found;
    return LOAD_FOUND;
}

static bool name_taken(void *context, const char *name, const PublicKey *key)
{
    const CommanderRecord *found = memory_commander_store_find(context, name);
    return found && !public_key_equal(&found->key, key);
}

static bool registration_taken(void *context, Registration registration)
{
    const MemoryCommanderStore *memory = context;
    for (int i = 0; i < memory->count; i++)
        if (registration_equal(memory->records[i].commander.registration, registration))
            return true;
    return false;
}

static int count(void *context)
{
    const MemoryCommanderStore *memory = context;
    return memory->count;
}

static bool ranks_above(const CommanderRecord *a, const CommanderRecord *b, BestOrder order)
{
    int64_t lead = order == BEST_BY_POINTS
                       ? (int64_t)a->leaderboard_row.points - b->leaderboard_row.points
                       : a->leaderboard_row.wealth_tenths - b->leaderboard_row.wealth_tenths;
    int by_name = strcmp(a->commander.name, b->commander.name);
    return lead != 0 ? lead > 0 : by_name != 0 ? by_name < 0 : a < b;
}

static int best(void *context, BestOrder order, int skip, BestRow *rows, int capacity)
{
    const MemoryCommanderStore *memory = context;
    for (int i = 0; i < memory->count; i++) {
        const CommanderRecord *record = &memory->records[i];
        int row = -skip;
        for (int other = 0; other < memory->count; other++)
            row += ranks_above(&memory->records[other], record, order);
        if (row >= 0 && row < capacity) {
            memcpy(rows[row].name, record->commander.name, NAME_SIZE);
            rows[row].leaderboard_row = record->leaderboard_row;
        }
    }
    return clamp_int(memory->count - skip, 0, capacity);
}

static void submit(void *context, const CommanderRecord *records, int batch_count)
{
    MemoryCommanderStore *memory = context;
    assert_null(memory->batch);
    memory->batch = records;
    memory->batch_count = batch_count;
    memory->waited_ticks = 0;
}

static CommitResult outcome(void *context, bool wait, Error *error)
{
    MemoryCommanderStore *memory = context;
    if (!wait && memory->waited_ticks++ < memory->delay_ticks)
        return COMMIT_PENDING;
    const CommanderRecord *batch = memory->batch;
    memory->batch = NULL;
    if (memory->full) {
        error_set(error, "the disk is full");
        return COMMIT_FAILED;
    }
    for (int i = 0; i < memory->batch_count; i++) {
        assert_true(commander_valid(&batch[i].commander, NULL));
        memory_commander_store_put(memory, &batch[i]);
    }
    memory->commits++;
    return COMMIT_DONE;
}

CommanderStore memory_commander_store_open(MemoryCommanderStore *memory)
{
    return (CommanderStore){load,   name_taken, registration_taken, count, best,
                            submit, outcome,    UNIVERSE_SEED,      memory};
}

void memory_commander_store_free(MemoryCommanderStore *memory)
{
    free(memory->records);
}
