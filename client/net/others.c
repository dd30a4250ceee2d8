#include "client/net/others.h"

#include <stdlib.h>

#include "common/base/util.h"

void others_free(Others *others)
{
    free(others->all);
    *others = (Others){0};
}

Other *others_add(Others *others, Slot slot)
{
    others->all = array_reserve(others->all, others->count, &others->capacity, sizeof(Other));
    Other *other = &others->all[others->count++];
    *other = (Other){.slot = slot};
    others->place[slot] = (uint16_t)others->count;
    others->slots_used = max_int(others->slots_used, slot + 1);
    return other;
}

void others_remove(Others *others, Other *other)
{
    const Other *last = &others->all[--others->count];
    others->place[last->slot] = others->place[other->slot];
    others->place[other->slot] = 0;
    *other = *last;
}
