/* Jobs, from the board to the pay, flown by bots that use only a player's controls. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/refit.h"
#include "server/host/job_file.h"
#include "server/world/damage.h"
#include "tests/support/career_bot.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"
#include "tests/support/sim_career.h"
#include "tests/support/sim_social.h"
#include "tests/support/test_system.h"

enum { JOB_SECONDS_MAX = 420, HOST_PAY_CR = 9000, DEPOSIT_TENTHS = 500 };

/* The host's one job pays far more than the rest, so it is the one that a bot takes. */
static Sim *universe_offering(JobKind kind, int grade)
{
    Sim *sim = sim_career_quiet_universe();
    sim->settings.universe.laser = LASER_MILITARY;
    sim->settings.universe.cash_cr = 2000;
    sim->settings.community = (CommunityRules){0};
    sim->settings.host_jobs[0] = (HostJob){
        kind,  "A test",   SYSTEM_LAVE, job_spec(kind)->may_be_local ? SYSTEM_LAVE : SYSTEM_DISO,
        grade, HOST_PAY_CR};
    return sim;
}

static Commander *held_by(const CareerBot *bot)
{
    return &sim_pilot(bot->client)->commander;
}

static void run_until_job_taken(CareerBot *const *bots, int count)
{
    Sim *sim = bots[0]->client->sim;
    for (int second = 0; !job_held(held_by(bots[count - 1])); second++) {
        assert_true(second < 30);
        career_bots_run(sim, bots, count, 1);
    }
}

/* Each bot stops, once its job is over, before it can take another. */
static void run_until_jobs_end(CareerBot *const *bots, int count)
{
    CareerBot *working[WING_SIZE_MAX];
    for (int second = 0, left = count; left > 0; second++) {
        assert_true(second < JOB_SECONDS_MAX);
        left = 0;
        for (int i = 0; i < count; i++)
            if (job_held(held_by(bots[i])))
                working[left++] = bots[i];
        career_bots_run(bots[0]->client->sim, working, left, 1);
    }
}

TEST(each_kind_of_job_can_be_flown_and_pays)
{
    for (JobKind kind = JOB_HAULAGE; kind < JOB_KIND_COUNT; kind++) {
        Sim *sim = universe_offering(kind, 0);
        CareerBot *bot = allocate(1, sizeof *bot);
        career_bot_join(bot, sim, "Ann", LIVING_ANY_JOB);
        run_until_job_taken(&bot, 1);
        assert_int_equal(held_by(bot)->work.job.kind, kind);
        run_until_jobs_end(&bot, 1);
        assert_int_equal(held_by(bot)->work.standing, 1);
        assert_true(commander_earned(held_by(bot)) >= 10 * HOST_PAY_CR);
        assert_true(held_by(bot)->kill_points_256ths > 0);
        sim_destroy(sim);
        free(bot);
    }
}

TEST(a_haulier_who_jumps_at_once_still_meets_the_second_ambush)
{
    int grade = job_spec(JOB_HAULAGE)->extra_wave_from_grade, waves = 0;
    Sim *sim = universe_offering(JOB_HAULAGE, grade);
    CareerBot *bot = allocate(1, sizeof *bot);
    career_bot_join(bot, sim, "Ann", LIVING_COURIER);
    Commander *commander = held_by(bot);
    commander->work.standing = (uint16_t)job_grade_spec(grade)->standing;
    commander->work.refits[REFIT_ARMOUR] = REFIT_MARKS;
    commander_add_points(commander, 256 * 256);
    sim_run_seconds(sim, 1);
    run_until_job_taken(&bot, 1);
    assert_int_equal(commander->work.job.grade, grade);
    while (job_held(commander) && sim->now_s < JOB_SECONDS_MAX) {
        waves = commander->work.job.waves_beaten;
        career_bots_run(sim, &bot, 1, 1);
    }
    assert_int_equal(waves, 2);
    sim_destroy(sim);
    free(bot);
}

