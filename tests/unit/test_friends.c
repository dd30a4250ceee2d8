/* Lasting wings, flying together and calls for fuel, through the requests that a client sends. */
#include "tests/support/check.h"

#include <stdio.h>

#include "common/rules/career/earnings.h"
#include "server/world/grudge.h"
#include "server/world/spawn.h"
#include "tests/support/sim_career.h"
#include "tests/support/sim_social.h"

static const SystemId DISO = {0, 147};

typedef struct {
    Sim *sim;
    SimClient *ada, *bob, *cy;
} Trio;

/* Ada and Bob are a wing, and Cy is not in it. */
static Trio meet(void)
{
    Sim *sim = sim_career_quiet_universe();
    Trio trio = {.sim = sim};
    trio.ada = sim_career_join(sim, "Ada");
    trio.bob = sim_career_join(sim, "Bob");
    trio.cy = sim_career_join(sim, "Cy");
    sim_recruit(trio.ada, trio.bob);
    return trio;
}

static const Message *last(const SimClient *client, MessageType type)
{
    const Message *message = sim_last(client, type);
    assert_non_null(message);
    return message;
}

static void order(SimClient *client, FriendVerb verb, const char *name)
{
    Message message = {MSG_FRIEND_ORDER, .friend_order = {.verb = verb}};
    snprintf(message.friend_order.name, NAME_SIZE, "%s", name);
    sim_send(client, &message);
    sim_run_seconds(client->sim, 1.5);
}

static FriendNews news_of(const SimClient *client)
{
    return last(client, MSG_FRIEND_NEWS)->friend_news.news;
}

static Object *ship_of(const SimClient *client)
{
    return pilot_ship(sim_pilot(client));
}

static void come_back(SimClient *client)
{
    sim_career_rejoin(client);
    sim_run_seconds(client->sim, 1);
}

TEST(a_wing_keeps_its_name_members_and_leader_through_a_restart)
{
    Trio t = meet();
    sim_recruit(t.bob, t.cy);
    assert_string_equal(last(t.cy, MSG_WING_ROSTER)->wing_roster.name, "Lave Wing");
    order(t.bob, FRIEND_RENAME_WING, "Mutineers");
    assert_int_equal(news_of(t.bob), FRIEND_NOT_LEADER);
    order(t.ada, FRIEND_RENAME_WING, " Dark  Wheel ");
    sim_restart(t.sim);

    come_back(t.cy);
    const MsgWingRoster *roster = &last(t.cy, MSG_WING_ROSTER)->wing_roster;
    assert_string_equal(roster->name, "Dark Wheel");
    assert_int_equal(roster->absent_count, 2);
    assert_string_equal(roster->absent[0], "Ada");
    come_back(t.ada);
    assert_int_equal(news_of(t.cy), FRIEND_SIGNED_ON);
    assert_string_equal(last(t.cy, MSG_WING)->wing.mates[0].name, "Ada");
    assert_int_equal(sim_pilot(t.cy)->side, sim_pilot(t.ada)->side);

    order(t.ada, FRIEND_DISMISS, "Bob");
    come_back(t.bob);
    assert_int_equal(sim_pilot(t.bob)->side, NO_SIDE);
    sim_disconnect(t.cy);
    sim_wing_order(t.ada, WING_LEAVE, "");
    sim_restart(t.sim);
    come_back(t.cy);
    assert_int_equal(sim_pilot(t.cy)->side, NO_SIDE); /* a wing of one is no wing */
    sim_destroy(t.sim);
}

TEST(with_the_rule_off_leaving_the_server_leaves_the_wing)
{
    Trio t = meet();
    t.sim->settings.community.friends = false;
    sim_run_seconds(t.sim, 1);
    sim_disconnect(t.bob);
    come_back(t.bob);
    assert_int_equal(sim_pilot(t.ada)->side, NO_SIDE);
    assert_int_equal(sim_pilot(t.bob)->side, NO_SIDE);
    sim_destroy(t.sim);
}

