#include "tests/support/check.h"

#include "tests/load/snapshot_thinner.h"

static void add_record(Snapshot *snapshot, Slot slot, ObjectType type, double range)
{
    snapshot->records[snapshot->record_count++] =
        (ObjectRecord){.slot = slot, .type = type, .mover.pose.position = {0, 0, range}};
}

TEST(the_nearest_objects_and_the_landmarks_are_kept_and_the_rest_depart)
{
    SnapshotThinner thinner = {.limit = 2};
    Snapshot snapshot = {0};
    add_record(&snapshot, 1, TYPE_SIDEWINDER, 900);
    add_record(&snapshot, 2, TYPE_SUN, 1e6);
    add_record(&snapshot, 3, TYPE_SIDEWINDER, 500);
    add_record(&snapshot, 4, TYPE_SIDEWINDER, 700);
    snapshot_thin(&thinner, &snapshot);
    assert_int_equal(snapshot.record_count, 2);
    assert_true(snapshot.records[0].slot == 2 && snapshot.records[1].slot == 3);

    snapshot = (Snapshot){.blip_count = 1, .blips = {{.slot = 9}}};
    add_record(&snapshot, 4, TYPE_SIDEWINDER, 100);
    snapshot_thin(&thinner, &snapshot);
    assert_true(snapshot.blip_count == 0 && snapshot.record_count == 1);
    assert_true(snapshot.departure_count == 1 && snapshot.departures[0].slot == 3);

    snapshot = (Snapshot){.departure_count = 1, .departures = {{4, true}}};
    add_record(&snapshot, 1, TYPE_SIDEWINDER, 900);
    snapshot_thin(&thinner, &snapshot);
    assert_true(snapshot.departure_count == 1 && snapshot.departures[0].exploded);
    assert_int_equal(snapshot.record_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_objects_and_the_landmarks_are_kept_and_the_rest_depart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
