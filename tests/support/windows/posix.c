#include <fcntl.h>
#include <glob.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/files.h"
#include "tests/support/program.h"

enum { GLOB_PATHS_MAX = 1000 };

int posix_skip(void)
{
    skip();
    return -1;
}

/* Without this, fopen() would change the ends of lines. */
__attribute__((constructor)) static void open_files_as_bytes(void)
{
    _fmode = _O_BINARY;
}

Outcome program_run(const char *name UNUSED, const char *const *arguments UNUSED)
{
    return (Outcome){.status = posix_skip()};
}

struct mallinfo2 mallinfo2(void)
{
    struct mallinfo2 heap = {0};
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;)
        heap.uordblks += block._useflag == _USEDENTRY ? block._size : 0;
    return heap;
}

static void expand(const char *pattern, glob_t *found) /* NOLINT(misc-no-recursion) */
{
    const char *star = strchr(pattern, '*');
    if (!star) {
        assert_true(found->gl_pathc < GLOB_PATHS_MAX);
        if (path_exists(pattern))
            found->gl_pathv[found->gl_pathc++] = (char *)pattern;
        return;
    }
    const char *head = scratch_text("%.*s", (int)(star + 1 - pattern), pattern);
    const char *start = path_last_part(head);
    char folder[PATH_SIZE];
    FolderEntry *entries;
    int count = folder_list(path_parent(folder, head), &entries);
    for (int i = 0; i < count; i++)
        if (strncmp(entries[i].name, start, strlen(start) - 1) == 0)
            expand(scratch_text("%s%s%s", folder, entries[i].name, star + 1), found);
    free(entries);
}

int glob(const char *pattern, int flags UNUSED, void *on_error UNUSED, glob_t *found)
{
    *found = (glob_t){.gl_pathv = allocate(GLOB_PATHS_MAX, sizeof(char *))};
    expand(pattern, found);
    return found->gl_pathc == 0;
}

void globfree(glob_t *found)
{
    free(found->gl_pathv);
}
