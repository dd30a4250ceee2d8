#include "server/snapshot/selection.h"

#include "common/base/util.h"
#include "common/base/vectors.h"

enum {
    BEST_MIN = 3,
    BEST_MAX = 12,
    OBJECTS_PER_RECORD = 8,
    LATE_TICKS = DUE_TICKS + 6, /* due objects younger than this rank equally, to save sorting */
    CROWD = 160,                /* objects in sight */
    /* A snapshot weighs at most so many blocks in their turn, and the favourite's. */
    BLOCKS_PER_TURN = 20,
    /* A change stays urgent for one record more, in case the first is lost. */
    CHANGE_ECHO_TICKS = TICKS_PER_SNAPSHOT,
};

static const float NEAR_RANGE = 600;      /* nothing looks much bigger than it does from here */
static const float IN_VIEW_COSINE = 0.7F; /* a little wider than a wide screen */
static const float IN_SIGHTS_COSINE = 0.99F;
static const float SCORE_SLACK = 0.7F;
static const float SCORE_MIN = 0.02F; /* an object that scores less is not worth its bytes */
static const float IN_VIEW_BOOST = 5, IN_SIGHTS_BOOST = 4, CHANGED_BOOST = 3;

/* The highest scores so far, in falling order. */
typedef struct {
    struct {
        float score;
        Slot slot;
    } places[SNAPSHOT_BLIPS_MAX];
    int count, limit;
    float threshold; /* the score to beat */
} Ranking;

static void ranking_start(Ranking *ranking, int limit, float threshold)
{
    ranking->count = 0;
    ranking->limit = limit;
    ranking->threshold = threshold;
}

static void ranking_offer(Ranking *ranking, Slot slot, float score)
{
    if (score <= ranking->threshold)
        return;
    int at = ranking->count < ranking->limit ? ranking->count++ : ranking->limit - 1;
    for (; at > 0 && ranking->places[at - 1].score < score; at--)
        ranking->places[at] = ranking->places[at - 1];
    ranking->places[at].score = score;
    ranking->places[at].slot = slot;
    if (ranking->count == ranking->limit)
        ranking->threshold = ranking->places[ranking->limit - 1].score;
}

/* A ViewRay in single precision, for the vectorised loop. */
typedef struct {
    float x, y, z, ahead_x, ahead_y, ahead_z;
    Slot ship;
    uint16_t now;
    Side side; /* for a viewer who has none, a value that no object has */
    bool spectator;
} Eye;

/* A bit for each slot of a block. */
typedef uint32_t SlotSet;

static const SlotSet ONLY_SLOT[BLOCK_SLOTS] = {
    1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
    1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
    1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
    1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31,
};

static inline SlotSet set_if(bool condition, SlotSet set)
{
    return set & -(SlotSet)condition;
}

/* One block, as one viewer sees it. */
typedef struct {
    float scores[BLOCK_SLOTS], ages[BLOCK_SLOTS];
    SlotSet urgent, due, gone;
    int in_sight;
} BlockScores;

