/* Careers in the simulated game: logging in, trading and getting about. */
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"
#include "server/host/settings.h"
#include "server/world/damage.h"
#include "tests/support/sim_career.h"
#include "tests/support/sim_social.h"

static const Deal BUY_FOOD = {DEAL_BUY_GOODS, GOOD_FOOD, 1, 0};

static Commander well_equipped(void)
{
    Commander commander = career_docked(SYSTEM_LAVE, HULL_COBRA_MK3, 100000);
    commander.fittings = FITTING_DOCKING_COMPUTER | FITTING_ESCAPE_POD | FITTING_GALACTIC_DRIVE;
    commander.cargo[GOOD_FURS] = 3;
    return commander;
}

static const Universe *universe_of(const Sim *sim)
{
    return sim->game->state;
}

static int pilots_in_sky(SimClient *client)
{
    const ViewState *view_state = sim_view_state(client);
    int count = 0;
    for (int i = 0; i < view_state->contact_count; i++)
        count += (view_state->contacts[i].marks & MARK_PILOT) != 0;
    return count;
}

static void choose(Sim *sim, const char *assignment)
{
    assert_true(options_assign(&settings_table, &sim->settings, assignment, &(Error){0}));
}

TEST(the_first_commander_is_js_042_and_the_rest_have_registrations_of_their_own)
{
    Sim *sim = sim_career_quiet_universe();
    Commander first = *sim_career_commander(sim_career_join(sim, "Jameson"));
    assert_true(registration_equal(first.registration, REGISTRATION_FIRST));
    assert_true(first.docked && system_id_equal(first.system, SYSTEM_LAVE));
    assert_int_equal(first.cash_tenths, 1000);
    assert_int_equal(first.lasers[VIEW_FRONT], LASER_PULSE);

    /* The same draw every time, which is taken by somebody offline and then by somebody online. */
    Registration drawn[3];
    for (int i = 0; i < COUNT_OF(drawn); i++) {
        char name[] = {(char)('A' + i), 0};
        sim->game->rng = (Rng){7};
        SimClient *client = sim_career_join(sim, name);
        drawn[i] = sim_career_commander(client)->registration;
        if (i == 0)
            sim_disconnect(client);
        sim_run(sim, 5);
        for (int j = 0; j < i; j++)
            assert_false(registration_equal(drawn[i], drawn[j]));
    }
    sim_destroy(sim);
}

TEST(a_name_belongs_to_its_key_also_while_offline)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *owner = sim_career_join(sim, "Jameson");
    sim_disconnect(owner);
    sim_run(sim, 5);
    assert_int_equal(sim_career_join(sim, "JAMESON")->refusal, REFUSAL_NAME_TAKEN);
    assert_int_equal(sim_watch(sim, "jameson", (SimLink){0})->refusal, REFUSAL_NAME_TAKEN);

    owner->join_request.name = "Somebody else";
    sim_career_rejoin(owner);
    assert_string_equal(sim_last(owner, MSG_WELCOME)->welcome.name, "Jameson");
    sim_destroy(sim);
}

TEST(the_evening_preset_and_the_hosts_choices_make_the_starting_kit)
{
    Sim *sim = sim_career_quiet_universe();
    choose(sim, "universe.preset=evening");
    SimClient *client = sim_career_join(sim, "Evening");
    const Commander *commander = sim_career_commander(client);
    assert_int_equal(commander->cash_tenths, 50000);
    assert_int_equal(commander->lasers[VIEW_FRONT], LASER_BEAM);
    assert_int_equal(commander->fittings, FITTING_ECM | FITTING_SCOOPS | FITTING_DOCKING_COMPUTER);
    assert_int_equal(sim_last(client, MSG_RULES)->rules.house.deals.hull_price_percent, 10);

    choose(sim, "universe.preset=classic");
    choose(sim, "universe.hull=python");
    choose(sim, "universe.cash=7");
    choose(sim, "universe.laser=mining");
    choose(sim, "universe.equipment=IFF escape_pod");
    choose(sim, "rules.hull_price_percent=50");
    commander = sim_career_commander(sim_career_join(sim, "Miner"));
    assert_int_equal(commander->hull, HULL_PYTHON);
    assert_int_equal(commander->cash_tenths, 70);
    assert_int_equal(commander->lasers[VIEW_FRONT], LASER_MINING);
    assert_int_equal(commander->fittings, FITTING_IFF | FITTING_ESCAPE_POD);
    assert_int_equal(sim_last(client, MSG_RULES)->rules.house.deals.hull_price_percent, 50);

    Error error;
    assert_false(options_assign(&settings_table, &sim->settings, "universe.equipment=if", &error));
    assert_contains(error.text, "docking_computer");
    sim_destroy(sim);
}

