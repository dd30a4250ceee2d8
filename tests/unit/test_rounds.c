/* Limits, lobbies and teams, in a deathmatch and a team game. */
#include "tests/support/check.h"

#include "server/modes/match/organiser.h"
#include "tests/support/sim_match.h"

static Sim *create(ServerMode mode, int fill, LastRound *last_round)
{
    Settings settings = sim_settings(mode);
    settings.match.fill = fill;
    settings.match.protection_seconds = 0;
    settings.match.respawn_seconds = 1;
    settings.match.score_limit = settings.match.team_score_limit = 2;
    Sim *sim = sim_create(&settings, 1);
    last_round_attach(last_round, sim);
    return sim;
}

static SimClient *join(Sim *sim, const char *name)
{
    SimClient *client = sim_join(sim, name, (SimLink){0});
    client->hands.held = HELD_SLOWER;
    sim_run_seconds(sim, 1);
    return client;
}

static void kill_and_wait(SimClient *victim, SimClient *killer)
{
    doom(victim, killer);
    sim_run_seconds(victim->sim, 2);
}

TEST(the_score_limit_ends_a_round_and_the_next_starts_by_itself)
{
    LastRound last_round;
    Sim *sim = create(MODE_DEATHMATCH, 0, &last_round);
    SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben");
    join(sim, "Cy");
    join(sim, "Di");
    kill_and_wait(ada, ben);
    assert_int_equal(last_match_message(ada)->phase, PHASE_PLAY);
    kill_and_wait(ada, ben);
    assert_int_equal(last_match_message(ada)->verdict.ending, ENDING_SCORE);
    assert_string_equal(last_match_message(ada)->verdict.winner, "Ben");
    assert_int_equal(last_round_pilot(&last_round, "Ben")->rating_after, 1516);
    assert_int_equal(last_round_pilot(&last_round, "Cy")->rating_after, 1500);
    assert_int_equal(last_round_pilot(&last_round, "Di")->rating_after, 1500);
    assert_int_equal(last_round_pilot(&last_round, "Ada")->rating_after, 1484);

    run_to_phase(ada, PHASE_PLAY, 8);
    sim_run_seconds(sim, 0.5);
    assert_int_equal(sim_last(ada, MSG_SCORES)->scores.rows[0].kills, 0);
    assert_false(sim_view_state(ada)->cockpit.lamps & LAMP_WRECKED);
    for (int i = 0; i < ben->message_count; i++)
        assert_false(ben->messages[i].type == MSG_MATCH &&
                     ben->messages[i].match.phase == PHASE_LOBBY);
    sim_destroy(sim);
}

static void leave(SimClient *client)
{
    sim_disconnect(client);
    sim_run_seconds(client->sim, 31);
}

TEST(leaving_early_costs_the_round_and_coming_back_wipes_no_death)
{
    LastRound last_round;
    Sim *sim = create(MODE_DEATHMATCH, 0, &last_round);
    SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben"), *cy = join(sim, "Cy");
    leave(join(sim, "Passer"));
    kill_and_wait(cy, ada);
    leave(ada);
    leave(cy);
    sim_connect(cy);
    sim_run_seconds(sim, 1);
    kill_and_wait(cy, ben);
    kill_and_wait(cy, ben);
    assert_int_equal(last_round.pilot_count, 3);
    assert_int_equal(last_round_pilot(&last_round, "Cy")->deaths, 3);
    assert_int_equal(last_round_pilot(&last_round, "Cy")->rating_after, 1500);
    assert_int_equal(last_round_pilot(&last_round, "Ada")->rating_after, 1484);
    sim_destroy(sim);
}

TEST(where_watching_is_delayed_the_dead_ride_with_no_rival)
{
    for (int delay_s = 0; delay_s < 2; delay_s++) {
        LastRound last_round;
        Sim *sim = create(MODE_DEATHMATCH, 0, &last_round);
        sim->settings.watch.match_delay_seconds = delay_s;
        sim->settings.match.respawn_seconds = 20;
        SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben");
        doom(ada, ben);
        sim_run_seconds(sim, 10);
        assert_int_equal(sim_view_state(ada)->aboard, delay_s == 0);
        sim_destroy(sim);
    }
}

TEST(the_time_limit_gives_it_to_the_leader_or_to_nobody)
{
    LastRound last_round;
    Sim *sim = create(MODE_DEATHMATCH, 0, &last_round);
    sim->settings.match.time_limit_seconds = 10;
    SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben");
    run_to_phase(ada, PHASE_ENDING, 9);
    assert_string_equal(last_match_message(ada)->verdict.winner, "");
    run_to_phase(ada, PHASE_PLAY, 9);
    kill_and_wait(ben, ada);
    run_to_phase(ada, PHASE_ENDING, 9);
    assert_int_equal(last_match_message(ada)->verdict.ending, ENDING_TIME);
    assert_true(last_match_message(ada)->you_won);
    sim_destroy(sim);
}

