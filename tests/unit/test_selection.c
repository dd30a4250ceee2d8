/* Which objects one viewer is told of, in a scene that is laid out by hand. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "server/snapshot/selection.h"

typedef struct {
    Scene scene;
    Replication replication;
    SelectionState selection_state;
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
        scene.objects[slot].mover.pose.position.z = block->z[i];
        block->reach_squared[i] = (float)SIGHT_RANGE * (float)SIGHT_RANGE;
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
    selection_make(&selection, &watch->selection_state, &watch->replication, &watch->scene,
                   &(ViewRay){.direction = {0, 0, 1}, .ship = SLOT_NONE});
    replication_list_departures(&watch->replication, &watch->snapshot);
    return selection;
}

static void acknowledge(Watch *watch, Tick tick)
{
    replication_acknowledge(&watch->replication, snapshot_ack_make(tick, UINT32_MAX));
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
    watch.scene.objects[OPPONENT].mover.pose.position.z = RANGE;
    int sent = 0;
    for (int i = 0; i < 2 * SNAPSHOTS; i++) {
        Selection selection = choose_after(&watch, TICKS_PER_SNAPSHOT);
        acknowledge(&watch, watch.scene.tick);
        for (int record = 0; i >= SNAPSHOTS && record < selection.record_count; record++)
            sent += selection.records[record] == OPPONENT;
    }
    assert_true(sent >= SNAPSHOTS * 3 / 4);
    watch_free(&watch);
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
        cmocka_unit_test(a_receipt_for_a_tick_that_was_not_sent_confirms_no_departure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
