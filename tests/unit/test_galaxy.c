#include <limits.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/registration.h"
#include "common/rules/galaxy/description.h"
#include "common/rules/galaxy/layout.h"
#include "common/rules/galaxy/market.h"
#include "common/rules/galaxy/route.h"
#include "tests/support/career.h"
#include "tests/support/check.h"

TEST(lave_is_as_everybody_remembers_it)
{
    StarSystem lave = system_at(SYSTEM_LAVE);
    assert_string_equal(lave.name, "Lave");
    assert_true(chart_point_equal(lave.place, (ChartPoint){20, 173}));
    assert_string_equal(government_name(lave.government), "Dictatorship");
    assert_string_equal(economy_name(lave.economy), "Rich Agricultural");
    assert_int_equal(lave.tech_level, 5);
    assert_int_equal(lave.population_tenths, 25);
    assert_int_equal(lave.productivity_mcr, 7000);
    assert_int_equal(lave.radius_km, 4116);

    char species[SPECIES_SIZE];
    system_species(&lave, species);
    assert_string_equal(species, "Human Colonials");
    StarSystem diso = system_at(SYSTEM_DISO);
    system_species(&diso, species);
    assert_string_equal(species, "Black Furry Felines");
}

TEST(names_are_found_and_distances_round_early)
{
    static const struct {
        const char *name;
        int distance;
    } neighbours[] = {{"diso", 36},   {"LEESTI", 36}, {"Reorte", 44},
                      {"zaonce", 56}, {"Orerve", 68}, {"riedq", 68}};
    Galaxy galaxy;
    galaxy_generate(&galaxy, 0);
    for (int i = 0; i < COUNT_OF(neighbours); i++) {
        int index = galaxy_find(&galaxy, neighbours[i].name);
        assert_in_range(index, 0, GALAXY_SYSTEMS - 1);
        assert_int_equal(chart_distance(galaxy.systems[7].place, galaxy.systems[index].place),
                         neighbours[i].distance);
    }
    assert_int_equal(galaxy_find(&galaxy, "ra"), 72); /* Ra itself, though Rabedira comes first */
    assert_int_equal(galaxy_find(&galaxy, "Lavender"), -1);
    assert_int_equal(galaxy_find(&galaxy, ""), -1);
    assert_int_equal(galaxy_nearest(&galaxy, (ChartPoint){21, 171}), 7);
}

TEST(galactic_jumps_go_round_all_eight)
{
    static const char *const names[] = {"Ororra",   "Xeines",   "Soenisti", "Ceinan",
                                        "Intisoar", "Beritere", "Cecees",   "Usle"};
    static const int indices[] = {179, 51, 243, 116, 180, 244, 143, 48};
    for (int from = 0; from < GALAXY_COUNT; from++) {
        StarSystem arrival = system_at(galaxy_jump_arrival(from));
        assert_int_equal(arrival.id.galaxy, (from + 1) % GALAXY_COUNT);
        assert_int_equal(arrival.id.index, indices[from]);
        assert_string_equal(arrival.name, names[from]);
    }
}

TEST(the_station_is_on_the_arrival_side_and_faces_the_planet)
{
    StarSystem lave = system_at(SYSTEM_LAVE);
    SystemLayout layout = system_layout(&lave);
    assert_vec_near(layout.planet, ((Vec3){2 * 65536, 2 * 65536, 4 * 65536}), 1e-6);
    assert_vec_near(layout.sun, ((Vec3){65792, 2 * 65536, -5 * 65536}), 1e-6);
    assert_vec_near(frame_point_in(&layout.station, layout.planet), ((Vec3){0, 0, 49152}), 1e-6);
    assert_near(vec_length(layout.station.position), vec_length(layout.planet) - 49152, 1e-6);
    assert_int_equal(layout.planet_type, TYPE_PLANET_MERIDIANS);
    assert_int_equal(layout.station_type, TYPE_CORIOLIS);
    assert_int_equal(system_layout(&(StarSystem){.tech_level = 11}).station_type, TYPE_DODO);
    assert_int_equal(system_layout(&(StarSystem){.tech_level = 10}).station_type, TYPE_CORIOLIS);
    assert_int_equal(system_layout(&(StarSystem){.tech_level = 3}).planet_type, TYPE_PLANET_CRATER);
}

TEST(every_description_is_finished_and_stable)
{
    for (int i = 0; i < GALAXY_COUNT * GALAXY_SYSTEMS; i++) {
        StarSystem system = system_at((SystemId){(uint8_t)(i / GALAXY_SYSTEMS), (uint8_t)i});
        char text[DESCRIPTION_SIZE], again[DESCRIPTION_SIZE];
        system_describe(&system, text);
        system_describe(&system, again);
        assert_string_equal(text, again);
        assert_contains(text, system.name);
        assert_null(strpbrk(text, "<>|@"));
        assert_null(strstr(text, "  "));
        assert_int_equal(text[strlen(text) - 1], '.');
    }
}

/* A slower method to check against: relax every jump until nothing improves. */
static void cheapest_costs(const Galaxy *galaxy, int from, int tank, int jump_cost, int *costs)
{
    for (int i = 0; i < GALAXY_SYSTEMS; i++)
        costs[i] = i == from ? 0 : INT_MAX;
    for (bool improved = true; improved;) {
        improved = false;
        for (int pair = 0; pair < GALAXY_SYSTEMS * GALAXY_SYSTEMS; pair++) {
            int a = pair / GALAXY_SYSTEMS, b = pair % GALAXY_SYSTEMS;
            int fuel = chart_distance(galaxy->systems[a].place, galaxy->systems[b].place);
            if (costs[a] < INT_MAX && fuel > 0 && fuel <= tank &&
                costs[a] + jump_cost + fuel < costs[b]) {
                costs[b] = costs[a] + jump_cost + fuel;
                improved = true;
            }
        }
    }
}