TEST(a_round_is_unrated_if_an_ai_pilot_flew_in_any_part_of_it)
{
    LastRound last_round;
    Sim *sim = create(MODE_DEATHMATCH, 2, &last_round);
    sim->settings.match.time_limit_seconds = 5;
    SimClient *ada = join(sim, "Ada");
    join(sim, "Ben");
    run_to_phase(ada, PHASE_ENDING, 5);
    assert_int_equal(last_round.pilot_count, 2);
    assert_false(last_round.result.rated);
    run_to_phase(ada, PHASE_PLAY, 9);
    run_to_phase(ada, PHASE_ENDING, 6);
    assert_true(last_round.result.rated);
    sim_destroy(sim);
}

TEST(a_warm_up_counts_for_nothing_and_ends_when_all_are_ready_or_time_is_up)
{
    LastRound last_round;
    Sim *sim = create(MODE_DEATHMATCH, 0, &last_round);
    sim->settings.match.lobby = true;
    SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben");
    say_ready(ada);
    kill_and_wait(ada, ben);
    kill_and_wait(ada, ben);
    assert_int_equal(sim_count(ada, MSG_KILL), 2);
    assert_int_equal(sim_last(ada, MSG_SCORES)->scores.rows[0].kills, 0);
    assert_int_equal(last_match_message(ben)->phase, PHASE_LOBBY);
    assert_int_equal(last_match_message(ben)->people_ready, 1);
    say_ready(ben);
    run_to_phase(ada, PHASE_PLAY, 1);

    assert_true(organiser_void(match_of(sim->game), &(Error){0}));
    run_to_phase(ada, PHASE_LOBBY, 9);
    sim_run_seconds(sim, 59);
    assert_int_equal(last_match_message(ben)->phase, PHASE_LOBBY);
    run_to_phase(ada, PHASE_PLAY, 2);
    sim_destroy(sim);
}

static int count_marked(SimClient *client, Mark mark)
{
    const ViewState *view_state = sim_view_state(client);
    int count = 0;
    for (int i = 0; i < view_state->contact_count; i++)
        count +=
            (view_state->contacts[i].marks & MARK_PILOT) && (view_state->contacts[i].marks & mark);
    return count;
}

TEST(people_are_shared_between_the_teams_and_ai_pilots_even_them_up)
{
    LastRound last_round;
    Sim *sim = create(MODE_TEAMS, 6, &last_round);
    const char *names[] = {"Ada", "Ben", "Cy", "Di"};
    for (int i = 0; i < 4; i++) {
        SimClient *client = join(sim, names[i]);
        sim_run_seconds(sim, 1);
        assert_int_equal(last_match_message(client)->your_team, i % 2);
        assert_int_equal(count_marked(client, MARK_FRIEND), 2);
        assert_int_equal(count_marked(client, MARK_HOSTILE), 3);
    }
    sim_destroy(sim);
}

TEST(a_team_shares_its_kills_and_its_win)
{
    LastRound last_round;
    Sim *sim = create(MODE_TEAMS, 0, &last_round);
    SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben"), *cy = join(sim, "Cy");
    kill_and_wait(ben, ada);
    assert_int_equal(last_match_message(ben)->team_scores[TEAM_CYAN], 1);
    kill_and_wait(ben, cy);
    assert_string_equal(last_match_message(ben)->verdict.winner, "Cyan");
    assert_true(last_match_message(ada)->you_won && last_match_message(cy)->you_won &&
                !last_match_message(ben)->you_won);
    assert_int_equal(last_round_pilot(&last_round, "Cy")->rating_after, 1516);
    assert_int_equal(last_round_pilot(&last_round, "Ben")->rating_after, 1484);
    sim_destroy(sim);
}

TEST(when_a_team_is_two_people_short_the_next_to_die_crosses_over)
{
    LastRound last_round;
    Sim *sim = create(MODE_TEAMS, 0, &last_round);
    SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben"), *cy = join(sim, "Cy");
    game_dismiss(sim->game, ben->player, REFUSAL_SHUTDOWN);
    sim_run_seconds(sim, 2);
    assert_int_equal(last_match_message(cy)->your_team, TEAM_CYAN);
    kill_and_wait(cy, ada);
    assert_int_equal(last_match_message(cy)->your_team, TEAM_GOLD);
    assert_true(sim_noticed(cy, NOTICE_TEAM_CHANGED));
    sim_destroy(sim);
}

