/* What is left after a fight, and what comes of touching things. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "common/rules/career/hold.h"
#include "server/world/damage.h"
#include "server/world/debris.h"
#include "server/world/loot.h"
#include "server/world/spawn.h"
#include "server/world/stages.h"
#include "server/world/wreckage.h"
#include "tests/support/test_system.h"

static const Vec3 ORIGIN = {0, 0, 0}, IN_SIGHTS = {0, 0, 3000};
static const Vec3 UNDER_NOSE = {0, -30, 40}, OVER_NOSE = {0, 30, 40};

static TestWorld *at_lave(void)
{
    return test_system_create((BubbleRules){0}, SYSTEM_LAVE);
}

static Pilot *add_scooper(TestWorld *world, Vec3 position)
{
    Pilot *pilot = test_system_add_pilot(world, position);
    pilot->commander.fittings |= FITTING_SCOOPS;
    return pilot;
}

static Pilot *add_in_hull(TestWorld *world, HullId hull)
{
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    pilot->commander.hull = hull;
    pilot_ship(pilot)->type = hull_spec(hull)->type;
    return pilot;
}

/* How many of `dropped` 400 kills leave. */
static int harvest(ObjectType victim, LaserKind laser, ObjectType dropped)
{
    TestWorld *world = at_lave();
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    pilot->commander.lasers[VIEW_FRONT] = laser;
    int count = 0;
    for (int kill = 0; kill < 400; kill++) {
        test_system_shoot_down(world, pilot,
                               test_system_add_before(world, pilot, victim, IN_SIGHTS));
        count += test_world_count_objects(world, dropped);
        test_system_clear(world);
    }
    test_world_destroy(world);
    return count;
}

TEST(a_laser_kill_leaves_cargo_and_only_a_mining_laser_leaves_splinters)
{
    assert_near(harvest(TYPE_ANACONDA, LASER_BEAM, TYPE_CANISTER), 400 * 3.5 / 2, 150);
    assert_near(harvest(TYPE_KRAIT, LASER_BEAM, TYPE_ALLOY_PLATE), 400 * 0.5 / 2, 35);
    assert_int_equal(harvest(TYPE_SIDEWINDER, LASER_BEAM, TYPE_CANISTER), 0);
    assert_near(harvest(TYPE_ASTEROID, LASER_MINING, TYPE_SPLINTER), 400 * 1.5, 90);
    assert_int_equal(harvest(TYPE_ASTEROID, LASER_MILITARY, TYPE_SPLINTER), 0);
    assert_int_equal(harvest(TYPE_BOULDER, LASER_MINING, TYPE_SPLINTER), 0);
}

TEST(each_kind_of_salvage_gives_its_own_goods)
{
    const ObjectType types[] = {TYPE_ESCAPE_POD, TYPE_ALLOY_PLATE, TYPE_SPLINTER, TYPE_THARGON};
    const Good goods[] = {GOOD_SLAVES, GOOD_ALLOYS, GOOD_MINERALS, GOOD_ALIEN_ITEMS};
    TestWorld *world = at_lave();
    Pilot *pilot = add_scooper(world, ORIGIN);
    for (int i = 0; i < COUNT_OF(types); i++) {
        test_system_add_before(world, pilot, types[i], UNDER_NOSE);
        test_world_run(world, 1);
        assert_int_equal(pilot->commander.cargo[goods[i]], 1);
        assert_int_equal(test_system_last(world, pilot, EVENT_SCOOPED)->good, goods[i]);
    }
    assert_int_equal(test_world_count_events(world, EVENT_HIT), 0);
    test_world_destroy(world);
}

TEST(from_above_or_without_scoops_it_is_a_collision_and_a_full_hold_wastes_it)
{
    TestWorld *world = at_lave();
    Pilot *pilot = add_scooper(world, ORIGIN);
    pilot->commander.cargo[GOOD_FURS] = (uint8_t)hold_free(&pilot->commander);
    test_system_add_before(world, pilot, TYPE_CANISTER, UNDER_NOSE);
    test_world_run(world, 1);
    assert_true(test_world_noticed(world, pilot, NOTICE_HOLD_FULL));
    assert_int_equal(test_world_count_events(world, EVENT_HIT), 0);

    pilot->commander.cargo[GOOD_FURS] = 0;
    test_system_add_before(world, pilot, TYPE_CANISTER, OVER_NOSE);
    test_world_run(world, 1);
    pilot->commander.fittings = 0;
    test_system_add_before(world, pilot, TYPE_CANISTER, UNDER_NOSE);
    test_world_run(world, 1);
    assert_int_equal(pilot->systems.fore_shield, 255 - 2 * 34);
    assert_int_equal(test_world_count_events(world, EVENT_SCOOPED), 0);
    test_world_destroy(world);
}

