/* Chooses which few objects go into a snapshot.
 *
 * An object's priority estimates how wrong it looks on the client by now: it grows with the time
 * since it was last sent, and is higher when it is near, in view, or has changed its controls.
 * Whatever its priority, nothing waits much longer than 1.3 s. */
#pragma once

#include "server/view/viewer.h"

/* In the scene's frame. */
typedef struct {
    Vec3 position, direction;
    Slot ship; /* the one that the viewer is aboard, which gets no record */
    Side side;
} Gaze;

typedef struct {
    Slot slots[SNAPSHOT_RECORDS_MAX];
    int count;
    int blip_count; /* the first so many are only overdue, in a crowd, and may go as blips */
} Selection;

/* Notes the chosen objects as sent, and queues the departure of each that has left the sky. */
void selection_make(Selection *selection, Viewer *viewer, const Scene *scene, const Gaze *gaze,
                    int thrift);
