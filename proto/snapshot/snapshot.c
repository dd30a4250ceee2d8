#include "proto/snapshot/snapshot.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/base/vectors.h"
#include "proto/codec/pose_code.h"
#include "proto/snapshot/blip_code.h"

enum {
    STEERING_KEYS =
        HELD_ROLL_LEFT | HELD_ROLL_RIGHT | HELD_CLIMB | HELD_DIVE | HELD_FASTER | HELD_SLOWER,
    STEERING_KEY_BITS = 6,
    FUSE_BITS = 5,
    LONG_FUSE_TICKS = (1 << FUSE_BITS) - 1,
    LONG_FUSE_BITS = 4,
    COARSE_SPEED_STEP = 2,
    COARSE_STICK_STEP = 8,
    COARSE_STICK_MAX = 63,
};

_Static_assert(PILOT_FUSE_TICKS < LONG_FUSE_TICKS + (1 << LONG_FUSE_BITS),
               "a snapshot can hold any fuse");

/* Each level is accurate to about half a pixel at 1080p for the objects that use it. */
static const struct {
    int share_bits, mantissa_bits, part_bits;
} DETAILS[DETAIL_COUNT] = {
    [DETAIL_FAR] = {13, 9, 8},
    [DETAIL_NEAR] = {13, 10, 11},
    [DETAIL_HUGE] = {16, 15, 15},
};

static ObjectType code_type(Bits *bits, ObjectType type)
{
    return 1 + bits_below(bits, type - 1U, TYPE_COUNT - 1);
}

static Helm code_pilot_helm(Bits *bits, Helm helm)
{
    return bits_flag(bits, helm == HELM_CLASSIC) ? HELM_CLASSIC
                                                 : (Helm)bits_below(bits, helm, HULL_COUNT);
}

static int16_t code_coarse_stick(Bits *bits, int stick)
{
    int steps = (stick + sign_int(stick) * COARSE_STICK_STEP / 2) / COARSE_STICK_STEP;
    steps = bits_signed(bits, clamp_int(steps, -COARSE_STICK_MAX, COARSE_STICK_MAX), 7);
    return (int16_t)(steps * COARSE_STICK_STEP);
}

/* An analogue stick that is held still turns a ship just as keys without damping do, so it is
 * sent as that. */
static void code_piloted_motion(Bits *bits, Mover *mover)
{
    Motion *motion = &mover->motion;
    mover->helm = code_pilot_helm(bits, mover->helm);
    motion->speed =
        (int16_t)(bits_field(bits, motion->speed / COARSE_SPEED_STEP, 7) * COARSE_SPEED_STEP);
    motion->roll = code_coarse_stick(bits, motion->roll);
    motion->pitch = code_coarse_stick(bits, motion->pitch);

    Input *input = &mover->input;
    bool steady = bits_flag(bits, input->held & (HELD_STICK | HELD_NO_DAMPING));
    input->held = (uint16_t)(bits_field(bits, input->held & STEERING_KEYS, STEERING_KEY_BITS) |
                             (steady ? HELD_NO_DAMPING : 0));
    if (bits_flag(bits, input->view != VIEW_FRONT))
        input->view = bits_below(bits, input->view, VIEW_COUNT);
}

static void code_motion(Bits *bits, Mover *mover)
{
    if (bits_flag(bits, mover->helm != HELM_UNPILOTED)) {
        code_piloted_motion(bits, mover);
        return;
    }
    Motion *motion = &mover->motion;
    mover->helm = HELM_UNPILOTED;
    motion->speed =
        (int16_t)(bits_field(bits, motion->speed / LISTED_SPEED_STEPS, 6) * LISTED_SPEED_STEPS);
    motion->roll = (int16_t)bits_signed(bits, motion->roll, 8);
    motion->pitch = (int16_t)bits_signed(bits, motion->pitch, 8);
}

/* A pilot replays their own inputs from this, so nothing is rounded. */
static void code_exact_motion(Bits *bits, Mover *mover)
{
    Motion *motion = &mover->motion;
    mover->helm = code_pilot_helm(bits, mover->helm);
    motion->speed = (int16_t)bits_field(bits, motion->speed, 8);
    motion->roll = (int16_t)bits_signed(bits, motion->roll, 10);
    motion->pitch = (int16_t)bits_signed(bits, motion->pitch, 10);
}

