/* What is left after a fight, and what comes of touching things. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "common/rules/career/hold.h"
#include "server/world/damage.h"
#include "server/world/debris.h"
#include "server/world/loot.h"
#include "server/world/spawn.h"
#include "tests/support/skies.h"

static const Vec3 ORIGIN = {0, 0, 0}, IN_SIGHTS = {0, 0, 3000};
static const Vec3 UNDER_NOSE = {0, -30, 40}, OVER_NOSE = {0, 30, 40};

static Range *at_lave(void)
{
    return skies_create((BubbleRules){0}, SYSTEM_LAVE);
}

static Pilot *add_scooper(Range *range, Vec3 position)
{
    Pilot *pilot = skies_add_pilot(range, position);
    pilot->commander.fittings |= FITTING_SCOOPS;
    return pilot;
}

static Pilot *add_in_hull(Range *range, HullId hull)
{
    Pilot *pilot = skies_add_pilot(range, ORIGIN);
    pilot->commander.hull = hull;
    pilot_ship(pilot)->type = hull_spec(hull)->type;
    return pilot;
}

/* How many of `dropped` 400 kills leave. */
static int harvest(ObjectType victim, LaserKind laser, ObjectType dropped)
{
    Range *range = at_lave();
    Pilot *pilot = skies_add_pilot(range, ORIGIN);
    pilot->commander.lasers[VIEW_FRONT] = laser;
    int count = 0;
    for (int kill = 0; kill < 400; kill++) {
        skies_shoot_down(range, pilot, skies_add_before(range, pilot, victim, IN_SIGHTS));
        count += range_count_objects(range, dropped);
        skies_clear(range);
    }
    range_destroy(range);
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
    Range *range = at_lave();
    Pilot *pilot = add_scooper(range, ORIGIN);
    for (int i = 0; i < COUNT_OF(types); i++) {
        skies_add_before(range, pilot, types[i], UNDER_NOSE);
        range_run(range, 1);
        assert_int_equal(pilot->commander.cargo[goods[i]], 1);
        assert_int_equal(skies_last(range, pilot, EVENT_SCOOPED)->good, goods[i]);
    }
    assert_int_equal(range_count_events(range, EVENT_HIT), 0);
    range_destroy(range);
}

TEST(from_above_or_without_scoops_it_is_a_collision_and_a_full_hold_wastes_it)
{
    Range *range = at_lave();
    Pilot *pilot = add_scooper(range, ORIGIN);
    pilot->commander.cargo[GOOD_FURS] = (uint8_t)hold_free(&pilot->commander);
    skies_add_before(range, pilot, TYPE_CANISTER, UNDER_NOSE);
    range_run(range, 1);
    assert_true(range_noticed(range, pilot, NOTICE_HOLD_FULL));
    assert_int_equal(range_count_events(range, EVENT_HIT), 0);

    pilot->commander.cargo[GOOD_FURS] = 0;
    skies_add_before(range, pilot, TYPE_CANISTER, OVER_NOSE);
    range_run(range, 1);
    pilot->commander.fittings = 0;
    skies_add_before(range, pilot, TYPE_CANISTER, UNDER_NOSE);
    range_run(range, 1);
    assert_int_equal(pilot->systems.fore_shield, 255 - 2 * 34);
    assert_int_equal(range_count_events(range, EVENT_SCOOPED), 0);
    range_destroy(range);
}

TEST(a_jettisoned_tonne_is_scooped_once_as_the_same_goods)
{
    Range *range = at_lave();
    Pilot *thrower = skies_add_pilot(range, ORIGIN);
    assert_false(loot_jettison(thrower, GOOD_FURS));
    thrower->commander.cargo[GOOD_FURS] = 1;
    assert_true(loot_jettison(thrower, GOOD_FURS));
    Vec3 at = frame_point_in(&pilot_ship(thrower)->mover.pose,
                             object_position(skies_find(range, TYPE_CANISTER)));
    assert_vec_near(at, ((Vec3){0, 0, -96}), 1e-9);

    Pilot *a = add_scooper(range, (Vec3){0, 30, -96}), *b = add_scooper(range, (Vec3){1, 30, -96});
    range_run(range, 10);
    assert_int_equal(a->commander.cargo[GOOD_FURS] + b->commander.cargo[GOOD_FURS], 1);
    assert_int_equal(thrower->commander.cargo[GOOD_FURS] + thrower->commander.record, 0);
    assert_null(skies_find(range, TYPE_CANISTER));
    range_destroy(range);
}

