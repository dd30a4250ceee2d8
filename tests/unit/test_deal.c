#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/contract.h"
#include "common/rules/career/deal.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/standing.h"
#include "tests/support/career.h"
#include "tests/support/check.h"
#include "tests/support/reference.h"

enum { RICH = 100000000 };

static Commander at_best_yard(HullId hull, int64_t cash_tenths)
{
    return career_docked(career_find_system(ECONOMY_RICH_INDUSTRIAL, GOVERNMENT_DEMOCRACY, 11),
                         hull, cash_tenths);
}

/* Makes a deal that must succeed, and returns its cost. */
static int64_t pay(Commander *commander, DealKind kind, int what, int units, int mount)
{
    Deal deal = {kind, (uint8_t)what, (uint8_t)units, (uint8_t)mount};
    int64_t before = commander->cash_tenths;
    assert_int_equal(deal_apply(commander, deal, &DEAL_RULES_DEFAULT, &(Rng){1}), DEAL_DONE);
    return before - commander->cash_tenths;
}

static DealResult ask(const Commander *commander, DealKind kind, int what, int units, int mount)
{
    Deal deal = {kind, (uint8_t)what, (uint8_t)units, (uint8_t)mount};
    return deal_quote(commander, deal, &DEAL_RULES_DEFAULT).result;
}

TEST(goods_are_limited_by_stock_cash_and_hold)
{
    Commander c = career_jameson();
    assert_int_equal(ask(&c, DEAL_BUY_GOODS, GOOD_FOOD, 17, 0), DEAL_NO_STOCK);
    assert_int_equal(ask(&c, DEAL_BUY_GOODS, GOOD_GOLD, 3, 0), DEAL_NO_CASH);
    assert_int_equal(ask(&c, DEAL_BUY_GOODS, GOOD_MINERALS, 25, 0), DEAL_HOLD_FULL);
    assert_int_equal(deal_most_units(&c, GOOD_GOLD), 2);
    assert_int_equal(pay(&c, DEAL_BUY_GOODS, GOOD_FOOD, 16, 0), 576);
    assert_int_equal(ask(&c, DEAL_SELL_GOODS, GOOD_FOOD, 17, 0), DEAL_NOT_ABOARD);
    assert_int_equal(pay(&c, DEAL_SELL_ALL_GOODS, 0, 0, 0), -576);
    assert_int_equal(c.stock[GOOD_FOOD], 0);
    c.cargo[GOOD_GOLD] = 199;
    assert_int_equal(ask(&c, DEAL_BUY_GOODS, GOOD_GOLD, 1, 0), DEAL_SAFE_FULL);
    c.docked = false;
    assert_int_equal(ask(&c, DEAL_SELL_GOODS, GOOD_GOLD, 1, 0), DEAL_NOT_DOCKED);
}

TEST(fuel_goes_as_far_as_the_cash)
{
    Commander c = career_docked(SYSTEM_LAVE, HULL_ASP, 101);
    assert_int_equal(ask(&c, DEAL_BUY_FUEL, 0, 0, 0), DEAL_TANK_FULL);
    c.fuel_tenths = 0;
    assert_int_equal(pay(&c, DEAL_BUY_FUEL, 0, 0, 0), 100);
    assert_int_equal(ask(&c, DEAL_BUY_FUEL, 0, 0, 0), DEAL_NO_CASH);
    c.cash_tenths = 1000;
    assert_int_equal(pay(&c, DEAL_BUY_FUEL, 0, 0, 0), 150);
    assert_int_equal(c.fuel_tenths, 125);
}

