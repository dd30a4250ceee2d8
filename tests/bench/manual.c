/* The odds and times that the players' manual gives, measured in play. All are in game time. */
#include "tests/support/measure.h"
#include "tests/support/trip.h"

enum { ODDS_TRIPS = 1000, TIMED_TRIPS = 10, COLD_S = 4, HOT_FROM_S = 60, HOT_S = 40 };

static void measure_trips(const char *where, SystemId system)
{
    TripTally tally = trips_fly((TripPlan){.preset = PRESET_1984, .system = system}, ODDS_TRIPS);
    measure_row(100.0 * tally.attacks / tally.rolls, "%", "", "1984, %s: attacks in %d rolls",
                where, tally.rolls);
    measure_row(100.0 * tally.clean / tally.trips, "%", "", "1984, %s: clean runs", where);
}

static void measure_docking(HullId hull, Preset preset)
{
    TripTally tally = trips_fly((TripPlan){preset, SYSTEM_LEESTI, hull, true}, TIMED_TRIPS);
    measure_row((double)tally.ticks / tally.trips / TICKS_PER_SECOND, "s", "",
                "Docking computer%s, %s: %d of %d docked", preset == PRESET_1984 ? " in 1984" : "",
                object_spec(hull_spec(hull)->type)->name, tally.docked, tally.trips);
}

static void measure_fire(Skill skill, LaserKind laser)
{
    const char *name = laser_spec(laser)->name;
    int hot = trip_count_shots(skill, laser, HOT_FROM_S + HOT_S) -
              trip_count_shots(skill, laser, HOT_FROM_S);
    measure_row((double)trip_count_shots(skill, laser, COLD_S) / COLD_S, "shots/s", "",
                "AI pilot of skill %d, %s laser, cold", skill, name);
    measure_row((double)hot / HOT_S, "shots/s", "", "AI pilot of skill %d, %s laser, hot", skill,
                name);
}

int main(void)
{
    for (Government government = 0; government < GOVERNMENT_COUNT; government++)
        measure_trips(government_name(government),
                      career_find_system(ECONOMY_POOR_INDUSTRIAL, government, 1));
    measure_trips("Leesti", SYSTEM_LEESTI);
    for (HullId hull = 0; hull < HULL_COUNT; hull++) {
        measure_docking(hull, PRESET_CLASSIC);
        measure_docking(hull, PRESET_1984);
    }
    for (Skill skill = 0; skill < SKILL_COUNT; skill++) {
        measure_fire(skill, LASER_PULSE);
        measure_fire(skill, LASER_BEAM);
    }
    return 0;
}
