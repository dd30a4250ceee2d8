/* Which objects one viewer is told of, in a scene that is laid out by hand. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "server/snapshot/selection.h"
#include "tests/support/test_world.h"

typedef struct {
    Scene scene;
    Replication replication;
    SelectionState selection_state;
    bool tracking;
    Snapshot snapshot; /* only its departures */
} Watch;

/* Distant ships, all on the scanner and none in view. */
static Watch watch_ships(int count)
{
    Scene scene = {.tick = 1000,
                   .slot_count = count,
                   .objects = allocate(count, sizeof(SceneObject)),
                   .positions = allocate(blocks_for(count), sizeof(PositionBlock))};
    for (int slot = 0; slot < count; slot++) {
        scene.objects[slot] = (SceneObject){.serial = slot + 1, .type = TYPE_VIPER};
        PositionBlock *block = &scene.positions[slot / BLOCK_SLOTS];
        int i = slot % BLOCK_SLOTS;
        block->z[i] = (float)-(1000 + 10 * slot);
        block->present |= slot_set_of((Slot)slot);
        block->steady_ticks[i] = 1000;
        block->tag[i] = tag_of(slot + 1);
    }
    return (Watch){.scene = scene};
}

static void watch_free(Watch *watch)
{
    scene_free(&watch->scene);
    replication_free(&watch->replication);
}

static Selection choose_after(Watch *watch, int ticks)
{
    watch->scene.tick += ticks;
    replication_begin_snapshot(&watch->replication, &watch->scene);
    Selection selection;
    Eye eye = eye_make(&POSE_ORIGIN, SLOT_NONE, NO_SIDE, false, watch->scene.tick);
    selection_make(&selection, &watch->selection_state, &watch->replication, &watch->scene, &eye,
                   watch->tracking);
    replication_list_departures(&watch->replication, selection.compact, &watch->snapshot);
    return selection;
}

static void acknowledge(Watch *watch, Tick tick)
{
    replication_acknowledge(&watch->replication, snapshot_ack_make(tick, UINT32_MAX));
}

static bool has_record(const Selection *selection, Slot slot)
{
    for (int i = 0; i < selection->record_count; i++)
        if (selection->records[i] == slot)
            return true;
    return false;
}

TEST(a_crowd_too_big_for_a_thin_link_is_all_shown_if_less_often)
{
    enum { SHIPS = 1000, SNAPSHOTS_A_SECOND = 6 };
    Watch watch = watch_ships(SHIPS);
    for (int i = 0; i < 5 * SNAPSHOTS_A_SECOND; i++) {
        choose_after(&watch, TICKS_PER_SECOND / SNAPSHOTS_A_SECOND);
        acknowledge(&watch, watch.scene.tick);
    }
    int held = 0;
    for (int slot = 0; slot < SHIPS; slot++)
        held += replication_client_has(&watch.replication, &watch.scene, (Slot)slot);
    assert_int_equal(held, SHIPS);
    watch_free(&watch);
}

TEST(the_opponent_in_the_sights_does_not_wait_for_its_turn_in_the_biggest_crowd)
{
    enum { SHIPS = 4000, OPPONENT = 2345, RANGE = 500, SNAPSHOTS = 30 };
    Watch watch = watch_ships(SHIPS);
    PositionBlock *block = &watch.scene.positions[OPPONENT / BLOCK_SLOTS];
    block->z[OPPONENT % BLOCK_SLOTS] = RANGE;
    block->steady_ticks[OPPONENT % BLOCK_SLOTS] = 0;
    int sent = 0;
    for (int i = 0; i < 2 * SNAPSHOTS; i++) {
        Selection selection = choose_after(&watch, TICKS_PER_SNAPSHOT);
        acknowledge(&watch, watch.scene.tick);
        sent += i >= SNAPSHOTS && has_record(&selection, OPPONENT);
    }
    assert_true(sent >= SNAPSHOTS * 3 / 4);
    watch_free(&watch);
}

static bool holds(const BlipSlots *blips, Slot slot)
{
    for (int i = 0; i < blips->count; i++)
        if (blips->slots[i] == slot)
            return true;
    return false;
}

/* Only a lost object is sent twice. A second copy of each late one would halve the link. */
TEST(a_ship_that_is_late_only_for_lack_of_room_is_sent_once)
{
    enum { SHIPS = 1000, FURTHEST = SHIPS - 1, GAP_TICKS = 10, SNAPSHOTS = 120 };
    Watch watch = watch_ships(SHIPS);
    int sent = 0;
    bool just_sent = false;
    for (int i = 0; i < SNAPSHOTS; i++) {
        Selection selection = choose_after(&watch, GAP_TICKS);
        acknowledge(&watch, watch.scene.tick);
        bool held = holds(&selection.blips, FURTHEST);
        assert_false(held && just_sent);
        just_sent = held;
        sent += held;
    }
    assert_true(sent >= SNAPSHOTS * PLAIN_BLIPS_MAX / SHIPS - 1);
    watch_free(&watch);
}

