/* The same inputs give the same fight: on every machine, in every version, and whoever is player 1.
 */
#include "tests/support/check.h"

#include "server/world/loot.h"
#include "tests/support/test_system.h"

enum { PILOTS = 6, BOTS = 2, FIGHT_TICKS = 120 * TICKS_PER_SECOND };

static TestWorld *start_fight(int player_one)
{
    TestWorld *range = test_world_create((BubbleRules){.match = true});
    Rng rng = {7};
    for (int i = 0; i < PILOTS; i++) {
        Vec3 inward = rng_direction(&rng);
        range->pilots[i].bot = i >= PILOTS - BOTS;
        range->pilots[i].skill = SKILL_MIDDLE;
        test_world_add_pilot(range, vec_scale(inward, -rng_real(&rng, 400, 900)), inward);
    }
    range->pilots[player_one].arrival = 0;
    return range;
}

static void fight_tick(TestWorld *range, Rng *hands)
{
    for (int i = 0; i < PILOTS; i++) {
        if (!rng_chance(hands, 16))
            continue;
        Input *input = &range->pilots[i].input;
        input->held = (uint16_t)(rng_below(hands, HELD_FIRE) | HELD_FIRE | HELD_SLOWER);
        input->pressed = PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE;
        input->view = (View)rng_below(hands, VIEW_COUNT);
    }
    test_world_run(range, 1);
}

/* Half of the pilots are by the station, which is angry with one of them. The rest are out among
 * the pirates. */
static TestWorld *start_voyage(int player_one)
{
    TestWorld *range = test_system_create((BubbleRules){.encounters = true}, SYSTEM_RIEDQUAT);
    for (int i = 0; i < PILOTS; i++) {
        Pilot *pilot = test_system_add_pilot(range, (Vec3){700 * i, 300, 0});
        if (i % 2)
            test_system_move_by_station(range, pilot_ship(pilot), (Vec3){600 * i, 200, 3000});
        pilot->commander.cargo[GOOD_FOOD] = 1;
        loot_jettison(pilot, GOOD_FOOD);
    }
    range->pilots[1].systems.law.station_hostile = true;
    Object *trader =
        test_system_add_before(range, &range->pilots[3], TYPE_BOA, (Vec3){900, 500, 4000});
    trader->brain = (Brain){.on = true, .roles = ROLE_DOCKING};
    range->pilots[player_one].arrival = 0;
    return range;
}

typedef TestWorld *Start(int player_one);

static TestWorld *fight(Start *start, int player_one)
{
    TestWorld *range = start(player_one);
    Rng hands = {11};
    for (int tick = 0; tick < FIGHT_TICKS; tick++)
        fight_tick(range, &hands);
    return range;
}

static void assert_same_fight(const Bubble *a, const Bubble *b)
{
    assert_int_equal(a->event_count, b->event_count);
    for (int i = 0; i < a->event_count; i++) {
        const Event *first = &a->events[i], *second = &b->events[i];
        assert_int_equal(first->kind, second->kind);
        assert_int_equal(first->object.serial, second->object.serial);
        assert_int_equal(first->blow.by, second->blow.by);
        assert_int_equal(first->blow.amount, second->blow.amount);
    }
    FOR_EACH_OBJECT (object, a) {
        Pose first = bubble_to_anchor(a, &object->mover.pose);
        Pose second = bubble_to_anchor(b, &bubble_find(b, object->self)->mover.pose);
        assert_vec_near(first.position, second.position, 1e-5);
        assert_vec_near(first.nose, second.nose, 1e-9);
    }
}

/* Returns the fight as it went with the first pilot as player 1. */
static TestWorld *fight_every_way(Start *start)
{
    TestWorld *first = fight(start, 0);
    assert_true(test_world_count_events(first, EVENT_HIT) > 50);
    assert_true(test_world_count_events(first, EVENT_DESTROYED) > 0);
    for (int player_one = 1; player_one < PILOTS; player_one++) {
        TestWorld *other = fight(start, player_one);
        assert_same_fight(first->bubble, other->bubble);
        test_world_destroy(other);
    }
    return first;
}

TEST(the_same_inputs_give_the_same_fight_whoever_is_player_one)
{
    test_world_destroy(fight_every_way(start_fight));
}

TEST(so_they_do_in_a_system_with_its_station_and_traffic)
{
    TestWorld *range = fight_every_way(start_voyage);
    assert_int_equal(test_system_last(range, &range->pilots[1], EVENT_HIT)->blow.by_type,
                     TYPE_VIPER);
    assert_true(test_world_count_events(range, EVENT_RADIO) > 0);
    test_world_destroy(range);
}

