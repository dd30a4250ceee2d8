#include "tests/support/check.h"

#include <string.h>

#include "common/base/rng.h"
#include "proto/codec/limits.h"
#include "proto/codec/pose_code.h"
#include "proto/snapshot/input_packet.h"
#include "proto/snapshot/snapshot.h"

static Pose random_pose(Rng *rng, double range)
{
    Vec3 position = vec_scale(rng_direction(rng), range);
    Vec3 nose = rng_direction(rng);
    return pose_facing(position, nose, rng_direction(rng));
}

static Snapshot round_trip(Snapshot snapshot)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = snapshot_encode(&snapshot, bytes, sizeof bytes);
    assert_true(size > 0);
    assert_true(snapshot_decode(&snapshot, bytes, size));
    return snapshot;
}

static Snapshot empty_snapshot(void)
{
    return (Snapshot){.named = SLOT_NONE, .viewer = {.pose = POSE_ORIGIN, .helm = HELM_UNPILOTED}};
}

/* A round trip would not notice both ends straying from the manual together. */
TEST(a_report_has_the_bytes_that_the_manual_gives)
{
    const uint8_t manual[] = {0x92, 0xcd, 0x01, 0x2c, 0xc4, 0x04, 0x05, 0x02, 0x01, 0x00};
    InputPacket report = {.number = 5, .ack = {.newest = 258}, .through = 300, .who = SLOT_NONE};
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    assert_int_equal(input_packet_encode(&report, bytes, sizeof bytes), sizeof manual);
    assert_memory_equal(bytes, manual, sizeof manual);
}

TEST(a_position_has_the_fields_that_the_manual_gives)
{
    uint8_t bytes[8];
    Bits bits = bits_writer(bytes, sizeof bytes);
    code_position(&bits, &(Vec3){1536, -1536 * 4, -1536 * 3}, 8, 5);
    bits = bits_reader(bytes, bits_finish(&bits));
    assert_int_equal(bits_field(&bits, 0, 2), 1);
    assert_true(bits_flag(&bits, false));
    assert_int_equal(bits_signed(&bits, 0, 8), 32);
    assert_int_equal(bits_signed(&bits, 0, 8), -95);
    assert_int_equal(bits_field(&bits, 0, 5), 16);
    assert_int_equal(bits_field(&bits, 0, 5), 12);
    assert_true(bits_finish(&bits) > 0);
}

TEST(a_records_bearing_is_as_good_at_any_range)
{
    const struct {
        double bearing, range, axis;
    } worst[DETAIL_COUNT] = {{2e-4, 1e-3, 0.02}, {2e-4, 5e-4, 3e-3}, {3e-5, 2e-5, 2e-4}};
    Rng rng = {1};
    for (int i = 0; i < 20000; i++) {
        Snapshot snapshot = empty_snapshot();
        Detail detail = (Detail)(i % DETAIL_COUNT);
        double range = exp2(rng_real(&rng, 4, 24));
        Pose pose = random_pose(&rng, range);
        snapshot.records[snapshot.record_count++] =
            (ObjectRecord){5, TYPE_VIPER, 0, detail, {.pose = pose}, 0};
        Pose got = round_trip(snapshot).records[0].mover.pose;
        assert_vec_near(vec_normalize(got.position), vec_normalize(pose.position),
                        worst[detail].bearing);
        assert_near(vec_length(got.position) / range, 1,
                    worst[detail].range + worst[detail].bearing);
        assert_vec_near(got.nose, pose.nose, worst[detail].axis);
        assert_vec_near(got.roof, pose.roof, worst[detail].axis);
    }
}

