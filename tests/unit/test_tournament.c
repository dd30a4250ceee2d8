#include "tests/support/check.h"

#include "server/modes/match/organiser.h"
#include "tests/support/sim_duel.h"

TEST(a_locked_loadout_is_flown_by_both_and_changed_by_neither)
{
    SimDuel *d = sim_duel_create();
    Error error;
    DuelSetup setup = duel_setup_default();
    assert_true(duel_setup_assign(&setup, "SHIP=krait", &error));
    assert_false(duel_setup_assign(&setup, "laser=millitary", &error));
    assert_contains(error.text, "Military");
    assert_false(duel_setup_assign(&setup, "pilot=Person", &error));
    assert_true(organiser_lock(d->match, &setup, &error));

    sim_duel_step_option(d->ada, TEAM_CYAN, DUEL_SHIP, 1);
    sim_duel_step_option(d->ada, TEAM_CYAN, DUEL_PILOT, 1);
    sim_send(d->ben, &(Message){.type = MSG_DUEL_RANDOM});
    sim_duel_launch(d->ada, d->ben);
    assert_int_equal(ship_of(d->ada)->type, TYPE_KRAIT);
    assert_int_equal(ship_of(d->ben)->type, TYPE_KRAIT);
    assert_false(d->ada->player->pilot->bot);
    assert_false(organiser_lock(d->match, NULL, &error));

    doom(d->ada, d->ben);
    run_to_phase(d->ada, PHASE_LOBBY, 5);
    assert_true(organiser_lock(d->match, NULL, &error));
    sim_duel_launch(d->ada, d->ben);
    assert_int_equal(ship_of(d->ada)->type, TYPE_COBRA_MK3);
    assert_int_equal(ship_of(d->ben)->type, TYPE_COBRA_MK3);
    sim_duel_destroy(d);
}

TEST(named_pilots_get_their_seats_and_keep_them_in_defeat)
{
    SimDuel *d = sim_duel_create();
    Error error;
    assert_false(organiser_seat(d->match, "Cy", "CY", &error));
    assert_true(organiser_seat(d->match, "cy", "ADA", &error));
    sim_run_seconds(d->sim, 1);
    say_ready(d->ada);
    sim_run_seconds(d->sim, 90);
    assert_int_equal(last_match_message(d->ada)->phase, PHASE_LOBBY);
    assert_int_equal(last_match_message(d->ada)->your_team, TEAM_GOLD);
    assert_int_equal(last_duel_message(d->ben)->your_turn, 1);

    SimClient *cy = sim_join(d->sim, "Cy", (SimLink){0});
    sim_run_seconds(d->sim, 1);
    sim_duel_play(cy, d->ada);
    assert_string_equal(last_duel_message(d->ben)->seats[TEAM_GOLD].name, "Ada");
    sim_duel_destroy(d);
}

TEST(a_seat_is_kept_for_a_key_and_not_for_whoever_takes_the_name)
{
    SimDuel *d = sim_duel_create();
    Error error;
    char key[PUBLIC_KEY_TEXT_SIZE];
    public_key_to_text(&d->ben->player->key, key);
    assert_true(organiser_seat(d->match, key, "Ada", &error));
    sim_run_seconds(d->sim, 1);
    assert_int_equal(last_match_message(d->ben)->your_team, TEAM_CYAN);
    sim_disconnect(d->ada);
    sim_run_seconds(d->sim, 31);

    SimClient *namesake = sim_join(d->sim, "ADA", (SimLink){0});
    sim_run_seconds(d->sim, 1);
    assert_int_equal(last_duel_message(namesake)->your_turn, 1);
    sim_disconnect(namesake);
    sim_run_seconds(d->sim, 31);
    sim_connect(d->ada);
    sim_run_seconds(d->sim, 1);
    assert_int_equal(last_match_message(d->ada)->your_team, TEAM_GOLD);
    sim_duel_destroy(d);
}

TEST(the_loser_gives_way_only_when_the_series_is_lost_and_it_survives_a_reconnection)
{
    SimDuel *d = sim_duel_create();
    Error error;
    assert_true(organiser_best_of(d->match, 3, &error));
    sim_duel_play(d->ada, d->ben);
    sim_disconnect(d->ben);
    sim_run_seconds(d->sim, 1);
    sim_connect(d->ben);
    sim_run_seconds(d->sim, 1);
    SimClient *cy = sim_join(d->sim, "Cy", (SimLink){0});
    sim_duel_play(d->ben, d->ada);
    assert_int_equal(last_duel_message(cy)->seats[TEAM_CYAN].wins, 1);
    assert_int_equal(last_duel_message(cy)->seats[TEAM_GOLD].wins, 1);
    assert_int_equal(last_duel_message(cy)->your_turn, 1);
    sim_duel_play(d->ada, d->ben);
    assert_string_equal(last_duel_message(cy)->seats[TEAM_GOLD].name, "Cy");
    assert_int_equal(last_duel_message(cy)->seats[TEAM_CYAN].wins, 0);
    sim_duel_destroy(d);
}

