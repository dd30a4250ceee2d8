/* Wings, through the requests and controls that a client sends. */
#include "tests/support/check.h"

#include <stdio.h>

#include "server/modes/universe/career.h"
#include "server/world/grudge.h"
#include "server/world/spawn.h"
#include "server/world/star_system.h"
#include "tests/support/sim_career.h"
#include "tests/support/sim_social.h"

enum { DISO = 147, LEESTI = 55, COUNTDOWN_SECONDS = 7 };

typedef struct {
    Sim *sim;
    SimClient *pilots[WING_SIZE_MAX + 1];
    int count;
} Squad;

static Squad gather(int count, uint64_t seed)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.rules.encounters = false;
    Squad squad = {.sim = sim_create(&settings, seed), .count = count};
    for (int i = 0; i < count; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Pilot %d", i);
        squad.pilots[i] = sim_join(squad.sim, name, (SimLink){40 + 20 * i, 5, 2});
    }
    sim_run_seconds(squad.sim, 1);
    return squad;
}

/* In flight, led by the last to log in, whom the server comes to last in each tick. */
static Squad launch_wing(int count, uint64_t seed)
{
    Squad squad = gather(count, seed);
    SimClient *leader = squad.pilots[count - 1];
    squad.pilots[count - 1] = squad.pilots[0];
    squad.pilots[0] = leader;
    for (int i = 1; i < count; i++)
        sim_recruit(leader, squad.pilots[i]);
    for (int i = 0; i < count; i++)
        sim_career_order(squad.pilots[i], ORDER_LAUNCH, 0);
    sim_run_seconds(squad.sim, 1);
    return squad;
}

static const MsgWing *wing_of(const SimClient *client)
{
    const Message *message = sim_last(client, MSG_WING);
    assert_non_null(message);
    return &message->wing;
}

static Commander *commander_of(const SimClient *client)
{
    return &sim_pilot(client)->commander;
}

static Object *ship_of(const SimClient *client)
{
    return pilot_ship(sim_pilot(client));
}

static void press(SimClient *client, Press key)
{
    client->hands.pressed = (uint16_t)key;
    sim_run_seconds(client->sim, 0.6);
}

static void all_follow(Squad *squad, Follow expected)
{
    for (int i = 1; i < squad->count; i++) {
        assert_int_equal(wing_of(squad->pilots[i])->follow, expected);
        squad->pilots[i]->hands.pressed = PRESS_FOLLOW_LEADER;
    }
    sim_run_seconds(squad->sim, 0.6);
}

static int count_on_scanner(SimClient *client, uint8_t marks)
{
    const ViewState *view_state = sim_view_state(client);
    int count = 0;
    for (int i = 0; view_state && i < view_state->contact_count; i++)
        count += (view_state->contacts[i].marks & marks) &&
                 vec_length(view_state->contacts[i].pose.position) < SCANNER_RANGE;
    return count;
}

/* Each who is flying has all the others who are flying on their scanner. */
static void assert_together(const Squad *squad)
{
    int flying = 0;
    for (int i = 0; i < squad->count; i++)
        flying += ship_of(squad->pilots[i]) != NULL;
    for (int i = 0; i < squad->count; i++)
        if (ship_of(squad->pilots[i]))
            assert_true(count_on_scanner(squad->pilots[i], MARK_FRIEND) >= flying - 1);
}

TEST(an_invitation_can_be_declined_accepted_or_left_to_lapse)
{
    Squad squad = gather(2, 1);
    SimClient *host = squad.pilots[0], *player = squad.pilots[1];
    assert_int_equal(sim_wing_order(host, WING_INVITE, host->name).news, WING_NOBODY_THERE);
    assert_int_equal(sim_wing_order(player, WING_ACCEPT, host->name).news, WING_NO_INVITATION);

    sim_wing_order(host, WING_INVITE, "pilot 1");
    assert_string_equal(wing_of(player)->inviter, host->name);
    assert_int_equal(sim_wing_order(player, WING_ACCEPT, "Another").news, WING_NO_INVITATION);
    sim_wing_order(player, WING_DECLINE, host->name);
    assert_int_equal(sim_last(host, MSG_WING_NEWS)->wing_news.news, WING_DECLINED);
    assert_false(wing_of(player)->invited);

    sim_wing_order(host, WING_INVITE, "pilot 1");
    sim_run_seconds(squad.sim, 61);
    assert_false(wing_of(player)->invited);
    assert_int_equal(sim_wing_order(player, WING_ACCEPT, host->name).news, WING_NO_INVITATION);

    sim_recruit(host, player);
    assert_int_not_equal(sim_pilot(host)->side, NO_SIDE);
    assert_int_equal(sim_pilot(host)->side, sim_pilot(player)->side);
    assert_int_equal(sim_wing_order(player, WING_INVITE, host->name).news, WING_ALREADY_IN_ONE);

    player->message_count = 0;
    sim_connect(player);
    sim_run_seconds(squad.sim, 1);
    assert_int_equal(wing_of(player)->mate_count, 2);
    sim_destroy(squad.sim);
}

