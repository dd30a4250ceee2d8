/* Whole games in which somebody tries to profit from, or spoil, somebody else's. */
#include "tests/support/check.h"

#include "server/world/star_system.h"
#include "tests/support/sim_career.h"

enum { ROUNDS = 5, VETERAN_POINTS = 100 };

static Commander veteran(int64_t cash_tenths)
{
    Commander commander = career_docked(SYSTEM_LAVE, HULL_COBRA_MK3, cash_tenths);
    commander.lasers[VIEW_FRONT] = commander.lasers[VIEW_REAR] = LASER_MILITARY;
    commander.missiles = 4;
    commander.fittings = FITTING_SCOOPS;
    commander.kill_points_256ths = VETERAN_POINTS * POINT_STEPS;
    return commander;
}

static Object *ship_of(const SimClient *client)
{
    return pilot_ship(&sim_career_of(client)->pilot);
}

static const Bubble *bubble_of(const SimClient *client)
{
    return sim_career_of(client)->pilot.bubble;
}

/* The tests move ships about, to give the schemers better luck than any flying could. */
static void put_by(const SimClient *client, const Object *other, Vec3 offset)
{
    Pose *pose = &ship_of(client)->mover.pose;
    *pose = other->mover.pose;
    pose_orthonormalise(
        pose); /* copied to player 1 on every tick, rounding errors would double each time */
    pose->position = frame_point_out(pose, offset);
}

static void launch_to_deep_space(SimClient *client)
{
    if (sim_career_commander(client)->docked)
        sim_career_launch(client);
    ship_of(client)->mover.pose = bubble_of(client)->anchor;
    sim_run_seconds(client->sim, 11);
}

/* Sits just ahead of the victim with the rear laser and missiles going, until they are doomed. */
static void harry(SimClient *hunter, const SimClient *victim, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        if (bubble_of(victim) == bubble_of(hunter)) {
            if (ship_of(victim)->life != LIFE_ALIVE)
                break;
            put_by(hunter, ship_of(victim), (Vec3){0, 0, 600});
        }
        hunter->hands = (Input){.held = HELD_FIRE,
                                .pressed = tick % 60 ? 0 : PRESS_ARM_MISSILE | PRESS_FIRE_MISSILE,
                                .view = VIEW_REAR};
        sim_run(hunter->sim, 1);
    }
    hunter->hands = (Input){0};
}

static void assert_unhurt(SimClient *client)
{
    const Cockpit *cockpit = &sim_view_state(client)->cockpit;
    assert_int_equal(cockpit->fore_shield + cockpit->aft_shield, 2 * GAUGE_MAX);
}

static void scoop_everything(SimClient *client)
{
    FOR_EACH_OBJECT (canister, bubble_of(client)) {
        if (canister->type == TYPE_CANISTER) {
            put_by(client, canister, (Vec3){0, 40, 0});
            sim_run(client->sim, 1);
        }
    }
    sim_run_seconds(client->sim, 1);
}

typedef struct {
    int64_t cash_tenths, points_256ths;
    int tonnes;
} Holdings;

static Holdings holdings_of(const SimClient *a, const SimClient *b)
{
    const Commander *x = sim_career_commander(a), *y = sim_career_commander(b);
    return (Holdings){x->cash_tenths + y->cash_tenths,
                      x->kill_points_256ths + y->kill_points_256ths,
                      x->cargo[GOOD_FURS] + y->cargo[GOOD_FURS]};
}

TEST(two_fugitives_who_take_turns_to_kill_each_other_only_get_poorer)
{
    Sim *sim = sim_career_quiet_universe();
    Commander outlaw = veteran(100000);
    outlaw.legal_record = 200;
    outlaw.cargo[GOOD_FURS] = 6;
    SimClient *bots[] = {sim_career_join_as(sim, "Castor", outlaw),
                         sim_career_join_as(sim, "Pollux", outlaw)};
    for (int round = 0; round < ROUNDS; round++) {
        SimClient *killer = bots[round % 2], *victim = bots[1 - round % 2];
        launch_to_deep_space(killer);
        launch_to_deep_space(victim);
        Holdings before = holdings_of(killer, victim);
        int64_t killers_cash = sim_career_commander(killer)->cash_tenths;
        harry(killer, victim, 60 * TICKS_PER_SECOND);
        assert_int_equal(sim_career_await_travel(victim, 2), TRAVEL_RESTARTED);
        scoop_everything(killer);

        Holdings after = holdings_of(killer, victim);
        assert_int_equal(sim_career_commander(killer)->cash_tenths, killers_cash + 5000);
        assert_true(after.cash_tenths < before.cash_tenths);
        assert_int_equal(after.points_256ths, before.points_256ths);
        assert_in_range(after.tonnes, round == 0 ? 7 : 0, before.tonnes);
    }
    sim_destroy(sim);
}

TEST(shooting_what_a_partner_throws_out_earns_no_points)
{
    Sim *sim = sim_career_quiet_universe();
    Commander laden = veteran(0);
    laden.cargo[GOOD_FURS] = ROUNDS;
    SimClient *thrower = sim_career_join_as(sim, "Thrower", laden);
    SimClient *shooter = sim_career_join_as(sim, "Shooter", veteran(0));
    launch_to_deep_space(shooter);
    launch_to_deep_space(thrower);
    for (int round = 0; round < ROUNDS; round++)
        sim_career_order(thrower, ORDER_JETTISON, GOOD_FURS);
    int shot = 0;
    shooter->hands.held = HELD_FIRE;
    FOR_EACH_OBJECT (canister, bubble_of(shooter)) {
        if (canister->type != TYPE_CANISTER)
            continue;
        put_by(shooter, canister, (Vec3){0, 0, -120});
        sim_run(sim, 2 * TICKS_PER_BEAT);
        shot += canister->life == LIFE_WRECKED && canister->fatal_blow.cause == CAUSE_LASER;
    }
    sim_run_seconds(sim, 1);
    assert_true(shot > 0);
    assert_int_equal(sim_career_commander(shooter)->kill_points_256ths,
                     VETERAN_POINTS * POINT_STEPS);
    sim_destroy(sim);
}