TEST(littering_a_safe_zone_costs_15_a_tonne_except_in_an_anarchy)
{
    for (int anarchy = 0; anarchy < 2; anarchy++) {
        Range *range = skies_create((BubbleRules){0}, anarchy ? SYSTEM_RIEDQUAT : SYSTEM_LAVE);
        Pilot *pilot = skies_add_pilot(range, skies_safe_place(range, ORIGIN));
        pilot->commander.cargo[GOOD_FOOD] = 4;
        for (int tonnes = 1; tonnes <= 4; tonnes++) {
            assert_true(loot_jettison(pilot, GOOD_FOOD));
            assert_int_equal(pilot->commander.record, anarchy ? 0 : 15 * tonnes);
        }
        range_destroy(range);
    }
}

TEST(cargo_spills_only_when_a_pilot_made_the_kill)
{
    Range *range = at_lave();
    Pilot *killer = skies_add_pilot(range, ORIGIN), *victim = skies_add_pilot(range, IN_SIGHTS);
    Pilot *unlucky = skies_add_pilot(range, (Vec3){5000, 0, 0});
    victim->commander.cargo[GOOD_LIQUOR] = unlucky->commander.cargo[GOOD_LIQUOR] = 5;
    const Object *pirate = skies_add_before(range, unlucky, TYPE_KRAIT, IN_SIGHTS);
    damage_destroy(pilot_ship(unlucky), blow_from(pirate, CAUSE_LASER, 9));
    skies_shoot_down(range, killer, pilot_ship(victim));
    assert_int_equal(range_count_objects(range, TYPE_CANISTER), 5);
    assert_int_equal(skies_find(range, TYPE_CANISTER)->cargo, GOOD_LIQUOR);
    assert_int_equal(victim->commander.cargo[GOOD_LIQUOR], 0);
    range_destroy(range);
}

TEST(the_energy_bomb_clears_the_scanner_but_spares_pilots_and_thargoids)
{
    Range *range = at_lave();
    Pilot *pilot = skies_add_pilot(range, ORIGIN), *other = skies_add_pilot(range, IN_SIGHTS);
    const ObjectType types[] = {TYPE_MAMBA, TYPE_ANACONDA, TYPE_THARGOID, TYPE_COUGAR};
    for (int i = 0; i < COUNT_OF(types); i++)
        skies_add_before(range, pilot, types[i], (Vec3){0, 9000, 0});
    skies_add_before(range, pilot, TYPE_KRAIT, (Vec3){0, 17000, 0});
    pilot->commander.fittings = FITTING_ENERGY_BOMB;
    for (int press = 0; press < 2; press++) {
        pilot->input.pressed = PRESS_ENERGY_BOMB;
        range_run(range, TICKS_PER_SECOND);
    }
    assert_int_equal(range_count_events(range, EVENT_DESTROYED), 2);
    assert_int_equal(pilot->commander.cash_tenths, 150);
    assert_int_equal(pilot->commander.kill_points_256ths, 128 + 256);
    assert_null(skies_find(range, TYPE_CANISTER));
    assert_true(range_noticed(range, other, NOTICE_ENERGY_BOMB));
    assert_true(range_noticed(range, pilot, NOTICE_NO_BOMB));
    range_destroy(range);
}