TEST(blips_keep_their_looks_and_roughly_their_places_and_headings)
{
    Rng rng = {5};
    for (int round = 0; round < 200; round++) {
        Snapshot snapshot = empty_snapshot();
        for (; snapshot.blip_count < PLAIN_BLIPS_MAX; snapshot.blip_count++) {
            BlipRecord *blip = &snapshot.blips[snapshot.blip_count];
            Pose pose = random_pose(&rng, rng_real(&rng, 100, SIGHT_RANGE));
            *blip = (BlipRecord){.position = pose.position, .heading = pose.nose};
            blip->slot = (Slot)rng_below(&rng, SLOT_COUNT);
            blip->type = rng_below(&rng, 2) ? TYPE_VIPER : TYPE_BOA;
            blip->marks = rng_below(&rng, 2) ? LASTING_MARKS : MARK_PILOT;
            blip->speed = (int16_t)rng_below(&rng, 300);
        }
        Snapshot got = round_trip(snapshot);
        assert_int_equal(got.blip_count, PLAIN_BLIPS_MAX);
        for (int i = 0; i < got.blip_count; i++) {
            const BlipRecord *sent = &snapshot.blips[i], *blip = &got.blips[i];
            assert_true(blip->slot == sent->slot && blip->type == sent->type &&
                        blip->marks == sent->marks);
            assert_vec_near(vec_normalize(blip->position), vec_normalize(sent->position), 6e-3);
            assert_near(vec_length(blip->position) / vec_length(sent->position), 1, 0.022);
            assert_near(blip->speed, sent->speed, 6);
            if (blip->speed > 0)
                assert_vec_near(blip->heading, sent->heading, 0.11);
        }
    }
}

static BlipRecord random_blip(Rng *rng, Vec3 position)
{
    BlipRecord blip = {.position = position, .heading = rng_direction(rng)};
    blip.slot = (Slot)rng_below(rng, rng_below(rng, 2) ? SLOT_COUNT : 20);
    blip.type = rng_below(rng, 2) ? TYPE_VIPER : TYPE_COUNT - 1;
    blip.marks = rng_below(rng, 2) ? LASTING_MARKS : MARK_PILOT;
    return blip;
}

static Snapshot compact_snapshot(Rng *rng, int fine_count)
{
    Snapshot snapshot = empty_snapshot();
    snapshot.compact_blips = true;
    snapshot.blip_view = (View)rng_below(rng, VIEW_COUNT);
    snapshot.blip_count = COMPACT_BLIPS_MAX;
    snapshot.fine_blip_count = fine_count;
    for (int i = 0; i < fine_count; i++) {
        Vec3 in_view = {rng_real(rng, -1, 1), rng_real(rng, -1, 1), 1};
        BlipRecord *blip = &snapshot.blips[i];
        *blip = random_blip(rng, vec_scale(in_view, rng_real(rng, 100, SIGHT_RANGE)));
        blip->marks |= rng_below(rng, 2) ? MARK_FIRING : 0;
        blip->speed = (int16_t)rng_below(rng, 400);
    }
    /* A wingmate is in sight at any range. */
    for (int i = fine_count; i < COMPACT_BLIPS_MAX; i++)
        snapshot.blips[i] =
            random_blip(rng, vec_scale(rng_direction(rng), exp2(rng_real(rng, 10, 28))));
    return snapshot;
}

TEST(a_fine_blip_is_right_to_two_pixels_and_a_coarse_one_is_good_enough_for_the_scanner)
{
    const double pixel_rad = 1.0 / 1350;
    Rng rng = {6};
    for (int fine_count = 0; fine_count <= COMPACT_BLIPS_MAX; fine_count++) {
        Snapshot snapshot = compact_snapshot(&rng, fine_count), got = round_trip(snapshot);
        assert_true(got.blip_count == COMPACT_BLIPS_MAX && got.fine_blip_count == fine_count &&
                    got.blip_view == snapshot.blip_view);
        for (int i = 0; i < got.blip_count; i++) {
            const BlipRecord *sent = &snapshot.blips[i], *blip = &got.blips[i];
            bool fine = i < fine_count;
            assert_true(blip->slot == sent->slot && blip->type == sent->type &&
                        blip->marks == sent->marks);
            assert_vec_near(vec_normalize(blip->position), vec_normalize(sent->position),
                            fine ? 2 * pixel_rad : 0.05);
            if (vec_length(sent->position) < 3e7)
                assert_near(vec_length(blip->position) / vec_length(sent->position), 1,
                            fine ? 0.02 : 0.05);
            assert_near(blip->speed, sent->speed, 2);
            if (fine)
                assert_vec_near(blip->heading, sent->heading, 0.06);
        }
    }
}

