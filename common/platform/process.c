#include "common/platform/process.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/child_process.h"
#include "common/platform/fs.h"

enum { PARENT_PIPE = 1 + CHILD_STATUS }; /* descriptor 0 is standard input */

static void *allocate_bytes(size_t size)
{
    return allocate(size, 1);
}

void process_init(const char *program)
{
    os_set_up_process(program);
    /* Left to itself, cJSON drops what it has no memory for, and a file would be saved short. */
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate_bytes, .free_fn = free});
}

const char *environment_get(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool process_has_parent_pipe(void)
{
    return uv_guess_handle(PARENT_PIPE) == UV_NAMED_PIPE;
}

bool process_tell_parent(const char *text)
{
    return fs_write_all(PARENT_PIPE, text, strlen(text)) == 0;
}