TEST(a_recruit_whom_the_roster_still_lists_takes_one_place)
{
    Trio t = meet();
    sim_disconnect(t.bob);
    sim_run_seconds(t.sim, 1);
    t.sim->settings.community.friends = false;
    sim_run_seconds(t.sim, 1);
    come_back(t.bob);
    sim_recruit(t.ada, t.bob);
    sim_run_seconds(t.sim, 1);
    assert_int_equal(last(t.ada, MSG_WING)->wing.mate_count, 2);
    sim_destroy(t.sim);
}

TEST(wingmates_launch_abreast_and_can_rejoin_from_across_the_system)
{
    Trio t = meet();
    sim_career_launch(t.ada);
    sim_career_launch(t.bob);
    Vec3 seen = frame_point_in(&ship_of(t.bob)->mover.pose, object_position(ship_of(t.ada)));
    assert_true(fabs(seen.x) > 500 && fabs(seen.z) < 100);

    ship_place(ship_of(t.bob), &ship_of(t.ada)->mover.pose, (Vec3){400000, 0, 0});
    sim_run_seconds(t.sim, 1);
    assert_int_equal(last(t.ada, MSG_WING_CONDITION)->wing_condition.rejoins, 1);
    t.ada->hands.pressed = PRESS_FOLLOW_LEADER;
    sim_run_seconds(t.sim, 1);
    assert_true(object_near(ship_of(t.ada), ship_of(t.bob), SCANNER_RANGE));

    sim_career_launch(t.cy);
    order(t.cy, FRIEND_REJOIN, "Ada");
    assert_int_equal(news_of(t.cy), FRIEND_NOT_IN_SYSTEM);
    assert_false(object_near(ship_of(t.cy), ship_of(t.ada), SCANNER_RANGE));
    sim_destroy(t.sim);
}

TEST(a_wingmate_sees_an_attack_and_the_target)
{
    Trio t = meet();
    sim_career_launch(t.ada);
    sim_career_launch(t.bob);
    const MsgWingCondition *seen = &last(t.bob, MSG_WING_CONDITION)->wing_condition;
    assert_int_equal(seen->mates[0].shields, MATE_GAUGE_STEPS);
    assert_false(seen->mates[0].attacked);
    assert_int_equal(seen->target_of, NO_MATE);

    Bubble *bubble = sim_pilot(t.ada)->bubble;
    ship_place(ship_of(t.bob), &ship_of(t.ada)->mover.pose, (Vec3){400000, 0, 0});
    ship_place(ship_of(t.ada), &ship_of(t.bob)->mover.pose, (Vec3){2000, 0, 0});
    Pose pose = ship_of(t.ada)->mover.pose;
    pose.position = frame_point_out(&pose, (Vec3){0, 0, 4000});
    pose = pose_facing(pose.position, vec_scale(pose.nose, -1), pose.roof);
    Object *pirate = spawn_object(bubble, TYPE_PYTHON, &pose);
    pirate->brain.on = true;
    pirate->brain.aggression = AGGRESSION_MAX;
    Slot slot = pirate->self.slot;
    t.ada->hands.held = HELD_FIRE;
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND && !seen->mates[0].attacked; tick++) {
        sim_run(t.sim, 1);
        seen = &last(t.bob, MSG_WING_CONDITION)->wing_condition;
        if (seen->target_of != NO_MATE) { /* one hit is enough, and the Python now fights back */
            assert_int_equal(seen->target, slot);
            t.ada->hands.held = 0;
            grudge_take(pirate, ship_of(t.ada));
        }
    }
    assert_int_equal(t.ada->hands.held, 0);
    assert_true(seen->mates[0].attacked);
    sim_destroy(t.sim);
}

