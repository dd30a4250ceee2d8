#include "server/admin/offline.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/rules/career/standing.h"
#include "server/store/admin_edit.h"
#include "server/store/backup.h"
#include "server/store/data_folder.h"

static void print_summary(TextBuffer *out, CommanderSummary *summary)
{
    char key[PUBLIC_KEY_TEXT_SIZE], registration[REGISTRATION_TEXT_SIZE];
    registration_print(summary->registration, registration);
    text_buffer_printf(out, "%s  %s  %s\n", public_key_to_text(&summary->key, key),
                       text_make_plain(registration, registration, sizeof registration),
                       text_make_plain(summary->name, summary->name, NAME_SIZE));
}

static bool list(Database *database, void *argument, Error *error)
{
    const Request *request = argument;
    char part[NAME_SIZE] = "", folded_part[FOLDED_NAME_SIZE];
    if (request->operands[0] && !name_clean(request->operands[0], part))
        return error_set(error, "that cannot be part of a name");
    name_fold(part, folded_part);
    int total = commander_table_count(database, INT_MAX, error);
    if (total < 0)
        return false;
    CommanderSummary *rows = allocate(total + 1, sizeof *rows);
    int count = commander_table_list(database, folded_part, rows, total, error);
    for (int i = 0; i < count; i++)
        print_summary(request->answer, &rows[i]);
    if (count == 0)
        text_buffer_puts(request->answer, "There are none.\n");
    free(rows);
    return count >= 0;
}

bool run_commanders(const Request *request)
{
    return store_read_folder(request->data, list, (void *)request, request->error);
}

static void print_career(TextBuffer *out, const Commander *commander)
{
    char registration[REGISTRATION_TEXT_SIZE];
    registration_print(commander->registration, registration);
    text_buffer_printf(out, "registration %s\nscrambled %d\n", registration, commander->scrambled);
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
    text_buffer_printf(out, "legal %d\nkills %d\n", commander->legal_record,
                       commander_points(commander));
    text_buffer_printf(out, "rank %s\n", rank_name(rank_for_points(commander_points(commander))));
}

static bool show(Database *database, void *argument, Error *error)
{
    const Request *request = argument;
    CommanderSummary summary;
    CommanderRecord record;
    if (admin_edit_find(database, request->operands[0], &summary, error) != LOAD_FOUND ||
        commander_table_load(database, &summary.key, &record, error) != LOAD_FOUND)
        return false;
    const char *fault = NULL;
    commander_repair(&record.commander, &(Rng){0});
    if (!commander_valid(&record.commander, &fault))
        return error_set(error, "%s is damaged: %s", summary.name, fault);
    char key[PUBLIC_KEY_TEXT_SIZE];
    text_buffer_printf(request->answer, "name %s\nkey %s\n", summary.name,
                       public_key_to_text(&summary.key, key));
    print_career(request->answer, &record.commander);
    return true;
}

bool run_commander(const Request *request)
{
    return store_read_folder(request->data, show, (void *)request, request->error);
}

bool run_backup(const Request *request)
{
    char store[PATH_SIZE], usual[PATH_SIZE];
    const char *given = request->operands[0], *path = given ? given : usual;
    if (!data_folder_find_store(store, request->data, request->error) ||
        (!given &&
         !backup_choose_path(usual, request->data, "manual", unix_time_s(), request->error)) ||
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
