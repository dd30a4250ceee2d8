#include "tests/support/scratch.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/base/util.h"
#include "common/platform/files.h"
#include "tests/support/check.h"

typedef struct Scrap {
    struct Scrap *next;
    bool is_folder;
    char text[];
} Scrap;

/* Global because a failed assertion jumps out of the test, past any owner. */
static Scrap *scraps;

static void clear_away(void)
{
    while (scraps) {
        Scrap *scrap = scraps;
        scraps = scrap->next;
        if (scrap->is_folder)
            folder_remove(scrap->text);
        free(scrap);
    }
}

static Scrap *add_scrap(size_t length)
{
    if (!scraps)
        atexit(clear_away);
    Scrap *scrap = allocate(1, sizeof *scrap + length + 1);
    scrap->next = scraps;
    scraps = scrap;
    return scrap;
}

const char *scratch_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    Scrap *scrap = add_scrap(length);
    va_start(arguments, format);
    vsnprintf(scrap->text, length + 1, format, arguments);
    va_end(arguments);
    return scrap->text;
}

const char *scratch_folder(void)
{
    const char *parent = getenv("TMPDIR");
    scratch_text("%s/witchspace-test-XXXXXX", parent ? parent : "/tmp");
    assert_non_null(mkdtemp(scraps->text));
    scraps->is_folder = true;
    return scraps->text;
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
    char *text = add_scrap((size_t)status.st_size)->text;
    size_t length = fread(text, 1, (size_t)status.st_size, file);
    fclose(file);
    assert_int_equal(length, status.st_size);
    return text;
}

void scratch_sql(const char *path, const char *sql)
{
    sqlite3 *sqlite = NULL;
    sqlite3_open(path, &sqlite);
    int result = sqlite3_exec(sqlite, sql, NULL, NULL, NULL);
    sqlite3_close(sqlite);
    assert_int_equal(result, SQLITE_OK);
}