TEST(a_jettisoned_tonne_is_scooped_once_as_the_same_goods)
{
    TestWorld *world = at_lave();
    Pilot *thrower = test_system_add_pilot(world, ORIGIN);
    assert_false(loot_jettison(thrower, GOOD_FURS));
    thrower->commander.cargo[GOOD_FURS] = 1;
    assert_true(loot_jettison(thrower, GOOD_FURS));
    Vec3 at = frame_point_in(&pilot_ship(thrower)->mover.pose,
                             object_position(test_system_find(world, TYPE_CANISTER)));
    assert_vec_near(at, ((Vec3){0, 0, -96}), 1e-9);

    Pilot *a = add_scooper(world, (Vec3){0, 30, -96}), *b = add_scooper(world, (Vec3){1, 30, -96});
    test_world_run(world, 10);
    assert_int_equal(a->commander.cargo[GOOD_FURS] + b->commander.cargo[GOOD_FURS], 1);
    assert_int_equal(thrower->commander.cargo[GOOD_FURS] + thrower->commander.legal_record, 0);
    assert_null(test_system_find(world, TYPE_CANISTER));
    test_world_destroy(world);
}

TEST(littering_a_safe_zone_costs_15_a_tonne_except_in_an_anarchy)
{
    for (int anarchy = 0; anarchy < 2; anarchy++) {
        TestWorld *world =
            test_system_create((BubbleRules){0}, anarchy ? SYSTEM_RIEDQUAT : SYSTEM_LAVE);
        Pilot *pilot = test_system_add_pilot(world, test_system_safe_place(world, ORIGIN));
        pilot->commander.cargo[GOOD_FOOD] = 4;
        for (int tonnes = 1; tonnes <= 4; tonnes++) {
            assert_true(loot_jettison(pilot, GOOD_FOOD));
            assert_int_equal(pilot->commander.legal_record, anarchy ? 0 : 15 * tonnes);
        }
        test_world_destroy(world);
    }
}

TEST(cargo_spills_only_when_a_pilot_made_the_kill)
{
    TestWorld *world = at_lave();
    Pilot *killer = test_system_add_pilot(world, ORIGIN),
          *victim = test_system_add_pilot(world, IN_SIGHTS);
    Pilot *unlucky = test_system_add_pilot(world, (Vec3){5000, 0, 0});
    victim->commander.cargo[GOOD_LIQUOR] = unlucky->commander.cargo[GOOD_LIQUOR] = 5;
    const Object *pirate = test_system_add_before(world, unlucky, TYPE_KRAIT, IN_SIGHTS);
    damage_destroy(pilot_ship(unlucky), blow_from(pirate, CAUSE_LASER, 9));
    test_system_shoot_down(world, killer, pilot_ship(victim));
    assert_int_equal(test_world_count_objects(world, TYPE_CANISTER), 5);
    assert_int_equal(test_system_find(world, TYPE_CANISTER)->cargo, GOOD_LIQUOR);
    assert_int_equal(victim->commander.cargo[GOOD_LIQUOR], 0);
    test_world_destroy(world);
}

static int count_pieces(TestWorld *world)
{
    return test_world_count_objects(world, TYPE_CANISTER) +
           test_world_count_objects(world, TYPE_ALLOY_PLATE);
}

TEST(a_wreck_breaks_into_pieces_that_fly_in_the_bubble_and_that_nobody_can_scoop)
{
    TestWorld *world = test_system_create((BubbleRules){.wreckage = true}, SYSTEM_LAVE);
    Pilot *victim = test_system_add_pilot(world, ORIGIN), *scooper = add_scooper(world, IN_SIGHTS);
    Bubble *bubble = victim->bubble;
    damage_destroy(pilot_ship(victim), (Blow){.cause = CAUSE_COLLISION});
    while (pilot_ship(victim)->life != LIFE_WRECKED)
        test_world_run(world, 1);
    assert_int_equal(count_pieces(world), WRECKAGE_PIECES);

    Object *piece = test_system_find(world, TYPE_CANISTER);
    Vec3 was = bubble_to_anchor(bubble, &piece->mover.pose).position;
    stage_objects(bubble, bubble->tick + 1);
    assert_true(vec_length(vec_sub(bubble_to_anchor(bubble, &piece->mover.pose).position, was)) >
                0.1);

    Object *ship = pilot_ship(scooper);
    ship->mover.pose.position = vec_along(object_position(piece), ship->mover.pose.roof, 30);
    test_world_run(world, WRECK_TICKS);
    assert_int_equal(count_pieces(world), 0);
    assert_int_equal(hold_cargo_weight(&scooper->commander), 0);
    assert_int_equal(scooper->systems.hits_taken, 0);
    test_world_destroy(world);
}

