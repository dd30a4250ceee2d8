#include "server/snapshot/selection.h"

#include "common/base/prefetch.h"
#include "common/base/util.h"
#include "common/base/vectors.h"

enum {
    BEST_MIN = 3,
    BEST_MAX = 12,
    BEST_WITH_COMPACT_BLIPS = 7,
    OBJECTS_PER_RECORD = 8,
    CROWD = 160, /* objects in sight */
    BLOCKS_PER_TURN = 10,

    DUE_TICKS = 54,
    DUE_TICKS_MIN = 18,
    USUAL_IN_FLIGHT = 9, /* snapshots sent and not yet acknowledged */

    /* In units per second. A client follows the turns of a ship whose record it has, and a coarse
     * blip is due as soon as it comes into view. */
    RECORD_FORESEEN_SWERVE = 200,
    COARSE_FORESEEN_SWERVE = -1000,
};

static const float DRIFT_RAD = 0.002F; /* under 3 pixels at 1080p */
static const float PRIORITY_SLACK = 0.7F;
static const float PRIORITY_MIN = 0.027F; /* an object with less is not worth its bytes */

/* The highest priorities so far, in falling order. */
typedef struct {
    struct {
        float priority;
        Slot slot;
    } places[BEST_MAX];
    int count, limit;
    float threshold; /* the priority to beat */
} Ranking;

static void ranking_offer(Ranking *ranking, Slot slot, float priority)
{
    if (priority <= ranking->threshold)
        return;
    int at = ranking->count < ranking->limit ? ranking->count++ : ranking->limit - 1;
    for (; at > 0 && ranking->places[at - 1].priority < priority; at--)
        ranking->places[at] = ranking->places[at - 1];
    ranking->places[at].priority = priority;
    ranking->places[at].slot = slot;
    if (ranking->count == ranking->limit)
        ranking->threshold = ranking->places[ranking->limit - 1].priority;
}

/* What is left of a block's weights after its turn. */
typedef struct {
    SlotSet in_sight, in_view;
} BlockSight;

/* The making of one snapshot's selection. */
typedef struct {
    Selection *selection;
    SelectionState *state;
    Replication *replication;
    const Scene *scene;
    const Eye *eye;
    bool crowd;
    int block_count, first_block, turn_blocks; /* the turn may wrap round */
    BlockSight sights[BLOCKS_PER_TURN];        /* of the blocks of this turn */
} Choice;

void selection_prefetch(const SelectionState *selection_state, const Replication *replication)
{
    int turn = selection_state->turn, blocks = min_int(replication->block_count, BLOCKS_PER_TURN);
    int before_wrap = min_int(blocks, replication->block_count - turn);
    if (blocks == 0)
        return;
    prefetch(&replication->blocks[turn], before_wrap * sizeof(ReplicationBlock));
    prefetch(replication->blocks, (blocks - before_wrap) * sizeof(ReplicationBlock));
    for (int i = 0; i < selection_state->favourite_count; i++) {
        Slot slot = selection_state->favourites[i].slot;
        __builtin_prefetch(&replication->blocks[slot / BLOCK_SLOTS].tag[slot % BLOCK_SLOTS]);
        __builtin_prefetch(&replication->blocks[slot / BLOCK_SLOTS].sent[slot % BLOCK_SLOTS]);
    }
}

/* How many blocks come before this one, counting from the first of the turn. */
static int place_in_turn(const Choice *choice, int block)
{
    int place = block - choice->first_block;
    return place < 0 ? place + choice->block_count : place;
}

static Slot lowest_slot(int block, SlotSet set)
{
    return (Slot)(block * BLOCK_SLOTS + __builtin_ctz(set));
}

static BlockSight weigh_block(const Choice *choice, Ranking *best, Thresholds *thresholds,
                              int block)
{
    Replication *replication = choice->replication;
    BlockWeights weights;
    thresholds->priority = best->threshold;
    priority_weigh_block(&weights, &choice->scene->positions[block], &replication->blocks[block],
                         choice->eye, thresholds, block);
    slot_queue_add(&replication->urgent, block, weights.unknown);
    slot_queue_add(&replication->due, block, weights.due);
    for (SlotSet set = weights.pressing; set != 0; set &= set - 1)
        ranking_offer(best, lowest_slot(block, set), weights.priorities[__builtin_ctz(set)]);
    for (SlotSet set = weights.gone; set != 0; set &= set - 1)
        replication_add_departure(replication, choice->scene, lowest_slot(block, set));
    return (BlockSight){weights.in_sight, weights.in_view};
}

/* An object is seen to be due only on its turn, and a long link is slow to make up for a loss. Both
 * bring the time forward, though a crowd has no room to help a long link. Its length is counted in
 * snapshots, so that a thin one, which gets fewer, is not sent more. */
