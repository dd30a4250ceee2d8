#define _XOPEN_SOURCE 700 /* NOLINT: for strptime */

#include "server/store/backup.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/util.h"
#include "server/store/data_folder.h"
#include "server/store/schema.h"

#define UNFINISHED ".unfinished"

/* The store, with the logs that SQLite keeps beside it, and then the small files. */
static const char *const FILES[] = {
    DATA_STORE_FILE "-wal", DATA_STORE_FILE "-shm", DATA_STORE_FILE,    DATA_KEY_FILE,
    DATA_BANS_FILE,         DATA_MUTES_FILE,        DATA_SETTINGS_FILE,
};
enum { FIRST_SMALL_FILE = 3 };

static void remove_backup(const char *path)
{
    char file[PATH_SIZE];
    for (int i = 0; i < COUNT_OF(FILES); i++)
        if (path_join(file, path, FILES[i], &(Error){0}))
            unlink(file);
    rmdir(path);
}

/* A file that is not there is passed over. */
static bool copy_file(const char *folder, const char *name, const char *to_folder,
                      const char *to_name, Error *error)
{
    char from[PATH_SIZE], to[PATH_SIZE];
    if (!path_join(from, folder, name, error) || !path_join(to, to_folder, to_name, error))
        return false;
    if (!path_exists(from))
        return true;
    uv_fs_t request;
    int status = uv_fs_copyfile(NULL, &request, from, to, 0, NULL);
    uv_fs_req_cleanup(&request);
    if (status)
        return error_set(error, "cannot copy %s to %s: %s", from, to, uv_strerror(status));
    chmod(to, S_IRUSR | S_IWUSR);
    return path_sync(to, error);
}

static bool copy_files(const char *from, const char *to, int first, Error *error)
{
    for (int i = first; i < COUNT_OF(FILES); i++)
        if (!copy_file(from, FILES[i], to, FILES[i], error))
            return false;
    return true;
}

/* A damaged store must not push the good backups out, so it is checked first. */
static bool copy_store(const char *from_folder, const char *to_folder, Error *error)
{
    char from[PATH_SIZE], to[PATH_SIZE];
    if (!path_join(from, from_folder, DATA_STORE_FILE, error) ||
        !path_join(to, to_folder, DATA_STORE_FILE, error))
        return false;
    Database *database = database_open_reader(from, &store_schema, error);
    bool copied = database && database_check(database, error) && database_copy(database, to, error);
    database_close(database);
    return copied;
}

static bool copy_checked(const char *from, const char *to, Error *error)
{
    return copy_store(from, to, error) && copy_files(from, to, FIRST_SMALL_FILE, error) &&
           copy_file(from, DATA_CONFIG_LINK, to, DATA_SETTINGS_FILE, error);
}

/* For a store that may be damaged, and that nobody has open. */
static bool copy_as_it_is(const char *from, const char *to, Error *error)
{
    return copy_files(from, to, 0, error);
}

static bool build(const char *from, const char *path,
                  bool (*copy)(const char *, const char *, Error *), Error *error)
{
    char draft[PATH_SIZE + sizeof UNFINISHED];
    int length = (int)strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    snprintf(draft, sizeof draft, "%.*s" UNFINISHED, length, path);
    if (path_exists(path))
        return error_set(error, "%s exists already: name a new folder", path);
    if (mkdir(draft, S_IRWXU) != 0)
        return error_set(error, "cannot make %s: %s", draft, strerror(errno));
    if (copy(from, draft, error) && path_sync(draft, error) && path_rename(draft, path, error))
        return true;
    remove_backup(draft);
    return false;
}

bool backup_make(const char *data, const char *path, Error *error)
{
    return build(data, path, copy_checked, error);
}

bool backup_choose_path(char path[PATH_SIZE], const char *data, const char *kind, time_t now,
                        Error *error)
{
    char folder[PATH_SIZE], stamp[32], name[64];
    if (!path_join(folder, data, DATA_BACKUPS_FOLDER, error) || !folder_create(folder, error))
        return false;
    do { /* two in one second still sort in order */
        strftime(stamp, sizeof stamp, "%Y-%m-%dT%H%M%SZ", gmtime_r(&now, &(struct tm){0}));
        snprintf(name, sizeof name, "%s-%s", kind, stamp);
        if (!path_join(path, folder, name, error))
            return false;
        now++;
    } while (access(path, F_OK) == 0);
    return true;
}

