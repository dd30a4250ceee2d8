/* Who gets a place. Quitting is no way out of a fight, whoever else tries to log in. */
#include "tests/support/check.h"

#include <stdio.h>

#include "tests/support/sim_career.h"
#include "tests/support/sim_match.h"

typedef struct {
    Sim *sim;
    SimClient *ada, *ben;
} Fight;

/* Two pilots in flight, on a server that has room for no more. */
static Fight start_fight(ServerMode mode)
{
    Settings settings = sim_settings(mode);
    settings.server.max_pilots = 2;
    settings.match.fill = settings.match.protection_seconds = 0;
    settings.universe.idle_seconds = 60;
    settings.rules.encounters = false;
    Fight fight = {.sim = sim_create(&settings, 1)};
    fight.ada = sim_join(fight.sim, "Ada", (SimLink){0});
    fight.ben = sim_join(fight.sim, "Ben", (SimLink){0});
    sim_run_seconds(fight.sim, 1);
    if (mode == MODE_UNIVERSE) {
        sim_career_launch(fight.ada);
        sim_career_launch(fight.ben);
    } else if (mode == MODE_DUEL) {
        say_ready(fight.ada);
        say_ready(fight.ben);
        run_to_phase(fight.ada, PHASE_PLAY, 5);
    }
    return fight;
}

TEST(a_fatal_hit_counts_through_a_quit_a_refused_login_and_a_rejoin)
{
    for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
        Fight fight = start_fight(mode);
        doom(fight.ada, fight.ben);
        sim_disconnect(fight.ada);
        assert_null(sim_join(fight.sim, "BEN", (SimLink){0})->player);
        sim_connect(fight.ada);
        sim_run_seconds(fight.sim, 2);
        assert_int_equal(sim_count(fight.ben, MSG_KILL), 1);
        assert_true(sim_last(fight.ben, MSG_KILL)->kill.you_killed);
        assert_true(sim_last(fight.ada, MSG_KILL)->kill.you_died);
        sim_destroy(fight.sim);
    }
}

TEST(a_newcomer_waits_until_an_absent_pilots_time_is_up)
{
    for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
        Fight fight = start_fight(mode);
        fight.ada->hands.held = fight.ben->hands.held = HELD_SLOWER;
        sim_run_seconds(fight.sim, 2);
        const Pilot *absent = fight.ada->player->pilot;
        sim_disconnect(fight.ada);
        sim_run_seconds(fight.sim, 29);
        SimClient *newcomer = sim_join(fight.sim, "Cy", (SimLink){0});
        assert_int_equal(newcomer->refusal, REFUSAL_FULL);
        assert_non_null(pilot_ship(absent));
        sim_run_seconds(fight.sim, 2);
        sim_connect(newcomer);
        assert_non_null(newcomer->player);
        sim_destroy(fight.sim);
    }
}

/* Returns how many of a crowd at one address get in. */
static int arrive_from(Sim *sim, int origin, int crowd, bool spectator)
{
    int admitted = 0;
    for (int i = 0; i < crowd; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Member %d %d", origin, i);
        JoinRequest request = {.key = {{(uint8_t)origin, (uint8_t)i}},
                               .name = name,
                               .spectator = spectator,
                               .origin = origin};
        admitted += game_join(sim->game, &request, &(Refusal){0}) != NULL;
    }
    return admitted;
}

TEST(a_club_gets_in_and_it_takes_eight_addresses_to_fill_a_server)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.match.fill = 0;
    settings.server.max_pilots = settings.server.max_spectators = 64;
    settings.server.max_per_address = 40;
    for (int spectator = 0; spectator <= 1; spectator++) {
        Sim *sim = sim_create(&settings, 1);
        assert_int_equal(arrive_from(sim, 1, 40, spectator), 40);
        assert_int_equal(arrive_from(sim, 2, 40, spectator), 12);
        for (int origin = 3; origin <= 8; origin++)
            assert_int_equal(arrive_from(sim, origin, 40, spectator), 2);
        assert_int_equal(arrive_from(sim, 9, 1, spectator), 0);
        sim_destroy(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fatal_hit_counts_through_a_quit_a_refused_login_and_a_rejoin),
        cmocka_unit_test(a_newcomer_waits_until_an_absent_pilots_time_is_up),
        cmocka_unit_test(a_club_gets_in_and_it_takes_eight_addresses_to_fill_a_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
