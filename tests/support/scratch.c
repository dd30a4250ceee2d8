#include "tests/support/scratch.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/util.h"
#include "common/platform/files.h"
#include "tests/support/check.h"

typedef struct ScratchItem {
    struct ScratchItem *next;
    bool is_folder;
    char text[];
} ScratchItem;

/* Global because a failed assertion jumps out of the test, past any owner. */
static ScratchItem *items;

static void clean_up(void)
{
    while (items) {
        ScratchItem *item = items;
        items = item->next;
        if (item->is_folder)
            folder_remove(item->text);
        free(item);
    }
}

static ScratchItem *add_item(size_t length)
{
    if (!items)
        atexit(clean_up);
    ScratchItem *item = allocate(1, sizeof *item + length + 1);
    item->next = items;
    items = item;
    return item;
}

const char *scratch_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    ScratchItem *item = add_item(length);
    va_start(arguments, format);
    vsnprintf(item->text, length + 1, format, arguments);
    va_end(arguments);
    return item->text;
}

const char *scratch_folder(void)
{
    char parent[PATH_SIZE];
    assert_int_equal(uv_os_tmpdir(parent, &(size_t){sizeof parent}), 0);
    uv_fs_t request;
    const char *pattern = scratch_text("%s/witchspace-test-XXXXXX", parent);
    assert_int_equal(uv_fs_mkdtemp(NULL, &request, pattern, NULL), 0);
    scratch_text("%s", request.path);
    uv_fs_req_cleanup(&request);
    items->is_folder = true;
    return items->text;
}

const char *scratch_write(const char *folder, const char *name, const char *text)
{
    const char *path = scratch_text("%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_read(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        fail_msg("there is no %s", path);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char *text = add_item((size_t)status.st_size)->text;
    size_t length = fread(text, 1, (size_t)status.st_size, file);
    fclose(file);
    assert_int_equal(length, status.st_size);
    return text;
}

ScratchStream scratch_stream_open(void)
{
    const char *path = scratch_text("%s/printed", scratch_folder());
    FILE *file = file_open(path, FILE_OPEN_NEW, &(Error){0});
    assert_non_null(file);
    return (ScratchStream){file, path};
}

const char *scratch_stream_close(ScratchStream stream)
{
    assert_int_equal(fclose(stream.file), 0);
    return scratch_read(stream.path);
}

int scratch_count(const char *folder)
{
    FolderEntry *entries;
    int count = folder_list(folder, &entries);
    free(entries);
    return count;
}

void scratch_link(const char *path, const char *target)
{
    assert_int_equal(symlink(target, path), 0);
}

void scratch_sql(const char *path, const char *sql)
{
    sqlite3 *sqlite = NULL;
    sqlite3_open(path, &sqlite);
    int result = sqlite3_exec(sqlite, sql, NULL, NULL, NULL);
    sqlite3_close(sqlite);
    assert_int_equal(result, SQLITE_OK);
}
