#include "server/snapshot/replication.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/prefetch.h"
#include "common/base/util.h"

static Tag *tag_in(const Replication *replication, Slot slot)
{
    return &replication->blocks[slot / BLOCK_SLOTS].tag[slot % BLOCK_SLOTS];
}

static uint16_t *sent_in(const Replication *replication, Slot slot)
{
    return &replication->blocks[slot / BLOCK_SLOTS].sent[slot % BLOCK_SLOTS];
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
    replication->urgent = replication->due = (SlotQueue){0};
    replication->pending_count = replication->retries.count = 0;
    replication->resolved_count = replication->sent_count;
}

static void confirm_departures(Replication *replication, Tick acknowledged)
{
    int kept = 0;
    for (int i = 0; i < replication->pending_count; i++) {
        PendingDeparture pending = replication->pending[i];
        if (pending.sent && pending.first_sent <= acknowledged) {
            if (pending.repeating ||
                snapshot_ack_confirms(replication->ack, acknowledged - pending.first_sent)) {
                *tag_in(replication, pending.departure.slot) = TAG_NONE;
                continue;
            }
            pending = (PendingDeparture){pending.departure, .repeating = true};
        }
        replication->pending[kept++] = pending;
    }
    replication->pending_count = kept;
}

/* Queues the objects of that snapshot, and makes them count as `age_ticks` old, unless they have
 * been sent since. */
static void send_again(Replication *replication, const SentSnapshot *sent_snapshot, int age_ticks)
{
    for (int i = 0; i < sent_snapshot->count; i++) {
        Slot slot = sent_snapshot->slots[i];
        uint16_t *sent = sent_in(replication, slot);
        if (*sent != (uint16_t)sent_snapshot->tick)
            continue;
        *sent = (uint16_t)(replication->tick - age_ticks);
        slot_queue_add(&replication->urgent, slot / BLOCK_SLOTS, slot_set_of(slot));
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
            send_again(replication, sent_snapshot, UNKNOWN_AGE_TICKS);
    }
}

void replication_acknowledge(Replication *replication, SnapshotAck ack)
{
    replication->ack = ack;
    replication->receipt_is_new = true;
}

void replication_prefetch(const Replication *replication)
{
    size_t queue_bytes = offsetof(SlotQueue, sets) + replication->block_count * sizeof(SlotSet);
    prefetch(&replication->urgent, queue_bytes);
    prefetch(&replication->due, queue_bytes);
    if (replication->pending_count > 0)
        prefetch(replication->pending, replication->pending_count * sizeof *replication->pending);
    __builtin_prefetch(&replication->retries);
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
    send_again(replication, &replication->retries, 0);
    replication->retries.count = 0;
    replication->previous_tick = replication->tick;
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

void replication_repeat_lost(Replication *replication, const Slot *slots, int count)
{
    for (int i = 0; i < count; i++) {
        uint16_t age_ticks = (uint16_t)(replication->tick - *sent_in(replication, slots[i]));
        if (age_ticks >= UNKNOWN_AGE_TICKS && *tag_in(replication, slots[i]) != TAG_NONE)
            replication->retries.slots[replication->retries.count++] = slots[i];
    }
}

void replication_mark_sent(Replication *replication, const Scene *scene, const Slot *slots,
                           int count, int foreseen_swerve)
{
    uint16_t now = (uint16_t)replication->tick;
    const PositionBlock *all_positions = scene->positions;
    ReplicationBlock *blocks = replication->blocks;
    for (int k = 0; k < count; k++) {
        const PositionBlock *positions = &all_positions[slots[k] / BLOCK_SLOTS];
        ReplicationBlock *block = &blocks[slots[k] / BLOCK_SLOTS];
        unsigned i = slots[k] % BLOCK_SLOTS;
        block->tag[i] = positions->tag[i];
        block->sent[i] = now;
        block->swerve[i] = (uint16_t)(positions->swerve[i] + foreseen_swerve);
    }
    SentSnapshot *sent_snapshot =
        &replication->history[(replication->sent_count - 1) % HISTORY_SNAPSHOTS];
    memcpy(sent_snapshot->slots + sent_snapshot->count, slots, count * sizeof *slots);
    sent_snapshot->count += count;
}

void replication_add_departure(Replication *replication, const Scene *scene, Slot slot)
{
    if (*tag_in(replication, slot) == TAG_NONE || *tag_in(replication, slot) == TAG_DEPARTING)
        return;
    replication->pending =
        array_reserve(replication->pending, replication->pending_count,
                      &replication->pending_capacity, sizeof *replication->pending);
    bool exploded =
        replication_client_has(replication, scene, slot) && scene->objects[slot].wrecked;
    replication->pending[replication->pending_count++] =
        (PendingDeparture){.departure = {slot, exploded}};
    *tag_in(replication, slot) = TAG_DEPARTING;
}

/* A receipt has one bit for TICKS_PER_SNAPSHOT ticks. If two snapshots are closer than that, as
 * when the server is catching up, the arrival of either confirms both. */
static bool may_share_receipt_with(const Replication *replication, Tick earlier)
{
    return replication->tick - earlier < TICKS_PER_SNAPSHOT;
}

void replication_list_departures(Replication *replication, bool sparingly, Snapshot *snapshot)
{
    bool once = sparingly && !may_share_receipt_with(replication, replication->previous_tick);
    snapshot->departure_count = 0;
    for (int i = 0; i < replication->pending_count; i++) {
        PendingDeparture *pending = &replication->pending[i];
        if (pending->sent && !pending->repeating &&
            !may_share_receipt_with(replication, pending->first_sent))
            continue;
        /* A later receipt would prove nothing about one that is left out now. */
        if (snapshot->departure_count == SNAPSHOT_DEPARTURES_MAX) {
            pending->sent = false;
            continue;
        }
        if (!pending->sent)
            pending->first_sent = replication->tick;
        pending->sent = true;
        pending->repeating |= !once;
        snapshot->departures[snapshot->departure_count++] = pending->departure;
    }
}