enum { CROWD_SHIPS = 600, SECOND = TICKS_PER_SECOND / TICKS_PER_SNAPSHOT };

/* A crowd that the client already has, with every tenth ship far ahead. */
static Watch watch_crowd(void)
{
    Watch watch = watch_ships(CROWD_SHIPS);
    watch.tracking = true;
    for (int slot = 0; slot < CROWD_SHIPS; slot += 10) {
        watch.scene.positions[slot / BLOCK_SLOTS].x[slot % BLOCK_SLOTS] = 10000;
        watch.scene.positions[slot / BLOCK_SLOTS].z[slot % BLOCK_SLOTS] = 20000;
    }
    for (int i = 0; i < 2 * SECOND; i++) {
        choose_after(&watch, TICKS_PER_SNAPSHOT);
        acknowledge(&watch, watch.scene.tick);
    }
    return watch;
}

TEST(a_distant_ship_is_sent_more_often_only_if_it_swerves_in_view)
{
    enum { SWERVING = 300, STEADY = 310, SWERVING_BEHIND = 301, SECONDS = 9 };
    Watch watch = watch_crowd();
    int swerving = 0, steady = 0, behind = 0;
    for (int i = 0; i < SECONDS * SECOND; i++) {
        PositionBlock *block = &watch.scene.positions[SWERVING / BLOCK_SLOTS];
        block->swerve[SWERVING % BLOCK_SLOTS] += 10;
        block->swerve[SWERVING_BEHIND % BLOCK_SLOTS] += 10;
        Selection selection = choose_after(&watch, TICKS_PER_SNAPSHOT);
        acknowledge(&watch, watch.scene.tick);
        swerving += holds(&selection.fine_blips, SWERVING);
        steady += holds(&selection.fine_blips, STEADY);
        behind += holds(&selection.blips, SWERVING_BEHIND);
    }
    assert_in_range(steady, SECONDS, SECONDS + 2);
    assert_in_range(behind, SECONDS, SECONDS + 2);
    assert_true(swerving >= 2 * SECONDS);
    watch_free(&watch);
}

TEST(a_lost_blip_is_sent_twice_more_at_once)
{
    enum { SHIP = 599 };
    Watch watch = watch_crowd();
    Selection selection = {0};
    for (int i = 0; i < 2 * SECOND && !holds(&selection.blips, SHIP); i++) {
        acknowledge(&watch, watch.scene.tick);
        selection = choose_after(&watch, TICKS_PER_SNAPSHOT);
    }
    choose_after(&watch, TICKS_PER_SNAPSHOT);
    replication_acknowledge(&watch.replication, snapshot_ack_make(watch.scene.tick, 1));
    for (int i = 0; i < 3; i++) {
        selection = choose_after(&watch, TICKS_PER_SNAPSHOT);
        acknowledge(&watch, watch.scene.tick);
        assert_int_equal(holds(&selection.blips, SHIP) || has_record(&selection, SHIP), i < 2);
    }
    watch_free(&watch);
}

TEST(a_ship_that_jumps_far_away_is_sent_at_once)
{
    TestWorld *world = test_world_create((BubbleRules){0});
    Object *ship = test_world_add_object(world, TYPE_VIPER, (Vec3){0, 0, -20000}, (Vec3){0, 0, 1});
    Watch watch = {0};
    for (int i = 0; i < 6; i++) {
        bool jumping = i == 4;
        ship->mover.pose.position.z -= jumping ? 20000 : 10;
        scene_publish(&watch.scene, world->bubble, 1000 + i * TICKS_PER_SNAPSHOT);
        Selection selection = choose_after(&watch, 0);
        assert_int_equal(has_record(&selection, ship->self.slot), i == 0 || jumping);
    }
    watch_free(&watch);
    test_world_destroy(world);
}

TEST(an_object_that_leaves_sight_while_it_waits_for_room_is_not_sent)
{
    enum { SHIPS = 1000, LEAVER = 900 };
    Watch watch = watch_ships(SHIPS);
    for (int i = 0; i < 3 * SECOND; i++) {
        if (slot_set_of(LEAVER) & watch.replication.urgent.sets[LEAVER / BLOCK_SLOTS])
            watch.scene.positions[LEAVER / BLOCK_SLOTS].z[LEAVER % BLOCK_SLOTS] = -2 * SIGHT_RANGE;
        choose_after(&watch, TICKS_PER_SNAPSHOT);
        assert_false(replication_client_has(&watch.replication, &watch.scene, LEAVER));
    }
    assert_true(replication_client_has(&watch.replication, &watch.scene, LEAVER + 1));
    watch_free(&watch);
}