static int due_ticks(const Choice *choice)
{
    int lap_ticks = TICKS_PER_SNAPSHOT * (choice->block_count - 1) / BLOCKS_PER_TURN;
    int in_flight = (int)(choice->replication->sent_count - choice->replication->resolved_count);
    int extra_ticks =
        choice->crowd ? 0 : TICKS_PER_SNAPSHOT * max_int(in_flight - USUAL_IN_FLIGHT, 0);
    return max_int(DUE_TICKS - lap_ticks / 2 - 3 * extra_ticks, DUE_TICKS_MIN);
}

static void weigh_turn(Choice *choice, Ranking *best)
{
    SelectionState *state = choice->state;
    Thresholds thresholds = {.age_ticks = (float)due_ticks(choice),
                             .drift_rad = choice->selection->compact ? DRIFT_RAD : INFINITY};
    for (int i = 0; i < choice->turn_blocks; i++) {
        choice->sights[i] = weigh_block(choice, best, &thresholds, state->turn);
        state->in_sight_this_lap += __builtin_popcount(choice->sights[i].in_sight);
        if (++state->turn == choice->block_count) {
            state->in_sight = state->in_sight_this_lap;
            state->turn = state->in_sight_this_lap = 0;
        }
    }
}

static void weigh_favourites(const Choice *choice, Ranking *best)
{
    SelectionState *state = choice->state;
    int kept = 0;
    for (int i = 0; i < state->favourite_count; i++) {
        Slot slot = state->favourites[i].slot;
        Priority priority = priority_of(choice->scene, choice->replication, choice->eye, slot);
        if (priority.weight == 0) {
            replication_add_departure(choice->replication, choice->scene, slot);
            continue;
        }
        state->favourites[kept++] = (Favourite){slot, priority.weight};
        if (place_in_turn(choice, slot / BLOCK_SLOTS) >= choice->turn_blocks)
            ranking_offer(best, slot, priority.priority);
    }
    state->favourite_count = kept;
}

/* It takes the place of the lightest favourite, if it weighs more. */
static void consider_as_favourite(const Choice *choice, Slot slot)
{
    SelectionState *state = choice->state;
    bool known = false;
    int lightest = 0;
    float least = INFINITY;
    for (int i = 0; i < state->favourite_count; i++) {
        float weight = state->favourites[i].weight;
        known |= state->favourites[i].slot == slot;
        lightest += (weight < least) * (i - lightest);
        least = weight < least ? weight : least;
    }
    if (known)
        return;
    Favourite candidate = {
        slot, priority_of(choice->scene, choice->replication, choice->eye, slot).weight};
    if (state->favourite_count < FAVOURITES_MAX)
        state->favourites[state->favourite_count++] = candidate;
    else if (candidate.weight > least)
        state->favourites[lightest] = candidate;
}

static void unqueue(const Choice *choice, int block, SlotSet set)
{
    slot_queue_remove(&choice->replication->urgent, block, set);
    slot_queue_remove(&choice->replication->due, block, set);
}

/* Takes objects from the top of the ranking until the snapshot has `limit` records. */
static void take_best(const Choice *choice, const Ranking *best, int limit)
{
    Selection *selection = choice->selection;
    int taken_before = selection->record_count;
    for (int i = 0; i < best->count && selection->record_count < limit; i++) {
        Slot slot = best->places[i].slot;
        bool taken = false;
        for (int k = 0; k < taken_before; k++)
            taken |= selection->records[k] == slot;
        selection->records[selection->record_count] = slot;
        selection->record_count += !taken;
        unqueue(choice, slot / BLOCK_SLOTS, slot_set_of(slot));
    }
}

/* Things may have changed since a block's objects were queued. */
static BlockSight sight_of(const Choice *choice, int block)
{
    int place = place_in_turn(choice, block);
    if (place < choice->turn_blocks)
        return choice->sights[place];
    BlockWeights weights;
    priority_weigh_block(&weights, &choice->scene->positions[block],
                         &choice->replication->blocks[block], choice->eye, &(Thresholds){0}, block);
    return (BlockSight){weights.in_sight, weights.in_view};
}

/* These two return the objects for which there was no room. */
static SlotSet take_records(Selection *selection, int block, SlotSet set, int limit)
{
    for (; set != 0 && selection->record_count < limit; set &= set - 1)
        selection->records[selection->record_count++] = lowest_slot(block, set);
    return set;
}