TEST(routes_take_the_fewest_jumps_and_then_the_least_fuel)
{
    const int jump_cost = 100000, tank = 56, from = 7;
    Galaxy galaxy;
    galaxy_generate(&galaxy, 0);
    int costs[GALAXY_SYSTEMS], unreachable = 0;
    cheapest_costs(&galaxy, from, tank, jump_cost, costs);
    for (int to = 0; to < GALAXY_SYSTEMS; to++) {
        Route route;
        if (!route_plan(&route, &galaxy, from, to, tank)) {
            assert_int_equal(costs[to], INT_MAX);
            unreachable++;
            continue;
        }
        assert_int_equal(route.jumps * jump_cost + route.fuel_tenths, costs[to]);
        int at = from, fuel = 0;
        for (int i = 0; i < route.jumps; at = route.stops[i++]) {
            int hop =
                chart_distance(galaxy.systems[at].place, galaxy.systems[route.stops[i]].place);
            assert_in_range(hop, 1, tank);
            fuel += hop;
        }
        assert_int_equal(at, to);
        assert_int_equal(fuel, route.fuel_tenths);
    }
    assert_true(unreachable > 0);
}

TEST(markets_follow_the_formula)
{
    Economy lave = ECONOMY_RICH_AGRICULTURAL;
    assert_int_equal(market_price(GOOD_FOOD, lave, 0), 36);
    assert_int_equal(market_price(GOOD_NARCOTICS, lave, 0), 496);
    assert_int_equal(market_stock(GOOD_FOOD, lave, 0), 16);
    assert_int_equal(market_stock(GOOD_GEM_STONES, lave, 0), 0);
    assert_int_equal(market_average_price(GOOD_FOOD, lave), 38);
    for (int byte = 0; byte < 256; byte++)
        assert_int_equal(market_stock(GOOD_ALIEN_ITEMS, byte % 8, (uint8_t)byte), 0);
}

TEST(a_market_byte_lasts_twenty_minutes)
{
    int changes = 0, differences = 0;
    for (int64_t period = 0; period < 100; period++) {
        int64_t start = period * MARKET_PERIOD_S, next = start + MARKET_PERIOD_S;
        uint8_t byte = market_at(5, SYSTEM_LAVE, start).byte;
        assert_int_equal(market_at(5, SYSTEM_LAVE, next - 1).byte, byte);
        changes += market_at(5, SYSTEM_LAVE, next).byte != byte;
        differences += market_at(5, SYSTEM_DISO, start).byte != byte;
    }
    assert_true(changes > 90 && differences > 90);
}

static void assert_prints(Registration registration, const char *expected)
{
    char text[REGISTRATION_TEXT_SIZE];
    registration_print(registration, text);
    assert_string_equal(text, expected);
}

TEST(ai_registrations_come_from_the_shift_register)
{
    static const char *const first[] = {"GV-228", "YP-114", "TS-057", "UJ-164"};
    static const char *const fallback[] = {"TA-234", "IP-117", "VY-130"};
    StarSystem lave = system_at(SYSTEM_LAVE);
    RegistrationSequence registrations = registration_sequence_start(&lave, 0);
    for (int i = 0; i < COUNT_OF(first); i++)
        assert_prints(registration_sequence_next(&registrations), first[i]);
    registrations = registration_sequence_start(&lave, 185);
    for (int i = 0; i < COUNT_OF(fallback); i++)
        assert_prints(registration_sequence_next(&registrations), fallback[i]);

    bool seen[256] = {true};
    for (int i = 0; i < 255; i++) {
        int number = registration_sequence_next(&registrations).number;
        assert_false(seen[number]);
        seen[number] = true;
    }
}

TEST(registrations_print_mask_and_parse)
{
    StarSystem lave = system_at(SYSTEM_LAVE), dodo = {.id = {7, 0}, .tech_level = 11};
    assert_prints(registration_of_station(&lave), "C1-007");
    assert_prints(registration_of_station(&dodo), "D8-000");

    Registration other = {{'A', 'B'}, 42}, read;
    assert_prints(registration_masked(other, false, REGISTRATION_FIRST), "AB-042");
    assert_prints(registration_masked(other, true, REGISTRATION_FIRST), "?\?-???");
    assert_prints(registration_masked(other, false, other), "?\?-???");
    assert_prints((Registration){{'\033', '['}, 1}, "?\?-???");

    assert_true(registration_parse("js-042", &read));
    assert_true(registration_equal(read, REGISTRATION_FIRST));
    static const char *const bad[] = {"",       "J",      "JS-",    "JS-42",
                                      "JS-000", "JS-257", "J5-042", "JS-0421"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(registration_parse(bad[i], &read));

    Rng rng = {1};
    for (int i = 0; i < 2000; i++)
        assert_true(registration_valid(registration_draw(&rng)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lave_is_as_everybody_remembers_it),
        cmocka_unit_test(names_are_found_and_distances_round_early),
        cmocka_unit_test(galactic_jumps_go_round_all_eight),
        cmocka_unit_test(the_station_is_on_the_arrival_side_and_faces_the_planet),
        cmocka_unit_test(every_description_is_finished_and_stable),
        cmocka_unit_test(routes_take_the_fewest_jumps_and_then_the_least_fuel),
        cmocka_unit_test(markets_follow_the_formula),
        cmocka_unit_test(a_market_byte_lasts_twenty_minutes),
        cmocka_unit_test(ai_registrations_come_from_the_shift_register),
        cmocka_unit_test(registrations_print_mask_and_parse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