TEST(a_wing_has_a_limit_and_outlives_its_leaders)
{
    Squad squad = gather(WING_SIZE_MAX + 1, 1);
    SimClient **pilots = squad.pilots, *late = pilots[WING_SIZE_MAX];
    sim_wing_order(pilots[0], WING_INVITE, late->name);
    for (int i = 1; i < WING_SIZE_MAX; i++)
        sim_recruit(pilots[i - 1], pilots[i]);
    assert_int_equal(sim_wing_order(late, WING_ACCEPT, pilots[0]->name).news, WING_FULL);

    sim_wing_order(pilots[0], WING_LEAVE, "");
    sim_run_seconds(squad.sim, 1);
    assert_string_equal(wing_of(pilots[3])->mates[0].name, pilots[1]->name);
    assert_int_equal(sim_last(pilots[3], MSG_WING_NEWS)->wing_news.news, WING_NEW_LEADER);
    for (int i = 1; i < WING_SIZE_MAX - 1; i++)
        assert_int_equal(sim_wing_order(pilots[i], WING_LEAVE, "").news, WING_YOU_LEFT);
    for (int i = 1; i < WING_SIZE_MAX; i++) {
        assert_int_equal(wing_of(pilots[i])->mate_count, 0);
        assert_int_equal(sim_pilot(pilots[i])->side, NO_SIDE);
    }
    sim_destroy(squad.sim);
}

TEST(the_pilot_in_the_sights_can_be_invited)
{
    Squad squad = gather(2, 1);
    SimClient *host = squad.pilots[0], *player = squad.pilots[1];
    assert_int_equal(sim_wing_order(host, WING_INVITE_SIGHTED, "").news, WING_NOBODY_IN_SIGHTS);
    sim_career_order(host, ORDER_LAUNCH, 0);
    sim_career_order(player, ORDER_LAUNCH, 0);
    ship_place(ship_of(player), &ship_of(host)->mover.pose, (Vec3){1500, 0, 5000});
    assert_int_equal(sim_wing_order(host, WING_INVITE_SIGHTED, "").news, WING_NOBODY_IN_SIGHTS);
    ship_place(ship_of(player), &ship_of(host)->mover.pose, (Vec3){200, 0, 5000});
    assert_string_equal(sim_wing_order(host, WING_INVITE_SIGHTED, "").name, player->name);
    assert_true(wing_of(player)->invited);
    sim_destroy(squad.sim);
}

TEST(passing_fuel_creates_none_and_is_told_only_once_saved)
{
    Squad squad = launch_wing(2, 1);
    SimClient *giver = squad.pilots[0], *taker = squad.pilots[1];
    assert_int_equal(sim_wing_order(giver, WING_PASS_FUEL, taker->name).news, WING_TANK_FULL);

    commander_of(taker)->fuel_tenths = 45;
    squad.sim->commander_store.delay_ticks = TICKS_PER_SECOND;
    assert_int_not_equal(sim_wing_order(giver, WING_PASS_FUEL, taker->name).news, WING_FUEL_GIVEN);
    sim_run_seconds(squad.sim, 3);
    squad.sim->commander_store.delay_ticks = 0;
    assert_int_equal(sim_last(taker, MSG_WING_NEWS)->wing_news.fuel_tenths, 25);
    assert_int_equal(memory_commander_store_find(&squad.sim->commander_store, giver->name)
                         ->commander.fuel_tenths,
                     45);
    assert_int_equal(memory_commander_store_find(&squad.sim->commander_store, taker->name)
                         ->commander.fuel_tenths,
                     70);

    commander_of(taker)->fuel_tenths = 0;
    assert_int_equal(sim_wing_order(giver, WING_PASS_FUEL, taker->name).fuel_tenths, 45);
    assert_int_equal(sim_wing_order(giver, WING_PASS_FUEL, taker->name).news, WING_NO_FUEL);
    ship_place(ship_of(giver), &ship_of(taker)->mover.pose, (Vec3){2.0 * SCANNER_RANGE, 0, 0});
    assert_int_equal(sim_wing_order(taker, WING_PASS_FUEL, giver->name).news, WING_TOO_FAR);
    assert_int_equal(commander_of(giver)->fuel_tenths + commander_of(taker)->fuel_tenths, 45);
    sim_destroy(squad.sim);
}