TEST(a_report_confirms_the_snapshots_that_arrived_and_no_others)
{
    Rng rng = {6};
    for (int round = 0; round < 500; round++) {
        uint32_t arrivals = 1;
        for (int before = TICKS_PER_SNAPSHOT; before < 32; before += TICKS_PER_SNAPSHOT)
            arrivals |= (uint32_t)rng_below(&rng, 2) << before;
        InputPacket report = {.ack = snapshot_ack_make(0, arrivals), .who = SLOT_NONE};
        uint8_t bytes[PAYLOAD_BYTES_MAX];
        assert_true(
            input_packet_decode(&report, bytes, input_packet_encode(&report, bytes, sizeof bytes)));
        for (int before = 0; before < 32; before += TICKS_PER_SNAPSHOT)
            assert_int_equal(snapshot_ack_confirms(report.ack, before),
                             before <= MISSED_BITS * TICKS_PER_SNAPSHOT &&
                                 (arrivals >> before & 1));
    }
}

TEST(a_pilots_own_state_arrives_exactly_however_far_they_are_from_the_anchor)
{
    Rng rng = {2};
    for (int i = 0; i < 2000; i++) {
        Snapshot snapshot = empty_snapshot();
        snapshot.seat = SEAT_PILOT;
        snapshot.viewer = (Mover){
            random_pose(&rng, exp2(rng_real(&rng, 0, 27))), {240, -508, 333}, HULL_ASP, {0}};
        snapshot.ship = (ViewerShip){4000,
                                     TYPE_ASP,
                                     true,
                                     {{999, 100},
                                      {LASER_MINING, LASER_NONE, LASER_PULSE, LASER_BEAM},
                                      0,
                                      255,
                                      77,
                                      16,
                                      MISSILE_LOCKED,
                                      1234,
                                      125,
                                      125,
                                      0xA5,
                                      15,
                                      0x801},
                                     0};
        Snapshot got = round_trip(snapshot);
        assert_vec_near(got.viewer.pose.position, snapshot.viewer.pose.position, 0.11);
        assert_vec_near(got.viewer.pose.nose, snapshot.viewer.pose.nose, 1e-4);
        assert_memory_equal(&got.viewer.motion, &snapshot.viewer.motion, sizeof(Motion));
        assert_int_equal(got.viewer.helm, HULL_ASP);
        const Cockpit *cockpit = &got.ship.cockpit;
        assert_memory_equal(cockpit->lasers, snapshot.ship.cockpit.lasers, sizeof cockpit->lasers);
        assert_true(cockpit->gun.heat == 999 && cockpit->gun.wait_ticks == 100);
        assert_true(cockpit->fore_shield == 0 && cockpit->aft_shield == 255 &&
                    cockpit->energy == 77);
        assert_true(cockpit->missiles == 16 && cockpit->lock == 1234 && got.ship.slot == 4000);
        assert_true(cockpit->fuel_tenths == 125 && cockpit->tank_tenths == 125);
        assert_true(cockpit->lamps == 0xA5 && cockpit->countdown == 15 && cockpit->hits == 0x801);
    }
}