TEST(only_hits_that_get_through_the_shields_break_things)
{
    Range *range = at_lave();
    Pilot *pilot = skies_add_pilot(range, ORIGIN);
    Blow blow = blow_from(skies_add_before(range, pilot, TYPE_KRAIT, IN_SIGHTS), CAUSE_LASER, 9);
    for (int shield = GAUGE_MAX; shield >= 0; shield -= GAUGE_MAX) {
        for (int hit = 0; hit < 5000; hit++) {
            pilot->systems.fore_shield = (uint8_t)shield;
            pilot_ship(pilot)->energy = GAUGE_MAX;
            damage_deal(range->bubble, pilot_ship(pilot), blow);
        }
        assert_int_equal(commander_has(&pilot->commander, FITTING_ECM), shield > 0);
    }
    assert_int_equal(skies_last(range, pilot, EVENT_BROKEN)->breakage.what, EQUIPMENT_ECM);
    range_destroy(range);
}

TEST(trumbles_breed_in_flight_and_die_near_the_sun)
{
    Range *range = at_lave();
    Pilot *pilot = skies_add_pilot(range, ORIGIN);
    pilot->commander.trumbles = 1000;
    range_run(range, 2560 * TICKS_PER_BEAT);
    assert_near(pilot->commander.trumbles, 1000 + 360, 70);
    const Object *sun = bubble_find(range->bubble, range->bubble->place.sun);
    pilot_ship(pilot)->mover.pose.position = vec_add(object_position(sun), (Vec3){25000, 0, 0});
    range_run(range, 30 * TICKS_PER_SECOND);
    assert_int_equal(pilot->commander.trumbles, 0);
    range_destroy(range);
}

/* What is left of fore shield and energy together, after meeting a fresh AI ship head on. */
static int after_ramming(HullId hull, ObjectType type)
{
    Range *range = at_lave();
    Pilot *pilot = add_in_hull(range, hull);
    const Object *other = skies_add_before(range, pilot, type, OVER_NOSE);
    range_run(range, 1);
    assert_int_equal(other->life, LIFE_DOOMED);
    const Object *ship = pilot_ship(pilot);
    int left = ship->life == LIFE_ALIVE ? pilot->systems.fore_shield + ship->energy : 0;
    range_run(range, FUSE_TICKS);
    assert_int_equal(pilot->commander.kill_points_256ths, 0);
    range_destroy(range);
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
        Range *range = at_lave();
        Pilot *pilot = add_in_hull(range, hull);
        const Object *viper = skies_add_before(range, pilot, TYPE_VIPER, IN_SIGHTS);
        int hits = 0;
        for (; pilot_ship(pilot)->life == LIFE_ALIVE; hits++)
            damage_deal(range->bubble, pilot_ship(pilot), blow_from(viper, CAUSE_LASER, 8));
        assert_int_equal(hits, fatal_by_strength[hull_spec(hull)->shield_strength]);
        range_destroy(range);
    }
}

/* `left` gets the target's energy after each hit that it survives. */
static int missiles_needed(BubbleRules rules, ObjectType type, int left[4])
{
    Range *range = skies_create(rules, SYSTEM_LAVE);
    Pilot *pilot = skies_add_pilot(range, ORIGIN);
    pilot->commander.missiles = 4;
    const Object *target = skies_add_before(range, pilot, type, (Vec3){0, 0, 1000});
    int hits = 0;
    while (hits < 4 && target->life == LIFE_ALIVE) {
        assert_int_equal(pilot->commander.kill_points_256ths, 0);
        pilot->input.pressed = PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE;
        range_run(range, 3 * TICKS_PER_SECOND);
        left[hits++] = target->energy;
    }
    assert_int_equal(pilot->commander.kill_points_256ths, object_spec(type)->kill_points_256ths);
    range_destroy(range);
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
    Range *range = at_lave();
    Pilot *shooter = add_scooper(range, ORIGIN);
    while (range->pilot_count < RANGE_PILOTS_MAX) { /* half of all wrecks leave nothing anyway */
        Pilot *leaver = skies_add_pilot(range, IN_SIGHTS);
        pilot_ship(leaver)->type = TYPE_MORAY;
        leaver->commander.fittings |= FITTING_ESCAPE_POD;
        leaver->input.pressed = PRESS_ESCAPE_POD;
        range_run(range, 1);
        assert_null(leaver->bubble);
        Object *hull = skies_find(range, TYPE_MORAY);
        assert_non_null(hull);

        hull->mover.motion.speed = 0;
        skies_move(range, hull, OVER_NOSE);
        range_run(range, 1);
        assert_int_equal(shooter->systems.fore_shield, GAUGE_MAX);
        skies_move(range, hull, IN_SIGHTS);
        skies_shoot_down(range, shooter, hull);
        assert_null(skies_find(range, TYPE_CANISTER));
        assert_null(skies_find(range, TYPE_ALLOY_PLATE));
        assert_int_equal(shooter->commander.kill_points_256ths, 0);
    }
    range_destroy(range);
}

