#include "server/store/backup.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/store/data_folder.h"
#include "server/store/schema.h"
#include "server/store/sqlite_backend.h"

#define NUMBER_FILE "number"

/* The files that SQLite keeps beside the store, then the store, and then the small files. */
static const char *const FILES[] = {
    DATA_STORE_FILE "-wal", DATA_STORE_FILE "-shm", DATA_STORE_FILE,    DATA_KEY_FILE,
    DATA_BANS_FILE,         DATA_MUTES_FILE,        DATA_SETTINGS_FILE, DATA_JOBS_FILE,
};
enum { FIRST_SMALL_FILE = 3, NUMBER_TEXT_SIZE = 16 };

static void remove_file(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    if (path_join(path, folder, name, &(Error){0}))
        file_remove(path, &(Error){0});
}

void backup_remove(const char *path)
{
    for (int i = 0; i < COUNT_OF(FILES); i++)
        remove_file(path, FILES[i]);
    remove_file(path, NUMBER_FILE);
    folder_remove_if_empty(path);
}

/* Does nothing if there is no such file. */
static bool copy_file(const char *folder, const char *name, const char *to_folder,
                      const char *to_name, Error *error)
{
    char from[PATH_SIZE], to[PATH_SIZE];
    return path_join(from, folder, name, error) && path_join(to, to_folder, to_name, error) &&
           (!path_exists(from) || file_copy(from, to, FILE_REPLACE, error));
}

static bool copy_files(const char *from, const char *to, int first, Error *error)
{
    for (int i = first; i < COUNT_OF(FILES); i++)
        if (!copy_file(from, FILES[i], to, FILES[i], error))
            return false;
    return true;
}

/* The note holds the path of the settings. Version 0.1.0 made it a symbolic link to them. */
static bool copy_noted_settings(const char *from, const char *to, Error *error)
{
    char note[PATH_SIZE], copy[PATH_SIZE];
    if (!path_join(note, from, DATA_CONFIG_LINK, error) ||
        !path_join(copy, to, DATA_SETTINGS_FILE, error))
        return false;
    char *noted = path_link_info(note).kind == PATH_FILE ? file_read(note, PATH_SIZE, error) : NULL;
    const char *settings = noted ? noted : note;
    bool copied = !path_exists(settings) || file_copy(settings, copy, FILE_REPLACE, error);
    char beside[PATH_SIZE];
    if (copied && noted)
        copied = copy_file(path_parent(beside, noted), DATA_JOBS_FILE, to, DATA_JOBS_FILE, error);
    free(noted);
    return copied;
}

static bool check_store_is_here(const char *data, Error *error)
{
    return !data_folder_has_url(data) ||
           error_set(error, "this server's store is in PostgreSQL: use pg_dump and pg_restore");
}

/* Refuses a damaged store, so that a copy of it never pushes a good backup out. */
static bool copy_checked(const char *from, const char *to, Error *error)
{
    char store[PATH_SIZE], copy[PATH_SIZE];
    return check_store_is_here(from, error) && path_join(store, from, DATA_STORE_FILE, error) &&
           path_join(copy, to, DATA_STORE_FILE, error) &&
           sqlite_copy(store, copy, &store_schema, error) &&
           copy_files(from, to, FIRST_SMALL_FILE, error) && copy_noted_settings(from, to, error);
}

/* For a store that may be damaged, and that nobody has open. */
static bool copy_unchecked(const char *from, const char *to, Error *error)
{
    return copy_files(from, to, 0, error);
}

static bool write_number(const char *folder, int number, Error *error)
{
    char path[PATH_SIZE], text[NUMBER_TEXT_SIZE];
    snprintf(text, sizeof text, "%d", number);
    return path_join(path, folder, NUMBER_FILE, error) && file_replace(path, text, error);
}

int backup_number(const char *path)
{
    char file[PATH_SIZE];
    Error ignored;
    char *text = path_join(file, path, NUMBER_FILE, &ignored)
                     ? file_read(file, NUMBER_TEXT_SIZE, &ignored)
                     : NULL;
    int number = 0;
    bool valid = text && parse_integer(text, 1, INT_MAX - 1, &number, &ignored);
    free(text);
    return valid ? number : 0;
}

typedef bool CopyFunction(const char *from, const char *to, Error *error);