static SlotSet take_blips(Selection *selection, int block, SlotSet set, SlotSet fine, int limit)
{
    int fine_count = selection->fine_blips.count, count = selection->blips.count;
    for (; set != 0 && fine_count + count < limit; set &= set - 1) {
        /* It is written to both lists and counted in one, which saves a branch. */
        selection->fine_blips.slots[fine_count] = selection->blips.slots[count] =
            lowest_slot(block, set);
        bool is_fine = set & -set & fine;
        fine_count += is_fine;
        count += !is_fine;
    }
    selection->fine_blips.count = fine_count;
    selection->blips.count = count;
    return set;
}

/* Outside a crowd, one record is kept for the highest priority. Landmarks always need records. */
static SlotSet take_from_block(const Choice *choice, int block, SlotSet queued)
{
    Selection *selection = choice->selection;
    BlockSight sight = sight_of(choice, block);
    SlotSet set = queued & sight.in_sight, landmarks = choice->scene->positions[block].landmarks;
    if (!choice->crowd)
        return take_records(selection, block, set, SNAPSHOT_RECORDS_MAX - 1);
    if (selection->compact)
        return take_records(selection, block, set & landmarks, RECORDS_WITH_COMPACT_BLIPS_MAX) |
               take_blips(selection, block, set & ~landmarks, sight.in_view, COMPACT_BLIPS_MAX);
    return take_records(selection, block, set & landmarks, SNAPSHOT_RECORDS_MAX) |
           take_blips(selection, block, set & ~landmarks, 0, PLAIN_BLIPS_MAX);
}

/* Returns whether there was room for all of it. */
static bool take_queue(const Choice *choice, SlotQueue *queue)
{
    for (int block = slot_queue_head(queue); block >= 0; block = slot_queue_head(queue)) {
        SlotSet queued = queue->sets[block], left = take_from_block(choice, block, queued);
        unqueue(choice, block, queued & ~left);
        if (left != 0)
            return false;
    }
    return true;
}

static void repeat_lost(const Selection *selection, Replication *replication)
{
    replication_repeat_lost(replication, selection->records, selection->record_count);
    replication_repeat_lost(replication, selection->fine_blips.slots, selection->fine_blips.count);
    replication_repeat_lost(replication, selection->blips.slots, selection->blips.count);
}

static void take_queues(const Choice *choice)
{
    bool has_room = take_queue(choice, &choice->replication->urgent);
    repeat_lost(choice->selection, choice->replication);
    if (has_room)
        take_queue(choice, &choice->replication->due);
}

static void mark_sent(const Selection *selection, Replication *replication, const Scene *scene)
{
    replication_mark_sent(replication, scene, selection->records, selection->record_count,
                          RECORD_FORESEEN_SWERVE);
    replication_mark_sent(replication, scene, selection->fine_blips.slots,
                          selection->fine_blips.count, 0);
    replication_mark_sent(replication, scene, selection->blips.slots, selection->blips.count,
                          COARSE_FORESEEN_SWERVE);
}

static int record_budget(const SelectionState *state, bool compact)
{
    return compact ? BEST_WITH_COMPACT_BLIPS
                   : clamp_int(1 + state->in_sight / OBJECTS_PER_RECORD, BEST_MIN, BEST_MAX);
}

WIDEST_VECTORS __attribute__((flatten)) void
selection_make(Selection *selection, SelectionState *selection_state, Replication *replication,
               const Scene *scene, const Eye *eye, bool tracking)
{
    int block_count = blocks_for(scene->slot_count);
    Choice choice = {
        .selection = selection,
        .state = selection_state,
        .replication = replication,
        .scene = scene,
        .eye = eye,
        .crowd = max_int(selection_state->in_sight, selection_state->in_sight_this_lap) > CROWD,
        .block_count = block_count,
        .first_block = selection_state->turn,
        .turn_blocks = min_int(block_count, BLOCKS_PER_TURN)};
    selection->compact = choice.crowd && tracking;
    selection->record_count = selection->fine_blips.count = selection->blips.count = 0;

    /* Priorities change little from one snapshot to the next, so most can be passed over at once.
     */
    Ranking best = {.limit = record_budget(selection_state, selection->compact),
                    .threshold =
                        fmaxf(selection_state->least_priority * PRIORITY_SLACK, PRIORITY_MIN)};
    weigh_favourites(&choice, &best);
    weigh_turn(&choice, &best);
    selection_state->least_priority =
        best.count == best.limit ? best.threshold : best.threshold * PRIORITY_SLACK;

    if (choice.crowd) {
        take_best(&choice, &best, best.limit);
        take_queues(&choice);
    } else {
        take_queues(&choice);
        take_best(&choice, &best, max_int(best.limit, selection->record_count + 1));
    }
    mark_sent(selection, replication, scene);
    for (int i = 0; choice.turn_blocks < block_count && i < best.count; i++)
        consider_as_favourite(&choice, best.places[i].slot);
}