TEST(the_energy_bomb_clears_the_scanner_but_spares_pilots_and_thargoids)
{
    TestWorld *world = at_lave();
    Pilot *pilot = test_system_add_pilot(world, ORIGIN),
          *other = test_system_add_pilot(world, IN_SIGHTS);
    const ObjectType types[] = {TYPE_MAMBA, TYPE_ANACONDA, TYPE_THARGOID, TYPE_COUGAR};
    for (int i = 0; i < COUNT_OF(types); i++)
        test_system_add_before(world, pilot, types[i], (Vec3){0, 9000, 0});
    test_system_add_before(world, pilot, TYPE_KRAIT, (Vec3){0, 17000, 0});
    pilot->commander.fittings = FITTING_ENERGY_BOMB;
    for (int press = 0; press < 2; press++) {
        pilot->input.pressed = PRESS_ENERGY_BOMB;
        test_world_run(world, TICKS_PER_SECOND);
    }
    assert_int_equal(test_world_count_events(world, EVENT_DESTROYED), 2);
    assert_int_equal(pilot->commander.cash_tenths, 150);
    assert_int_equal(pilot->commander.kill_points_256ths, 128 + 256);
    assert_null(test_system_find(world, TYPE_CANISTER));
    assert_true(test_world_noticed(world, other, NOTICE_ENERGY_BOMB));
    assert_true(test_world_noticed(world, pilot, NOTICE_NO_BOMB));
    test_world_destroy(world);
}

TEST(only_hits_that_get_through_the_shields_break_things)
{
    TestWorld *world = at_lave();
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    Blow blow =
        blow_from(test_system_add_before(world, pilot, TYPE_KRAIT, IN_SIGHTS), CAUSE_LASER, 9);
    for (int shield = GAUGE_MAX; shield >= 0; shield -= GAUGE_MAX) {
        for (int hit = 0; hit < 5000; hit++) {
            pilot->systems.fore_shield = (uint8_t)shield;
            pilot_ship(pilot)->energy = GAUGE_MAX;
            damage_deal(world->bubble, pilot_ship(pilot), blow);
        }
        assert_int_equal(commander_has(&pilot->commander, FITTING_ECM), shield > 0);
    }
    assert_int_equal(test_system_last(world, pilot, EVENT_BROKEN)->breakage.what, EQUIPMENT_ECM);
    test_world_destroy(world);
}

TEST(trumbles_breed_in_flight_and_die_near_the_sun)
{
    TestWorld *world = at_lave();
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    pilot->commander.trumbles = 1000;
    test_world_run(world, 2560 * TICKS_PER_BEAT);
    assert_near(pilot->commander.trumbles, 1000 + 360, 70);
    const Object *sun = bubble_find(world->bubble, world->bubble->place.sun);
    pilot_ship(pilot)->mover.pose.position = vec_add(object_position(sun), (Vec3){25000, 0, 0});
    test_world_run(world, 30 * TICKS_PER_SECOND);
    assert_int_equal(pilot->commander.trumbles, 0);
    test_world_destroy(world);
}

/* What is left of fore shield and energy together, after meeting a fresh AI ship head on. */
static int after_ramming(HullId hull, ObjectType type)
{
    TestWorld *world = at_lave();
    Pilot *pilot = add_in_hull(world, hull);
    const Object *other = test_system_add_before(world, pilot, type, OVER_NOSE);
    test_world_run(world, 1);
    assert_int_equal(other->life, LIFE_DOOMED);
    const Object *ship = pilot_ship(pilot);
    int left = ship->life == LIFE_ALIVE ? pilot->systems.fore_shield + ship->energy : 0;
    test_world_run(world, FUSE_TICKS);
    assert_int_equal(pilot->commander.kill_points_256ths, 0);
    test_world_destroy(world);
    return left;
}