/* This runs many times for every snapshot. It has no branches, so that it is vectorised. */
WIDEST_VECTORS static void score_block(BlockScores *restrict block_scores,
                                       const PositionBlock *restrict positions,
                                       const ReplicationBlock *restrict replication,
                                       const Eye *restrict ray, SlotSet own, float score_to_beat)
{
    const Eye eye = *ray;
    const Side *restrict sides = eye.spectator ? positions->public_side : positions->side;
    SlotSet urgent = 0, due = 0, gone = 0;
    int in_sight = 0;
    for (int i = 0; i < BLOCK_SLOTS; i++) {
        float dx = positions->x[i] - eye.x, dy = positions->y[i] - eye.y,
              dz = positions->z[i] - eye.z;
        float range_squared = dx * dx + dy * dy + dz * dz, range = sqrtf(range_squared);
        float ahead = dx * eye.ahead_x + dy * eye.ahead_y + dz * eye.ahead_z;
        Tag tag = replication->tag[i];
        uint16_t unsent_ticks = (uint16_t)(eye.now - replication->sent[i]);
        float age = tag == TAG_NONE ? UNKNOWN_AGE_TICKS : unsent_ticks;

        float score = age / (range + NEAR_RANGE);
        score *= ahead > IN_VIEW_COSINE * range ? IN_VIEW_BOOST : 1;
        score *= ahead > IN_SIGHTS_COSINE * range ? IN_SIGHTS_BOOST : 1;
        score *= positions->steady_ticks[i] < age + CHANGE_ECHO_TICKS ? CHANGED_BOOST : 1;
        block_scores->scores[i] = score;
        /* Objects that the client has never had come before any that are merely stale. */
        block_scores->ages[i] =
            (age > LATE_TICKS ? age : LATE_TICKS) + (tag == TAG_NONE ? INFINITY : 0);

        /* Wingmates know each other's bearing at any range. */
        SlotSet self = ONLY_SLOT[i];
        SlotSet in_range = set_if(range_squared < positions->reach_squared[i], self) |
                           set_if(sides[i] == eye.side, self);
        SlotSet vacant = set_if(tag == TAG_NONE, self);
        SlotSet shown = in_range & (vacant | set_if(tag == positions->tag[i], self)) & ~own;
        urgent |= set_if(score > score_to_beat, shown);
        due |= set_if(age >= DUE_TICKS, shown);
        gone |= set_if(tag != TAG_DEPARTING, self) & ~vacant & ~shown;
        in_sight += shown != 0;
    }
    block_scores->urgent = urgent;
    block_scores->due = due;
    block_scores->gone = gone;
    block_scores->in_sight = in_sight;
}

static Eye eye_of(const ViewRay *ray, const Scene *scene)
{
    return (Eye){(float)ray->position.x,
                 (float)ray->position.y,
                 (float)ray->position.z,
                 (float)ray->direction.x,
                 (float)ray->direction.y,
                 (float)ray->direction.z,
                 ray->ship,
                 (uint16_t)scene->tick,
                 ray->side == NO_SIDE ? UINT32_MAX : ray->side,
                 ray->spectator};
}

static void offer_each(Ranking *ranking, int block, SlotSet set, const float *scores)
{
    for (; set != 0; set &= set - 1) {
        int i = __builtin_ctz(set);
        ranking_offer(ranking, (Slot)(block * BLOCK_SLOTS + i), scores[i]);
    }
}

static int stride_for(int block_count)
{
    return 1 + (block_count - 1) / BLOCKS_PER_TURN;
}

void selection_prefetch(const SelectionState *selection_state, const Replication *replication)
{
    int stride = stride_for(replication->block_count);
    for (int block = selection_state->turn; block < replication->block_count; block += stride) {
        __builtin_prefetch(replication->blocks[block].tag);
        __builtin_prefetch(replication->blocks[block].sent);
        __builtin_prefetch(&replication->blocks[block].sent[BLOCK_SLOTS - 1]);
    }
}

/* Ranks the objects of one block: the `best` by priority and the `due` by age. Returns how many
 * are in sight. */
static int weigh_block(Ranking *best, Ranking *due, Replication *replication, const Scene *scene,
                       const Eye *eye, int block)
{
    SlotSet own = set_if(eye->ship / BLOCK_SLOTS == block, ONLY_SLOT[eye->ship % BLOCK_SLOTS]);
    BlockScores block_scores;
    score_block(&block_scores, &scene->positions[block], &replication->blocks[block], eye, own,
                best->threshold);
    offer_each(best, block, block_scores.urgent, block_scores.scores);
    offer_each(due, block, block_scores.due, block_scores.ages);
    for (SlotSet gone = block_scores.gone; gone != 0; gone &= gone - 1)
        replication_add_departure(replication, scene,
                                  (Slot)(block * BLOCK_SLOTS + __builtin_ctz(gone)));
    return block_scores.in_sight;
}

