#include "server/admin/offline.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/rules/career/standing.h"
#include "server/store/admin_edit.h"
#include "server/store/backup.h"
#include "server/store/data_folder.h"
#include "server/store/schema.h"

static bool with_reader(const Request *request, bool (*work)(const Request *, Database *))
{
    char path[PATH_SIZE];
    if (!data_folder_find_store(path, request->data, request->error))
        return false;
    Database *database = database_open_reader(path, &store_schema, request->error);
    bool done = database &&
                database_run(database, "BEGIN", request->error) && /* for a consistent view */
                work(request, database);
    database_close(database);
    return done;
}

static bool list(const Request *request, Database *database)
{
    char part[NAME_SIZE] = "";
    if (request->operands[0] && !name_clean(request->operands[0], part))
        return error_set(request->error, "that cannot be part of a name");
    int total = commander_table_count(database, request->error);
    if (total < 0)
        return false;
    Holder *holders = allocate(total + 1, sizeof *holders);
    int count = commander_table_list(database, part, holders, total, request->error);
    for (int i = 0; i < count; i++) {
        char key[PUBLIC_KEY_TEXT_SIZE], plate[REGISTRATION_TEXT_SIZE], *name = holders[i].name;
        registration_print(holders[i].registration, plate);
        text_buffer_printf(
            request->answer, "%s  %s  %s\n", public_key_to_text(&holders[i].key, key),
            text_make_plain(plate, plate, sizeof plate), text_make_plain(name, name, NAME_SIZE));
    }
    if (count == 0)
        text_buffer_puts(request->answer, "There are none.\n");
    free(holders);
    return count >= 0;
}

bool run_commanders(const Request *request)
{
    return with_reader(request, list);
}

static void print_career(TextBuffer *out, const Commander *commander)
{
    char plate[REGISTRATION_TEXT_SIZE];
    registration_print(commander->registration, plate);
    text_buffer_printf(out, "registration %s\nscrambled %d\n", plate, commander->scrambled);
    text_buffer_printf(out, "hull %s\n", shipyard_hull_name(commander->hull));
    text_buffer_printf(out, "galaxy %d\nsystem_name %s\n", commander->system.galaxy + 1,
                       system_at(commander->system).name);
    text_buffer_printf(out, "docked %d\nin_witchspace %d\n", commander->docked,
                       commander->in_witchspace);
    text_buffer_printf(out, "cash_tenths %" PRId64 "\n", commander->cash_tenths);
    text_buffer_printf(out, "fuel_tenths %d\nmissiles %d\n", commander->fuel_tenths,
                       commander->missiles);
    for (Good good = 0; good < GOOD_COUNT; good++)
        if (commander->cargo[good])
            text_buffer_printf(out, "cargo %d %s\n", commander->cargo[good], good_name(good));
    text_buffer_printf(out, "legal %d\nkills %d\n", commander->record, commander_points(commander));
    text_buffer_printf(out, "rank %s\n", rank_name(rank_for_points(commander_points(commander))));
}

static bool show(const Request *request, Database *database)
{
    Holder holder;
    CommanderRecord record;
    if (!admin_edit_find(database, request->operands[0], &holder, request->error) ||
        commander_record_load(database, &holder.key, &record, request->error) != LOAD_FOUND)
        return false;
    const char *fault = NULL;
    commander_repair(&record.commander, &(Rng){0});
    if (!commander_valid(&record.commander, &fault))
        return error_set(request->error, "%s is damaged: %s", holder.name, fault);
    char key[PUBLIC_KEY_TEXT_SIZE];
    text_buffer_printf(request->answer, "name %s\nkey %s\n", holder.name,
                       public_key_to_text(&holder.key, key));
    print_career(request->answer, &record.commander);
    return true;
}

bool run_commander(const Request *request)
{
    return with_reader(request, show);
}

bool run_backup(const Request *request)
{
    char store[PATH_SIZE], usual[PATH_SIZE];
    const char *given = request->operands[0], *path = given ? given : usual;
    if (!data_folder_find_store(store, request->data, request->error) ||
        (!given &&
         !backup_choose_path(usual, request->data, "manual", time(NULL), request->error)) ||
        !backup_make(request->data, path, request->error))
        return false;
    text_buffer_printf(request->answer, "Backed up to %s\n", path);
    return true;
}

bool run_restore(const Request *request)
{
    FileLock *lock;
    if (data_folder_lock(request->data, &lock, request->error) == LOCK_BUSY)
        return error_set(request->error, "a server is running in %s: shut it down first",
                         request->data);
    if (!lock)
        return false;
    char kept[PATH_SIZE];
    bool restored = backup_restore(request->data, request->operands[0], kept, request->error);
    file_lock_release(lock);
    if (restored)
        text_buffer_puts(request->answer, "Restored.\n");
    if (restored && *kept)
        text_buffer_printf(request->answer, "What it replaced is in %s\n", kept);
    return restored;
}