TEST(the_rule_switches_reach_the_bubbles)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    const BubbleRules *rules = &sim_career_of(client)->pilot.bubble->rules;
    assert_false(rules->hunters_always_hostile || rules->missiles_kill_outright ||
                 rules->fixed_spawn_spots);
    choose(sim, "rules.pvp=off");
    choose(sim, "rules.novice_points=3");
    choose(sim, "rules.neutral_hunters=false");
    choose(sim, "rules.missiles_wound=false");
    choose(sim, "rules.scattered_spawns=false");
    sim_run(sim, 2);
    assert_int_equal(rules->pvp, PVP_OFF);
    assert_int_equal(rules->novice_points, 3);
    assert_true(rules->hunters_always_hostile && rules->missiles_kill_outright &&
                rules->fixed_spawn_spots);
    sim_destroy(sim);
}

TEST(a_trade_run_makes_a_profit_that_outlasts_a_restart)
{
    Sim *sim = sim_career_quiet_universe();
    choose(sim, "universe.equipment=docking_computer");
    SimClient *client = sim_career_join(sim, "Jameson");
    int units = deal_most_units(sim_career_commander(client), GOOD_FOOD);
    assert_int_equal(sim_career_deal(client, (Deal){DEAL_BUY_GOODS, GOOD_FOOD, (uint8_t)units, 0}),
                     DEAL_DONE);
    assert_int_equal(sim_last(client, MSG_DEAL_ANSWER)->deal_answer.cost_tenths,
                     1000 - sim_career_commander(client)->cash_tenths);
    sim_career_launch(client);
    assert_int_equal(sim_career_hyperspace(client, SYSTEM_LEESTI), TRAVEL_HYPERSPACE);
    assert_true(sim_career_commander(client)->fuel_tenths < 70);
    sim_career_dock(client);
    assert_null(sim_view_state(client));
    assert_int_equal(universe_of(sim)->region_count, 0);
    assert_int_equal(sim_career_deal(client, (Deal){.kind = DEAL_SELL_ALL_GOODS}), DEAL_DONE);
    int64_t cash = sim_career_commander(client)->cash_tenths;
    assert_true(cash > 1000);

    sim_restart(sim);
    sim_career_rejoin(client);
    assert_int_equal(sim_career_commander(client)->cash_tenths, cash);
    assert_true(system_id_equal(sim_career_commander(client)->system, SYSTEM_LEESTI));
    sim_destroy(sim);
}

TEST(two_pilots_who_jump_to_one_system_share_its_bubble)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *first = sim_career_join(sim, "First"), *second = sim_career_join(sim, "Second");
    sim_career_launch(first);
    sim_career_launch(second);
    assert_int_equal(pilots_in_sky(first), 1);
    assert_int_equal(sim_career_hyperspace(first, SYSTEM_DISO), TRAVEL_HYPERSPACE);
    assert_int_equal(pilots_in_sky(first) + pilots_in_sky(second), 0);
    assert_int_equal(universe_of(sim)->region_count, 2);
    assert_int_equal(sim_career_hyperspace(second, SYSTEM_DISO), TRAVEL_HYPERSPACE);
    assert_int_equal(universe_of(sim)->region_count, 1);

    /* Arrivals are scattered, and may be out of each other's scanner range. */
    ship_place(pilot_ship(sim_pilot(second)), &pilot_ship(sim_pilot(first))->mover.pose,
               (Vec3){0, 0, 3000});
    sim_run_seconds(sim, 1);
    assert_int_equal(pilots_in_sky(first), 1);
    assert_int_equal(pilots_in_sky(second), 1);
    sim_destroy(sim);
}

static void expect_refusal(SimClient *client, OrderKind kind, int what, Notice notice)
{
    int notices = sim_count(client, MSG_NOTICE);
    sim_career_order(client, kind, what);
    assert_int_equal(sim_count(client, MSG_NOTICE), notices + 1);
    assert_int_equal(sim_last(client, MSG_NOTICE)->notice.code, notice);
}