static void weigh_scene(Ranking *best, Ranking *due, SelectionState *selection_state,
                        Replication *replication, const Scene *scene, Eye eye)
{
    int block_count = blocks_for(scene->slot_count);
    int stride = stride_for(block_count), turn = selection_state->turn % stride;
    selection_state->in_sight = 0;
    for (int block = turn; block < block_count; block += stride)
        selection_state->in_sight +=
            stride * weigh_block(best, due, replication, scene, &eye, block);
    selection_state->turn = (turn + 1) % stride;

    int favourite = selection_state->favourite / BLOCK_SLOTS;
    if (favourite < block_count && favourite % stride != turn)
        weigh_block(best, due, replication, scene, &eye, favourite);
}

/* How much an object matters to a fight: the nearer, and the nearer to the sights, the more. */
static double threat_of(const Scene *scene, Slot slot, const ViewRay *ray)
{
    if (slot >= scene->slot_count || slot == ray->ship || scene->objects[slot].serial == 0 ||
        scene->objects[slot].wrecked)
        return 0;
    Vec3 way = vec_sub(scene->objects[slot].mover.pose.position, ray->position);
    double range = vec_length(way) + 1;
    return 1 /
           ((range + NEAR_RANGE) * (2 - IN_SIGHTS_COSINE - vec_dot(way, ray->direction) / range));
}

static Slot choose_favourite(Slot favourite, const Ranking *best, const Scene *scene,
                             const ViewRay *ray)
{
    double most = threat_of(scene, favourite, ray);
    for (int i = 0; i < min_int(best->count, BEST_MIN); i++) {
        double threat = threat_of(scene, best->places[i].slot, ray);
        if (threat > most) {
            most = threat;
            favourite = best->places[i].slot;
        }
    }
    return favourite;
}

/* Takes objects from the top of a ranking until the snapshot has `limit` records. */
static void take_records(Selection *selection, Replication *replication, const Scene *scene,
                         const Ranking *ranking, int limit)
{
    for (int i = 0; i < ranking->count && selection->record_count < limit; i++)
        if (replication_mark_sent(replication, scene, ranking->places[i].slot))
            selection->records[selection->record_count++] = ranking->places[i].slot;
}

static void take_blips(Selection *selection, Replication *replication, const Scene *scene,
                       const Ranking *due)
{
    for (int i = 0; i < due->count; i++) {
        Slot slot = due->places[i].slot;
        bool whole = object_is_landmark(scene->objects[slot].type);
        if (!whole && replication_mark_sent(replication, scene, slot))
            selection->blips[selection->blip_count++] = slot;
        if (whole && selection->record_count < SNAPSHOT_RECORDS_MAX &&
            replication_mark_sent(replication, scene, slot))
            selection->records[selection->record_count++] = slot;
    }
}

void selection_make(Selection *selection, SelectionState *selection_state, Replication *replication,
                    const Scene *scene, const ViewRay *ray)
{
    int budget = clamp_int(1 + selection_state->in_sight / OBJECTS_PER_RECORD, BEST_MIN, BEST_MAX);
    Ranking best, due;
    /* Scores change little from one snapshot to the next, so most can be passed over at once. */
    ranking_start(&best, budget, fmaxf(selection_state->least_score * SCORE_SLACK, SCORE_MIN));
    ranking_start(&due, SNAPSHOT_BLIPS_MAX, 0);
    weigh_scene(&best, &due, selection_state, replication, scene, eye_of(ray, scene));
    selection_state->least_score =
        best.count == best.limit ? best.threshold : best.threshold * SCORE_SLACK;
    if (scene->slot_count > BLOCKS_PER_TURN * BLOCK_SLOTS)
        selection_state->favourite =
            choose_favourite(selection_state->favourite, &best, scene, ray);

    selection->record_count = selection->blip_count = 0;
    if (selection_state->in_sight > CROWD) {
        take_records(selection, replication, scene, &best, best.limit);
        take_blips(selection, replication, scene, &due);
        return;
    }
    /* Outside a crowd, due objects get full records. One record is kept for the highest priority.
     */
    take_records(selection, replication, scene, &due, SNAPSHOT_RECORDS_MAX - 1);
    take_records(selection, replication, scene, &best,
                 max_int(best.limit, selection->record_count + 1));
}
