#include "server/snapshot/replication.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

static Tag *tag_in(const Replication *replication, Slot slot)
{
    return &replication->blocks[slot / BLOCK_SLOTS].tag[slot % BLOCK_SLOTS];
}

static uint16_t *sent_in(const Replication *replication, Slot slot)
{
    return &replication->blocks[slot / BLOCK_SLOTS].sent[slot % BLOCK_SLOTS];
}

static Tag tag_present(const Scene *scene, Slot slot)
{
    return scene->positions[slot / BLOCK_SLOTS].tag[slot % BLOCK_SLOTS];
}

void replication_free(Replication *replication)
{
    free(replication->blocks);
    free(replication->pending);
    *replication = (Replication){0};
}

void replication_reset(Replication *replication)
{
    for (int block = 0; block < replication->block_count; block++)
        replication->blocks[block] = (ReplicationBlock){0};
    replication->pending_count = replication->retries.count = 0;
    replication->resolved_count = replication->sent_count;
}

/* A departure is repeated in every snapshot, so an acknowledgement of any later one confirms it. */
static void confirm_departures(Replication *replication, Tick acknowledged)
{
    int done = 0;
    while (done < replication->pending_count && replication->pending[done].sent &&
           replication->pending[done].first_sent <= acknowledged)
        *tag_in(replication, replication->pending[done++].departure.slot) = TAG_NONE;
    if (done > 0) {
        replication->pending_count -= done;
        memmove(replication->pending, replication->pending + done,
                replication->pending_count * sizeof *replication->pending);
    }
}

/* Makes the objects of that snapshot count as `age_ticks` old, unless they have been sent since. */
static void backdate(Replication *replication, const SentSnapshot *sent_snapshot, int age_ticks)
{
    for (int i = 0; i < sent_snapshot->count; i++) {
        uint16_t *sent = sent_in(replication, sent_snapshot->slots[i]);
        if (*sent == (uint16_t)sent_snapshot->tick)
            *sent = (uint16_t)(replication->tick - age_ticks);
    }
}

static void process_receipt(Replication *replication)
{
    Tick acknowledged = tick_expand(replication->ack.newest, replication->tick);
    if (acknowledged > replication->tick)
        return; /* the receipt is from before a spectator's view jumped back in time */
    confirm_departures(replication, acknowledged);
    for (; replication->resolved_count != replication->sent_count; replication->resolved_count++) {
        const SentSnapshot *sent_snapshot =
            &replication->history[replication->resolved_count % HISTORY_SNAPSHOTS];
        if (sent_snapshot->tick > acknowledged)
            break;
        if (!snapshot_ack_confirms(replication->ack, acknowledged - sent_snapshot->tick))
            backdate(replication, sent_snapshot, UNKNOWN_AGE_TICKS);
    }
}

void replication_acknowledge(Replication *replication, SnapshotAck ack)
{
    replication->ack = ack;
    replication->receipt_is_new = true;
}

void replication_prefetch(const Replication *replication)
{
    __builtin_prefetch(replication->pending);
    __builtin_prefetch(&replication->history[replication->resolved_count % HISTORY_SNAPSHOTS]);
    __builtin_prefetch(&replication->history[replication->sent_count % HISTORY_SNAPSHOTS]);
}

void replication_begin_snapshot(Replication *replication, const Scene *scene)
{
    int blocks = blocks_for(scene->slot_count);
    if (replication->block_count < blocks) {
        replication->blocks = array_grow(replication->blocks, replication->block_count, blocks,
                                         sizeof(ReplicationBlock));
        replication->block_count = blocks;
    }
    if (replication->receipt_is_new)
        process_receipt(replication);
    replication->receipt_is_new = false;
    backdate(replication, &replication->retries, DUE_TICKS);
    replication->retries.count = 0;
    replication->tick = replication->retries.tick = scene->tick;
    replication->resolved_count +=
        replication->sent_count - replication->resolved_count == HISTORY_SNAPSHOTS;
    SentSnapshot *sent_snapshot =
        &replication->history[replication->sent_count++ % HISTORY_SNAPSHOTS];
    sent_snapshot->tick = scene->tick;
    sent_snapshot->count = 0;
}

bool replication_client_has(const Replication *replication, const Scene *scene, Slot slot)
{
    return slot < scene->slot_count &&
           *tag_in(replication, slot) == tag_of(scene->objects[slot].serial);
}

bool replication_mark_sent(Replication *replication, const Scene *scene, Slot slot)
{
    Tag tag = tag_present(scene, slot);
    bool held = *tag_in(replication, slot) == tag;
    uint16_t age_ticks = (uint16_t)(replication->tick - *sent_in(replication, slot));
    if (held && age_ticks == 0)
        return false;
    if (held && age_ticks >= UNKNOWN_AGE_TICKS)
        replication->retries.slots[replication->retries.count++] = slot;
    *tag_in(replication, slot) = tag;
    *sent_in(replication, slot) = (uint16_t)replication->tick;
    SentSnapshot *sent_snapshot =
        &replication->history[(replication->sent_count - 1) % HISTORY_SNAPSHOTS];
    sent_snapshot->slots[sent_snapshot->count++] = slot;
    return true;
}

void replication_add_departure(Replication *replication, const Scene *scene, Slot slot)
{
    replication->pending =
        array_reserve(replication->pending, replication->pending_count,
                      &replication->pending_capacity, sizeof *replication->pending);
    bool exploded =
        replication_client_has(replication, scene, slot) && scene->objects[slot].wrecked;
    replication->pending[replication->pending_count++] =
        (PendingDeparture){.departure = {slot, exploded}};
    *tag_in(replication, slot) = TAG_DEPARTING;
}

void replication_list_departures(Replication *replication, Snapshot *snapshot)
{
    snapshot->departure_count = min_int(replication->pending_count, SNAPSHOT_DEPARTURES_MAX);
    for (int i = 0; i < snapshot->departure_count; i++) {
        PendingDeparture *pending = &replication->pending[i];
        if (!pending->sent)
            pending->first_sent = replication->tick;
        pending->sent = true;
        snapshot->departures[i] = pending->departure;
    }
}