TEST(the_largest_snapshot_fits_in_one_datagram)
{
    Rng rng = {3};
    Snapshot snapshot = empty_snapshot();
    snapshot.named = SLOT_COUNT - 1;
    memset(snapshot.name, 'x', NAME_SIZE - 1);
    snapshot.departure_count = SNAPSHOT_DEPARTURES_MAX;
    snapshot.seat = SEAT_PILOT;
    snapshot.viewer = (Mover){.pose = random_pose(&rng, 1e8), .helm = HULL_ASP};
    snapshot.ship = (ViewerShip){
        1, TYPE_ASP, true, {{1, 1}, {1, 1, 1, 1}, 1, 1, 1, 1, MISSILE_LOCKED, 1, 1, 1, 1, 1, 1}, 1};
    for (; snapshot.record_count < SNAPSHOT_RECORDS_MAX; snapshot.record_count++)
        snapshot.records[snapshot.record_count] =
            (ObjectRecord){1,
                           TYPE_BOA,
                           0,
                           DETAIL_HUGE,
                           {random_pose(&rng, 300), {0}, HULL_BOA, {.view = VIEW_REAR}},
                           1};
    for (; snapshot.blip_count < PLAIN_BLIPS_MAX; snapshot.blip_count++)
        snapshot.blips[snapshot.blip_count] = (BlipRecord){
            1, TYPE_BOA, (uint8_t)(snapshot.blip_count % 2), 100, {1, 2, 3}, {0, 0, 1}};
    assert_string_equal(round_trip(snapshot).name, snapshot.name);

    snapshot.record_count = RECORDS_WITH_COMPACT_BLIPS_MAX;
    snapshot.compact_blips = true;
    snapshot.blip_count = snapshot.fine_blip_count = COMPACT_BLIPS_MAX;
    for (int i = 0; i < COMPACT_BLIPS_MAX; i++)
        snapshot.blips[i] = (BlipRecord){
            (Slot)(SLOT_COUNT - 1 - i), TYPE_BOA, (uint8_t)(i % 2), 100, {1, 2, 3}, {0, 0, 1}};
    assert_string_equal(round_trip(snapshot).name, snapshot.name);
}

TEST(damaged_snapshots_are_refused_or_stay_in_range)
{
    Rng rng = {4};
    Snapshot snapshot = compact_snapshot(&rng, 4);
    snapshot.blip_count = 8;
    for (; snapshot.record_count < 4; snapshot.record_count++)
        snapshot.records[snapshot.record_count] =
            (ObjectRecord){1, TYPE_BOA, 0, DETAIL_FAR, {.pose = random_pose(&rng, 900)}, 0};
    uint8_t good[PAYLOAD_BYTES_MAX], bytes[PAYLOAD_BYTES_MAX];
    size_t size = snapshot_encode(&snapshot, good, sizeof good);
    for (size_t cut = 0; cut < size; cut++)
        assert_false(snapshot_decode(&snapshot, good, cut));

    int accepted = 0;
    for (int i = 0; i < 50000; i++) {
        memcpy(bytes, good, size);
        for (int flips = rng_between(&rng, 1, 4); flips > 0; flips--)
            bytes[rng_below(&rng, (int)size)] ^= (uint8_t)rng_below(&rng, 256);
        if (!snapshot_decode(&snapshot, bytes, size))
            continue;
        accepted++;
        for (int r = 0; r < snapshot.record_count; r++) {
            assert_in_range(snapshot.records[r].type, 1, TYPE_COUNT - 1);
            assert_near(vec_length(snapshot.records[r].mover.pose.nose), 1, 1e-9);
        }
        for (int b = 0; b < snapshot.blip_count; b++) {
            const BlipRecord *blip = &snapshot.blips[b];
            assert_in_range(blip->type, 1, TYPE_COUNT - 1);
            assert_true(blip->slot < SLOT_COUNT);
            if (blip->speed > 0)
                assert_near(vec_length(blip->heading), 1, 1e-9);
        }
    }
    assert_true(accepted > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_has_the_bytes_that_the_manual_gives),
        cmocka_unit_test(a_position_has_the_fields_that_the_manual_gives),
        cmocka_unit_test(a_records_bearing_is_as_good_at_any_range),
        cmocka_unit_test(blips_keep_their_looks_and_roughly_their_places_and_headings),
        cmocka_unit_test(
            a_fine_blip_is_right_to_two_pixels_and_a_coarse_one_is_good_enough_for_the_scanner),
        cmocka_unit_test(a_report_confirms_the_snapshots_that_arrived_and_no_others),
        cmocka_unit_test(a_pilots_own_state_arrives_exactly_however_far_they_are_from_the_anchor),
        cmocka_unit_test(the_largest_snapshot_fits_in_one_datagram),
        cmocka_unit_test(damaged_snapshots_are_refused_or_stay_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