TEST(a_request_that_cannot_be_met_is_refused_with_its_reason)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    assert_int_equal(sim_career_deal(client, (Deal){DEAL_SELL_GOODS, GOOD_GOLD, 1, 0}),
                     DEAL_NOT_ABOARD);
    assert_int_equal(sim_career_deal(client, (Deal){DEAL_BUY_GOODS, 200, 1, 0}), DEAL_MALFORMED);
    expect_refusal(client, ORDER_HYPERSPACE, SYSTEM_DISO.index, NOTICE_NOT_IN_FLIGHT);
    expect_refusal(client, ORDER_SELF_DESTRUCT, 0, NOTICE_NOT_IN_FLIGHT);
    expect_refusal(client, ORDER_JETTISON, GOOD_FOOD, NOTICE_NOT_IN_FLIGHT);
    assert_int_equal(sim->commander_store.commits, 1);

    sim_career_launch(client);
    assert_int_equal(sim_career_deal(client, BUY_FOOD), DEAL_NOT_DOCKED);
    expect_refusal(client, ORDER_LAUNCH, 0, NOTICE_NOT_DOCKED);
    expect_refusal(client, ORDER_START_OVER, 0, NOTICE_NOT_DOCKED);
    expect_refusal(client, ORDER_HYPERSPACE, SYSTEM_LAVE.index, NOTICE_NO_DESTINATION);
    expect_refusal(client, ORDER_HYPERSPACE, 0, NOTICE_OUT_OF_RANGE);
    expect_refusal(client, ORDER_GALACTIC_JUMP, 0, NOTICE_NO_GALACTIC_DRIVE);
    expect_refusal(client, ORDER_JETTISON, GOOD_FOOD, NOTICE_CANNOT_JETTISON);
    sim_career_order(client, ORDER_SELF_DESTRUCT, 0);
    expect_refusal(client, ORDER_HYPERSPACE, SYSTEM_DISO.index, NOTICE_ALREADY_COUNTING);
    sim_career_order(client, ORDER_CANCEL_COUNTDOWN, 0);
    sim_run_seconds(sim, 15);
    assert_null(sim_last(client, MSG_KILL));
    assert_int_equal(sim_career_commander(client)->cash_tenths, 1000);
    sim_destroy(sim);
}

TEST(fuel_that_goes_during_the_countdown_stops_the_jump)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    sim_career_order(client, ORDER_HYPERSPACE, SYSTEM_DISO.index);
    sim_career_of(client)->pilot.commander.fuel_tenths = 1;
    sim_run_seconds(sim, 20);
    assert_true(sim_noticed(client, NOTICE_OUT_OF_RANGE));
    assert_true(system_id_equal(sim_career_commander(client)->system, SYSTEM_LAVE));
    sim_destroy(sim);
}

static bool misjumps_within(SimClient *client, int most_jumps)
{
    Pilot *pilot = &sim_career_of(client)->pilot;
    Travel travel = TRAVEL_HYPERSPACE;
    for (int jumps = 0; jumps < most_jumps && travel != TRAVEL_MISJUMP; jumps++) {
        pilot->commander.fuel_tenths = 70;
        client->message_count = 0;
        bool at_lave = system_id_equal(pilot->commander.system, SYSTEM_LAVE);
        travel = sim_career_hyperspace(client, at_lave ? SYSTEM_DISO : SYSTEM_LAVE);
    }
    return travel == TRAVEL_MISJUMP;
}

TEST(a_few_jumps_end_in_witchspace_unless_the_host_says_not_and_there_is_a_way_out)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    Pilot *pilot = &sim_career_of(client)->pilot;
    sim->settings.universe.misjumps = false;
    assert_false(misjumps_within(client, 400));
    sim->settings.universe.misjumps = true;
    assert_true(misjumps_within(client, 1000));
    assert_true(sim_career_commander(client)->in_witchspace);
    assert_int_equal(pilot->bubble->place.kind, PLACE_WITCHSPACE);

    pilot->commander.fuel_tenths = 70;
    assert_int_equal(sim_career_hyperspace(client, SYSTEM_LEESTI), TRAVEL_HYPERSPACE);
    assert_int_equal(pilot->bubble->place.kind, PLACE_SYSTEM);
    sim_destroy(sim);
}

TEST(the_galactic_drive_works_once)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join_as(sim, "Jameson", well_equipped());
    sim_career_launch(client);
    sim_career_order(client, ORDER_GALACTIC_JUMP, 0);
    assert_int_equal(sim_career_await_travel(client, 20), TRAVEL_GALACTIC);
    assert_int_equal(sim_career_commander(client)->system.galaxy, 1);
    assert_int_equal(sim_career_of(client)->pilot.bubble->place.system.id.galaxy, 1);
    expect_refusal(client, ORDER_GALACTIC_JUMP, 0, NOTICE_NO_GALACTIC_DRIVE);
    sim_destroy(sim);
}