TEST(only_a_newcomer_can_start_at_a_wingmates_station)
{
    Trio t = meet();
    sim_recruit(t.ada, t.cy);
    sim_pilot(t.cy)->commander.cargo[0] = 1;
    sim_pilot(t.ada)->commander.system = sim_pilot(t.ada)->commander.station = DISO;
    sim_run_seconds(t.sim, 1);
    assert_true(last(t.bob, MSG_WING_ROSTER)->wing_roster.may_start_beside);
    order(t.bob, FRIEND_START_BESIDE, "");
    assert_true(system_id_equal(sim_career_commander(t.bob)->station, DISO));
    assert_true(system_id_equal(sim_career_commander(t.bob)->system, DISO));
    order(t.cy, FRIEND_START_BESIDE, "");
    assert_int_equal(news_of(t.cy), FRIEND_NOT_NEWCOMER);
    sim_destroy(t.sim);
}

TEST(a_stranger_reaches_a_pilot_lost_in_witchspace_and_is_paid_from_their_earnings)
{
    Trio t = meet();
    sim_career_launch(t.cy);
    order(t.cy, FRIEND_CALL_FOR_FUEL, "");
    assert_int_equal(news_of(t.cy), FRIEND_NOT_STRANDED);

    Commander lost = *sim_career_commander(t.ada);
    lost.docked = false;
    lost.in_witchspace = true;
    lost.fuel_tenths = 0;
    commander_earn(&lost, 150);
    SimClient *dot = sim_career_join_as(t.sim, "Dot", lost);
    sim_run_seconds(t.sim, 1);
    order(dot, FRIEND_CALL_FOR_FUEL, "");
    const MsgDistress *call = &last(t.cy, MSG_DISTRESS)->distress;
    assert_true(call->open && call->witchspace && !call->alongside);
    assert_int_equal(call->reward_tenths, 100);

    order(t.cy, FRIEND_ANSWER_CALL, "");
    assert_int_equal(sim_career_await_travel(t.cy, 20), TRAVEL_MISJUMP);
    sim_run_seconds(t.sim, 1.5);
    assert_true(last(t.cy, MSG_DISTRESS)->distress.alongside);
    int64_t cash = sim_career_commander(t.cy)->cash_tenths;
    sim_send(t.cy, &(Message){MSG_WING_ORDER, .wing_order = {WING_PASS_FUEL, "Dot", 2}});
    sim_run_seconds(t.sim, 1);
    assert_int_equal(sim_career_commander(dot)->fuel_tenths, 2);
    assert_int_equal(sim_career_commander(t.cy)->cash_tenths, cash + 20);
    assert_int_equal(sim_pilot(t.cy)->commander.earnings.net_tenths, 0);
    assert_int_equal(sim_pilot(dot)->commander.earnings.given_tenths, 20);
    sim_destroy(t.sim);
}

TEST(a_scrambled_call_reaches_only_the_wing)
{
    Trio t = meet();
    sim_career_launch(t.ada);
    sim_pilot(t.ada)->commander.fuel_tenths = 0;
    sim_pilot(t.ada)->commander.scrambled = true;
    order(t.ada, FRIEND_CALL_FOR_FUEL, "");
    assert_string_equal(last(t.bob, MSG_DISTRESS)->distress.name, "Ada");
    assert_null(sim_last(t.cy, MSG_DISTRESS));
    sim_destroy(t.sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wing_keeps_its_name_members_and_leader_through_a_restart),
        cmocka_unit_test(with_the_rule_off_leaving_the_server_leaves_the_wing),
        cmocka_unit_test(a_recruit_whom_the_roster_still_lists_takes_one_place),
        cmocka_unit_test(wingmates_launch_abreast_and_can_rejoin_from_across_the_system),
        cmocka_unit_test(a_wingmate_sees_an_attack_and_the_target),
        cmocka_unit_test(only_a_newcomer_can_start_at_a_wingmates_station),
        cmocka_unit_test(
            a_stranger_reaches_a_pilot_lost_in_witchspace_and_is_paid_from_their_earnings),
        cmocka_unit_test(a_scrambled_call_reaches_only_the_wing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
