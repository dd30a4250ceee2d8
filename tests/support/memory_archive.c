#include "tests/support/memory_archive.h"

#include <stdlib.h>
#include <string.h>

#include "common/util.h"
#include "proto/text.h"
#include "tests/support/check.h"

enum { UNIVERSE_SEED = 1984 };

static Dossier *find_key(const MemoryArchive *memory, const PublicKey *key)
{
    for (int i = 0; i < memory->count; i++)
        if (public_key_equal(&memory->dossiers[i].key, key))
            return &memory->dossiers[i];
    return NULL;
}

Dossier *memory_archive_find(const MemoryArchive *memory, const char *name)
{
    for (int i = 0; i < memory->count; i++)
        if (name_equal(memory->dossiers[i].commander.name, name))
            return &memory->dossiers[i];
    return NULL;
}

void memory_archive_put(MemoryArchive *memory, const Dossier *dossier)
{
    Dossier *place = find_key(memory, &dossier->key);
    if (!place) {
        memory->dossiers =
            allocate_more(memory->dossiers, memory->count, memory->count + 1, sizeof *dossier);
        place = &memory->dossiers[memory->count++];
    }
    *place = *dossier;
}

static LoadResult load(void *context, const PublicKey *key, Dossier *dossier,
                       UNUSED Problem *problem)
{
    const Dossier *found = find_key(context, key);
    if (!found)
        return LOAD_ABSENT;
    *dossier = *found;
    return LOAD_FOUND;
}

static bool name_taken(void *context, const char *name, const PublicKey *key)
{
    const Dossier *found = memory_archive_find(context, name);
    return found && !public_key_equal(&found->key, key);
}

static bool registration_taken(void *context, Registration registration)
{
    const MemoryArchive *memory = context;
    for (int i = 0; i < memory->count; i++)
        if (registration_equal(memory->dossiers[i].commander.registration, registration))
            return true;
    return false;
}

static int count(void *context)
{
    const MemoryArchive *memory = context;
    return memory->count;
}

static bool ranks_above(const Dossier *a, const Dossier *b, BestOrder order)
{
    int64_t lead = order == BEST_BY_POINTS ? (int64_t)a->fame.points - b->fame.points
                                           : a->fame.wealth_tenths - b->fame.wealth_tenths;
    int by_name = strcmp(a->commander.name, b->commander.name);
    return lead != 0 ? lead > 0 : by_name != 0 ? by_name < 0 : a < b;
}

static int best(void *context, BestOrder order, int skip, BestRow *rows, int capacity)
{
    const MemoryArchive *memory = context;
    for (int i = 0; i < memory->count; i++) {
        const Dossier *dossier = &memory->dossiers[i];
        int row = -skip;
        for (int other = 0; other < memory->count; other++)
            row += ranks_above(&memory->dossiers[other], dossier, order);
        if (row >= 0 && row < capacity) {
            memcpy(rows[row].name, dossier->commander.name, NAME_SIZE);
            rows[row].fame = dossier->fame;
        }
    }
    return clamp_int(memory->count - skip, 0, capacity);
}

static void submit(void *context, const Dossier *dossiers, int batch_count)
{
    MemoryArchive *memory = context;
    assert_null(memory->batch);
    memory->batch = dossiers;
    memory->batch_count = batch_count;
    memory->waited_ticks = 0;
}

static CommitResult outcome(void *context, bool wait, Problem *problem)
{
    MemoryArchive *memory = context;
    if (!wait && memory->waited_ticks++ < memory->delay_ticks)
        return COMMIT_PENDING;
    const Dossier *batch = memory->batch;
    memory->batch = NULL;
    if (memory->full) {
        problem_set(problem, "the disk is full");
        return COMMIT_FAILED;
    }
    for (int i = 0; i < memory->batch_count; i++) {
        assert_true(commander_valid(&batch[i].commander, NULL));
        memory_archive_put(memory, &batch[i]);
    }
    memory->commits++;
    return COMMIT_DONE;
}

Archive memory_archive_open(MemoryArchive *memory)
{
    return (Archive){load,   name_taken, registration_taken, count, best,
                     submit, outcome,    UNIVERSE_SEED,      memory};
}

void memory_archive_free(MemoryArchive *memory)
{
    free(memory->dossiers);
}