TEST(the_escape_pod_lands_at_the_station_with_new_papers_and_no_cargo)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join_as(sim, "Jameson", well_equipped());
    sim_career_launch(client);
    client->hands.pressed = PRESS_ESCAPE_POD;
    sim_run_seconds(sim, 10);
    assert_int_equal(sim_last(client, MSG_TRAVEL)->travel.kind, TRAVEL_ESCAPED);
    const Commander *commander = sim_career_commander(client);
    assert_true(commander->docked);
    assert_int_equal(commander->cargo[GOOD_FURS], 0);
    assert_false(registration_equal(commander->registration, REGISTRATION_FIRST));
    sim_destroy(sim);
}

TEST(death_costs_the_cargo_and_a_tenth_and_restarts_at_the_last_station)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join_as(sim, "Jameson", well_equipped());
    SimClient *other = sim_career_join(sim, "Other");
    sim_career_launch(client);
    sim_career_hyperspace(client, SYSTEM_DISO);
    sim_career_order(client, ORDER_SELF_DESTRUCT, 0);
    assert_int_equal(sim_career_await_travel(client, 15), TRAVEL_RESTARTED);

    const MsgKill *kill = &sim_last(client, MSG_KILL)->kill;
    assert_true(kill->you_died && !kill->you_killed);
    assert_int_equal(kill->cause, CAUSE_SELF_DESTRUCT);
    assert_string_equal(sim_last(other, MSG_KILL)->kill.victim, "Jameson");
    assert_int_equal(sim_last(client, MSG_NEWS)->news.tenths, 10000);
    const Commander *commander = sim_career_commander(client);
    assert_true(commander->docked && system_id_equal(commander->system, SYSTEM_LAVE));
    assert_int_equal(commander->cash_tenths, 90000);
    assert_int_equal(commander->cargo[GOOD_FURS], 0);

    assert_int_equal(universe_of(sim)->region_count, 1); /* the wreck is still being watched */
    int pieces = 0;
    FOR_EACH_OBJECT (object, sim_career_of(client)->region->bubble)
        pieces += object_kind(object->type) == KIND_CARGO;
    assert_true(pieces > 0);
    sim_career_launch(client);
    assert_true(system_id_equal(sim_career_of(client)->region->system, SYSTEM_LAVE));
    assert_int_equal(universe_of(sim)->region_count, 1);
    sim_destroy(sim);
}

TEST(a_doomed_pilot_cannot_cheat_death_by_being_sent_away)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    damage_destroy(career_live_ship(sim_career_of(client)), (Blow){.cause = CAUSE_SUN});
    sim_restart(sim);
    sim_career_rejoin(client);
    assert_true(sim_career_commander(client)->docked);
    assert_int_equal(sim_career_commander(client)->cash_tenths, 900);
    sim_destroy(sim);
}

TEST(starting_over_gives_a_new_commander_of_the_same_name)
{
    Sim *sim = sim_career_quiet_universe();
    Commander veteran = career_docked(SYSTEM_DISO, HULL_PYTHON, 5);
    veteran.legal_record = 60;
    SimClient *client = sim_career_join_as(sim, "Jameson", veteran);
    sim_career_order(client, ORDER_START_OVER, 0);
    assert_int_equal(sim_last(client, MSG_TRAVEL)->travel.kind, TRAVEL_STARTED_OVER);
    const Commander *stored =
        &memory_commander_store_find(&sim->commander_store, "Jameson")->commander;
    assert_true(system_id_equal(stored->system, SYSTEM_LAVE) && stored->hull_issued);
    assert_int_equal(stored->cash_tenths, 1000);
    assert_int_equal(stored->legal_record, 0);
    sim_destroy(sim);
}