TEST(equipment_shares_the_hold)
{
    Commander c = at_best_yard(HULL_ADDER, RICH);
    assert_int_equal(pay(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_MILITARY_LASER, 0, VIEW_REAR), 60000);
    c.cargo[GOOD_FOOD] = 7;
    assert_int_equal(hold_free(&c), 0);
    assert_int_equal(hold_capacity(&c), 8);
    assert_int_equal(ask(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_ECM, 0, 0), DEAL_HOLD_FULL);
    assert_int_equal(ask(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_BEAM_LASER, 0, VIEW_FRONT),
                     DEAL_HOLD_FULL);
    assert_int_equal(ask(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_BEAM_LASER, 0, VIEW_LEFT),
                     DEAL_NO_MOUNT);
    assert_int_equal(pay(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_BEAM_LASER, 0, VIEW_REAR), -50000);
    assert_int_equal(pay(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_MISSILE, 0, 0), 250);
    assert_int_equal(ask(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_MISSILE, 0, 0), DEAL_RACKS_FULL);

    assert_int_equal(pay(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_LARGE_BAY, 0, 0), 5000);
    c.cargo[GOOD_FOOD] = 9;
    assert_int_equal(ask(&c, DEAL_SELL_EQUIPMENT, EQUIPMENT_LARGE_BAY, 0, 0), DEAL_BAY_HOLDS_CARGO);
    c.cargo[GOOD_FOOD] = 8;
    assert_int_equal(ask(&c, DEAL_SELL_EQUIPMENT, EQUIPMENT_LARGE_BAY, 0, 0),
                     DEAL_BAY_HOLDS_EQUIPMENT);
    assert_int_equal(pay(&c, DEAL_SELL_EQUIPMENT, EQUIPMENT_BEAM_LASER, 0, VIEW_REAR), -5000);
    assert_int_equal(pay(&c, DEAL_SELL_EQUIPMENT, EQUIPMENT_LARGE_BAY, 0, 0), -2500);
}

TEST(shops_sell_by_tech_level_government_and_rules)
{
    DealListing list[DEAL_LIST_MAX];
    Commander c = career_docked(SYSTEM_LAVE, HULL_KRAIT, RICH);
    assert_int_equal(deal_shop(&c, &DEAL_RULES_DEFAULT, list), 7);
    assert_int_equal(ask(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_ESCAPE_POD, 0, 0), DEAL_NOT_SOLD_HERE);
    assert_int_equal(ask(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_MISSILE, 0, 0), DEAL_NO_RACKS);
    assert_int_equal(ask(&c, DEAL_SCRAMBLE, 0, 0, 0), DEAL_NOT_SOLD_HERE);

    c = at_best_yard(HULL_COBRA_MK3, RICH);
    assert_int_equal(deal_shop(&c, &DEAL_RULES_DEFAULT, list), 15);
    assert_int_equal(deal_shop(&c, &(DealRules){.hull_price_percent = 100}, list), 14);
    assert_int_equal(pay(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_ENERGY_BOMB, 0, 0), 9000);
    assert_int_equal(pay(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_IFF, 0, 0), 25000);
    c.fittings |= FITTING_NAVAL_ENERGY;
    assert_int_equal(deal_resales(&c, list), 2);
    assert_int_equal(ask(&c, DEAL_BUY_EQUIPMENT, EQUIPMENT_EXTRA_ENERGY, 0, 0),
                     DEAL_ALREADY_FITTED);
    assert_int_equal(ask(&c, DEAL_SELL_EQUIPMENT, EQUIPMENT_NAVAL_ENERGY, 0, 0),
                     DEAL_NAVY_PROPERTY);

    c = career_docked(SYSTEM_RIEDQUAT, HULL_COBRA_MK3, RICH);
    int lines = deal_shop(&c, &DEAL_RULES_DEFAULT, list);
    assert_int_equal(list[lines - 1].deal.kind, DEAL_SCRAMBLE);
    assert_int_equal(pay(&c, DEAL_SCRAMBLE, 0, 0, 0), 50000);
    assert_int_equal(deal_shop(&c, &DEAL_RULES_DEFAULT, list), lines - 1);
    assert_true(registration_equal(commander_shown_registration(&c), REGISTRATION_HIDDEN));
}

TEST(yards_stock_by_economy_and_anarchy)
{
    static const int lawful[] = {10, 8, 6, 5, 4, 4, 3, 1}, extra[] = {3, 3, 3, 2, 2, 2, 1, 0};
    HullId hulls[HULL_COUNT];
    for (Economy economy = 0; economy < ECONOMY_COUNT; economy++) {
        StarSystem system = {.economy = economy, .government = GOVERNMENT_FEUDAL};
        assert_int_equal(shipyard_stock(&system, hulls), lawful[economy]);
        assert_int_equal(hulls[0], HULL_ADDER);
        system.government = GOVERNMENT_ANARCHY;
        int count = shipyard_stock(&system, hulls);
        assert_int_equal(count, lawful[economy] + extra[economy]);
        for (int i = 1; i < count; i++)
            assert_true(hull_spec(hulls[i - 1])->price_cr < hull_spec(hulls[i])->price_cr);
    }
}

