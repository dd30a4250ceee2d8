#include "common/base/util.h"

#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size)
{
    void *items = calloc(count ? count : 1, size);
    if (!items)
        abort();
    return items;
}

void *allocate_more(void *items, size_t old_count, size_t new_count, size_t size)
{
    char *grown = reallocarray(items, new_count, size);
    if (!grown)
        abort();
    memset(grown + old_count * size, 0, (new_count - old_count) * size);
    return grown;
}

void *allocate_room(void *items, int count, int *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = 2 * count + 4;
    return allocate_more(items, count, *capacity, size);
}