TEST(a_pause_stops_the_ships_on_every_screen_and_both_clocks)
{
    SimDuel *d = sim_duel_create();
    Error error;
    assert_false(organiser_pause(d->match, true, &error));
    d->sim->settings.duel.time_limit_seconds = 10;
    d->ada->link.round_trip_ms = 150;
    sim_duel_launch(d->ada, d->ben);
    d->ada->hands = (Input){.view = VIEW_REAR, .held = HELD_FIRE | HELD_ROLL_LEFT};
    sim_run_seconds(d->sim, 2);
    assert_true(organiser_pause(d->match, true, &error));
    sim_disconnect(d->ben);
    sim_run_seconds(d->sim, 2);
    Pose seen = sim_view_state(d->ada)->viewer;
    uint32_t hits = last_duel_message(d->ada)->seats[TEAM_CYAN].hits;

    sim_run_seconds(d->sim, 60);
    assert_true(last_match_message(d->ada)->paused);
    assert_true(vec_within(sim_view_state(d->ada)->viewer.position, seen.position, 0.01));
    assert_true(vec_within(sim_view_state(d->ada)->viewer.roof, seen.roof, 1e-4));
    assert_int_equal(last_duel_message(d->ada)->seats[TEAM_CYAN].hits, hits);

    sim_connect(d->ben);
    assert_true(organiser_pause(d->match, false, &error));
    sim_run_seconds(d->sim, 7);
    assert_int_equal(last_match_message(d->ben)->phase, PHASE_PLAY);
    assert_true(last_duel_message(d->ada)->seats[TEAM_CYAN].hits > hits);
    run_to_phase(d->ben, PHASE_ENDING, 2);
    sim_duel_destroy(d);
}

TEST(a_restarted_or_voided_round_counts_for_nothing)
{
    SimDuel *d = sim_duel_create();
    Error error;
    assert_false(organiser_void(d->match, &error));
    sim_duel_launch(d->ada, d->ben);
    d->ada->hands = (Input){.view = VIEW_REAR, .held = HELD_FIRE};
    sim_run_seconds(d->sim, 3);
    assert_true(organiser_pause(d->match, true, &error));
    assert_true(organiser_restart(d->match, &error));
    run_to_phase(d->ben, PHASE_LAUNCH, 1);
    assert_int_equal(last_duel_message(d->ben)->seats[TEAM_CYAN].hits, 0);
    assert_int_equal(d->ben->player->pilot->systems.aft_shield, GAUGE_MAX);

    run_to_phase(d->ben, PHASE_PLAY, 3);
    sim_run_seconds(d->sim, 3);
    assert_true(organiser_void(d->match, &error));
    run_to_phase(d->ben, PHASE_LOBBY, 5);
    assert_int_equal(last_duel_message(d->ben)->seats[TEAM_CYAN].wins, 0);
    assert_int_equal(d->last_round.rounds, 2);
    assert_int_equal(d->last_round.result.verdict.ending, ENDING_VOID);
    assert_false(d->last_round.result.rated);
    sim_duel_destroy(d);
}

TEST(a_key_that_is_pasted_with_a_tab_and_a_line_break_keeps_a_seat)
{
    SimDuel *d = sim_duel_create();
    Error error;
    const char *pasted = "\tABCDEF01"
                         "23456789abcdef0123456789abcdef0123456789abcdef0123456789\r\n";
    assert_true(organiser_seat(d->match, pasted, "Ada", &error));
    sim_run_seconds(d->sim, 1);
    assert_string_equal(last_duel_message(d->ada)->seats[TEAM_CYAN].name, "Key abcdef01");
    sim_duel_destroy(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_locked_loadout_is_flown_by_both_and_changed_by_neither),
        cmocka_unit_test(named_pilots_get_their_seats_and_keep_them_in_defeat),
        cmocka_unit_test(a_seat_is_kept_for_a_key_and_not_for_whoever_takes_the_name),
        cmocka_unit_test(
            the_loser_gives_way_only_when_the_series_is_lost_and_it_survives_a_reconnection),
        cmocka_unit_test(a_pause_stops_the_ships_on_every_screen_and_both_clocks),
        cmocka_unit_test(a_restarted_or_voided_round_counts_for_nothing),
        cmocka_unit_test(a_key_that_is_pasted_with_a_tab_and_a_line_break_keeps_a_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