TEST(hulls_trade_in_at_three_fifths)
{
    Commander c = at_best_yard(HULL_ADDER, 838000);
    c.scrambled = true;
    assert_int_equal(pay(&c, DEAL_BUY_HULL, HULL_COBRA_MK3, 0, 0), 838000);
    assert_int_equal(c.fuel_tenths, 70);
    assert_false(c.scrambled || registration_equal(c.registration, REGISTRATION_FIRST));
    assert_int_equal(pay(&c, DEAL_BUY_HULL, HULL_ADDER, 0, 0), -330000);

    c = career_jameson();
    assert_int_equal(shipyard_trade_in(&c, &DEAL_RULES_DEFAULT), 162000);
    assert_int_equal(shipyard_trade_in(&c, &(DealRules){.hull_price_percent = 10}), 16200);
    c.hull = HULL_SIDEWINDER;
    assert_int_equal(shipyard_trade_in(&c, &DEAL_RULES_DEFAULT), 123000);
}

TEST(a_yard_names_the_first_obstacle)
{
    Commander c = at_best_yard(HULL_ANACONDA, 0);
    c.trumbles = 1;
    c.fittings = FITTING_LARGE_BAY | FITTING_NAVAL_ENERGY;
    c.cargo[GOOD_FOOD] = 6;
    c.missiles = 2;
    assert_int_equal(ask(&c, DEAL_BUY_HULL, HULL_MAMBA, 0, 0), DEAL_NOT_SOLD_HERE);
    assert_int_equal(ask(&c, DEAL_BUY_HULL, HULL_ASP, 0, 0), DEAL_TRUMBLES_ABOARD);
    c.trumbles = 0;
    assert_int_equal(ask(&c, DEAL_BUY_HULL, HULL_ASP, 0, 0), DEAL_EQUIPMENT_ABOARD);
    c.fittings = FITTING_NAVAL_ENERGY;
    assert_int_equal(ask(&c, DEAL_BUY_HULL, HULL_ASP, 0, 0), DEAL_TOO_MUCH_CARGO);
    c.cargo[GOOD_FOOD] = 5;
    assert_int_equal(ask(&c, DEAL_BUY_HULL, HULL_ASP, 0, 0), DEAL_TOO_MANY_MISSILES);
    c.missiles = 1;
    assert_int_equal(ask(&c, DEAL_BUY_HULL, HULL_ASP, 0, 0), DEAL_NO_CASH);
}

TEST(clearing_sells_just_what_is_in_the_way)
{
    Commander c = at_best_yard(HULL_COBRA_MK3, RICH);
    c.fittings = FITTING_LARGE_BAY | FITTING_ECM | FITTING_NAVAL_ENERGY;
    c.lasers[VIEW_LEFT] = LASER_BEAM;
    c.cargo[GOOD_FOOD] = 20;
    c.cargo[GOOD_FURS] = 12;
    c.missiles = 4;
    Commander python = c;
    pay(&python, DEAL_CLEAR_AND_BUY_HULL, HULL_PYTHON, 0, 0);
    assert_int_equal(hold_cargo_weight(&python), 24); /* so that the old bay could come out */

    DealListing sales[DEAL_LIST_MAX];
    int64_t proceeds = 0;
    for (int i = deal_clearance(&c, HULL_ADDER, sales); i > 0; i--)
        proceeds += sales[i - 1].price_tenths;
    assert_int_equal(pay(&c, DEAL_CLEAR_AND_BUY_HULL, HULL_ADDER, 0, 0), -330000 - proceeds);
    assert_int_equal(c.cargo[GOOD_FOOD], 0);
    assert_int_equal(c.cargo[GOOD_FURS], 7);
    assert_int_equal(c.missiles, 1);
    assert_int_equal(c.fittings, FITTING_NAVAL_ENERGY);
}

static Commander courier(uint8_t byte, uint8_t record, int points, HullId hull, ChartPoint previous)
{
    Commander c = career_docked(SYSTEM_LAVE, hull, RICH);
    c.market.byte = byte;
    c.legal_record = record;
    c.kill_points_256ths = (uint32_t)points * POINT_STEPS;
    c.contract.destination = previous;
    return c;
}

static void assert_offer(ContractOffer offer, int system, int fee_tenths, int value_tenths)
{
    assert_int_equal(offer.system, system);
    assert_int_equal(offer.fee_tenths, fee_tenths);
    assert_int_equal(offer.value_tenths, value_tenths);
}