TEST(kills_made_for_both_teams_do_not_end_the_round)
{
    LastRound last_round;
    Sim *sim = create(MODE_TEAMS, 0, &last_round);
    sim->settings.match.team_score_limit = 3;
    SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben"), *cy = join(sim, "Cy");
    kill_and_wait(ben, cy);
    game_dismiss(sim->game, ben->player, REFUSAL_SHUTDOWN);
    kill_and_wait(cy, ada);
    assert_int_equal(last_match_message(cy)->your_team, TEAM_GOLD);
    assert_int_equal(last_match_message(cy)->team_scores[TEAM_CYAN],
                     1); /* a team-mate is worth nothing */
    kill_and_wait(ada, cy);
    kill_and_wait(ada, cy);
    assert_int_equal(sim_last(cy, MSG_SCORES)->scores.rows[0].kills, 3);
    assert_int_equal(last_match_message(cy)->phase, PHASE_PLAY);
    kill_and_wait(ada, cy);
    assert_string_equal(last_match_message(cy)->verdict.winner, "Gold");
    sim_destroy(sim);
}

TEST(a_pilot_who_is_removed_while_burning_has_still_died)
{
    LastRound last_round;
    Sim *sim = create(MODE_DEATHMATCH, 0, &last_round);
    SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben");
    kill_and_wait(ada, ben);
    doom(ada, ben);
    game_dismiss(sim->game, ada->player, REFUSAL_SHUTDOWN);
    sim_run_seconds(sim, 1);
    assert_string_equal(last_match_message(ben)->verdict.winner, "Ben");
    assert_int_equal(last_round_pilot(&last_round, "Ada")->deaths, 2);
    sim_destroy(sim);
}

TEST(a_result_is_not_shown_until_it_is_saved_and_the_match_waits_for_that)
{
    LastRound last;
    Sim *sim = create(MODE_DEATHMATCH, 0, &last);
    SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben");
    last.full = true;
    kill_and_wait(ada, ben);
    kill_and_wait(ada, ben);
    SimClient *late = join(sim, "Late");
    sim_run_seconds(sim, 60);
    assert_contains(sim->last_log, "the disk is full");
    assert_contains(sim_last(ada, MSG_ANNOUNCEMENT)->announcement.text, "cannot save the result");
    assert_int_equal(last_match_message(ada)->verdict.ending, ENDING_NONE);
    assert_null(sim_last(late, MSG_MATCH));

    last.full = false;
    sim_run_seconds(sim, 1.5);
    assert_int_equal(last.rounds, 1);
    assert_int_equal(last_round_pilot(&last, "Ben")->rating_after, 1516);
    assert_string_equal(last_match_message(ada)->verdict.winner, "Ben");
    assert_string_equal(last_match_message(late)->verdict.winner, "Ben");
    run_to_phase(ada, PHASE_PLAY, 8);
    sim_destroy(sim);
}

TEST(an_unsaved_result_keeps_an_empty_server_trying)
{
    LastRound last;
    Sim *sim = create(MODE_DEATHMATCH, 0, &last);
    SimClient *ada = join(sim, "Ada"), *ben = join(sim, "Ben");
    last.full = true;
    kill_and_wait(ada, ben);
    kill_and_wait(ada, ben);
    sim_disconnect(ada);
    sim_disconnect(ben);
    sim_run_seconds(sim, 60);
    assert_false(game_at_rest(sim->game));
    last.full = false;
    sim_run_seconds(sim, 1.5);
    assert_int_equal(last.rounds, 1);
    assert_true(game_at_rest(sim->game));
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_score_limit_ends_a_round_and_the_next_starts_by_itself),
        cmocka_unit_test(leaving_early_costs_the_round_and_coming_back_wipes_no_death),
        cmocka_unit_test(where_watching_is_delayed_the_dead_ride_with_no_rival),
        cmocka_unit_test(the_time_limit_gives_it_to_the_leader_or_to_nobody),
        cmocka_unit_test(a_round_is_unrated_if_an_ai_pilot_flew_in_any_part_of_it),
        cmocka_unit_test(a_warm_up_counts_for_nothing_and_ends_when_all_are_ready_or_time_is_up),
        cmocka_unit_test(people_are_shared_between_the_teams_and_ai_pilots_even_them_up),
        cmocka_unit_test(a_team_shares_its_kills_and_its_win),
        cmocka_unit_test(when_a_team_is_two_people_short_the_next_to_die_crosses_over),
        cmocka_unit_test(kills_made_for_both_teams_do_not_end_the_round),
        cmocka_unit_test(a_pilot_who_is_removed_while_burning_has_still_died),
        cmocka_unit_test(a_result_is_not_shown_until_it_is_saved_and_the_match_waits_for_that),
        cmocka_unit_test(an_unsaved_result_keeps_an_empty_server_trying),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