static bool build(const char *from, const char *path, CopyFunction *copy, int number, Error *error)
{
    char draft[PATH_SIZE + sizeof BACKUP_UNFINISHED];
    int length = (int)strlen(path);
    while (length > 1 && strchr("/\\", path[length - 1]))
        length--;
    snprintf(draft, sizeof draft, "%.*s" BACKUP_UNFINISHED, length, path);
    if (path_exists(path))
        return error_set(error, "%s exists already: name a new folder", path);
    if (!folder_create_new(draft, error))
        return false;
    if (copy(from, draft, error) && (number == 0 || write_number(draft, number, error)) &&
        path_sync(draft, error) && path_rename(draft, path, error))
        return true;
    backup_remove(draft);
    return false;
}

bool backup_make(const char *data, const char *path, Error *error)
{
    return build(data, path, copy_checked, 0, error);
}

bool backup_make_numbered(const char *data, const char *path, int number, Error *error)
{
    return build(data, path, copy_checked, number, error);
}

bool backup_choose_path(char path[PATH_SIZE], const char *data, const char *kind, int64_t unix_s,
                        Error *error)
{
    char folder[PATH_SIZE], name[FILE_NAME_SIZE];
    if (!path_join(folder, data, DATA_BACKUPS_FOLDER, error) || !folder_create(folder, error))
        return false;
    do { /* a second backup in the same second takes the name of the next */
        snprintf(name, sizeof name, "%s-%s", kind,
                 time_format_utc(unix_s++, TIME_ISO_IN_NAME).text);
        if (!path_join(path, folder, name, error))
            return false;
    } while (path_link_info(path).kind != PATH_MISSING);
    return true;
}

static bool holds(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    return path_join(path, folder, name, &(Error){0}) && path_exists(path);
}

static bool keep_present_files(const char *data, char kept[PATH_SIZE], Error *error)
{
    for (int i = 0; i < COUNT_OF(FILES); i++)
        if (holds(data, FILES[i]))
            return backup_choose_path(kept, data, "replaced", unix_time_s(), error) &&
                   build(data, kept, copy_unchecked, 0, error);
    return true;
}

/* Restoring a backup that lacks these must not take away the server's identity, its password, or
 * a file that its settings name. */
static bool is_kept_if_not_in_backup(const char *name)
{
    return strcmp(name, DATA_KEY_FILE) == 0 || strcmp(name, DATA_SETTINGS_FILE) == 0 ||
           strcmp(name, DATA_JOBS_FILE) == 0;
}

/* The old store's log is removed first, because SQLite would replay it into the new store. A
 * symbolic link is replaced, not followed, because root may be restoring for somebody else. */
static bool move_in(const char *ready, const char *data, Error *error)
{
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        char from[PATH_SIZE], to[PATH_SIZE];
        if (!path_join(from, ready, FILES[i], error) || !path_join(to, data, FILES[i], error))
            return false;
        bool in_backup = path_exists(from);
        bool remove_old =
            in_backup ? path_link_info(to).kind == PATH_LINK : !is_kept_if_not_in_backup(FILES[i]);
        if ((remove_old && !file_remove(to, error)) || (in_backup && !path_rename(from, to, error)))
            return false;
    }
    return true;
}

bool backup_restore(const char *data, const char *path, char kept[PATH_SIZE], Error *error)
{
    kept[0] = '\0';
    if (!check_store_is_here(data, error))
        return false;
    if (!holds(path, DATA_STORE_FILE))
        return error_set(error, "%s is not a backup: it holds no " DATA_STORE_FILE, path);
    char ready[PATH_SIZE];
    if (!path_join(ready, data, "restore" BACKUP_UNFINISHED, error))
        return false;
    folder_remove(ready);
    bool restored = folder_create_new(ready, error) && copy_checked(path, ready, error) &&
                    keep_present_files(data, kept, error) && move_in(ready, data, error);
    folder_remove(ready);
    return restored;
}

bool backup_note_settings(const char *data, const char *config, Error *error)
{
    char link[PATH_SIZE], target[PATH_SIZE];
    if (!path_join(link, data, DATA_CONFIG_LINK, error))
        return false;
    bool elsewhere =
        config && path_resolve(target, config, &(Error){0}) && path_info(target).kind == PATH_FILE;
    return file_remove(link, error) && (!elsewhere || file_replace(link, target, error));
}