static void remove_until_departure(Watch *watch, Slot slot, int gap_ticks)
{
    watch->scene.positions[slot / BLOCK_SLOTS].present &= ~slot_set_of(slot);
    watch->scene.positions[slot / BLOCK_SLOTS].tag[slot % BLOCK_SLOTS] = TAG_NONE;
    for (int i = 0; i < SECOND && watch->snapshot.departure_count == 0; i++)
        choose_after(watch, gap_ticks);
    assert_int_equal(watch->snapshot.departure_count, 1);
}

TEST(with_compact_blips_a_departure_is_repeated_only_once_it_is_known_to_be_lost)
{
    Watch watch = watch_crowd();
    remove_until_departure(&watch, 100, TICKS_PER_SNAPSHOT);
    choose_after(&watch, TICKS_PER_SNAPSHOT);
    assert_int_equal(watch.snapshot.departure_count, 0);
    acknowledge(&watch, watch.scene.tick);
    choose_after(&watch, TICKS_PER_SNAPSHOT);
    assert_int_equal(watch.replication.pending_count, 0);

    remove_until_departure(&watch, 200, TICKS_PER_SNAPSHOT);
    choose_after(&watch, TICKS_PER_SNAPSHOT);
    replication_acknowledge(&watch.replication, snapshot_ack_make(watch.scene.tick, 1));
    for (int i = 0; i < 3; i++) {
        choose_after(&watch, TICKS_PER_SNAPSHOT);
        assert_int_equal(watch.snapshot.departure_count, 1);
    }
    replication_acknowledge(&watch.replication, snapshot_ack_make(watch.scene.tick, 1));
    choose_after(&watch, TICKS_PER_SNAPSHOT);
    assert_int_equal(watch.replication.pending_count, 0);
    watch_free(&watch);
}

/* A server that is catching up sends some snapshots one tick apart, and a receipt has one bit for
 * two ticks. Either snapshot can then pass for the other. */
TEST(a_departure_is_repeated_if_its_snapshot_is_one_tick_from_another)
{
    for (int gap_before = 1; gap_before <= TICKS_PER_SNAPSHOT; gap_before++) {
        Watch watch = watch_crowd();
        remove_until_departure(&watch, 100, gap_before);
        choose_after(&watch, gap_before == 1 ? TICKS_PER_SNAPSHOT : 1);
        assert_int_equal(watch.snapshot.departure_count, 1);
        choose_after(&watch, TICKS_PER_SNAPSHOT);
        assert_int_equal(watch.snapshot.departure_count, 1);
        watch_free(&watch);
    }
}

/* As from a pilot who has just become a delayed spectator, and does not know it yet. */
TEST(a_receipt_for_a_tick_that_was_not_sent_confirms_no_departure)
{
    Watch watch = watch_ships(1);
    choose_after(&watch, TICKS_PER_SNAPSHOT);
    watch.scene.positions[0] = (PositionBlock){0};
    choose_after(&watch, TICKS_PER_SNAPSHOT);
    assert_int_equal(watch.snapshot.departure_count, 1);

    acknowledge(&watch, watch.scene.tick + 600);
    choose_after(&watch, TICKS_PER_SNAPSHOT);
    assert_int_equal(watch.snapshot.departure_count, 1);

    acknowledge(&watch, watch.scene.tick);
    choose_after(&watch, TICKS_PER_SNAPSHOT);
    assert_int_equal(watch.snapshot.departure_count, 0);
    watch_free(&watch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_too_big_for_a_thin_link_is_all_shown_if_less_often),
        cmocka_unit_test(
            the_opponent_in_the_sights_does_not_wait_for_its_turn_in_the_biggest_crowd),
        cmocka_unit_test(a_ship_that_is_late_only_for_lack_of_room_is_sent_once),
        cmocka_unit_test(a_distant_ship_is_sent_more_often_only_if_it_swerves_in_view),
        cmocka_unit_test(a_lost_blip_is_sent_twice_more_at_once),
        cmocka_unit_test(a_ship_that_jumps_far_away_is_sent_at_once),
        cmocka_unit_test(an_object_that_leaves_sight_while_it_waits_for_room_is_not_sent),
        cmocka_unit_test(
            with_compact_blips_a_departure_is_repeated_only_once_it_is_known_to_be_lost),
        cmocka_unit_test(a_departure_is_repeated_if_its_snapshot_is_one_tick_from_another),
        cmocka_unit_test(a_receipt_for_a_tick_that_was_not_sent_confirms_no_departure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