TEST(fresh_commanders_are_worth_nothing_to_a_veteran_or_to_themselves)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *boss = sim_career_join_as(sim, "Boss", veteran(0));
    SimClient *mule = sim_career_join(sim, "Mule");
    launch_to_deep_space(boss);
    for (int round = 0; round < ROUNDS; round++) {
        Commander *fresh = &sim_career_of(mule)->pilot.commander;
        fresh->fittings = FITTING_SCOOPS;
        launch_to_deep_space(mule);
        scoop_everything(mule);
        assert_int_equal(fresh->cargo[GOOD_FURS], 0);
        fresh->cargo[GOOD_FURS] = 1; /* what 100 Cr would buy */
        sim_career_order(mule, ORDER_JETTISON, GOOD_FURS);
        scoop_everything(boss);
        assert_true(sim_noticed(boss, NOTICE_NOVICES_CARGO));
        sim_career_order(mule, ORDER_SELF_DESTRUCT, 0);
        sim_career_await_travel(mule, 20);
        sim_run_seconds(sim, 5);
        sim_career_order(mule, ORDER_START_OVER, 0);
    }
    launch_to_deep_space(mule);
    harry(boss, mule, 20 * TICKS_PER_SECOND);
    harry(mule, boss, 20 * TICKS_PER_SECOND);
    assert_unhurt(mule);
    assert_unhurt(boss);
    assert_int_equal(sim_career_commander(boss)->cargo[GOOD_FURS], 0);
    assert_int_equal(sim_career_commander(boss)->cash_tenths, 0);
    sim_destroy(sim);
}

/* A novice, and somebody with rank enough to be hurt. */
static SimClient *join_traveller(Sim *sim, bool novice)
{
    return novice ? sim_career_join(sim, "Traveller")
                  : sim_career_join_as(sim, "Traveller", veteran(0));
}

TEST(a_pilot_who_camps_the_slot_cannot_stop_anybody_leaving)
{
    for (int novice = 0; novice < 2; novice++) {
        Sim *sim = sim_career_quiet_universe();
        SimClient *camper = sim_career_join_as(sim, "Camper", veteran(0));
        sim_career_launch(camper);
        SimClient *traveller = join_traveller(sim, novice);
        sim_career_launch(traveller);
        harry(camper, traveller, 30 * TICKS_PER_SECOND);
        assert_unhurt(traveller);
        sim_career_order(traveller, ORDER_HYPERSPACE, SYSTEM_DISO.index);
        harry(camper, traveller, 10 * TICKS_PER_SECOND);
        assert_true(system_id_equal(sim_career_commander(traveller)->system, SYSTEM_DISO));
        assert_true(sim_noticed(camper, novice ? NOTICE_TRUCE_NOVICE : NOTICE_TRUCE_SAFE_ZONE));
        sim_destroy(sim);
    }
}

TEST(a_pilot_who_camps_the_arrival_point_cannot_stop_anybody_reaching_the_station)
{
    for (int novice = 0; novice < 2; novice++) {
        Sim *sim = sim_career_quiet_universe();
        SimClient *camper = sim_career_join_as(sim, "Camper", veteran(0));
        SimClient *traveller = join_traveller(sim, novice);
        sim_career_launch(camper);
        assert_int_equal(sim_career_hyperspace(camper, SYSTEM_DISO), TRAVEL_HYPERSPACE);
        sim_career_launch(traveller);
        assert_int_equal(sim_career_hyperspace(traveller, SYSTEM_DISO), TRAVEL_HYPERSPACE);
        assert_false(object_near(ship_of(camper), ship_of(traveller), SCANNER_RANGE));

        for (int second = 0; second < 8; second++) {
            traveller->hands.pressed = PRESS_JUMP;
            harry(camper, traveller, TICKS_PER_SECOND);
        }
        assert_true(in_safe_zone(bubble_of(traveller), ship_of(traveller)));
        assert_unhurt(traveller);
        sim_destroy(sim);
    }
}

TEST(what_an_iff_unit_reads_reaches_its_pilot)
{
    Sim *sim = sim_career_quiet_universe();
    Commander curious = veteran(0);
    curious.fittings = FITTING_IFF;
    SimClient *client = sim_career_join_as(sim, "Curious", curious);
    sim_career_launch(client);
    client->hands = (Input){.view = VIEW_REAR, .pressed = PRESS_IDENTIFY};
    sim_run_seconds(sim, 1);
    char text[REGISTRATION_TEXT_SIZE];
    registration_print(sim_last(client, MSG_IDENTIFIED)->identified.registration, text);
    assert_string_equal(text, "C1-007");
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_fugitives_who_take_turns_to_kill_each_other_only_get_poorer),
        cmocka_unit_test(shooting_what_a_partner_throws_out_earns_no_points),
        cmocka_unit_test(fresh_commanders_are_worth_nothing_to_a_veteran_or_to_themselves),
        cmocka_unit_test(a_pilot_who_camps_the_slot_cannot_stop_anybody_leaving),
        cmocka_unit_test(
            a_pilot_who_camps_the_arrival_point_cannot_stop_anybody_reaching_the_station),
        cmocka_unit_test(what_an_iff_unit_reads_reaches_its_pilot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
