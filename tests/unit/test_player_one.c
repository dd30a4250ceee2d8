/* The bubble is stored in player 1's frame, and nobody can tell who that is. */
#include "tests/support/check.h"

#include "tests/support/range.h"

enum { PILOTS = 6, ROBOTS = 2, FIGHT_TICKS = 60 * TICKS_PER_SECOND };

static Range *start_fight(int player_one)
{
    Range *range = range_create((BubbleRules){.match = true});
    Rng rng = {7};
    for (int i = 0; i < PILOTS; i++) {
        Vec3 inward = rng_direction(&rng);
        range->pilots[i].robot = i >= PILOTS - ROBOTS;
        range_add_pilot(range, vec_scale(inward, -rng_real(&rng, 400, 900)), inward);
    }
    range->pilots[player_one].arrival = 0;
    return range;
}

static void fight_tick(Range *range, Rng *hands)
{
    for (int i = 0; i < PILOTS; i++) {
        if (!rng_chance(hands, 16))
            continue;
        Input *input = &range->pilots[i].input;
        input->held = (uint16_t)(rng_below(hands, HELD_FIRE) | HELD_FIRE | HELD_SLOWER);
        input->pressed = PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE;
        input->view = (View)rng_below(hands, VIEW_COUNT);
    }
    range_run(range, 1);
}

static Range *fight(int player_one)
{
    Range *range = start_fight(player_one);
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

TEST(the_same_inputs_give_the_same_fight_whoever_is_player_one)
{
    Range *first = fight(0);
    assert_true(range_count_events(first, EVENT_HIT) > 50);
    assert_true(range_count_events(first, EVENT_DESTROYED) > 0);
    for (int player_one = 1; player_one < PILOTS; player_one++) {
        Range *other = fight(player_one);
        assert_same_fight(first->bubble, other->bubble);
        range_destroy(other);
    }
    range_destroy(first);
}

static void assert_at_origin(const Pilot *pilot)
{
    const Pose origin = POSE_ORIGIN;
    assert_memory_equal(&pilot_ship(pilot)->mover.pose, &origin, sizeof origin);
}

TEST(player_one_stays_at_the_origin_and_hands_over_without_moving_anybody)
{
    Range *range = start_fight(0);
    Rng hands = {3};
    for (int tick = 0; tick < 100; tick++)
        fight_tick(range, &hands);
    assert_at_origin(&range->pilots[0]);

    Pilot *third = &range->pilots[2];
    Mover expected = pilot_ship(third)->mover;
    expected.pose = bubble_to_anchor(range->bubble, &expected.pose);
    mover_step(&expected, 0);
    bubble_withdraw(&range->pilots[0]);
    range_run(range, 1);
    assert_at_origin(&range->pilots[1]);
    Pose actual = bubble_to_anchor(range->bubble, &pilot_ship(third)->mover.pose);
    assert_vec_near(actual.position, expected.pose.position, 1e-9);
    assert_vec_near(actual.roof, expected.pose.roof, 1e-12);
    range_destroy(range);
}

TEST(a_far_planet_stays_put_through_an_hour_of_tumbling)
{
    const Vec3 site = {131072, 131072, 262144};
    Range *range = range_create((BubbleRules){.match = true});
    range_add_pilot(range, (Vec3){0}, (Vec3){0, 0, 1})->input.held = HELD_ROLL_LEFT | HELD_DIVE;
    const Object *planet = range_add_object(range, TYPE_PLANET_CRATER, site, (Vec3){0, 0, 1});
    range_run(range, 3600 * TICKS_PER_SECOND);
    assert_vec_near(bubble_to_anchor(range->bubble, &planet->mover.pose).position, site, 1e-3);
    range_destroy(range);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_inputs_give_the_same_fight_whoever_is_player_one),
        cmocka_unit_test(player_one_stays_at_the_origin_and_hands_over_without_moving_anybody),
        cmocka_unit_test(a_far_planet_stays_put_through_an_hour_of_tumbling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