TEST(a_wing_shares_a_job_and_only_those_who_fight_are_paid)
{
    static const char *const NAMES[] = {"Ann", "Bob", "Idle"};
    Sim *sim = universe_offering(JOB_ESCORT, 0);
    CareerBot *all = allocate(3, sizeof *all), *const bots[] = {&all[0], &all[1], &all[2]};
    for (int i = 0; i < 3; i++) {
        career_bot_join(bots[i], sim, NAMES[i], LIVING_ANY_JOB);
        bots[i]->wing = bots;
        bots[i]->wing_size = 3;
    }
    all[2].idle = true;
    sim_run_seconds(sim, 1);
    sim_recruit(all[0].client, all[1].client);
    sim_recruit(all[0].client, all[2].client);
    run_until_job_taken(bots, 3);
    run_until_jobs_end(bots, 3);
    for (int i = 0; i < 2; i++)
        assert_true(commander_earned(held_by(bots[i])) >= 10 * HOST_PAY_CR);
    assert_int_equal(commander_earned(held_by(bots[2])), 0);
    assert_int_equal(held_by(bots[2])->work.standing + held_by(bots[2])->kill_points_256ths, 0);
    sim_destroy(sim);
    free(all);
}

/* Waits for the job's next wave, and has the killer destroy it. */
static void beat_wave(TestWorld *world, const Pilot *killer)
{
    int beaten = killer->commander.work.job.waves_beaten;
    for (int second = 0; killer->commander.work.job.waves_beaten == beaten; second++) {
        assert_true(second < 30);
        FOR_EACH_OBJECT (raider, world->bubble)
            if (raider->job_id != 0 && raider->life == LIFE_ALIVE)
                damage_destroy(raider, blow_from(pilot_ship(killer), CAUSE_LASER, 0));
        test_world_run(world, TICKS_PER_SECOND);
    }
}

/* Two of a wing each beat one of a haulage job's waves. Returns the third's commander. */
static Commander idle_through_haulage(int seconds)
{
    TestWorld *world = test_system_create((BubbleRules){.play.wing_pay = true}, SYSTEM_DISO);
    Pilot *wing[3];
    for (int i = 0; i < COUNT_OF(wing); i++) {
        wing[i] = test_system_add_pilot(world, (Vec3){500 * i, 0, 0});
        wing[i]->side = NO_SIDE + 1;
        wing[i]->systems.protected_ticks = 60 * TICKS_PER_SECOND;
        wing[i]->commander.work.job =
            (Job){7, JOB_HAULAGE, 9000, DEPOSIT_TENTHS, SYSTEM_LAVE, SYSTEM_DISO, .grade = 2};
    }
    Pilot *ace = wing[0], *helper = wing[1], *idler = wing[2];
    test_world_run(world, seconds * TICKS_PER_SECOND);
    beat_wave(world, helper);
    assert_true(job_held(&idler->commander)); /* they may yet join in */
    beat_wave(world, ace);
    assert_true(job_held(&ace->commander) && job_held(&helper->commander));
    Commander commander = idler->commander;
    test_world_destroy(world);
    return commander;
}

TEST(a_haulier_whose_wing_does_all_the_fighting_gets_only_the_deposit)
{
    Commander idler = idle_through_haulage(12), had_no_chance = idle_through_haulage(0);
    assert_false(job_held(&idler));
    assert_int_equal(commander_earned(&idler), DEPOSIT_TENTHS);
    assert_true(job_held(&had_no_chance));
}

TEST(a_pilot_with_no_cash_fuel_or_laser_can_earn_again)
{
    Sim *sim = sim_career_quiet_universe();
    CareerBot *bot = allocate(1, sizeof *bot);
    career_bot_join(bot, sim, "Ann", LIVING_ANY_JOB);
    Commander *commander = held_by(bot);
    commander->cash_tenths = commander->fuel_tenths = commander->missiles = 0;
    commander->lasers[VIEW_FRONT] = LASER_NONE;
    sim_run_seconds(sim, 1);
    run_until_job_taken(&bot, 1);
    run_until_jobs_end(&bot, 1);
    assert_true(commander->cash_tenths >
                hull_spec(commander->hull)->tank_tenths * FUEL_PRICE_TENTHS);
    sim_destroy(sim);
    free(bot);
}

static WorkNews order(SimClient *client, WorkOrderKind kind, uint32_t what)
{
    sim_send(client, &(Message){MSG_WORK_ORDER, .work_order = {kind, what}});
    sim_run_seconds(client->sim, 0.5);
    return sim_last(client, MSG_WORK_NEWS)->work_news;
}

static JobBoard board_of(const SimClient *client)
{
    return sim_last(client, MSG_JOB_BOARD)->job_board;
}

