#include "server/instance/visitors.h"

#include <stdio.h>
#include <string.h>

#include "common/platform/clock.h"

static void remove_at(Visitors *visitors, int index)
{
    memmove(&visitors->items[index], &visitors->items[index + 1],
            (--visitors->count - index) * sizeof(Visitor));
}

void visitors_remove(Visitors *visitors, const Who *key)
{
    for (int i = visitors->count - 1; i >= 0; i--)
        if (who_equal(&visitors->items[i].key, key))
            remove_at(visitors, i);
}

void visitors_add(Visitors *visitors, const Who *key, const Who *address, const char *name)
{
    visitors_remove(visitors, key);
    if (visitors->count == VISITORS_MAX)
        remove_at(visitors, 0);
    Visitor *visitor = &visitors->items[visitors->count++];
    *visitor = (Visitor){*key, *address, .time_s = unix_time_s()};
    snprintf(visitor->name, sizeof visitor->name, "%s", name);
}
