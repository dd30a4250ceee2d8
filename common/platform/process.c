#include "common/platform/process.h"

#include <cJSON.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/os.h"

static void *allocate_bytes(size_t size)
{
    return allocate(size, 1);
}

void process_init(const char *program)
{
    os_set_up_signals(program);
    /* Left to itself, cJSON drops what it has no memory for, and a file would be saved short. */
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate_bytes, .free_fn = free});
}

const char *environment_get(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}