TEST(contract_offers_match_the_original)
{
    ContractOffer offers[CONTRACT_OFFERS_MAX];
    Commander c = courier(0, 0, 0, HULL_ADDER, (ChartPoint){0, 0});
    assert_int_equal(contract_offers(&c, offers), 10);
    assert_offer(offers[0], 185, 5686, 45366);
    assert_offer(offers[9], 203, 4722, 37746);

    c = courier(200, 60, 5, HULL_COBRA_MK3, (ChartPoint){96, 90});
    assert_int_equal(contract_offers(&c, offers), 4);
    assert_offer(offers[0], 72, 642, 5250);
    assert_offer(offers[1], 133, 4947, 39507);
    assert_offer(offers[2], 194, 4176, 33360);
    assert_offer(offers[3], 255, 546, 4386);

    c = courier(150, 100, 5, HULL_COBRA_MK3, (ChartPoint){20, 173});
    assert_int_equal(contract_offers(&c, offers), 1);
    assert_offer(offers[0], 78, 8159, 65247);
    assert_int_equal(ask(&c, DEAL_ACCEPT_CONTRACT, 79, 0, 0), DEAL_NO_SUCH_OFFER);
    assert_int_equal(pay(&c, DEAL_ACCEPT_CONTRACT, 78, 0, 0), 8159);
    assert_int_equal(c.legal_record, 154);
    assert_int_equal(c.contract.value_tenths, 65247);
    assert_int_equal(ask(&c, DEAL_ACCEPT_CONTRACT, 78, 0, 0), DEAL_CONTRACT_RUNNING);
}

TEST(a_fee_follows_its_value_and_shady_work_wraps_the_record)
{
    int priced = 0, wrapped = 0;
    for (int i = 0; i < 256 * HULL_COUNT; i++) {
        Commander c = courier((uint8_t)i, i % 3 ? 200 : 0, 0, i / 256, (ChartPoint){0, 0});
        ContractOffer offers[CONTRACT_OFFERS_MAX];
        for (int n = contract_offers(&c, offers) - 1; n >= 0; n--) {
            if (offers[n].fee_tenths == 1285) {
                assert_int_equal(offers[n].value_tenths, 10245);
                priced++;
            }
            if (offers[n].legal_penalty == 100) {
                Commander taker = c;
                pay(&taker, DEAL_ACCEPT_CONTRACT, offers[n].system, 0, 0);
                assert_int_equal(taker.legal_record, 44);
                wrapped++;
            }
        }
    }
    assert_true(priced > 0 && wrapped > 0);
}

TEST(the_best_trade_heeds_cash_and_conscience)
{
    Commander c = career_jameson();
    TradeTip tip = deal_best_trade(&c, ECONOMY_RICH_INDUSTRIAL, false);
    assert_int_equal(tip.good, GOOD_FOOD);
    assert_int_equal(tip.units, 16);
    assert_int_equal(tip.profit_tenths, 16 * (78 - 36));
    c.cash_tenths = RICH;
    assert_int_equal(deal_best_trade(&c, ECONOMY_RICH_INDUSTRIAL, false).good, GOOD_FURS);
    memset(c.stock, 0, sizeof c.stock);
    c.stock[GOOD_SLAVES] = 5;
    assert_int_equal(deal_best_trade(&c, ECONOMY_RICH_INDUSTRIAL, false).units, 0);
    assert_int_equal(deal_best_trade(&c, ECONOMY_RICH_INDUSTRIAL, true).units, 5);
}

static Deal random_deal(Rng *rng)
{
    int range = rng_chance(rng, 16) ? 256 : GOOD_COUNT;
    Deal deal = {.kind = (DealKind)rng_below(rng, DEAL_KIND_COUNT + 1)};
    deal.what = (uint8_t)rng_below(rng, deal.kind == DEAL_ACCEPT_CONTRACT ? 256 : range);
    deal.units = (uint8_t)rng_below(rng, range);
    deal.mount = (uint8_t)rng_below(rng, range / 4 + 1);
    return deal;
}

