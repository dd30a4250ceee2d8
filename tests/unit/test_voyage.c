#include "common/base/util.h"
#include "common/rules/career/deal.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/standing.h"
#include "common/rules/career/voyage.h"
#include "tests/support/career.h"
#include "tests/support/check.h"

static const MarketDraw FIRST_MARKET = {0, 0};

static DockingNews visit(Commander *commander, SystemId system)
{
    voyage_launch(commander);
    commander->system = system;
    return voyage_dock(commander, FIRST_MARKET);
}

static Commander flying(void)
{
    Commander commander = career_jameson();
    voyage_launch(&commander);
    return commander;
}

TEST(a_new_commander_gets_what_the_hull_can_take)
{
    Commander c = career_jameson();
    assert_true(commander_valid(&c, NULL) && c.docked);
    assert_int_equal(c.fuel_tenths, 70);
    assert_int_equal(c.missiles, 3);
    assert_int_equal(hold_free(&c), 24);

    StartingKit kit = {HULL_KRAIT, 5, {LASER_BEAM, LASER_BEAM}, FITTING_ECM, 4};
    c = commander_new("Vega", REGISTRATION_FIRST, &kit, FIRST_MARKET);
    assert_true(commander_valid(&c, NULL));
    assert_int_equal(c.missiles, 0);
    assert_int_equal(hold_equipment_weight(&c), 2);
}

TEST(a_damaged_commander_is_named_and_mended)
{
    Commander c = career_jameson();
    const char *error;
    c.hull = HULL_COUNT;
    c.missiles = 9;
    c.registration.number = 0;
    assert_false(commander_valid(&c, &error));
    assert_contains(error, "hull");
    commander_repair(&c, &(Rng){1});
    assert_true(commander_valid(&c, NULL));
    assert_int_equal(c.missiles, 4);
    c.station.galaxy = 8;
    assert_false(commander_valid(&c, &error));
    assert_contains(error, "galaxy");
}

TEST(coming_back_restocks_nothing_until_the_market_changes)
{
    Commander c = career_jameson();
    c.stock[GOOD_FOOD] = 3;
    visit(&c, SYSTEM_LAVE);
    assert_int_equal(c.stock[GOOD_FOOD], 3);
    visit(&c, SYSTEM_DISO);
    assert_int_equal(c.stock[GOOD_FOOD], 18);
    c.stock[GOOD_FOOD] = 5;
    visit(&c, SYSTEM_LAVE);
    assert_int_equal(c.stock[GOOD_FOOD], 3);
    visit(&c, SYSTEM_DISO);
    assert_int_equal(c.stock[GOOD_FOOD], 5);

    for (int i = 0; i < 3 * STOCK_HISTORY_MAX; i++)
        visit(&c, (SystemId){1, (uint8_t)i});
    visit(&c, SYSTEM_LAVE);
    assert_int_equal(c.stock[GOOD_FOOD], 3);
    voyage_dock(&c, (MarketDraw){1, 0});
    assert_int_equal(c.stock[GOOD_FOOD], 16);
}

TEST(a_contract_halves_at_the_wrong_station)
{
    Commander c = career_jameson();
    c.contract = (Contract){10245, system_at(SYSTEM_DISO).place};
    assert_int_equal(visit(&c, SYSTEM_LAVE).contract_tenths, 5122);
    assert_int_equal(visit(&c, SYSTEM_LEESTI).contract, CONTRACT_HALVED);
    DockingNews news = visit(&c, SYSTEM_DISO);
    assert_int_equal(news.contract, CONTRACT_DELIVERED);
    assert_int_equal(news.contract_tenths, 2561);
    assert_int_equal(c.cash_tenths, 3561);
    assert_int_equal(visit(&c, SYSTEM_DISO).contract, CONTRACT_NO_NEWS);
    c.contract.value_tenths = 1;
    assert_int_equal(visit(&c, SYSTEM_LAVE).contract, CONTRACT_EXPIRED);
    assert_true(chart_point_equal(c.contract.destination, system_at(SYSTEM_DISO).place));
}