/* A fuse that fills its field goes on into another. Version 1 has none so long. */
static uint8_t code_fuse(Bits *bits, int ticks)
{
    uint32_t first = bits_rare(bits, min_int(ticks, LONG_FUSE_TICKS), FUSE_BITS);
    return (uint8_t)(first < LONG_FUSE_TICKS
                         ? first
                         : first + bits_field(bits, ticks - first, LONG_FUSE_BITS));
}

static void code_record(Bits *bits, ObjectRecord *record, int slot_bits)
{
    bits_spill(bits);
    record->slot = code_slot(bits, record->slot, slot_bits);
    record->type = code_type(bits, record->type);
    record->marks = (uint8_t)bits_field(bits, record->marks, MARK_BITS);
    record->detail = bits_below(bits, record->detail, DETAIL_COUNT);

    Pose *pose = &record->mover.pose;
    bits_spill(bits);
    code_position(bits, &pose->position, DETAILS[record->detail].share_bits,
                  DETAILS[record->detail].mantissa_bits);
    bits_spill(bits);
    code_axes(bits, pose, DETAILS[record->detail].part_bits);
    bits_spill(bits);
    code_motion(bits, &record->mover);
    record->fuse_ticks = code_fuse(bits, record->fuse_ticks);
}

/* A full gauge takes one bit. */
static uint8_t code_gauge(Bits *bits, uint8_t value)
{
    return (uint8_t)(GAUGE_MAX - bits_rare(bits, GAUGE_MAX - value, 8));
}

static void code_cockpit(Bits *bits, Cockpit *cockpit, int slot_bits)
{
    cockpit->gun.heat = (int16_t)bits_rare(bits, cockpit->gun.heat, 10);
    cockpit->gun.wait_ticks = (int16_t)bits_rare(bits, cockpit->gun.wait_ticks, 7);
    for (View view = 0; view < VIEW_COUNT; view++)
        cockpit->lasers[view] = bits_rare(bits, cockpit->lasers[view], 3) % LASER_COUNT;
    cockpit->fore_shield = code_gauge(bits, cockpit->fore_shield);
    cockpit->aft_shield = code_gauge(bits, cockpit->aft_shield);
    cockpit->energy = code_gauge(bits, cockpit->energy);
    cockpit->missiles = (uint8_t)bits_below(bits, cockpit->missiles, MISSILES_MAX + 1);
    cockpit->missile_state = bits_below(bits, cockpit->missile_state, MISSILE_LOCKED + 1);
    cockpit->lock = cockpit->missile_state == MISSILE_LOCKED
                        ? code_slot(bits, cockpit->lock, slot_bits)
                        : SLOT_NONE;
    cockpit->fuel_tenths = (uint8_t)bits_rare(bits, cockpit->fuel_tenths, 7);
    cockpit->tank_tenths =
        (uint8_t)(1 + bits_below(bits, cockpit->tank_tenths - 1U, FUEL_TENTHS_MAX));
    cockpit->lamps = (uint8_t)bits_rare(bits, cockpit->lamps, LAMP_BITS);
    cockpit->countdown = (uint8_t)bits_rare(bits, cockpit->countdown, 4);
    cockpit->hits = bits_rare(bits, cockpit->hits, HIT_HISTORY_TICKS);
}

static void code_viewer(Bits *bits, Snapshot *snapshot, int slot_bits)
{
    snapshot->seat = bits_below(bits, snapshot->seat, SEAT_COUNT);
    code_anchor(bits, &snapshot->viewer.pose);
    if (snapshot->seat == SEAT_PILOT)
        code_exact_motion(bits, &snapshot->viewer);
    else
        code_motion(bits, &snapshot->viewer);
    if (snapshot->seat == SEAT_PASSENGER)
        snapshot->viewer.input.view = bits_below(bits, snapshot->viewer.input.view, VIEW_COUNT);
    if (snapshot->seat == SEAT_CAMERA)
        return;

    ViewerShip *ship = &snapshot->ship;
    ship->slot = code_slot(bits, ship->slot, slot_bits);
    ship->type = code_type(bits, ship->type);
    ship->firing = bits_flag(bits, ship->firing);
    ship->fuse_ticks = code_fuse(bits, ship->fuse_ticks);
    code_cockpit(bits, &ship->cockpit, slot_bits);
}

