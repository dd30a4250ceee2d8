/* A real store in a scratch folder, and its requests as plain calls. It is in PostgreSQL if the
 * tests have one running, and otherwise in SQLite. Commanders are known by small numbers. */
#pragma once

#include "server/store/sql_commander_store.h"

typedef struct {
    const char *folder, *path;
    const char *url; /* null for SQLite */
    Store *store;
    StoreMode mode;
    CommanderStore commanders;
} StoreRig;

void store_rig_open(StoreRig *rig, uint64_t seed);
StoreRig store_rig_new(void);
void store_rig_edit_by_hand(const StoreRig *rig, const char *sql);
CommanderRecord numbered_record(int number, const char *name, uint32_t points,
                                int64_t wealth_tenths);
bool store_rig_try_save(const StoreRig *rig, CommanderSave *saves, int count, Error *error);
void store_rig_save(const StoreRig *rig, CommanderRecord record);
LoginLookup numbered_login(int number, const char *name);
LoginLookup store_rig_look_up(const StoreRig *rig, int number, const char *name);
CommanderRecord store_rig_load(const StoreRig *rig, int number);
LeaderboardQuery store_rig_read_page(const StoreRig *rig, LeaderboardOrder order, int page,
                                     LeaderboardEntry entries[2]);
int store_rig_count_commanders(const StoreRig *rig);

/* A store that holds one commander, Jameson, and is no longer open. */
StoreRig store_rig_closed(void);

/* A record in which no field is zero. */
extern const CommanderRecord EVERY_FIELD;