static void jettison_many(Pilot *pilot, Good good, int tonnes)
{
    for (int i = 0; i < tonnes; i++) {
        pilot->commander.cargo[good] = 1;
        assert_true(loot_jettison(pilot, good));
    }
}

static int count_canisters_of(const Range *range, Good good)
{
    int count = 0;
    FOR_EACH_OBJECT (object, range->bubble)
        count += object->type == TYPE_CANISTER && object->cargo == good;
    return count;
}

TEST(a_flood_of_canisters_displaces_only_itself)
{
    for (int novice = 0; novice < 2; novice++) {
        Range *range = skies_create((BubbleRules){.novice_points = 1}, SYSTEM_LAVE);
        Pilot *trader = skies_add_pilot(range, ORIGIN),
              *flooder = skies_add_pilot(range, IN_SIGHTS);
        trader->commander.kill_points_256ths = POINT_STEPS;
        flooder->commander.kill_points_256ths = novice ? 0 : POINT_STEPS;
        jettison_many(trader, GOOD_FURS, 10);
        jettison_many(flooder, GOOD_FOOD, SLOT_COUNT / 2);
        assert_int_equal(count_canisters_of(range, GOOD_FURS), 10);
        jettison_many(trader, GOOD_FURS, 1);
        assert_int_equal(count_canisters_of(range, GOOD_FURS), novice ? 11 : 10);
        assert_int_equal(range_count_objects(range, TYPE_CANISTER), DEBRIS_MAX);
        assert_non_null(skies_add_before(range, trader, TYPE_KRAIT, IN_SIGHTS));
        range_destroy(range);
    }
}

TEST(a_novices_canisters_go_when_the_novice_does)
{
    Range *range = skies_create((BubbleRules){.novice_points = 1}, SYSTEM_LAVE);
    skies_add_pilot(range, IN_SIGHTS);
    Pilot *novice = skies_add_pilot(range, ORIGIN);
    jettison_many(novice, GOOD_FOOD, 20);
    range_run(range, 3 * TICKS_PER_SECOND);
    assert_int_equal(range_count_objects(range, TYPE_CANISTER), 20);
    bubble_withdraw(novice);
    range_run(range, 3 * TICKS_PER_SECOND);
    assert_int_equal(range_count_objects(range, TYPE_CANISTER), 0);
    range_destroy(range);
}

TEST(empty_hulls_are_limited_and_soon_cleared)
{
    Range *range = at_lave();
    Pilot *pilot = skies_add_pilot(range, ORIGIN);
    pilot_ship(pilot)->type = TYPE_MORAY;
    for (int pods = 0; pods < 2 * DEBRIS_MAX; pods++)
        loot_leave_hull(range->bubble, pilot_ship(pilot));
    pilot_ship(pilot)->type = TYPE_COBRA_MK3;
    assert_int_equal(range_count_objects(range, TYPE_MORAY), DEBRIS_MAX);
    range_run(range, 63 * TICKS_PER_SECOND);
    assert_int_equal(range_count_objects(range, TYPE_MORAY), 0);
    range_destroy(range);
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