static SimClient *join_trusted(Sim *sim)
{
    Commander commander = career_docked(SYSTEM_LAVE, HULL_COBRA_MK3, 100000);
    commander.lasers[VIEW_FRONT] = LASER_BEAM;
    commander.work.standing = (uint16_t)(job_grade_spec(3)->standing + 10);
    return sim_career_join_as(sim, "Ann", commander);
}

TEST(abandoning_costs_the_deposit_and_standing_and_redraws_nothing)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = join_trusted(sim);
    const Commander *commander = &sim_pilot(client)->commander;
    Commander before = *commander;
    JobBoard board = board_of(client);
    const Job *crates = &board.offers[0];
    assert_true(crates->kind == JOB_HAULAGE && crates->grade == 3 && crates->deposit_tenths > 0);

    assert_int_equal(order(client, WORK_ORDER_TAKE_JOB, crates->id + 1).what, WORK_NOT_OFFERED);
    assert_int_equal(order(client, WORK_ORDER_TAKE_JOB, crates->id).kind, WORK_NEWS_TAKEN);
    assert_int_equal(hold_free(commander), hold_free(&before) - crates->tonnes);
    assert_int_equal(order(client, WORK_ORDER_TAKE_JOB, crates->id).what, WORK_JOB_IN_HAND);
    assert_int_equal(sim_career_deal(client, (Deal){.kind = DEAL_SELL_ALL_GOODS}), DEAL_NOT_ABOARD);
    assert_int_equal(order(client, WORK_ORDER_ABANDON_JOB, 0).kind, WORK_NEWS_ABANDONED);
    assert_int_equal(commander->cash_tenths, before.cash_tenths - crates->deposit_tenths);
    assert_true(commander->work.standing < before.work.standing);
    assert_int_equal(board_of(client).offers[0].id, crates->id);
    sim_destroy(sim);
}

TEST(a_job_outlasts_the_server_but_its_load_does_not_outlast_the_ship)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = join_trusted(sim);
    Job crates = board_of(client).offers[0];
    work_note_visit(&sim_pilot(client)->commander.work, SYSTEM_DISO.index);
    order(client, WORK_ORDER_TAKE_JOB, crates.id);
    sim_disconnect(client);
    sim_restart(sim);
    sim_career_rejoin(client);
    assert_int_equal(sim_last(client, MSG_WORK)->work.job.id, crates.id);
    assert_true(work_has_visited(&sim_last(client, MSG_WORK)->work, SYSTEM_DISO.index));
    sim_career_launch(client);
    sim_career_order(client, ORDER_SELF_DESTRUCT, 0);
    assert_int_equal(sim_career_await_travel(client, 30), TRAVEL_RESTARTED);
    assert_int_equal(sim_last(client, MSG_WORK_NEWS)->work_news.kind, WORK_NEWS_FAILED);
    assert_false(job_held(&sim_pilot(client)->commander));
    sim_destroy(sim);
}

TEST(trading_down_and_starting_over_earn_nothing)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Ann");
    Commander *commander = &sim_pilot(client)->commander;
    DealRules rules = {100, true, sim_last(client, MSG_PLAY_RULES)->play_rules.issued_trade_in};
    int64_t fresh = shipyard_trade_in(commander, &rules),
            wealth = commander_wealth(commander, &rules);
    for (HullId hull = 0; hull < HULL_COUNT; hull++) /* so a new key has nothing to cash in */
        assert_true(fresh < shipyard_price(hull, &rules));

    commander_earn(commander, 200000);
    commander->work.standing = 9;
    assert_int_equal(shipyard_trade_in(commander, &rules), fresh + 200000);
    assert_int_equal(sim_career_deal(client, (Deal){DEAL_CLEAR_AND_BUY_HULL, HULL_ADDER, 0, 0}),
                     DEAL_DONE);
    assert_true(commander->cash_tenths > 200000);
    assert_int_equal(commander_giveable(commander), 200000);

    sim_career_order(client, ORDER_START_OVER, 0);
    assert_int_equal(commander_wealth(commander, &rules), wealth);
    assert_int_equal(commander_giveable(commander) + commander->work.standing, 0);
    commander_earn(commander, 10 * shipyard_price(HULL_COBRA_MK3, &rules));
    assert_int_equal(shipyard_trade_in(commander, &rules), 600000);
    sim_destroy(sim);
}