TEST(jumps_burn_fuel_and_fade_the_record)
{
    Rng rng = {1};
    Commander c = career_jameson();
    c.cargo[GOOD_SLAVES] = 4;
    c.cargo[GOOD_FIREARMS] = 1;
    voyage_launch(&c);
    assert_int_equal(c.legal_record, 9);
    assert_int_equal(voyage_jump_range(&c, SYSTEM_LAVE.index), JUMP_ALREADY_THERE);
    voyage_hyperspace(&c, SYSTEM_DISO.index, false, &rng);
    assert_int_equal(c.fuel_tenths, 34);
    assert_int_equal(c.legal_record, 4);
    assert_int_equal(voyage_jump_range(&c, SYSTEM_LAVE.index), JUMP_OUT_OF_RANGE);

    assert_true(work_has_visited(&c.work, SYSTEM_LAVE.index));
    assert_false(work_has_visited(&c.work, SYSTEM_RIEDQUAT.index));

    assert_false(voyage_galactic_jump(&c, &rng));
    c.fittings = FITTING_GALACTIC_DRIVE;
    c.contract.value_tenths = 100;
    assert_true(voyage_galactic_jump(&c, &rng));
    assert_string_equal(system_at(c.system).name, "Ororra");
    assert_false(work_has_visited(&c.work, SYSTEM_LAVE.index));
    assert_int_equal(c.fittings + c.legal_record + c.contract.value_tenths, 0);
}

TEST(witchspace_has_no_bounties_and_no_escape)
{
    Rng rng = {1};
    Commander c = flying();
    c.fittings = FITTING_ESCAPE_POD;
    voyage_hyperspace(&c, SYSTEM_DISO.index, true, &rng);
    assert_true(chart_point_equal(commander_chart_place(&c), (ChartPoint){20, 173 ^ 31}));
    assert_false(voyage_escape(&c, FIRST_MARKET, &rng, &(DockingNews){0}));
    assert_int_equal(voyage_reward_kill(&c, TYPE_THARGOID, false, 1).bounty_tenths, 0);
    assert_true(c.kill_points_256ths > 0);
    voyage_hyperspace(&c, SYSTEM_LAVE.index, false, &rng);
    assert_false(c.in_witchspace);
}

TEST(death_costs_the_cargo_and_a_tenth)
{
    Commander c = flying();
    voyage_hyperspace(&c, SYSTEM_DISO.index, false, &(Rng){1});
    c.cargo[GOOD_GOLD] = 5;
    c.legal_record = 60;
    assert_int_equal(voyage_die(&c), 100);
    assert_true(c.docked && system_id_equal(c.system, SYSTEM_LAVE));
    assert_int_equal(c.cargo[GOOD_GOLD], 0);
    assert_int_equal(c.fuel_tenths, 70);
    assert_int_equal(c.legal_record, 60);
    assert_int_equal(voyage_forfeit_bounty(&c), 900);
    c.cash_tenths = 9000;
    assert_int_equal(voyage_forfeit_bounty(&c), 5000);
    c.legal_record = 49;
    assert_int_equal(voyage_forfeit_bounty(&c), 0);
}

TEST(a_pod_clears_any_record_but_a_fresh_murder)
{
    Rng rng = {1};
    DockingNews news;
    Commander c = flying();
    legal_record_add_assault(&c);
    assert_int_equal(c.legal_record, 15);
    legal_record_add_murder(&c);
    voyage_hyperspace(&c, SYSTEM_DISO.index, false, &rng);
    c.fittings = FITTING_ESCAPE_POD;
    c.scrambled = true;
    assert_true(voyage_escape(&c, FIRST_MARKET, &rng, &news));
    assert_true(system_id_equal(c.station, SYSTEM_DISO) && !c.scrambled && c.fittings == 0);
    assert_int_equal(legal_status(c.legal_record), LEGAL_FUGITIVE);

    legal_record_serve_time(&c, MURDER_FUGITIVE_TICKS);
    c.fittings = FITTING_ESCAPE_POD;
    assert_true(voyage_escape(&c, FIRST_MARKET, &rng, &news));
    assert_string_equal(legal_status_name(legal_status(c.legal_record)), "Clean");
}