TEST(a_far_mate_is_still_located)
{
    Squad squad = launch_wing(2, 1);
    ship_place(ship_of(squad.pilots[1]), &ship_of(squad.pilots[0])->mover.pose, (Vec3){2e5, 0, 0});
    sim_run_seconds(squad.sim, 2);
    const WingMate *mate = &wing_of(squad.pilots[0])->mates[1];
    assert_true(mate->located);
    Vec3 at = {mate->position[0], mate->position[1], mate->position[2]};
    assert_vec_near(frame_point_in(&sim_view_state(squad.pilots[0])->viewer, at),
                    ((Vec3){2e5, 0, 0}), 2000);
    sim_destroy(squad.sim);
}

TEST(followers_stop_when_the_leader_does_and_pay_their_own_way)
{
    Squad squad = launch_wing(3, 1);
    SimClient *leader = squad.pilots[0], *mate = squad.pilots[1], *dry = squad.pilots[2];
    press(mate, PRESS_FOLLOW_LEADER);
    assert_true(sim_noticed(mate, NOTICE_NOTHING_TO_FOLLOW));

    commander_of(dry)->fuel_tenths = 1;
    sim_career_order(leader, ORDER_HYPERSPACE, DISO);
    all_follow(&squad, FOLLOW_HYPERSPACE);
    assert_int_equal(wing_of(mate)->follow, FOLLOW_LOCKED_ON);
    assert_true(sim_noticed(dry, NOTICE_OUT_OF_RANGE));
    sim_career_order(leader, ORDER_CANCEL_COUNTDOWN, 0);
    sim_run_seconds(squad.sim, COUNTDOWN_SECONDS);
    assert_int_equal(commander_of(mate)->system.index, SYSTEM_LAVE.index);
    assert_int_equal(wing_of(mate)->follow, FOLLOW_NOTHING);
    sim_destroy(squad.sim);
}

TEST(a_straggler_follows_the_leader_into_witchspace)
{
    Squad squad = launch_wing(2, 1);
    SimClient *leader = squad.pilots[0], *mate = squad.pilots[1];
    sim_career_order(leader, ORDER_HYPERSPACE, DISO);
    /* The game's next draw decides a misjump, so hold it on one that does. */
    Rng unlucky = {0};
    for (uint64_t seed = 0; !rng_chance(&(Rng){unlucky.state}, 1); seed++)
        unlucky = (Rng){seed};
    squad.sim->game->rng = unlucky;
    sim_run_seconds(squad.sim, COUNTDOWN_SECONDS);
    assert_int_equal(wing_of(mate)->mates[0].state, MATE_IN_WITCHSPACE);

    all_follow(&squad, FOLLOW_HYPERSPACE);
    sim_run_seconds(squad.sim, COUNTDOWN_SECONDS);
    assert_true(commander_of(mate)->in_witchspace);
    assert_int_equal(commander_of(mate)->fuel_tenths, commander_of(leader)->fuel_tenths);
    assert_int_equal(count_on_scanner(mate, MARK_FRIEND), 1);
    sim_destroy(squad.sim);
}

enum { PACK_SIZE = 3 };

static void send_pack(const Squad *squad)
{
    const Object *leader = ship_of(squad->pilots[0]);
    for (int i = 0; i < PACK_SIZE; i++) {
        Pose pose = leader->mover.pose;
        pose.position = frame_point_out(&pose, (Vec3){600.0 * (i - 1), 0, 5000});
        Object *pirate = spawn_object(leader->pilot->bubble, TYPE_KRAIT, &pose);
        pirate->brain.on = true;
        pirate->brain.aggression = AGGRESSION_MAX;
        grudge_take(pirate, leader);
    }
}

