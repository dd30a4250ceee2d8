#include "server/snapshot/known.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

static Tag *tag_in(const Known *known, Slot slot)
{
    return &known->blocks[slot / BLOCK_SLOTS].tag[slot % BLOCK_SLOTS];
}

static uint16_t *sent_in(const Known *known, Slot slot)
{
    return &known->blocks[slot / BLOCK_SLOTS].sent[slot % BLOCK_SLOTS];
}

static Tag tag_present(const Scene *scene, Slot slot)
{
    return scene->spots[slot / BLOCK_SLOTS].tag[slot % BLOCK_SLOTS];
}

void known_free(Known *known)
{
    free(known->blocks);
    free(known->pending);
    *known = (Known){0};
}

void known_forget(Known *known)
{
    for (int block = 0; block < known->block_count; block++)
        known->blocks[block] = (KnownBlock){0};
    known->pending_count = known->retries.count = 0;
    known->accounted = known->dispatched;
}

/* A departure is in every snapshot from its first, so any of those will do. */
static void settle_departures(Known *known, Tick heard)
{
    int done = 0;
    while (done < known->pending_count && known->pending[done].sent &&
           known->pending[done].first_sent <= heard)
        *tag_in(known, known->pending[done++].departure.slot) = TAG_NONE;
    if (done > 0) {
        known->pending_count -= done;
        memmove(known->pending, known->pending + done,
                known->pending_count * sizeof *known->pending);
    }
}

/* Those that have not been sent again since count as this old. */
static void backdate(Known *known, const Dispatch *dispatch, int age_ticks)
{
    for (int i = 0; i < dispatch->count; i++) {
        uint16_t *sent = sent_in(known, dispatch->slots[i]);
        if (*sent == (uint16_t)dispatch->tick)
            *sent = (uint16_t)(known->tick - age_ticks);
    }
}

static void settle(Known *known)
{
    Tick heard = tick_expand(known->receipt.newest, known->tick);
    if (heard > known->tick)
        return; /* it is from before a spectator's time went back */
    settle_departures(known, heard);
    for (; known->accounted != known->dispatched; known->accounted++) {
        const Dispatch *dispatch = &known->dispatches[known->accounted % DISPATCHES_MAX];
        if (dispatch->tick > heard)
            break;
        if (!receipt_confirms(known->receipt, heard - dispatch->tick))
            backdate(known, dispatch, UNKNOWN_AGE_TICKS);
    }
}

void known_hear(Known *known, Receipt receipt)
{
    known->receipt = receipt;
    known->receipt_is_new = true;
}

void known_prefetch(const Known *known)
{
    __builtin_prefetch(known->pending);
    __builtin_prefetch(&known->dispatches[known->accounted % DISPATCHES_MAX]);
    __builtin_prefetch(&known->dispatches[known->dispatched % DISPATCHES_MAX]);
}

void known_begin(Known *known, const Scene *scene)
{
    int blocks = blocks_for(scene->slot_count);
    if (known->block_count < blocks) {
        known->blocks =
            allocate_more(known->blocks, known->block_count, blocks, sizeof(KnownBlock));
        known->block_count = blocks;
    }
    if (known->receipt_is_new)
        settle(known);
    known->receipt_is_new = false;
    backdate(known, &known->retries, DUE_TICKS);
    known->retries.count = 0;
    known->tick = known->retries.tick = scene->tick;
    known->accounted += known->dispatched - known->accounted == DISPATCHES_MAX;
    Dispatch *dispatch = &known->dispatches[known->dispatched++ % DISPATCHES_MAX];
    dispatch->tick = scene->tick;
    dispatch->count = 0;
}

bool known_holds(const Known *known, const Scene *scene, Slot slot)
{
    return slot < scene->slot_count && *tag_in(known, slot) == tag_of(scene->objects[slot].serial);
}

bool known_send(Known *known, const Scene *scene, Slot slot)
{
    Tag tag = tag_present(scene, slot);
    bool held = *tag_in(known, slot) == tag;
    uint16_t age_ticks = (uint16_t)(known->tick - *sent_in(known, slot));
    if (held && age_ticks == 0)
        return false;
    if (held && age_ticks >= UNKNOWN_AGE_TICKS)
        known->retries.slots[known->retries.count++] = slot;
    *tag_in(known, slot) = tag;
    *sent_in(known, slot) = (uint16_t)known->tick;
    Dispatch *dispatch = &known->dispatches[(known->dispatched - 1) % DISPATCHES_MAX];
    dispatch->slots[dispatch->count++] = slot;
    return true;
}

void known_depart(Known *known, const Scene *scene, Slot slot)
{
    known->pending = allocate_room(known->pending, known->pending_count, &known->pending_capacity,
                                   sizeof *known->pending);
    bool exploded = known_holds(known, scene, slot) && scene->objects[slot].wrecked;
    known->pending[known->pending_count++] = (PendingDeparture){.departure = {slot, exploded}};
    *tag_in(known, slot) = TAG_DEPARTING;
}

void known_list_departures(Known *known, Snapshot *snapshot)
{
    snapshot->departure_count = min_int(known->pending_count, SNAPSHOT_DEPARTURES_MAX);
    for (int i = 0; i < snapshot->departure_count; i++) {
        PendingDeparture *pending = &known->pending[i];
        if (!pending->sent)
            pending->first_sent = known->tick;
        pending->sent = true;
        snapshot->departures[i] = pending->departure;
    }
}
