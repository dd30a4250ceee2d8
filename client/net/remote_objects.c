#include "client/net/remote_objects.h"

#include <stdlib.h>

#include "common/base/util.h"

void remote_objects_free(RemoteObjects *objects)
{
    free(objects->all);
    *objects = (RemoteObjects){0};
}

RemoteObject *remote_objects_add(RemoteObjects *objects, Slot slot)
{
    objects->all =
        array_reserve(objects->all, objects->count, &objects->capacity, sizeof(RemoteObject));
    RemoteObject *object = &objects->all[objects->count++];
    *object = (RemoteObject){.slot = slot};
    objects->place[slot] = (uint16_t)objects->count;
    objects->slots_used = max_int(objects->slots_used, slot + 1);
    return object;
}

void remote_objects_remove(RemoteObjects *objects, RemoteObject *object)
{
    const RemoteObject *last = &objects->all[--objects->count];
    objects->place[last->slot] = objects->place[object->slot];
    objects->place[object->slot] = 0;
    *object = *last;
}
