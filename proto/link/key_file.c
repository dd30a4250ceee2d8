#include "proto/link/key_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/util.h"

enum { VERSION = 1 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

/* Checks the first line and removes it. */
static bool strip_heading(char *text, const char *path, const char *kind, Error *error)
{
    char *at = text;
    if (strncmp(at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        at += strlen(BYTE_ORDER_MARK);
    at += strspn(at, " \t\r\n");
    long version = strncasecmp(at, kind, strlen(kind)) ? 0 : strtol(at + strlen(kind), &at, 10);
    if (version > VERSION)
        return error_set(error, "%s is from a newer version of Witchspace: update to use it", path);
    if (version != VERSION)
        return error_set(error, "%s does not begin with \"%s %d\": restore it or move it away",
                         path, kind, VERSION);
    memmove(text, at, strlen(at) + 1);
    return true;
}

static bool read_text(FILE *file, char *text, const char *path, Error *error)
{
    size_t size = fread(text, 1, KEY_FILE_BYTES_MAX + 1, file);
    if (ferror(file))
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    if (size > KEY_FILE_BYTES_MAX)
        return error_set(error, "%s is over %d bytes long", path, KEY_FILE_BYTES_MAX);
    if (strlen(text) != size)
        return error_set(error, "%s is not UTF-8 text: was it saved as UTF-16?", path);
    return true;
}

bool key_file_read(const char *path, const char *kind, char **body, Error *error)
{
    *body = NULL;
    if (!path_exists(path))
        return true;
    FILE *file = file_open(path, FILE_OPEN_READ, error);
    if (!file)
        return false;
    char *text = allocate(KEY_FILE_BYTES_MAX + 2, 1);
    bool ok = read_text(file, text, path, error) && strip_heading(text, path, kind, error);
    fclose(file);
    if (ok)
        *body = text;
    else
        free(text);
    return ok;
}

bool key_file_write(const char *path, const char *kind, const char *body, FileWriteMode mode,
                    Error *error)
{
    size_t size = (size_t)snprintf(NULL, 0, "%s %d\n%s", kind, VERSION, body) + 1;
    char *text = allocate(size, 1);
    snprintf(text, size, "%s %d\n%s", kind, VERSION, body);
    bool written = file_write(path, text, mode, error);
    free(text);
    return written;
}