TEST(no_run_of_deals_makes_wealth_and_a_refusal_changes_nothing)
{
    Rng rng = {1984};
    int done[DEAL_KIND_COUNT] = {0};
    for (int run = 0; run < 300; run++) {
        DealRules rules = {rng_between(&rng, 1, 200), true, ISSUED_TRADE_IN_ADDER};
        SystemId system = {(uint8_t)(run % GALAXY_COUNT), (uint8_t)rng_next(&rng)};
        Commander c = career_docked(system, run % HULL_COUNT, rng_below(&rng, 1000) << run % 16);
        c.hull_issued = run % 2;
        c.fuel_tenths = 0;
        c.trumble_offer = run % 5 ? TRUMBLE_NOT_OFFERED : TRUMBLE_ON_OFFER;
        for (int step = 0; step < 400; step++) {
            Commander before;
            memcpy(&before, &c, sizeof c);
            Deal deal = random_deal(&rng);
            DealQuote quote = deal_quote(&c, deal, &rules);
            assert_int_equal(deal_apply(&c, deal, &rules, &rng), quote.result);
            if (quote.result != DEAL_DONE) {
                assert_int_equal(memcmp((const char *)&before, (const char *)&c, sizeof c), 0);
                assert_non_null(deal_result_text(quote.result));
                continue;
            }
            done[deal.kind]++;
            assert_int_equal(before.cash_tenths - c.cash_tenths, quote.cost_tenths);
            assert_true(commander_wealth(&c, &rules) <= commander_wealth(&before, &rules));
            assert_true(hold_cargo_weight(&c) + hold_equipment_weight(&c) <= hold_capacity(&c));
            assert_true(commander_valid(&c, NULL));
        }
    }
    for (DealKind kind = 0; kind < DEAL_KIND_COUNT; kind++)
        assert_true(done[kind] > 0);
}

TEST(equipment_matches_the_reference)
{
    static const char *const columns[] = {"cat0_cr", "cat1_cr", "cat2_cr", "cat3_cr", "cat4_cr"};
    Reference row;
    for (reference_open(&row, "equipment_prices.csv"); reference_next(&row);) {
        int id = (int)reference_number(&row, "item_id");
        if (id == 0) {
            assert_near(FUEL_PRICE_TENTHS, reference_number(&row, "cat0_cr"), 0);
            continue;
        }
        const EquipmentSpec *spec = equipment_spec(id <= EQUIPMENT_ENERGY_BOMB ? id - 1 : id);
        assert_string_equal(spec->name, reference_text(&row, "name"));
        assert_near(spec->tech_level, reference_number(&row, "min_tech_level"), 0);
        assert_near(spec->weight_t, reference_number(&row, "weight_t"), 0);
        for (int i = 0; i < PRICE_CATEGORIES; i++)
            assert_near(spec->price_cr[i], reference_number(&row, columns[i]), 0);
    }
}

/* This one holds for any row that is added to the table. */
TEST(every_device_has_its_own_bit_and_can_be_bought_and_sold_unless_it_is_a_reward)
{
    SystemId shop = career_find_system(ECONOMY_RICH_INDUSTRIAL, GOVERNMENT_CORPORATE, 15);
    const DealRules rules = DEAL_RULES_DEFAULT;
    int bits = 0;
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++) {
        const EquipmentSpec *spec = equipment_spec(item);
        if (!spec->fitting)
            continue;
        assert_false(bits & spec->fitting);
        bits |= spec->fitting;
        Commander c = career_docked(shop, HULL_COBRA_MK3, 1000000);
        Deal deal = {.kind = DEAL_BUY_EQUIPMENT, .what = (uint8_t)item};
        assert_int_equal(deal_apply(&c, deal, &rules, NULL),
                         spec->reward ? DEAL_NOT_SOLD_HERE : DEAL_DONE);
        assert_int_equal(c.fittings, spec->reward ? 0 : spec->fitting);
        equipment_fit(&c, spec->fitting);
        assert_true(commander_valid(&c, NULL));
        deal.kind = DEAL_SELL_EQUIPMENT;
        assert_int_equal(deal_apply(&c, deal, &rules, NULL),
                         spec->reward ? DEAL_NAVY_PROPERTY : DEAL_DONE);
    }
    assert_int_equal(bits, FITTINGS_ALL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(goods_are_limited_by_stock_cash_and_hold),
        cmocka_unit_test(fuel_goes_as_far_as_the_cash),
        cmocka_unit_test(equipment_shares_the_hold),
        cmocka_unit_test(shops_sell_by_tech_level_government_and_rules),
        cmocka_unit_test(yards_stock_by_economy_and_anarchy),
        cmocka_unit_test(hulls_trade_in_at_three_fifths),
        cmocka_unit_test(a_yard_names_the_first_obstacle),
        cmocka_unit_test(clearing_sells_just_what_is_in_the_way),
        cmocka_unit_test(contract_offers_match_the_original),
        cmocka_unit_test(a_fee_follows_its_value_and_shady_work_wraps_the_record),
        cmocka_unit_test(the_best_trade_heeds_cash_and_conscience),
        cmocka_unit_test(no_run_of_deals_makes_wealth_and_a_refusal_changes_nothing),
        cmocka_unit_test(equipment_matches_the_reference),
        cmocka_unit_test(
            every_device_has_its_own_bit_and_can_be_bought_and_sold_unless_it_is_a_reward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
