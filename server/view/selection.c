#include "server/view/selection.h"

#include "common/util.h"

enum {
    BEST_MIN = 3,
    BEST_MAX = 12,
    OBJECTS_PER_RECORD = 8,
    OVERDUE_MAX = SNAPSHOT_RECORDS_MAX - BEST_MAX,
    OVERDUE_TICKS = 78,
    CROWD = 160, /* objects in sight */
    /* In a bigger bubble each snapshot looks at only every second block, or third. */
    SLOTS_PER_STRIDE = 512,

    /* A first record may be lost, so it is counted as this old, and is soon sent again. */
    ARRIVAL_HEAD_START_TICKS = 48,
    /* A change stays urgent for one record more, in case the first is lost. */
    CHANGE_ECHO_TICKS = TICKS_PER_SNAPSHOT,
};

static const float near_range = 600;      /* nothing looks much bigger than it does from here */
static const float in_view_cosine = 0.7F; /* a little wider than a wide screen */
static const float in_sights_cosine = 0.99F;
static const float score_slack = 0.7F;
static const float in_view_boost = 5, in_sights_boost = 4, changed_boost = 3;

/* Scores that are no priority. */
static const float overdue_score = 1e30F, gone_score = 2e30F;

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
    viewer->pending = allocate_room(viewer->pending, viewer->pending_count,
                                    &viewer->pending_capacity, sizeof *viewer->pending);
    const SceneObject *object = &scene->objects[slot];
    bool exploded = object->serial == *viewer_serial(viewer, slot) && object->wrecked;
    viewer->pending[viewer->pending_count++] = (PendingDeparture){.departure = {slot, exploded}};
    *viewer_serial(viewer, slot) = SERIAL_DEPARTING;
}

/* A gaze, in the form that the loop below wants. */
typedef struct {
    float x, y, z, ahead_x, ahead_y, ahead_z;
    uint32_t own_serial, now;
    Side side; /* one that nobody is on, for a viewer who has none */
} Eye;

/* Returns how many are in sight. It has no branches, so that it is vectorised. */
static int score_block(float *restrict scores, const SpotBlock *restrict spots,
                       const KnownBlock *restrict known, Eye eye)
{
    int in_sight = 0;
    for (int i = 0; i < BLOCK_SLOTS; i++) {
        float dx = spots->x[i] - eye.x, dy = spots->y[i] - eye.y, dz = spots->z[i] - eye.z;
        float range_squared = dx * dx + dy * dy + dz * dz, range = sqrtf(range_squared);
        float ahead = dx * eye.ahead_x + dy * eye.ahead_y + dz * eye.ahead_z;
        int32_t age = (int32_t)(eye.now - known->sent[i]);
        int32_t unsent_change = (int32_t)(spots->changed[i] - known->sent[i]) > -CHANGE_ECHO_TICKS;

        float score = (float)age / (range + near_range);
        score *= ahead > in_view_cosine * range ? in_view_boost : 1;
        score *= ahead > in_sights_cosine * range ? in_sights_boost : 1;
        score *= unsent_change ? changed_boost : 1;

        /* Wingmates know each other's bearing at any range. */
        int32_t visible =
            ((range_squared < spots->reach_squared[i]) | (spots->side[i] == eye.side)) &
            (spots->serial[i] != eye.own_serial) & (known->serial[i] != SERIAL_DEPARTING);
        int32_t held = (known->serial[i] != 0) & (known->serial[i] != SERIAL_DEPARTING);
        score = ((age >= OVERDUE_TICKS) | !held) ? overdue_score : score;
        score = visible ? score : 0;
        int32_t gone = held & (!visible | (known->serial[i] != spots->serial[i]));
        scores[i] = gone ? gone_score : score;
        in_sight += visible;
    }
    return in_sight;
}

static void note_sent(Viewer *viewer, const Scene *scene, Slot slot)
{
    uint32_t *serial = viewer_serial(viewer, slot);
    Tick sent = scene->tick - (*serial == 0 ? ARRIVAL_HEAD_START_TICKS : 0);
    viewer->known[slot / BLOCK_SLOTS].sent[slot % BLOCK_SLOTS] = (uint32_t)sent;
    *serial = scene->objects[slot].serial;
}

static Eye eye_of(const Gaze *gaze, const Scene *scene)
{
    return (Eye){(float)gaze->position.x,
                 (float)gaze->position.y,
                 (float)gaze->position.z,
                 (float)gaze->direction.x,
                 (float)gaze->direction.y,
                 (float)gaze->direction.z,
                 gaze->ship == SLOT_NONE ? 0 : scene->objects[gaze->ship].serial,
                 (uint32_t)scene->tick,
                 gaze->side == NO_SIDE ? UINT32_MAX : gaze->side};
}

void selection_make(Selection *selection, Viewer *viewer, const Scene *scene, const Gaze *gaze,
                    int thrift)
{
    const Eye eye = eye_of(gaze, scene);
    int budget = clamp_int(1 + viewer->in_sight / OBJECTS_PER_RECORD, BEST_MIN, BEST_MAX);
    bool crowded = viewer->in_sight > CROWD;
    /* Scores change little from one snapshot to the next, so most can be passed over at once. */
    Best best = {.limit = max_int(budget / thrift, 1),
                 .threshold = viewer->least_score * score_slack};
    int overdue = 0;
    viewer->in_sight = 0;

    int block_count = blocks_for(scene->slot_count);
    int stride = clamp_int(scene->slot_count / SLOTS_PER_STRIDE, 1, STRIDE_MAX);
    viewer->turn = (viewer->turn + 1) % stride;
    int *cursor = &viewer->cursors[viewer->turn];
    int steps = (block_count - viewer->turn + stride - 1) / stride;
    /* A thousand viewers' memories do not fit in the cache. */
    for (int block = viewer->turn; block < block_count; block += stride) {
        __builtin_prefetch(viewer->known[block].serial);
        __builtin_prefetch(viewer->known[block].sent);
    }
    for (int done = 0, step = *cursor; done < steps; done++, step++) {
        if (step >= steps)
            step = 0;
        int block = viewer->turn + step * stride;
        float scores[BLOCK_SLOTS];
        viewer->in_sight +=
            stride * score_block(scores, &scene->spots[block], &viewer->known[block], eye);
        for (int i = 0; i < BLOCK_SLOTS; i++) {
            if (scores[i] <= best.threshold)
                continue;
            Slot slot = (Slot)(block * BLOCK_SLOTS + i);
            if (scores[i] == gone_score) {
                depart(viewer, scene, slot);
            } else if (scores[i] < overdue_score) {
                best_offer(&best, slot, scores[i]);
            } else if (overdue < OVERDUE_MAX) {
                selection->slots[overdue++] = slot;
                *cursor = step;
            }
        }
    }

    viewer->least_score = best.count == best.limit ? best.threshold : best.threshold * score_slack;

    /* Outside a crowd the overdue get whole records, and those come out of the budget. */
    selection->blip_count = crowded ? overdue : 0;
    selection->count = overdue;
    int room = crowded ? best.count : min_int(best.count, max_int(best.limit - overdue, 1));
    for (int i = 0; i < room; i++)
        selection->slots[selection->count++] = best.slots[i];
    for (int i = 0; i < selection->count; i++)
        note_sent(viewer, scene, selection->slots[i]);
}