TEST(a_market_lasts_twenty_minutes_of_the_calendar_whatever_the_server_does)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join_as(sim, "Jameson", well_equipped());
    sim_career_launch(client);
    sim_career_dock(client);
    MarketDraw first = sim_career_commander(client)->market;
    assert_int_equal(sim_career_deal(client, BUY_FOOD), DEAL_DONE);
    int left = sim_career_commander(client)->stock[GOOD_FOOD];

    sim_restart(sim);
    const Commander *other = sim_career_commander(sim_career_join(sim, "Other"));
    assert_int_equal(other->market.byte, first.byte);
    assert_int_equal(other->stock[GOOD_FOOD], left + 1);
    sim_career_rejoin(client);
    sim_career_launch(client);
    sim_career_dock(client);
    assert_int_equal(sim_career_commander(client)->stock[GOOD_FOOD], left);

    sim->slept_s = MARKET_PERIOD_S;
    assert_int_equal(sim_career_deal(client, BUY_FOOD), DEAL_DONE);
    assert_int_equal(sim_career_commander(client)->market.period, first.period);
    sim_career_launch(client);
    sim_career_dock(client);
    assert_int_equal(sim_career_commander(client)->market.period, first.period + 1);
    assert_int_not_equal(sim_career_commander(client)->market.byte, first.byte);
    sim_destroy(sim);
}

static void ask_pause(SimClient *client, bool paused)
{
    sim_send(client, &(Message){MSG_PAUSE, .pause = {paused}});
    sim_run(client->sim, 5);
}

TEST(only_a_pilot_alone_in_a_solo_game_can_pause)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    ask_pause(client, true);
    assert_true(sim_noticed(client, NOTICE_NO_PAUSE));

    choose(sim, "universe.solo=true");
    sim_restart(sim);
    sim_career_rejoin(client);
    sim_career_launch(client);
    sim_career_order(client, ORDER_HYPERSPACE, SYSTEM_DISO.index);
    ask_pause(client, true);
    sim_run_seconds(sim, 30);
    assert_true(sim_last(client, MSG_PAUSED)->paused.paused);
    assert_true(system_id_equal(sim_career_commander(client)->system, SYSTEM_LAVE));

    sim_career_join(sim, "Visitor");
    assert_false(sim_last(client, MSG_PAUSED)->paused.paused);
    assert_int_equal(sim_career_await_travel(client, 20), TRAVEL_HYPERSPACE);
    sim_destroy(sim);
}

TEST(a_full_server_drops_its_longest_idle_docked_pilot)
{
    Sim *sim = sim_career_quiet_universe();
    choose(sim, "server.max_pilots=3");
    choose(sim, "universe.idle_seconds=5");
    SimClient *flying = sim_career_join(sim, "Flying"), *busy = sim_career_join(sim, "Busy");
    SimClient *idle = sim_career_join(sim, "Idle");
    sim_career_launch(flying);
    assert_int_equal(sim_career_join(sim, "Early")->refusal, REFUSAL_FULL);

    sim_career_deal(busy, BUY_FOOD);
    sim_run_seconds(sim, 6);
    assert_int_equal(sim_career_join(sim, "BUSY")->refusal, REFUSAL_NAME_TAKEN);
    assert_non_null(idle->player);
    assert_non_null(sim_career_join(sim, "Late")->player);
    assert_int_equal(idle->refusal, REFUSAL_IDLE);
    assert_true(flying->player && busy->player);
    sim_destroy(sim);
}

TEST(the_address_with_the_most_connections_gives_up_an_idle_place_first)
{
    Sim *sim = sim_career_quiet_universe();
    choose(sim, "server.max_pilots=3");
    choose(sim, "universe.idle_seconds=1");
    SimClient *loner = sim_career_join(sim, "Loner");
    SimClient *older = sim_career_join(sim, "Older"), *newer = sim_career_join(sim, "Newer");
    loner->player->origin = 1;
    older->player->origin = newer->player->origin = 2;
    sim_run_seconds(sim, 2);
    assert_non_null(sim_career_join(sim, "Late")->player);
    assert_int_equal(older->refusal, REFUSAL_IDLE);
    assert_true(loner->player && newer->player);
    sim_destroy(sim);
}

TEST(the_lists_come_in_pages)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = NULL;
    for (int i = 0; i < 12; i++) {
        char name[] = {(char)('L' - i), 0};
        Commander commander = career_docked(SYSTEM_DISO, HULL_COBRA_MK3, 1000 * (int64_t)(20 - i));
        commander.kill_points_256ths = (uint32_t)i * POINT_STEPS;
        client = sim_career_join_as(sim, name, commander);
        assert_int_equal(sim_career_deal(client, BUY_FOOD), DEAL_DONE);
    }
    sim_disconnect(sim->clients[0]);

    MsgCommanderList list = sim_career_list(client, COMMANDERS_ONLINE, 0);
    assert_int_equal(list.total, 11);
    assert_true(list.rows[0].you && system_id_equal(list.rows[0].system, SYSTEM_DISO));
    list = sim_career_list(client, COMMANDERS_ONLINE, COMMANDER_LIST_PAGE_MAX);
    assert_true(list.page == 1 && list.row_count == 1);
    assert_string_equal(list.rows[0].name, "K");

    list = sim_career_list(client, COMMANDERS_BY_RANK, 0);
    assert_true(list.total == 12 && list.rows[0].you && list.rows[0].points == 11);
    assert_string_equal(sim_career_list(client, COMMANDERS_BY_WEALTH, 0).rows[0].name, "L");
    assert_true(sim_career_list(client, COMMANDERS_BY_WEALTH, 1).rows[1].you);
    sim_destroy(sim);
}

