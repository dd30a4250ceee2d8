#include "common/base/util.h"
#include "common/rules/career/shipyard.h"
#include "tests/support/career.h"
#include "tests/support/check.h"
#include "tests/support/reference.h"

TEST(shields_scale_the_damage)
{
    static const int strength[] = {2, 3, 4, 5, 6, 7, 8, 10, 11, 13};
    static const int taken[] = {28, 19, 14, 11, 9, 8, 7, 6, 5, 4};
    static const int fatal_hit[] = {19, 27, 37, 47, 57, 64, 73, 85, 102, 128};
    for (int i = 0; i < COUNT_OF(strength); i++) {
        int each = hull_damage_taken(strength[i], 8);
        assert_int_equal(each, taken[i]);
        assert_int_equal((510 + each - 1) / each, fatal_hit[i]);
    }
    assert_int_equal(hull_damage_taken(2, 250), 510);
}

TEST(ratings_are_against_the_cobra)
{
    assert_near(shipyard_ratings(HULL_COBRA_MK3).speed_lm, 0.35, 1e-9);
    assert_near(shipyard_ratings(HULL_COBRA_MK3).shield_percent, 100, 1e-9);
    assert_near(shipyard_ratings(HULL_SIDEWINDER).shield_percent, 28.6, 0.05);
}

TEST(only_the_fer_de_lance_recharges_faster)
{
    static const uint16_t units[] = {0, FITTING_EXTRA_ENERGY, FITTING_NAVAL_ENERGY};
    for (HullId hull = 0; hull < HULL_COUNT; hull++)
        for (int i = 0; i < COUNT_OF(units); i++) {
            Commander commander = {.hull = hull, .fittings = units[i]};
            assert_int_equal(hull_spec(hull)->recharge + commander_energy_unit(&commander),
                             i + (hull == HULL_FER_DE_LANCE ? 2 : 1));
        }
}

TEST(hulls_match_the_reference)
{
    Reference row;
    for (reference_open(&row, "player_ships.csv"); reference_next(&row);) {
        HullId id = (HullId)reference_number(&row, "hull_id");
        const Hull *hull = hull_spec(id);
        HullRatings ratings = shipyard_ratings(id);
        Commander owner = career_docked(SYSTEM_LAVE, id, 0);
        const struct {
            const char *column;
            double value;
        } stats[] = {
            {"price_cr", hull->price_cr},
            {"trade_in_cr", (double)shipyard_trade_in(&owner, &DEAL_RULES_DEFAULT) / 10},
            {"max_economy", hull->max_economy},
            {"anarchy_only", hull->anarchy_only},
            {"speed", hull->handling.top_speed},
            {"speed_lm", ratings.speed_lm},
            {"shield", hull->shield_strength},
            {"shield_pct", round(ratings.shield_percent * 10) / 10},
            {"hold_t", hull->hold_t},
            {"hold_large_t", hull->large_hold_t},
            {"missiles", hull->missiles},
            {"laser_mounts", hull->laser_mounts},
            {"fuel_tenths_ly", hull->tank_tenths},
            {"recharge", hull->recharge},
            {"rate_max", 128 + hull->handling.stick_limit},
            {"rate_pct", round(ratings.agility_percent * 10) / 10},
            {"max_roll", hull->handling.max_roll},
            {"max_pitch", hull->handling.max_pitch},
            {"size_class", object_spec(hull->type)->size},
            {"price_category", hull->price_category},
        };
        assert_string_equal(shipyard_hull_name(id), reference_text(&row, "name"));
        for (int i = 0; i < COUNT_OF(stats); i++)
            assert_near(stats[i].value, reference_number(&row, stats[i].column), 1e-9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shields_scale_the_damage),
        cmocka_unit_test(ratings_are_against_the_cobra),
        cmocka_unit_test(only_the_fer_de_lance_recharges_faster),
        cmocka_unit_test(hulls_match_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
