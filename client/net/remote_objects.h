/* The objects that a client knows of, packed together so that a tick visits no empty slots. */
#pragma once

#include <stddef.h>

#include "client/net/track.h"
#include "common/base/name.h"
#include "common/rules/flight/cockpit.h"

/* A pilot's name, which the server sends only on request. */
typedef struct {
    bool known;
    Tick asked;
    char text[NAME_SIZE];
} NameLabel;

typedef struct {
    Slot slot;
    ObjectType type;
    uint8_t marks;
    bool rough;     /* last sent as a blip */
    bool exploded;  /* by prediction, before the server's departure has arrived */
    Tick last_tick; /* the tick on which it blows up; 0 unless it is doomed */
    Track track;
    NameLabel label;
} RemoteObject;

/* Starts as all zeros. */
typedef struct {
    RemoteObject *all; /* in no order; adding or removing one may move the rest */
    int count, capacity;
    uint16_t place[SLOT_COUNT]; /* by slot: one more than its index in `all`, or 0 */
    int slots_used;             /* every slot from here up is empty */
} RemoteObjects;

void remote_objects_free(RemoteObjects *objects);

/* NULL if the slot is empty. */
static inline RemoteObject *remote_objects_find(const RemoteObjects *objects, Slot slot)
{
    return objects->place[slot] ? &objects->all[objects->place[slot] - 1] : NULL;
}

/* Fills an empty slot with zeros. */
RemoteObject *remote_objects_add(RemoteObjects *objects, Slot slot);
void remote_objects_remove(RemoteObjects *objects, RemoteObject *object);
