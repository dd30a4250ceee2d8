/* Named pirates, packs, wing pay, refits in a fight, and what a beginner and a site's visitor meet.
 */
#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "common/rules/galaxy/layout.h"
#include "server/world/damage.h"
#include "server/world/encounters.h"
#include "server/world/jump.h"
#include "server/world/loot.h"
#include "server/world/named_pirate.h"
#include "server/world/pack.h"
#include "server/world/sites.h"
#include "server/world/tactics.h"
#include "tests/support/check.h"

#include "tests/support/test_system.h"
#include <assert.h>

static const BubbleRules ALL_ON = {.encounters = true,
                                   .play = {true, true, true, true, true, true, true}};

static Pilot *lone_pilot(TestWorld **world, SystemId system)
{
    *world = test_system_create(ALL_ON, system);
    return test_system_add_pilot(*world, (Vec3){0});
}

static int count_hostiles(const Pilot *pilot)
{
    int count = 0;
    FOR_EACH_OBJECT (object, pilot->bubble)
        count += tactics_hostile_to(object, pilot);
    return count;
}

TEST(a_named_pirate_survives_a_bomb_and_pays_hundreds_to_each_who_fought)
{
    TestWorld *world;
    Pilot *killer = lone_pilot(&world, SYSTEM_LAVE);
    Pilot *helper = test_system_add_pilot(world, (Vec3){400, 0, 0});
    Pilot *idler = test_system_add_pilot(world, (Vec3){-400, 0, 0});
    killer->side = helper->side = idler->side = 1;
    NamedPirate plan = named_pirate_of_grade(7, 2, 3);
    assert_true(plan.energy > 2 * named_pirate_of_grade(7, 2, 1).energy);
    Object *pirate = named_pirate_spawn(world->bubble, pilot_ship(killer), &plan);
    pirate->brain.on = false;
    pirate->mover.motion = (Motion){0};
    test_system_move(world, pirate, (Vec3){0, 0, 4000});

    killer->commander.fittings |= FITTING_ENERGY_BOMB;
    killer->input.pressed = PRESS_ENERGY_BOMB;
    test_system_fire(world, helper, 2); /* a near miss */
    assert_int_equal(pirate->life, LIFE_ALIVE);
    test_system_shoot_down(world, killer, pirate);
    assert_in_range(commander_earned(&killer->commander), 2000, 9999);
    assert_int_equal(commander_earned(&helper->commander), commander_earned(&killer->commander));
    assert_int_equal(commander_earned(&idler->commander), 0);
    test_world_destroy(world);
}

TEST(packs_come_from_where_their_tactic_says)
{
    TestWorld *world;
    const Object *ship = pilot_ship(lone_pilot(&world, SYSTEM_LAVE));
    Vec3 at[PACK_TACTIC_COUNT][2];
    for (PackTactic tactic = 0; tactic < PACK_TACTIC_COUNT; tactic++) {
        Pack pack = pack_spawn(world->bubble, ship, (PackPlan){2, 1, tactic, 0});
        for (int i = 0; i < 2; i++)
            at[tactic][i] = frame_point_in(&ship->mover.pose, object_position(pack.ships[i]));
    }
    assert_true(vec_within(at[PACK_CHARGE][0], at[PACK_CHARGE][1], 1000));
    assert_true(at[PACK_PINCER][0].x < -3000 && at[PACK_PINCER][1].x > 3000);
    assert_true(at[PACK_DECOY][0].z > 0 && at[PACK_DECOY][1].z < 0);

    test_system_clear(world);
    Object *hurt = pack_spawn(world->bubble, ship, (PackPlan){1, 1, PACK_RELAY, 0}).ships[0];
    hurt->energy = 10;
    test_world_run(world, 6 * TICKS_PER_SECOND);
    assert_true(hurt->energy > object_max_energy(hurt) / 2);
    test_world_destroy(world);
}

TEST(refits_help_against_ai_ships_and_not_against_pilots)
{
    TestWorld *world;
    Pilot *pilot = lone_pilot(&world, SYSTEM_LAVE);
    Pilot *other = test_system_add_pilot(world, (Vec3){0, 0, -2000});
    Object *python = test_system_add_before(world, pilot, TYPE_PYTHON, (Vec3){0, 0, 2000});
    pilot->commander.work.refits[REFIT_FOCUS] = pilot->commander.work.refits[REFIT_ARMOUR] = 5;
    test_system_fire(world, pilot, 1);
    assert_int_equal(object_max_energy(python) - python->energy, 23 + 9);
    damage_deal(world->bubble, pilot_ship(pilot), blow_from(python, CAUSE_LASER, 100));
    damage_deal(world->bubble, pilot_ship(pilot), blow_from(pilot_ship(other), CAUSE_LASER, 100));
    assert_int_equal(pilot->systems.fore_shield, GAUGE_MAX - 80);
    assert_int_equal(pilot->systems.aft_shield, GAUGE_MAX - 100);
    test_world_destroy(world);
}