static void kill_by(SimClient *victim, const SimClient *killer)
{
    damage_destroy(career_live_ship(sim_career_of(victim)),
                   (Blow){.cause = CAUSE_LASER, .by = killer->player->id});
    sim_career_await_travel(victim, 2);
}

TEST(a_scrambled_commander_is_offline_to_all_but_their_wing)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *ghost =
        sim_career_join_as(sim, "Ghost", career_docked(SYSTEM_RIEDQUAT, HULL_COBRA_MK3, 900000));
    SimClient *mate = sim_career_join(sim, "Mate"), *stranger = sim_career_join(sim, "Stranger");
    sim_recruit(ghost, mate);
    assert_int_equal(sim_career_deal(ghost, BUY_FOOD), DEAL_DONE);
    int64_t wealth = sim_career_list(stranger, COMMANDERS_BY_WEALTH, 0).rows[0].wealth_tenths;

    assert_int_equal(sim_career_deal(ghost, (Deal){.kind = DEAL_SCRAMBLE}), DEAL_DONE);
    assert_int_equal(sim_career_list(stranger, COMMANDERS_ONLINE, 0).total, 2);
    assert_int_equal(sim_career_list(mate, COMMANDERS_ONLINE, 0).total, 3);

    sim_career_launch(ghost);
    sim_career_launch(stranger);
    kill_by(stranger, ghost);
    assert_string_equal(sim_last(stranger, MSG_KILL)->kill.killer, "?\?-?\?\?");
    assert_string_equal(sim_last(mate, MSG_KILL)->kill.killer, "Ghost");
    assert_true(sim_last(ghost, MSG_KILL)->kill.you_killed);

    kill_by(ghost, mate);
    assert_int_equal(sim_count(stranger, MSG_KILL), 1);
    assert_int_equal(sim_career_list(stranger, COMMANDERS_BY_WEALTH, 0).rows[0].wealth_tenths,
                     wealth);
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_first_commander_is_js_042_and_the_rest_have_registrations_of_their_own),
        cmocka_unit_test(a_name_belongs_to_its_key_also_while_offline),
        cmocka_unit_test(the_evening_preset_and_the_hosts_choices_make_the_starting_kit),
        cmocka_unit_test(the_rule_switches_reach_the_bubbles),
        cmocka_unit_test(a_trade_run_makes_a_profit_that_outlasts_a_restart),
        cmocka_unit_test(two_pilots_who_jump_to_one_system_share_its_bubble),
        cmocka_unit_test(a_request_that_cannot_be_met_is_refused_with_its_reason),
        cmocka_unit_test(fuel_that_goes_during_the_countdown_stops_the_jump),
        cmocka_unit_test(
            a_few_jumps_end_in_witchspace_unless_the_host_says_not_and_there_is_a_way_out),
        cmocka_unit_test(the_galactic_drive_works_once),
        cmocka_unit_test(the_escape_pod_lands_at_the_station_with_new_papers_and_no_cargo),
        cmocka_unit_test(death_costs_the_cargo_and_a_tenth_and_restarts_at_the_last_station),
        cmocka_unit_test(a_doomed_pilot_cannot_cheat_death_by_being_sent_away),
        cmocka_unit_test(starting_over_gives_a_new_commander_of_the_same_name),
        cmocka_unit_test(a_market_lasts_twenty_minutes_of_the_calendar_whatever_the_server_does),
        cmocka_unit_test(only_a_pilot_alone_in_a_solo_game_can_pause),
        cmocka_unit_test(a_full_server_drops_its_longest_idle_docked_pilot),
        cmocka_unit_test(the_address_with_the_most_connections_gives_up_an_idle_place_first),
        cmocka_unit_test(the_lists_come_in_pages),
        cmocka_unit_test(a_scrambled_commander_is_offline_to_all_but_their_wing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