TEST(littering_a_safe_zone_is_an_offence)
{
    Commander c = flying();
    for (int i = 0; i < 24; i++)
        assert_true(voyage_scoop(&c, GOOD_FOOD));
    assert_false(voyage_scoop(&c, GOOD_FOOD));
    assert_true(voyage_scoop(&c, voyage_salvage(TYPE_THARGON, NULL)));
    assert_false(voyage_jettison(&c, GOOD_ALIEN_ITEMS, false));
    assert_true(voyage_jettison(&c, GOOD_FOOD, false));
    for (int record = 15; record <= 60; record += 15) {
        assert_true(voyage_jettison(&c, GOOD_FOOD, true));
        assert_int_equal(c.legal_record, record);
        assert_int_equal(legal_status(record), record < 60 ? LEGAL_OFFENDER : LEGAL_FUGITIVE);
    }
    c.system = SYSTEM_RIEDQUAT;
    assert_true(voyage_jettison(&c, GOOD_FOOD, true));
    assert_int_equal(c.legal_record, 60);
    assert_int_equal(c.cargo[GOOD_FOOD], 18);
}

TEST(lawful_stations_take_a_scrambled_ship_for_a_pirate)
{
    static const uint8_t records[] = {0, 30, 60, 100, 180};
    for (int i = 0; i < COUNT_OF(records); i++) {
        Commander c = {.legal_record = records[i]};
        assert_false(legal_record_inspect(&c, GOVERNMENT_DEMOCRACY));
        c.scrambled = true;
        assert_false(legal_record_inspect(&c, GOVERNMENT_DICTATORSHIP));
        assert_int_equal(legal_record_inspect(&c, GOVERNMENT_DEMOCRACY), records[i] < 100);
        assert_int_equal(c.legal_record, max_int(records[i], 100));
    }
}

TEST(kills_bring_rank_bounty_and_blame)
{
    Commander c = flying();
    int bounty = object_spec(TYPE_MAMBA)->bounty_tenths;
    assert_int_equal(voyage_reward_kill(&c, TYPE_MAMBA, false, 2).bounty_tenths, bounty / 2);
    assert_int_equal(c.cash_tenths, 1000 + bounty / 2);
    c.kill_points_256ths = 256 * POINT_STEPS - 1;
    assert_true(voyage_reward_kill(&c, TYPE_MAMBA, false, 1).praised);
    assert_false(voyage_reward_kill(&c, TYPE_MAMBA, false, 1).praised);
    voyage_blame_kill(&c, TYPE_PYTHON);
    assert_int_equal(c.legal_record, 0);
    voyage_blame_kill(&c, TYPE_VIPER);
    assert_int_equal(c.legal_record, 64);
    assert_string_equal(rank_name(rank_for_points(7)), "Harmless");
    assert_string_equal(rank_name(rank_for_points(6399)), "Deadly");
    assert_int_equal(rank_for_points(rank_points(RANK_ELITE)), RANK_ELITE);
}

TEST(hits_break_only_what_is_fragile)
{
    Rng rng = {1};
    Commander c = flying();
    c.fittings = FITTINGS_ALL;
    c.cargo[GOOD_FURS] = 9;
    int breakages = 0;
    for (int hit = 0; hit < 10000; hit++)
        breakages += voyage_take_hit(&c, &rng).kind != BREAKAGE_NONE;
    assert_int_equal(breakages, 7);
    assert_int_equal(c.cargo[GOOD_FURS], 0);
    assert_int_equal(c.fittings, FITTING_LARGE_BAY | FITTING_ESCAPE_POD | FITTING_NAVAL_ENERGY |
                                     FITTING_GALACTIC_DRIVE);
}

static SystemId named(int galaxy_number, const char *name)
{
    Galaxy galaxy;
    galaxy_generate(&galaxy, galaxy_number);
    return (SystemId){(uint8_t)galaxy_number, (uint8_t)galaxy_find(&galaxy, name)};
}