TEST(in_a_collision_size_decides)
{
    assert_int_equal(after_ramming(HULL_COBRA_MK3, TYPE_ANACONDA), 510 - 255);
    assert_int_equal(after_ramming(HULL_ANACONDA, TYPE_SIDEWINDER), 510 - 40);
    assert_int_equal(after_ramming(HULL_SIDEWINDER, TYPE_ANACONDA), 0);
}

TEST(shield_strength_decides_which_hit_is_fatal)
{
    const int fatal_by_strength[14] = {[2] = 19, 27, 37,        47,  57,
                                       64,       73, [10] = 85, 102, [13] = 128};
    for (HullId hull = 0; hull < HULL_COUNT; hull++) {
        TestWorld *world = at_lave();
        Pilot *pilot = add_in_hull(world, hull);
        const Object *viper = test_system_add_before(world, pilot, TYPE_VIPER, IN_SIGHTS);
        int hits = 0;
        for (; pilot_ship(pilot)->life == LIFE_ALIVE; hits++)
            damage_deal(world->bubble, pilot_ship(pilot), blow_from(viper, CAUSE_LASER, 8));
        assert_int_equal(hits, fatal_by_strength[hull_spec(hull)->shield_strength]);
        test_world_destroy(world);
    }
}

/* `left` gets the target's energy after each hit that it survives. */
static int missiles_needed(BubbleRules rules, ObjectType type, int left[4])
{
    TestWorld *world = test_system_create(rules, SYSTEM_LAVE);
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    pilot->commander.missiles = 4;
    const Object *target = test_system_add_before(world, pilot, type, (Vec3){0, 0, 1000});
    int hits = 0;
    while (hits < 4 && target->life == LIFE_ALIVE) {
        assert_int_equal(pilot->commander.kill_points_256ths, 0);
        pilot->input.pressed = PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE;
        test_world_run(world, 3 * TICKS_PER_SECOND);
        left[hits++] = target->energy;
    }
    assert_int_equal(pilot->commander.kill_points_256ths, object_spec(type)->kill_points_256ths);
    test_world_destroy(world);
    return hits;
}

TEST(a_missile_takes_81_from_an_ai_ship_unless_the_host_wants_it_to_kill)
{
    int left[4] = {0};
    assert_int_equal(missiles_needed((BubbleRules){0}, TYPE_SIDEWINDER, left), 1);
    assert_int_equal(missiles_needed((BubbleRules){0}, TYPE_COBRA_MK3, left), 2);
    assert_int_equal(left[0], 69);
    assert_int_equal(missiles_needed((BubbleRules){0}, TYPE_ANACONDA, left), 4);
    assert_memory_equal(left, ((int[]){171, 90, 9}), 3 * sizeof(int));
    assert_int_equal(
        missiles_needed((BubbleRules){.missiles_kill_outright = true}, TYPE_ANACONDA, left), 1);
}

TEST(a_pod_leaves_a_hull_that_hurts_nobody_and_pays_nothing)
{
    TestWorld *world = at_lave();
    Pilot *shooter = add_scooper(world, ORIGIN);
    while (world->pilot_count <
           TEST_WORLD_PILOTS_MAX) { /* half of all wrecks leave nothing anyway */
        Pilot *leaver = test_system_add_pilot(world, IN_SIGHTS);
        pilot_ship(leaver)->type = TYPE_MORAY;
        leaver->commander.fittings |= FITTING_ESCAPE_POD;
        leaver->input.pressed = PRESS_ESCAPE_POD;
        test_world_run(world, 1);
        assert_null(leaver->bubble);
        Object *hull = test_system_find(world, TYPE_MORAY);
        assert_non_null(hull);

        hull->mover.motion.speed = 0;
        test_system_move(world, hull, OVER_NOSE);
        test_world_run(world, 1);
        assert_int_equal(shooter->systems.fore_shield, GAUGE_MAX);
        test_system_move(world, hull, IN_SIGHTS);
        test_system_shoot_down(world, shooter, hull);
        assert_null(test_system_find(world, TYPE_CANISTER));
        assert_null(test_system_find(world, TYPE_ALLOY_PLATE));
        assert_int_equal(shooter->commander.kill_points_256ths, 0);
    }
    test_world_destroy(world);
}

static void jettison_many(Pilot *pilot, Good good, int tonnes)
{
    for (int i = 0; i < tonnes; i++) {
        pilot->commander.cargo[good] = 1;
        assert_true(loot_jettison(pilot, good));
    }
}