TEST(a_beginner_meets_only_light_pirates_who_leave_for_cargo)
{
    TestWorld *world;
    Pilot *pilot = lone_pilot(&world, SYSTEM_RIEDQUAT);
    int hold_ups = 0;
    for (int check = 0; check < 300; check++) {
        encounters_check(world->bubble, pilot_ship(pilot));
        FOR_EACH_OBJECT (object, world->bubble)
            if (tactics_hostile_to(object, pilot))
                assert_true(object->brain.style == STYLE_GREEN && object->brain.missiles == 0);
        int pirates = count_hostiles(pilot);
        hold_ups += pirates > 0;
        for (pilot->commander.cargo[GOOD_FOOD] = 2; pirates > 0; pirates--)
            assert_true(loot_jettison(pilot, GOOD_FOOD));
        assert_int_equal(count_hostiles(pilot), 0);
        test_system_clear(world);
    }
    assert_true(hold_ups > 100);
    test_world_destroy(world);
}

static void jump_to(TestWorld *world, Pilot *pilot, Site site)
{
    test_system_clear(world);
    pilot->course = site;
    assert_true(jump_in_system(pilot));
    test_world_run(world, 4 * TICKS_PER_SECOND);
}

TEST(the_jump_goes_to_each_place_and_something_is_there)
{
    TestWorld *world;
    Pilot *pilot = lone_pilot(&world, SYSTEM_LAVE);
    Object *ship = pilot_ship(pilot);
    jump_to(world, pilot, SITE_FIELD);
    assert_true(test_world_count_objects(world, TYPE_ASTEROID) >= 5);
    Object *rock = test_system_find(world, TYPE_ASTEROID);
    rock->mover.pose.position = frame_point_out(&ship->mover.pose, (Vec3){0, 0, 280});
    pilot->commander.fittings |= FITTING_SCOOPS;
    test_system_shoot_down(world, pilot, rock);
    test_world_run(world, TICKS_PER_SECOND);
    assert_true(pilot->commander.cargo[site_ore(&world->bubble->place.system)] > 0);

    jump_to(world, pilot, SITE_HAUNT);
    assert_true(count_hostiles(pilot) >= 2);
    assert_int_equal(jump_refusal(world->bubble, ship), NOTICE_JUMP_HOSTILE);

    jump_to(world, pilot, SITE_LANE);
    Object *trader = NULL;
    FOR_EACH_OBJECT (object, world->bubble)
        trader = object->cargo_units > 0 ? object : trader;
    assert(trader);
    damage_deal(world->bubble, trader, blow_from(ship, CAUSE_LASER, trader->energy - 1));
    assert_int_equal(test_world_count_objects(world, TYPE_CANISTER), 2);
    assert_true(pilot->commander.legal_record > 0);

    pilot->commander.fuel_tenths = 0;
    jump_to(world, pilot, SITE_HERMIT);
    ship->mover.pose.position = object_position(sites_hermit(world->bubble));
    test_world_run(world, TICKS_PER_SECOND);
    assert_int_equal(pilot->commander.fuel_tenths, hull_spec(HULL_COBRA_MK3)->tank_tenths);

    jump_to(world, pilot, SITE_STATION);
    assert_true(object_near(ship, bubble_station(world->bubble), 3000));
    test_world_destroy(world);
}

TEST(no_site_is_near_a_body_or_the_station)
{
    for (int number = 0; number < GALAXY_COUNT * GALAXY_SYSTEMS; number++) {
        StarSystem system = system_at((SystemId){(uint8_t)(number >> 8), (uint8_t)number});
        SystemLayout layout = system_layout(&system);
        for (Site site = SITE_FIELD; site < SITE_COUNT; site++) {
            Vec3 at = site_position(&system, site);
            assert_int_equal(site_at(&system, at), site);
            assert_false(vec_within(at, layout.station.position, 2 * BODY_RADIUS + SITE_RADIUS));
            assert_false(vec_within(at, layout.planet, 2 * BODY_RADIUS + SITE_RADIUS));
            assert_false(vec_within(at, layout.sun, 2 * BODY_RADIUS + SITE_RADIUS));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_named_pirate_survives_a_bomb_and_pays_hundreds_to_each_who_fought),
        cmocka_unit_test(packs_come_from_where_their_tactic_says),
        cmocka_unit_test(refits_help_against_ai_ships_and_not_against_pilots),
        cmocka_unit_test(a_beginner_meets_only_light_pirates_who_leave_for_cargo),
        cmocka_unit_test(the_jump_goes_to_each_place_and_something_is_there),
        cmocka_unit_test(no_site_is_near_a_body_or_the_station),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
