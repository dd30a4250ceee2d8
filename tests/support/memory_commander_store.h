/* A CommanderStore in memory, which a test can slow down or make fail. Each poll counts as a tick.
 * Shared state goes through the real tables, in a database that is also in memory.
 */
#pragma once

#include "server/core/commander_store.h"
#include "server/store/database.h"

/* Starts as all zeros. */
typedef struct {
    bool full;         /* saves fail */
    int delay_ticks;   /* before a save is answered */
    bool reads_paused; /* reads are made at once, but not answered, so their answers go stale */
    int commits;       /* that saved a commander */

    CommanderRecord *records; /* as committed */
    int count;
    Database *shared; /* NULL until something shared is changed */
    SaveBatch *batch;
    int batch_count, waited_ticks;
    StoreRequest **reads;
    int read_count, read_capacity;
} MemoryCommanderStore;

CommanderStore memory_commander_store_open(MemoryCommanderStore *memory);
void memory_commander_store_free(MemoryCommanderStore *memory);

/* Answers the reads that are waiting, without a tick passing for the batch. */
void memory_commander_store_answer_reads(MemoryCommanderStore *memory);

/* Adds or replaces a record without the game's knowledge. */
void memory_commander_store_put(MemoryCommanderStore *memory, const CommanderRecord *record);

/* NULL if no commander of that name has been committed. */
CommanderRecord *memory_commander_store_find(const MemoryCommanderStore *memory, const char *name);