static int count_canisters_of(const TestWorld *world, Good good)
{
    int count = 0;
    FOR_EACH_OBJECT (object, world->bubble)
        count += object->type == TYPE_CANISTER && object->cargo == good;
    return count;
}

TEST(a_flood_of_canisters_displaces_only_itself)
{
    for (int novice = 0; novice < 2; novice++) {
        TestWorld *world = test_system_create((BubbleRules){.novice_points = 1}, SYSTEM_LAVE);
        Pilot *trader = test_system_add_pilot(world, ORIGIN),
              *flooder = test_system_add_pilot(world, IN_SIGHTS);
        trader->commander.kill_points_256ths = POINT_STEPS;
        flooder->commander.kill_points_256ths = novice ? 0 : POINT_STEPS;
        jettison_many(trader, GOOD_FURS, 10);
        jettison_many(flooder, GOOD_FOOD, SLOT_COUNT / 2);
        assert_int_equal(count_canisters_of(world, GOOD_FURS), 10);
        jettison_many(trader, GOOD_FURS, 1);
        assert_int_equal(count_canisters_of(world, GOOD_FURS), novice ? 11 : 10);
        assert_int_equal(test_world_count_objects(world, TYPE_CANISTER), DEBRIS_MAX);
        assert_non_null(test_system_add_before(world, trader, TYPE_KRAIT, IN_SIGHTS));
        test_world_destroy(world);
    }
}

TEST(a_novices_canisters_go_when_the_novice_does)
{
    TestWorld *world = test_system_create((BubbleRules){.novice_points = 1}, SYSTEM_LAVE);
    test_system_add_pilot(world, IN_SIGHTS);
    Pilot *novice = test_system_add_pilot(world, ORIGIN);
    jettison_many(novice, GOOD_FOOD, 20);
    test_world_run(world, 3 * TICKS_PER_SECOND);
    assert_int_equal(test_world_count_objects(world, TYPE_CANISTER), 20);
    bubble_withdraw(novice);
    test_world_run(world, 3 * TICKS_PER_SECOND);
    assert_int_equal(test_world_count_objects(world, TYPE_CANISTER), 0);
    test_world_destroy(world);
}

TEST(empty_hulls_are_limited_and_soon_cleared)
{
    TestWorld *world = at_lave();
    Pilot *pilot = test_system_add_pilot(world, ORIGIN);
    pilot_ship(pilot)->type = TYPE_MORAY;
    for (int pods = 0; pods < 2 * DEBRIS_MAX; pods++)
        loot_leave_hull(world->bubble, pilot_ship(pilot));
    pilot_ship(pilot)->type = TYPE_COBRA_MK3;
    assert_int_equal(test_world_count_objects(world, TYPE_MORAY), DEBRIS_MAX);
    test_world_run(world, 63 * TICKS_PER_SECOND);
    assert_int_equal(test_world_count_objects(world, TYPE_MORAY), 0);
    test_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_laser_kill_leaves_cargo_and_only_a_mining_laser_leaves_splinters),
        cmocka_unit_test(each_kind_of_salvage_gives_its_own_goods),
        cmocka_unit_test(from_above_or_without_scoops_it_is_a_collision_and_a_full_hold_wastes_it),
        cmocka_unit_test(a_jettisoned_tonne_is_scooped_once_as_the_same_goods),
        cmocka_unit_test(littering_a_safe_zone_costs_15_a_tonne_except_in_an_anarchy),
        cmocka_unit_test(cargo_spills_only_when_a_pilot_made_the_kill),
        cmocka_unit_test(
            a_wreck_breaks_into_pieces_that_fly_in_the_bubble_and_that_nobody_can_scoop),
        cmocka_unit_test(the_energy_bomb_clears_the_scanner_but_spares_pilots_and_thargoids),
        cmocka_unit_test(only_hits_that_get_through_the_shields_break_things),
        cmocka_unit_test(trumbles_breed_in_flight_and_die_near_the_sun),
        cmocka_unit_test(in_a_collision_size_decides),
        cmocka_unit_test(shield_strength_decides_which_hit_is_fatal),
        cmocka_unit_test(a_missile_takes_81_from_an_ai_ship_unless_the_host_wants_it_to_kill),
        cmocka_unit_test(a_pod_leaves_a_hull_that_hurts_nobody_and_pays_nothing),
        cmocka_unit_test(a_flood_of_canisters_displaces_only_itself),
        cmocka_unit_test(a_novices_canisters_go_when_the_novice_does),
        cmocka_unit_test(empty_hulls_are_limited_and_soon_cleared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
