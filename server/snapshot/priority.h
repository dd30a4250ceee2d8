/* Weighs objects for one viewer: whether they are in sight, and how wrong they look by now.
 *
 * An object's priority for a record is its weight times the time since it was last sent. It weighs
 * more when it is near, in view or in the sights, and more again while its controls have changed.
 */
#pragma once

#include "server/snapshot/replication.h"

/* Who is looking, from where and which way, in the scene's frame. */
typedef struct {
    float x, y, z, ahead_x, ahead_y, ahead_z;
    Slot ship;      /* the one that the viewer is aboard, which is never in sight */
    uint16_t now;   /* low bits of the tick */
    Side side;      /* its members are in sight at any range */
    bool spectator; /* in which case only the members who are public are */
} Eye;

Eye eye_make(const Pose *window, Slot ship, Side side, bool spectator, Tick tick);

/* An object that goes past one of these is worth sending. */
typedef struct {
    float priority;
    float age_ticks;
    float drift_rad; /* how far it has strayed in the view from the straight line of its blip */
} Thresholds;

/* One block, as one viewer sees it. */
typedef struct {
    SlotSet
        in_sight; /* may be sent: in range, and not in the place of one that the client still has */
    SlotSet
        in_view; /* within 45 degrees of the sights, which is a little wider than a wide screen */
    SlotSet pressing; /* past the threshold of priority */
    SlotSet due;      /* past one of the other thresholds, or it has jumped */
    SlotSet unknown;  /* to the client */
    SlotSet gone;     /* the client has an object there that is no longer in sight */
    float priorities[BLOCK_SLOTS];
} BlockWeights;

void priority_weigh_block(BlockWeights *weights, const PositionBlock *positions,
                          const ReplicationBlock *held, const Eye *viewer,
                          const Thresholds *thresholds, int block);

typedef struct {
    float weight, priority;
} Priority;

/* Of one object that the client has. Both are 0 if it is no longer in sight. */
Priority priority_of(const Scene *scene, const Replication *replication, const Eye *eye, Slot slot);
