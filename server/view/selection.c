#include "server/view/selection.h"

#include "common/util.h"

enum {
    BEST_MIN = 4,
    BEST_MAX = 16,
    OBJECTS_PER_RECORD = 6,
    OVERDUE_MAX = SNAPSHOT_RECORDS_MAX - BEST_MAX,
    OVERDUE_TICKS = 90,
    CROWD = 160, /* objects in sight */
    /* A first record may be lost, so it is counted as this old, and is soon sent again. */
    ARRIVAL_HEAD_START_TICKS = 60,
    /* A change stays urgent for one record more, in case the first is lost. */
    CHANGE_ECHO_TICKS = TICKS_PER_SNAPSHOT,
};

static const float near_range = 600;      /* nothing looks much bigger than it does from here */
static const float in_view_cosine = 0.7F; /* a little wider than a wide screen */
static const float in_sights_cosine = 0.99F;
static const float in_view_boost = 5, in_sights_boost = 20, changed_boost = 3;

/* The highest scores so far, in falling order. */
typedef struct {
    float scores[BEST_MAX];
    Slot slots[BEST_MAX];
    int count, limit;
    float threshold;
} Best;

static void best_offer(Best *best, Slot slot, float score)
{
    int at = best->count < best->limit ? best->count++ : best->limit - 1;
    for (; at > 0 && best->scores[at - 1] < score; at--) {
        best->scores[at] = best->scores[at - 1];
        best->slots[at] = best->slots[at - 1];
    }
    best->scores[at] = score;
    best->slots[at] = slot;
    if (best->count == best->limit)
        best->threshold = best->scores[best->limit - 1];
}

static void depart(Viewer *viewer, const Scene *scene, Slot slot)
{
    if (viewer->pending_count == viewer->pending_capacity) {
        viewer->pending_capacity = 2 * viewer->pending_count + 8;
        viewer->pending = allocate_more(viewer->pending, viewer->pending_count,
                                        viewer->pending_capacity, sizeof *viewer->pending);
    }
    const SceneObject *object = &scene->objects[slot];
    bool exploded = object->serial == viewer->known[slot].serial && object->wrecked;
    viewer->pending[viewer->pending_count++] = (PendingDeparture){.departure = {slot, exploded}};
    viewer->known[slot] = (Known){.departing = true};
}

/* Wingmates know each other's bearing at any range. A watcher does not know a scrambled one's. */
static bool is_friend(const Scene *scene, Slot slot, const Gaze *gaze)
{
    const SceneObject *object = &scene->objects[slot];
    return gaze->side != NO_SIDE && scene->spots[slot].serial != 0 && object->crew != NO_CREW &&
           scene->pilots[object->crew].side == gaze->side &&
           (gaze->own || !scene->pilots[object->crew].anonymous);
}

static void note_sent(Known *known, const SceneSpot *spot, uint16_t now)
{
    known->sent = known->serial == spot->serial ? now : (uint16_t)(now - ARRIVAL_HEAD_START_TICKS);
    known->serial = spot->serial;
}

void selection_make(Selection *selection, Viewer *viewer, const Scene *scene, const Gaze *gaze,
                    int thrift)
{
    const float x = (float)gaze->position.x, y = (float)gaze->position.y,
                z = (float)gaze->position.z;
    const float ahead_x = (float)gaze->direction.x, ahead_y = (float)gaze->direction.y,
                ahead_z = (float)gaze->direction.z;
    const uint16_t now = (uint16_t)scene->tick;
    int budget = clamp_int(1 + viewer->in_sight / OBJECTS_PER_RECORD, BEST_MIN, BEST_MAX);
    bool crowded = viewer->in_sight > CROWD;
    Best best = {.limit = max_int(budget / thrift, 1)};
    int overdue = 0, in_sight = 0;

    Slot slot = (Slot)viewer->cursor;
    for (int left = scene->slot_count; left > 0; left--, slot++) {
        if (slot >= scene->slot_count)
            slot = 0;
        const SceneSpot *spot = &scene->spots[slot];
        Known *known = &viewer->known[slot];
        float dx = spot->x - x, dy = spot->y - y, dz = spot->z - z;
        float range_squared = dx * dx + dy * dy + dz * dz;
        bool visible = slot != gaze->ship &&
                       (range_squared < spot->reach_squared || is_friend(scene, slot, gaze));
        if (known->serial != 0 && (!visible || known->serial != spot->serial))
            depart(viewer, scene, slot);
        if (!visible || known->departing)
            continue;

        in_sight++;
        uint16_t age = known->serial == 0 ? OVERDUE_TICKS : (uint16_t)(now - known->sent);
        float range = sqrtf(range_squared);
        float ahead = dx * ahead_x + dy * ahead_y + dz * ahead_z;
        float boost = ahead > in_sights_cosine * range ? in_sights_boost
                      : ahead > in_view_cosine * range ? in_view_boost
                                                       : 1;
        bool changed = (uint16_t)(now - spot->changed) < age + CHANGE_ECHO_TICKS;
        float score = (float)age * boost * (changed ? changed_boost : 1) / (range + near_range);
        if (age >= OVERDUE_TICKS && overdue < OVERDUE_MAX) {
            selection->slots[overdue++] = slot;
            viewer->cursor = slot;
        } else if (score > best.threshold) {
            best_offer(&best, slot, score);
        }
    }
    viewer->in_sight = in_sight;

    /* Outside a crowd the overdue get whole records, and those come out of the budget. */
    selection->blip_count = crowded ? overdue : 0;
    selection->count = overdue;
    int room = crowded ? best.count : min_int(best.count, max_int(best.limit - overdue, 1));
    for (int i = 0; i < room; i++)
        selection->slots[selection->count++] = best.slots[i];
    for (int i = 0; i < selection->count; i++)
        note_sent(&viewer->known[selection->slots[i]], &scene->spots[selection->slots[i]], now);
}
