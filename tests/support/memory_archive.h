/* An archive in memory, on a disk that a test can slow down or fill. */
#pragma once

#include "server/game/archive.h"

/* Starts as all zeros. */
typedef struct {
    bool full;       /* commits fail */
    int delay_ticks; /* before a commit is settled */
    int commits;

    Dossier *dossiers; /* committed */
    int count;
    const Dossier *batch;
    int batch_count, waited_ticks;
} MemoryArchive;

Archive memory_archive_open(MemoryArchive *memory);
void memory_archive_free(MemoryArchive *memory);

/* Adds or replaces one, behind the game's back. */
void memory_archive_put(MemoryArchive *memory, const Dossier *dossier);

/* NULL if no commander of that name has been committed. */
Dossier *memory_archive_find(const MemoryArchive *memory, const char *name);