static int count_kraits(const Bubble *bubble)
{
    int count = 0;
    FOR_EACH_OBJECT (object, bubble)
        count += object->type == TYPE_KRAIT;
    return count;
}

/* Each client has every pirate where the server has it. */
static void assert_all_see_the_pack(const Squad *squad)
{
    for (int i = 0; i < squad->count; i++) {
        const ViewState *view_state = sim_view_state(squad->pilots[i]);
        const Bubble *bubble = sim_pilot(squad->pilots[i])->bubble;
        int seen = 0;
        for (const Contact *contact = view_state->contacts;
             contact < view_state->contacts + view_state->contact_count; contact++) {
            if (contact->type != TYPE_KRAIT)
                continue;
            seen++;
            Pose truth = bubble_to_anchor(bubble, &bubble->objects[contact->slot]->mover.pose);
            assert_vec_near(frame_point_out(&view_state->viewer, contact->pose.position),
                            truth.position, 300);
        }
        assert_int_equal(seen, PACK_SIZE);
    }
}

static int64_t total_cash(const Squad *squad)
{
    int64_t total = 0;
    for (int i = 0; i < squad->count; i++)
        total += commander_of(squad->pilots[i])->cash_tenths;
    return total;
}

static void fight_the_pack(Squad *squad)
{
    squad->sim->settings.play.wing_pay = false; /* full pay is tested in test_fights.c */
    int64_t cash = total_cash(squad);
    send_pack(squad);
    sim_run_seconds(squad->sim, 1);
    assert_all_see_the_pack(squad);
    for (int i = 0; i < squad->count; i++)
        squad->pilots[i]->fighting = true;
    const Bubble *bubble = sim_pilot(squad->pilots[0])->bubble;
    for (int second = 0; count_kraits(bubble) > 0; second++) {
        assert_in_range(second, 0, 180);
        sim_run_seconds(squad->sim, 1);
        assert_together(squad);
    }
    for (int i = 0; i < squad->count; i++)
        squad->pilots[i]->fighting = false;
    sim_run_seconds(squad->sim, 1);

    int share = object_spec(TYPE_KRAIT)->bounty_tenths / squad->count;
    assert_int_equal(total_cash(squad) - cash, PACK_SIZE * share * squad->count);
    for (int i = 1; i < squad->count; i++)
        assert_int_equal(commander_of(squad->pilots[i])->cash_tenths,
                         commander_of(squad->pilots[0])->cash_tenths);
}

/* All four scoops reach it in the same tick. */
static void race_for_one_canister(Squad *squad)
{
    SimClient *leader = squad->pilots[0];
    Bubble *bubble = sim_pilot(leader)->bubble;
    Pose pose = ship_of(leader)->mover.pose;
    for (int i = 0; i < squad->count; i++) {
        commander_of(squad->pilots[i])->fittings |= FITTING_SCOOPS;
        ship_place(ship_of(squad->pilots[i]), &pose, (Vec3){i, 0, 0});
    }
    pose.position = frame_point_out(&pose, (Vec3){0, -30, 30});
    Object *canister = spawn_object(bubble, TYPE_CANISTER, &pose);
    canister->owner = sim_pilot(leader)->id;
    canister->cargo = GOOD_FURS;
    sim_run_seconds(squad->sim, 1);
    int furs = 0;
    for (int i = 0; i < squad->count; i++)
        furs += commander_of(squad->pilots[i])->cargo[GOOD_FURS];
    assert_int_equal(furs, 1);
}

/* The leader jumps towards the station until it is near, and the others follow each time. */
static void jump_to_the_station(Squad *squad)
{
    SimClient *leader = squad->pilots[0];
    const Bubble *bubble = sim_pilot(leader)->bubble;
    Object *ship = ship_of(leader);
    for (int jumps = 0; jumps == 0 || !in_safe_zone(bubble, ship); jumps++) {
        assert_in_range(jumps, 0, 20);
        Vec3 way = vec_sub(object_position(bubble_station(bubble)), object_position(ship));
        ship->mover.pose = pose_facing(object_position(ship), way, ship->mover.pose.roof);
        press(leader, PRESS_JUMP);
        all_follow(squad, FOLLOW_JUMP);
        sim_run_seconds(squad->sim, 1); /* by when every blip has been sent again */
        assert_together(squad);
    }
}