TEST(refits_are_bought_a_mark_at_a_time)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = join_trusted(sim);
    const Commander *commander = &sim_pilot(client)->commander;
    Commander before = *commander;
    assert_int_equal(order(client, WORK_ORDER_BUY_REFIT, REFIT_RACKS).kind, WORK_NEWS_REFITTED);
    assert_int_equal(commander->cash_tenths,
                     before.cash_tenths - refit_price(&before, REFIT_RACKS));
    assert_int_equal(hold_capacity(commander), hold_capacity(&before) + 2);
    assert_int_equal(order(client, WORK_ORDER_BUY_REFIT, REFIT_RACKS).what, WORK_NO_CASH);
    sim->settings.play = (PlayRules){0};
    sim_run(sim, 2);
    assert_int_equal(order(client, WORK_ORDER_BUY_REFIT, REFIT_FOCUS).what, WORK_NOT_OFFERED);
    assert_int_equal(board_of(client).count, 0);
    sim_destroy(sim);
}

TEST(a_hosts_file_is_read_or_refused_with_the_cause)
{
    static const char *const MISTAKES[][2] = {
        {"[job1]\nkind = smuggling\n", "line 2"},
        {"[job33]\nkind = rescue\n", "line 2"},
        {"[job1]\ntitle = Caf\xE9\n", "UTF-8"},
        {"[job4]\nfrom = Lave\n", "[job4]: it needs a kind"},
        {"[job1]\nkind = rescue\nfrom = Lav\n", "'Lav' does not"},
        {"[job1]\nkind = haulage\nfrom = Lave\n", "another system"},
    };
    const char *folder = scratch_folder();
    HostJob jobs[HOST_JOBS_MAX] = {0};
    Error error;
    assert_true(
        job_file_read(scratch_write(folder, "jobs.ini",
                                    "\xEF\xBB\xBF[job2]\r\nkind = Haulage\r\ntitle = Tea\r\n"
                                    "from = lave\r\nto = Diso\r\ngrade = 2\r\npay = 700\r\n"),
                      jobs, &error));
    for (int i = 0; i < COUNT_OF(MISTAKES); i++) {
        assert_false(
            job_file_read(scratch_write(folder, "jobs.ini", MISTAKES[i][0]), jobs, &error));
        assert_contains(error.text, MISTAKES[i][1]);
    }
    Commander commander = career_jameson();
    JobBoard board = {0};
    job_board_add_hosts(&board, &commander, jobs);
    assert_int_equal(board.count, 0);
    commander.work.standing = (uint16_t)job_grade_spec(1)->standing;
    job_board_add_hosts(&board, &commander, jobs);
    assert_string_equal(board.offers[0].title, "Tea");
    assert_true(system_id_equal(board.offers[0].system, SYSTEM_DISO));
    assert_int_equal(board.offers[0].pay_tenths, 7000);
}

TEST(a_generous_start_is_worked_off_before_anything_can_be_given)
{
    static const struct {
        int cash_cr, giveable_cr;
    } STARTS[] = {{100, 8000}, {1100, 7000}, {900000, 3000}};
    for (int i = 0; i < COUNT_OF(STARTS); i++) {
        Sim *sim = sim_career_quiet_universe();
        sim->settings.universe.cash_cr = STARTS[i].cash_cr;
        SimClient *client = sim_career_join(sim, "Ann");
        for (int life = 0; life < 2; life++) {
            Commander *commander = &sim_pilot(client)->commander;
            commander_earn(commander, 80000);
            assert_int_equal(commander_giveable(commander), 10 * STARTS[i].giveable_cr);
            sim_career_order(client, ORDER_START_OVER, 0);
        }
        sim_destroy(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_job_can_be_flown_and_pays),
        cmocka_unit_test(a_haulier_who_jumps_at_once_still_meets_the_second_ambush),
        cmocka_unit_test(a_wing_shares_a_job_and_only_those_who_fight_are_paid),
        cmocka_unit_test(a_haulier_whose_wing_does_all_the_fighting_gets_only_the_deposit),
        cmocka_unit_test(a_pilot_with_no_cash_fuel_or_laser_can_earn_again),
        cmocka_unit_test(abandoning_costs_the_deposit_and_standing_and_redraws_nothing),
        cmocka_unit_test(a_job_outlasts_the_server_but_its_load_does_not_outlast_the_ship),
        cmocka_unit_test(trading_down_and_starting_over_earn_nothing),
        cmocka_unit_test(refits_are_bought_a_mark_at_a_time),
        cmocka_unit_test(a_hosts_file_is_read_or_refused_with_the_cause),
        cmocka_unit_test(a_generous_start_is_worked_off_before_anything_can_be_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
