/* Quitting in the middle of a fight gains nothing. */
#include "tests/support/check.h"

#include "server/world/encounter_spawn.h"
#include "server/world/law.h"
#include "server/world/tactics.h"
#include "tests/support/sim_career.h"

static int count_pursuers(const SimClient *client, ObjectType type)
{
    const Pilot *pilot = &sim_career_of(client)->pilot;
    int count = 0;
    FOR_EACH_OBJECT (ship, pilot->bubble)
        count += ship->type == type && tactics_hostile_to(ship, pilot);
    return count;
}

static void quit_and_return(SimClient *client)
{
    game_dismiss(client->sim->game, client->player, REFUSAL_SHUTDOWN);
    sim_run_seconds(client->sim, 1);
    sim_career_rejoin(client);
}

TEST(quitting_shakes_off_neither_ships_nor_an_angry_station)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    Pilot *pilot = &sim_career_of(client)->pilot;
    pilot->systems.law.station_hostile = true;
    encounter_spawn_pursuer(pilot->bubble, pilot_ship(pilot), TYPE_KRAIT);
    encounter_spawn_pursuer(pilot->bubble, pilot_ship(pilot), TYPE_THARGOID);
    for (int round = 0; round < 2; round++) {
        quit_and_return(client);
        pilot = &sim_career_of(client)->pilot;
        assert_true(law_station_hostile(pilot->bubble, pilot));
        assert_int_equal(count_pursuers(client, TYPE_KRAIT), 1);
        assert_int_equal(count_pursuers(client, TYPE_THARGOID), 1);
        assert_int_equal(count_pursuers(client, TYPE_THARGON), 1);
    }
    sim_destroy(sim);
}

TEST(quitting_never_makes_two_ships_of_one)
{
    for (int watched = 0; watched <= 1; watched++) {
        Sim *sim = sim_career_quiet_universe();
        SimClient *client = sim_career_join(sim, "Jameson"),
                  *partner = sim_career_join(sim, "Partner");
        sim_career_launch(client);
        sim_career_launch(partner);
        Bubble *bubble = sim_career_of(partner)->pilot.bubble;
        if (!watched)
            career_live_ship(sim_career_of(partner))->mover.pose = bubble->anchor;
        encounter_spawn_pursuer(bubble, career_live_ship(sim_career_of(client)), TYPE_KRAIT);
        quit_and_return(client);
        int kraits = 0;
        FOR_EACH_OBJECT (ship, bubble)
            kraits += ship->type == TYPE_KRAIT;
        assert_int_equal(kraits, 1);
        sim_destroy(sim);
    }
}

TEST(quitting_in_witchspace_brings_back_no_beaten_thargoid)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    Sim *sim = sim_create(&settings, 1);
    Commander lost = career_jameson();
    lost.docked = false;
    lost.in_witchspace = true;
    SimClient *client = sim_career_join_as(sim, "Jameson", lost);
    sim_run_seconds(sim, 1);
    assert_int_equal(count_pursuers(client, TYPE_THARGOID), 4);
    Bubble *bubble = sim_career_of(client)->pilot.bubble;
    int beaten = 0;
    FOR_EACH_OBJECT (ship, bubble)
        if (ship->type == TYPE_THARGOID && beaten++ < 3)
            bubble_remove(bubble, ship);
    quit_and_return(client);
    sim_run_seconds(sim, 1);
    assert_int_equal(count_pursuers(client, TYPE_THARGOID), 1);
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quitting_shakes_off_neither_ships_nor_an_angry_station),
        cmocka_unit_test(quitting_never_makes_two_ships_of_one),
        cmocka_unit_test(quitting_in_witchspace_brings_back_no_beaten_thargoid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