static uint32_t mix(uint32_t hash, const void *value, size_t size)
{
    const uint8_t *bytes = value;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 16777619U; /* FNV-1a */
    return hash;
}

/* Covers every bit of every pose, so that the smallest difference in rounding shows. */
static uint32_t checksum(const Bubble *bubble)
{
    uint32_t hash = mix(2166136261U, &bubble->rng, sizeof bubble->rng);
    FOR_EACH_OBJECT (object, bubble) {
        const int32_t state[] = {object->self.slot, object->type, object->energy};
        hash = mix(hash, state, sizeof state);
        hash = mix(hash, &object->mover.pose, sizeof object->mover.pose);
    }
    return hash;
}

enum { CHECKPOINTS = 6, CHECKPOINT_TICKS = FIGHT_TICKS / CHECKPOINTS };

static void assert_fight_goes(Start *start, const uint32_t expected[CHECKPOINTS])
{
    TestWorld *range = start(0);
    Rng hands = {11};
    for (int i = 0; i < CHECKPOINTS; i++) {
        for (int tick = 0; tick < CHECKPOINT_TICKS; tick++)
            fight_tick(range, &hands);
        if (checksum(range->bubble) != expected[i])
            fail_msg("checkpoint %d is 0x%08x, not 0x%08x", i, checksum(range->bubble),
                     expected[i]);
    }
    test_world_destroy(range);
}

/* The checksums are those of release 0.1.0. Replace them only for a deliberate change of rules. */
TEST(the_same_inputs_give_the_same_fight_as_in_the_first_release)
{
    static const uint32_t arena[CHECKPOINTS] = {0x76a5f890, 0x1704cb20, 0x4cf663bc,
                                                0x749b7cbc, 0x98b57c78, 0xfda539e4};
    static const uint32_t system[CHECKPOINTS] = {0xfe8a4590, 0xc1b5d143, 0x762fbfd9,
                                                 0x59954ce0, 0x227d7760, 0x6e8279ba};
    assert_fight_goes(start_fight, arena);
    assert_fight_goes(start_voyage, system);
}

static void assert_at_origin(const Pilot *pilot)
{
    const Pose origin = POSE_ORIGIN;
    assert_memory_equal(&pilot_ship(pilot)->mover.pose, &origin, sizeof origin);
}

TEST(player_one_stays_at_the_origin_and_hands_over_without_moving_anybody)
{
    TestWorld *range = start_fight(0);
    Rng hands = {3};
    for (int tick = 0; tick < 100; tick++)
        fight_tick(range, &hands);
    assert_at_origin(&range->pilots[0]);

    Pilot *third = &range->pilots[2];
    Mover expected = pilot_ship(third)->mover;
    expected.pose = bubble_to_anchor(range->bubble, &expected.pose);
    mover_step(&expected, 0);
    bubble_withdraw(&range->pilots[0]);
    test_world_run(range, 1);
    assert_at_origin(&range->pilots[1]);
    Pose actual = bubble_to_anchor(range->bubble, &pilot_ship(third)->mover.pose);
    assert_vec_near(actual.position, expected.pose.position, 1e-9);
    assert_vec_near(actual.roof, expected.pose.roof, 1e-12);
    test_world_destroy(range);
}

TEST(a_far_planet_stays_put_through_an_hour_of_tumbling)
{
    const Vec3 site = {131072, 131072, 262144};
    TestWorld *range = test_world_create((BubbleRules){.match = true});
    test_world_add_pilot(range, (Vec3){0}, (Vec3){0, 0, 1})->input.held =
        HELD_ROLL_LEFT | HELD_DIVE;
    const Object *planet = test_world_add_object(range, TYPE_PLANET_CRATER, site, (Vec3){0, 0, 1});
    test_world_run(range, 3600 * TICKS_PER_SECOND);
    assert_vec_near(bubble_to_anchor(range->bubble, &planet->mover.pose).position, site, 1e-3);
    test_world_destroy(range);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_inputs_give_the_same_fight_whoever_is_player_one),
        cmocka_unit_test(so_they_do_in_a_system_with_its_station_and_traffic),
        cmocka_unit_test(the_same_inputs_give_the_same_fight_as_in_the_first_release),
        cmocka_unit_test(player_one_stays_at_the_origin_and_hands_over_without_moving_anybody),
        cmocka_unit_test(a_far_planet_stays_put_through_an_hour_of_tumbling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
