/* An archive in memory, on a disk that a test can slow down or fill. */
#pragma once

#include "server/core/commander_store.h"

/* Starts as all zeros. */
typedef struct {
    bool full;       /* commits fail */
    int delay_ticks; /* before a commit is settled */
    int commits;

    CommanderRecord *records; /* committed */
    int count;
    const CommanderRecord *batch;
    int batch_count, waited_ticks;
} MemoryCommanderStore;

CommanderStore memory_commander_store_open(MemoryCommanderStore *memory);
void memory_commander_store_free(MemoryCommanderStore *memory);

/* Adds or replaces one, behind the game's back. */
void memory_commander_store_put(MemoryCommanderStore *memory, const CommanderRecord *record);

/* NULL if no commander of that name has been committed. */
CommanderRecord *memory_commander_store_find(const MemoryCommanderStore *memory, const char *name);