/* Walks the automatic backups, oldest first. */
typedef struct {
    uv_fs_t listing;
    char folder[PATH_SIZE], path[PATH_SIZE];
    bool listed, finished;
    time_t made;
} Walk;

static void walk_begin(Walk *walk, const char *data)
{
    *walk = (Walk){0};
    walk->listed = path_join(walk->folder, data, DATA_BACKUPS_FOLDER, &(Error){0}) &&
                   uv_fs_scandir(NULL, &walk->listing, walk->folder, 0, NULL) > 0;
}

static bool walk_next(Walk *walk)
{
    uv_dirent_t entry;
    while (walk->listed && uv_fs_scandir_next(&walk->listing, &entry) == 0) {
        struct tm made = {0};
        const char *rest = strptime(entry.name, BACKUP_AUTOMATIC "-%Y-%m-%dT%H%M%SZ", &made);
        if (!rest || (*rest && strcmp(rest, UNFINISHED) != 0) ||
            !path_join(walk->path, walk->folder, entry.name, &(Error){0}))
            continue; /* a backup that the host has renamed is theirs */
        walk->finished = !*rest;
        walk->made = timegm(&made);
        return true;
    }
    uv_fs_req_cleanup(&walk->listing);
    return false;
}

time_t backup_newest_time(const char *data)
{
    time_t newest = 0;
    Walk walk;
    for (walk_begin(&walk, data); walk_next(&walk);)
        if (walk.finished)
            newest = walk.made;
    return newest;
}

void backup_rotate(const char *data, int keep)
{
    int surplus = -keep;
    Walk walk;
    for (walk_begin(&walk, data); walk_next(&walk);)
        surplus += walk.finished;
    for (walk_begin(&walk, data); walk_next(&walk);)
        if (!walk.finished || surplus-- > 0)
            remove_backup(walk.path);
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
            return backup_choose_path(kept, data, "replaced", time(NULL), error) &&
                   build(data, kept, copy_as_it_is, error);
    return true;
}

/* A backup that lacks them must not take away the server's identity or its password. */
static bool outlasts_restore(const char *name)
{
    return strcmp(name, DATA_KEY_FILE) == 0 || strcmp(name, DATA_SETTINGS_FILE) == 0;
}

/* The old store's log goes first: it would wreck the new store. */
static bool move_in(const char *ready, const char *data, Error *error)
{
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        char from[PATH_SIZE], to[PATH_SIZE];
        if (!path_join(from, ready, FILES[i], error) || !path_join(to, data, FILES[i], error))
            return false;
        if (path_exists(from)) {
            if (!path_rename(from, to, error))
                return false;
        } else if (!outlasts_restore(FILES[i]) && unlink(to) != 0 && errno != ENOENT) {
            return error_set(error, "cannot remove %s: %s", to, strerror(errno));
        }
    }
    return true;
}

bool backup_restore(const char *data, const char *path, char kept[PATH_SIZE], Error *error)
{
    kept[0] = '\0';
    if (!holds(path, DATA_STORE_FILE))
        return error_set(error, "%s is not a backup: it holds no " DATA_STORE_FILE, path);
    char ready[PATH_SIZE];
    if (!path_join(ready, data, "restore" UNFINISHED, error))
        return false;
    remove_backup(ready);
    bool restored = folder_create(ready, error) && copy_checked(path, ready, error) &&
                    keep_present_files(data, kept, error) && move_in(ready, data, error);
    remove_backup(ready);
    return restored;
}

bool backup_note_settings(const char *data, const char *config, Error *error)
{
    char link[PATH_SIZE], target[PATH_MAX];
    struct stat status;
    if (!path_join(link, data, DATA_CONFIG_LINK, error))
        return false;
    bool elsewhere =
        config && realpath(config, target) && stat(target, &status) == 0 && S_ISREG(status.st_mode);
    unlink(link);
    return !elsewhere || symlink(target, link) == 0 ||
           error_set(error, "cannot make %s: %s", link, strerror(errno));
}