static void code_name(Bits *bits, char name[NAME_SIZE])
{
    size_t length = bits_below(bits, (uint32_t)strlen(name), NAME_SIZE);
    for (size_t i = 0; i < length; i++)
        name[i] = (char)bits_field(bits, (uint8_t)name[i], 8);
    name[length] = '\0';
    bits->failed |= !text_is_plain(name, length);
}

static int slot_bits_needed(const Snapshot *snapshot)
{
    uint32_t all = snapshot->ship.slot;
    if (snapshot->ship.cockpit.missile_state == MISSILE_LOCKED)
        all |= snapshot->ship.cockpit.lock;
    if (snapshot->named != SLOT_NONE)
        all |= snapshot->named;
    for (int i = 0; i < snapshot->departure_count; i++)
        all |= snapshot->departures[i].slot;
    for (int i = 0; i < snapshot->record_count; i++)
        all |= snapshot->records[i].slot;
    for (int i = 0; !snapshot->compact_blips && i < snapshot->blip_count; i++)
        all |= snapshot->blips[i].slot;
    return bits_needed(all);
}

static void code_snapshot(Bits *bits, void *fields)
{
    Snapshot *snapshot = fields;
    snapshot->epoch = (uint8_t)bits_below(bits, snapshot->epoch, EPOCH_COUNT);
    snapshot->paused = bits_flag(bits, snapshot->paused);
    snapshot->input_packet = (uint8_t)bits_field(bits, snapshot->input_packet, 8);
    snapshot->waited = (uint8_t)bits_below(bits, snapshot->waited, INPUT_PACKET_WAIT_MAX + 1);
    int slot_bits = (int)bits_below(bits, slot_bits_needed(snapshot), SLOT_BITS + 1);
    code_viewer(bits, snapshot, slot_bits);

    snapshot->named = code_optional_slot(bits, snapshot->named, slot_bits);
    if (snapshot->named != SLOT_NONE)
        code_name(bits, snapshot->name);

    snapshot->departure_count =
        (int)bits_rare(bits, snapshot->departure_count, bits_needed(SNAPSHOT_DEPARTURES_MAX));
    for (int i = 0; i < snapshot->departure_count; i++) {
        Departure *departure = &snapshot->departures[i];
        departure->slot = code_slot(bits, departure->slot, slot_bits);
        departure->exploded = bits_flag(bits, departure->exploded);
    }

    snapshot->record_count =
        (int)bits_below(bits, snapshot->record_count, SNAPSHOT_RECORDS_MAX + 1);
    for (int i = 0; i < snapshot->record_count; i++) {
        if (bits_reading(bits))
            snapshot->records[i] = (ObjectRecord){0};
        code_record(bits, &snapshot->records[i], slot_bits);
    }

    code_blips(bits, snapshot, slot_bits);
}

/* These two work on a local copy of the stream, assert its direction and inline every call. The
 * compiler then keeps the stream in registers and drops the code for the other direction. */
WIDEST_VECTORS __attribute__((flatten)) static void write_snapshot(Bits *bits, void *fields)
{
    Bits writer = *bits;
    assert(!bits_reading(&writer));
    code_snapshot(&writer, fields);
    *bits = writer;
}

__attribute__((flatten)) static void read_snapshot(Bits *bits, void *fields)
{
    Bits reader = *bits;
    assert(bits_reading(&reader));
    code_snapshot(&reader, fields);
    *bits = reader;
}

void snapshot_clear(Snapshot *snapshot)
{
    memset(snapshot, 0, offsetof(Snapshot, records));
    snapshot->named = SLOT_NONE;
}

size_t snapshot_encode(Snapshot *snapshot, uint8_t *out, size_t capacity)
{
    return envelope_encode(snapshot->tick, write_snapshot, snapshot, out, capacity);
}

bool snapshot_decode(Snapshot *snapshot, const uint8_t *in, size_t size)
{
    snapshot_clear(snapshot);
    return envelope_decode(&snapshot->tick, read_snapshot, snapshot, in, size);
}
