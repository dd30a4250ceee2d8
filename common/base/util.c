#include "common/base/util.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/fatal.h"

static _Noreturn void out_of_memory(size_t count, size_t size)
{
    fatal("out of memory: could not allocate %.0f bytes", (double)count * (double)size);
}

void *allocate(size_t count, size_t size)
{
    void *items = calloc(count ? count : 1, size);
    if (!items)
        out_of_memory(count, size);
    return items;
}

void *array_grow(void *items, size_t old_count, size_t new_count, size_t size)
{
    char *grown = new_count <= SIZE_MAX / size ? realloc(items, new_count * size) : NULL;
    if (!grown)
        out_of_memory(new_count, size);
    memset(grown + old_count * size, 0, (new_count - old_count) * size);
    return grown;
}

void *array_reserve(void *items, int count, int *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = 2 * count + 4;
    return array_grow(items, count, *capacity, size);
}