TEST(the_clues_lead_to_the_constrictor)
{
    static const char *const trail[] = {"Xeer",   "Reesdice", "Arexe",  "Errius",
                                        "Inbibe", "Ausar",    "Usleri", "Orarra"};
    Commander c = career_jameson();
    assert_int_equal(visit(&c, SYSTEM_LAVE).briefing, BRIEFING_NONE);
    c.kill_points_256ths = 256 * POINT_STEPS;
    assert_int_equal(visit(&c, SYSTEM_LAVE).briefing, BRIEFING_HUNT);
    assert_contains(briefing_text(BRIEFING_HUNT)->text, "Reesdice");
    assert_null(mission_clue(&c));
    for (int i = 0; i < COUNT_OF(trail) - 1; i++) {
        visit(&c, named(i >= 3, trail[i]));
        assert_contains(mission_clue(&c), trail[i + 1]);
        assert_int_equal(mission_target_here(&c), TYPE_NONE);
    }
    visit(&c, named(1, "Orarra"));
    voyage_reward_kill(&c, TYPE_CONSTRICTOR, false, 1); /* the same type, but not the target */
    assert_int_equal(mission_target_here(&c), TYPE_CONSTRICTOR);
    voyage_reward_kill(&c, TYPE_CONSTRICTOR, true, 1);
    assert_int_equal(mission_target_here(&c), TYPE_NONE);
    assert_true(commander_points(&c) >= 512);
    int64_t cash = c.cash_tenths;
    assert_int_equal(visit(&c, c.system).briefing, BRIEFING_HUNT_REWARD);
    assert_int_equal(c.cash_tenths, cash + 50000);
    assert_null(mission_orders(&c));
}

TEST(the_plans_go_from_ceerdi_to_birera)
{
    Commander c = career_jameson();
    c.mission = MISSION_HUNT_PAID;
    c.kill_points_256ths = 1280 * POINT_STEPS;
    c.fittings = FITTING_EXTRA_ENERGY;
    assert_int_equal(visit(&c, SYSTEM_LAVE).briefing, BRIEFING_NONE);
    assert_int_equal(visit(&c, named(2, "Birera")).briefing, BRIEFING_SUMMONS);
    assert_int_equal(visit(&c, named(2, "Birera")).briefing, BRIEFING_NONE);
    assert_int_equal(visit(&c, named(2, "Ceerdi")).briefing, BRIEFING_PLANS);
    assert_contains(mission_orders(&c), "Birera");
    assert_int_equal(visit(&c, named(2, "Birera")).briefing, BRIEFING_PLANS_REWARD);
    assert_int_equal(c.fittings, FITTING_NAVAL_ENERGY);
    assert_int_equal(commander_points(&c), 1536);
    assert_int_equal(visit(&c, named(2, "Birera")).briefing, BRIEFING_NONE);
}

TEST(a_trumble_is_offered_once_and_only_heat_cures_it)
{
    Rng rng = {1};
    Deal buy = {.kind = DEAL_BUY_TRUMBLE};
    Commander c = career_docked(SYSTEM_LAVE, HULL_COBRA_MK3, 50176);
    assert_int_equal(visit(&c, SYSTEM_LAVE).briefing, BRIEFING_TRUMBLE);
    Commander wiser = c;
    assert_int_equal(visit(&wiser, SYSTEM_LAVE).briefing, BRIEFING_NONE);
    assert_int_equal(deal_apply(&wiser, buy, &DEAL_RULES_DEFAULT, &rng), DEAL_NO_SUCH_OFFER);

    assert_int_equal(deal_apply(&c, buy, &DEAL_RULES_DEFAULT, &rng), DEAL_DONE);
    c.cargo[GOOD_FOOD] = 5;
    voyage_launch(&c);
    for (int jump = 0; jump < 20; jump++) {
        c.fuel_tenths = 70;
        voyage_hyperspace(&c, jump % 2 ? SYSTEM_LAVE.index : SYSTEM_DISO.index, false, &rng);
        voyage_trumbles_breed(&c, &rng);
    }
    assert_int_equal(c.trumbles, TRUMBLES_MAX);
    assert_int_equal(c.cargo[GOOD_FOOD] + hold_free(&c), 0);
    voyage_trumbles_check_heat(&c, 239);
    assert_int_equal(c.trumbles, TRUMBLES_MAX);
    for (int check = 0; check < 15; check++)
        voyage_trumbles_check_heat(&c, 240);
    assert_int_equal(c.trumbles, 0);
}

