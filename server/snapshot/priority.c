#include "server/snapshot/priority.h"

#include "common/base/vectors.h"

enum {
    /* A change stays urgent for one record more, in case the first is lost. */
    CHANGE_ECHO_TICKS = TICKS_PER_SNAPSHOT,
    /* A client runs ahead of its snapshots, and an error goes on growing meanwhile. */
    LOOK_AHEAD_TICKS = 20,
};

static const float NEAR_RANGE = 600; /* nothing looks much bigger than it does from here */
static const float IN_VIEW_COSINE = 0.71F, IN_SIGHTS_COSINE = 0.99F;
static const float IN_VIEW_BOOST = 5, IN_SIGHTS_BOOST = 20, CHANGED_BOOST = 3;

static const SlotSet ONLY_SLOT[BLOCK_SLOTS] = {
    1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
    1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
    1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
    1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31,
};

Eye eye_make(const Pose *window, Slot ship, Side side, bool spectator, Tick tick)
{
    return (Eye){(float)window->position.x,
                 (float)window->position.y,
                 (float)window->position.z,
                 (float)window->nose.x,
                 (float)window->nose.y,
                 (float)window->nose.z,
                 ship,
                 (uint16_t)tick,
                 side,
                 spectator};
}

/* Where one object is for one viewer. */
typedef struct {
    float range;
    float ahead; /* how far, along the line of sight */
} Bearing;

static inline Bearing bearing_of(const PositionBlock *positions, int i, const Eye *eye)
{
    float dx = positions->x[i] - eye->x, dy = positions->y[i] - eye->y,
          dz = positions->z[i] - eye->z;
    return (Bearing){sqrtf(dx * dx + dy * dy + dz * dz),
                     dx * eye->ahead_x + dy * eye->ahead_y + dz * eye->ahead_z};
}

static inline bool in_view(Bearing bearing)
{
    return bearing.ahead > IN_VIEW_COSINE * bearing.range;
}

static inline Priority priority_at(Bearing bearing, float age_ticks, float steady_ticks)
{
    float boost = in_view(bearing) ? IN_VIEW_BOOST : 1;
    boost = bearing.ahead > IN_SIGHTS_COSINE * bearing.range ? IN_SIGHTS_BOOST : boost;
    float weight = boost / (bearing.range + NEAR_RANGE);
    bool changed = steady_ticks < age_ticks + CHANGE_ECHO_TICKS;
    return (Priority){weight, weight * age_ticks * (changed ? CHANGED_BOOST : 1)};
}

static inline SlotSet set_if(bool condition, int i)
{
    return ONLY_SLOT[i] & -(SlotSet)condition;
}

/* The landmarks, and the viewer's side: wingmates know each other's bearing. */
static inline SlotSet seen_at_any_range(const PositionBlock *positions, const Eye *eye)
{
    SlotSet set = positions->landmarks;
    const Side *sides = eye->spectator ? positions->public_side : positions->side;
    if (eye->side != NO_SIDE)
        for (int i = 0; i < BLOCK_SLOTS; i++)
            set |= set_if(sides[i] == eye->side, i);
    return set;
}

WIDEST_VECTORS Priority priority_of(const Scene *scene, const Replication *replication,
                                    const Eye *eye, Slot slot)
{
    const PositionBlock *positions = &scene->positions[slot / BLOCK_SLOTS];
    const ReplicationBlock *held = &replication->blocks[slot / BLOCK_SLOTS];
    int i = slot % BLOCK_SLOTS;
    Bearing bearing = bearing_of(positions, i, eye);
    if (held->tag[i] != positions->tag[i] || held->tag[i] == TAG_NONE || slot == eye->ship ||
        (bearing.range >= SIGHT_RANGE && !(seen_at_any_range(positions, eye) & ONLY_SLOT[i])))
        return (Priority){0};
    return priority_at(bearing, (uint16_t)(eye->now - held->sent[i]), positions->steady_ticks[i]);
}

/* This runs many times for every snapshot. Its loop has no branches, so that it is vectorised. */
WIDEST_VECTORS void priority_weigh_block(BlockWeights *restrict weights,
                                         const PositionBlock *restrict positions,
                                         const ReplicationBlock *restrict held, const Eye *viewer,
                                         const Thresholds *thresholds, int block)
{
    const Eye eye = *viewer;
    const Thresholds limit = *thresholds;
    SlotSet in_range = 0, ahead = 0, vacant = 0, replaced = 0, departing = 0, pressing = 0, due = 0;
    for (int i = 0; i < BLOCK_SLOTS; i++) {
        Bearing bearing = bearing_of(positions, i, &eye);
        Tag tag = held->tag[i];
        uint16_t unsent_ticks = (uint16_t)(eye.now - held->sent[i]);
        float age = tag == TAG_NONE ? UNKNOWN_AGE_TICKS : unsent_ticks;
        Priority priority = priority_at(bearing, age, positions->steady_ticks[i]);
        weights->priorities[i] = priority.priority;

        /* On average, a change of velocity came half way through the time since it was sent. */
        float swerve = (int16_t)(positions->swerve[i] - held->swerve[i]);
        float drift = swerve * (age + 2 * LOOK_AHEAD_TICKS) * (0.5F / TICKS_PER_SECOND);

        in_range |= set_if(bearing.range < SIGHT_RANGE, i);
        ahead |= set_if(in_view(bearing), i);
        vacant |= set_if(tag == TAG_NONE, i);
        departing |= set_if(tag == TAG_DEPARTING, i);
        replaced |= set_if(tag != positions->tag[i], i);
        pressing |= set_if(priority.priority > limit.priority, i);
        due |= set_if(age >= limit.age_ticks, i) | set_if(swerve > LEAP_SWERVE / 2.0F, i) |
               (set_if(drift > limit.drift_rad * bearing.range, i) & set_if(in_view(bearing), i));
    }
    SlotSet own = set_if(eye.ship / BLOCK_SLOTS == block, eye.ship % BLOCK_SLOTS);
    SlotSet in_sight = positions->present & (in_range | seen_at_any_range(positions, &eye)) &
                       (vacant | ~replaced) & ~own;
    weights->in_sight = in_sight;
    weights->in_view = ahead;
    weights->pressing = in_sight & pressing;
    weights->due = in_sight & due & ~vacant;
    weights->unknown = in_sight & vacant;
    weights->gone = ~(in_sight | vacant | departing);
}