static void dock(Squad *squad)
{
    for (int i = 0; i < squad->count; i++) {
        commander_of(squad->pilots[i])->fittings |= FITTING_DOCKING_COMPUTER;
        squad->pilots[i]->hands.pressed = PRESS_DOCKING_ON;
    }
    for (int second = 0, docked = 0; docked < squad->count; second++) {
        assert_in_range(second, 0, 400);
        sim_run_seconds(squad->sim, 1);
        assert_together(squad);
        docked = 0;
        for (int i = 0; i < squad->count; i++)
            docked += commander_of(squad->pilots[i])->docked;
    }
}

TEST(four_jump_fight_a_pack_and_dock_together)
{
    Squad squad = launch_wing(4, 1);
    for (int i = 0; i < squad.count; i++)
        commander_of(squad.pilots[i])->lasers[VIEW_FRONT] = LASER_MILITARY;
    assert_together(&squad);
    sim_career_order(squad.pilots[0], ORDER_HYPERSPACE, LEESTI);
    all_follow(&squad, FOLLOW_HYPERSPACE);
    sim_run_seconds(squad.sim, COUNTDOWN_SECONDS - 1);
    for (int i = 0; i < squad.count; i++)
        assert_int_equal(count_on_scanner(squad.pilots[i], MARK_FRIEND), 3);

    fight_the_pack(&squad);
    race_for_one_canister(&squad);
    jump_to_the_station(&squad);
    dock(&squad);
    for (int i = 0; i < squad.count; i++) {
        assert_int_equal(commander_of(squad.pilots[i])->station.index, LEESTI);
        assert_null(sim_last(squad.pilots[i], MSG_KILL));
    }
    sim_destroy(squad.sim);
}

TEST(a_novices_fuel_is_paid_for_and_a_veterans_is_a_gift)
{
    Squad squad = launch_wing(2, 1);
    SimClient *giver = squad.pilots[0], *taker = squad.pilots[1];
    Commander *to = commander_of(taker);
    to->fuel_tenths = 60;
    sim_wing_order(giver, WING_PASS_FUEL, taker->name);
    assert_int_equal(sim_last(taker, MSG_WING_NEWS)->wing_news.news, WING_FUEL_BILLED);
    assert_int_equal(to->cash_tenths, 1000 - 20);
    assert_int_equal(commander_of(giver)->cash_tenths, 1000);

    to->fuel_tenths = 60;
    to->cash_tenths = 5;
    sim_wing_order(giver, WING_PASS_FUEL, taker->name);
    sim_wing_order(giver, WING_PASS_FUEL, taker->name);
    assert_int_equal(sim_last(giver, MSG_WING_NEWS)->wing_news.news, WING_CANNOT_PAY);
    assert_int_equal(to->fuel_tenths, 62);
    assert_int_equal(to->cash_tenths, 1);

    to->fuel_tenths = 60;
    to->cash_tenths = 1000;
    commander_of(giver)->kill_points_256ths = 8 * POINT_STEPS;
    sim_wing_order(giver, WING_PASS_FUEL, taker->name);
    assert_int_equal(sim_last(taker, MSG_WING_NEWS)->wing_news.news, WING_FUEL_RECEIVED);
    assert_int_equal(to->cash_tenths, 1000);
    sim_destroy(squad.sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invitation_can_be_declined_accepted_or_left_to_lapse),
        cmocka_unit_test(a_wing_has_a_limit_and_outlives_its_leaders),
        cmocka_unit_test(the_pilot_in_the_sights_can_be_invited),
        cmocka_unit_test(passing_fuel_creates_none_and_is_told_only_once_saved),
        cmocka_unit_test(a_far_mate_is_still_located),
        cmocka_unit_test(followers_stop_when_the_leader_does_and_pay_their_own_way),
        cmocka_unit_test(a_straggler_follows_the_leader_into_witchspace),
        cmocka_unit_test(four_jump_fight_a_pack_and_dock_together),
        cmocka_unit_test(a_novices_fuel_is_paid_for_and_a_veterans_is_a_gift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