TEST(neither_a_pod_nor_a_death_delivers_anything)
{
    Rng rng = {1};
    DockingNews news;
    Commander c = flying();
    c.system = named(2, "Birera");
    c.mission = MISSION_CARRYING;
    c.contract = (Contract){4000, system_at(c.system).place};
    c.fittings = FITTING_ESCAPE_POD;
    c.cash_tenths = 0;
    assert_true(voyage_escape(&c, FIRST_MARKET, &rng, &news));
    assert_int_equal(news.contract, CONTRACT_HALVED);

    voyage_launch(&c);
    voyage_die(&c); /* which now restarts at the destination */
    assert_int_equal(c.cash_tenths, 0);
    assert_int_equal(c.mission, MISSION_CARRYING);

    voyage_launch(&c);
    assert_int_equal(voyage_dock(&c, FIRST_MARKET).briefing, BRIEFING_PLANS_REWARD);
    assert_int_equal(c.cash_tenths, 2000);
}

/* This one holds for any row that is added to the table. */
TEST(every_mission_stage_leads_to_the_next)
{
    Commander c = career_jameson();
    c.kill_points_256ths = UINT32_MAX / 2;
    for (MissionStage stage = 0; stage < MISSION_COUNT - 1; stage++) {
        const MissionStageSpec *spec = mission_stage_spec(stage);
        const Objective *objective = &spec->objective;
        c.system = objective->system;
        while (objective->kind == OBJECTIVE_DOCK &&
               !(objective->galaxies & IN_GALAXY(c.system.galaxy + 1)))
            assert_true(++c.system.galaxy < GALAXY_COUNT);
        int64_t cash_tenths = c.cash_tenths;
        voyage_launch(&c);
        if (objective->kind == OBJECTIVE_DESTROY)
            mission_on_target_destroyed(&c, objective->target);
        else
            assert_int_equal(voyage_dock(&c, FIRST_MARKET).briefing, spec->briefing);
        assert_int_equal(c.mission, stage + 1);
        assert_int_equal(c.cash_tenths, cash_tenths + spec->reward.cash_tenths);
        assert_non_null(briefing_text(spec->briefing)->title);
        assert_true(commander_valid(&c, NULL));
    }
    assert_int_equal(mission_stage_spec(c.mission)->objective.kind, OBJECTIVE_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_commander_gets_what_the_hull_can_take),
        cmocka_unit_test(a_damaged_commander_is_named_and_mended),
        cmocka_unit_test(coming_back_restocks_nothing_until_the_market_changes),
        cmocka_unit_test(a_contract_halves_at_the_wrong_station),
        cmocka_unit_test(jumps_burn_fuel_and_fade_the_record),
        cmocka_unit_test(witchspace_has_no_bounties_and_no_escape),
        cmocka_unit_test(death_costs_the_cargo_and_a_tenth),
        cmocka_unit_test(a_pod_clears_any_record_but_a_fresh_murder),
        cmocka_unit_test(littering_a_safe_zone_is_an_offence),
        cmocka_unit_test(lawful_stations_take_a_scrambled_ship_for_a_pirate),
        cmocka_unit_test(kills_bring_rank_bounty_and_blame),
        cmocka_unit_test(hits_break_only_what_is_fragile),
        cmocka_unit_test(the_clues_lead_to_the_constrictor),
        cmocka_unit_test(the_plans_go_from_ceerdi_to_birera),
        cmocka_unit_test(a_trumble_is_offered_once_and_only_heat_cures_it),
        cmocka_unit_test(neither_a_pod_nor_a_death_delivers_anything),
        cmocka_unit_test(every_mission_stage_leads_to_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
