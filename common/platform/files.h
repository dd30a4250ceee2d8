/* Paths, folders and files. A path is UTF-8, with '/' between its parts. On Windows a
 * backslash serves too. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "common/base/error.h"

enum { PATH_SIZE = 4096, FILE_NAME_SIZE = 256 };

/* Paths */

bool path_join(char path[PATH_SIZE], const char *folder, const char *name, Error *error);

/* The end of the path, from the start of its last name. */
const char *path_last_part(const char *path);

/* The folder that holds it, which is "." for a bare name. Returns `parent`. */
const char *path_parent(char parent[PATH_SIZE], const char *path);

bool path_is_absolute(const char *path);

/* `name` within the user's home folder. */
bool path_in_home(char path[PATH_SIZE], const char *name, Error *error);

/* `name` within the user's data folder: usually ~/.local/share, or %APPDATA% on Windows. */
bool path_in_user_data(char path[PATH_SIZE], const char *name, Error *error);

/* `name` within the folder that holds this program. */
bool path_beside_program(char path[PATH_SIZE], const char *name, Error *error);

/* Finds a file or folder that ships with the programs: beside them (Windows), in
 * ../share/witchspace (installed) or in the folder above (a build tree). */
bool path_find_resource(char path[PATH_SIZE], const char *name);

/* The absolute path, with no symbolic links in it, of something that exists. */
bool path_resolve(char resolved[PATH_SIZE], const char *path, Error *error);

/* False only if it is certainly not there. A symbolic link to nothing is not there. */
bool path_exists(const char *path);

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_LINK, PATH_OTHER } PathKind;

typedef struct {
    PathKind kind; /* also PATH_MISSING if it cannot be examined */
    int64_t bytes;
    int64_t changed_s; /* since 1970 */
    long changed_ns;
    uint64_t device, inode; /* together they identify the file, whatever its name */
} PathInfo;

/* The first describes what a symbolic link leads to, and the second the link itself. */
PathInfo path_info(const char *path);
PathInfo path_link_info(const char *path);

bool path_set_modified_time(const char *path, int64_t unix_s, Error *error);

/* The room that we may still use on the disk that holds the path, or -1 if it is not known. */
int64_t path_free_bytes(const char *path);

/* Folders */

/* Makes a folder and any missing parents, for their owner alone. */
bool folder_create(const char *path, Error *error);

/* Makes one folder, for its owner alone, and fails if the name is taken. */
bool folder_create_new(const char *path, Error *error);

/* Removes a folder and all that is in it, as far as it can. It follows no links. */
void folder_remove(const char *path);

/* Leaves alone a folder that is not empty. */
void folder_remove_if_empty(const char *path);

typedef struct {
    char name[FILE_NAME_SIZE];
    PathInfo info; /* of a link itself */
} FolderEntry;

/* Returns how many entries there are, sorted by name in an array that the caller frees. A folder
 * that cannot be read has none. */
int folder_list(const char *path, FolderEntry **entries);

/* Files */

typedef enum {
    FILE_OPEN_READ,
    FILE_OPEN_WRITE, /* makes the file, or empties it */
    FILE_OPEN_NEW,   /* makes the file, and fails if the name is taken */
} FileOpenMode;

/* A binary stream that child processes do not inherit, or null. Use this rather than fopen. */
FILE *file_open(const char *path, FileOpenMode mode, Error *error);

/* A whole file, with a terminator added, to be freed. Null if it cannot be read. */
char *file_read(const char *path, size_t size_max, Error *error);

/* Reads part of a plain file, and describes the file in `info`. It refuses a symbolic link and
 * never waits on a pipe. Returns the count of bytes, which is 0 on failure. */
size_t file_read_at(const char *path, int64_t offset, void *bytes, size_t size, PathInfo *info);

/* Succeeds if the file is gone afterwards. A symbolic link is removed, and not its target. */
bool file_remove(const char *path, Error *error);

/* Saving
 *
 * These survive a power cut once they return. A file appears whole or not at all, whatever crashes
 * or fills up. If the destination is a symbolic link, the link stays and its target is written. */

/* Waits until a file's bytes, or a folder's list of names, are on the disk. */
bool path_sync(const char *path, Error *error);

/* Replaces any file at `to`. */
bool path_rename(const char *from, const char *to, Error *error);

/* FILE_KEEP_EXISTING succeeds without writing if the file is there, even if another process has
 * only just made it. */
typedef enum { FILE_REPLACE, FILE_KEEP_EXISTING } FileWriteMode;

/* Only the owner can read a file that these write. */
bool file_write(const char *path, const char *text, FileWriteMode mode, Error *error);
bool file_copy(const char *from, const char *to, FileWriteMode mode, Error *error);

static inline bool file_replace(const char *path, const char *text, Error *error)
{
    return file_write(path, text, FILE_REPLACE, error);
}
