#include "tests/support/check.h"

#include "server/modes/match/duel.h"
#include "server/world/damage.h"
#include "tests/support/sim_duel.h"

/* They start back to back, so each is in the other's rear sights. */
static const Input FIRING_ASTERN = {.view = VIEW_REAR, .held = HELD_FIRE};

static void assert_verdict(SimClient *client, Ending ending, const char *winner)
{
    assert_string_equal(ending_name(last_match_message(client)->verdict.ending),
                        ending_name(ending));
    assert_string_equal(last_match_message(client)->verdict.winner, winner);
}

TEST(a_round_waits_for_both_and_any_change_asks_them_again)
{
    SimDuel *d = sim_duel_create();
    assert_null(sim_view_state(d->ada));
    say_ready(d->ada);
    sim_run_seconds(d->sim, 5);
    assert_true(last_duel_message(d->ben)->seats[TEAM_CYAN].ready);
    sim_duel_step_option(d->ben, TEAM_GOLD, DUEL_WIN_BY, 1);
    say_ready(d->ben);
    sim_run_seconds(d->sim, 5);
    assert_int_equal(last_match_message(d->ada)->phase, PHASE_LOBBY);
    say_ready(d->ada);
    run_to_phase(d->ada, PHASE_LAUNCH, 1);
    sim_duel_destroy(d);
}

TEST(the_ships_wait_back_to_back_through_the_tunnel)
{
    SimDuel *d = sim_duel_create();
    d->ada->hands.held = HELD_CLIMB | HELD_FIRE;
    say_ready(d->ada);
    say_ready(d->ben);
    sim_run_seconds(d->sim, 1.5);
    for (int i = 0; i < 2; i++) {
        Pose other = frame_pose_in(&ship_of(d->sim->clients[i])->mover.pose,
                                   &ship_of(d->sim->clients[1 - i])->mover.pose);
        assert_true(vec_within(other.position, (Vec3){0, 0, -256}, 1e-6));
        assert_true(vec_within(other.side, (Vec3){-1, 0, 0}, 1e-9));
        assert_true(vec_within(other.nose, (Vec3){0, 0, -1}, 1e-9));
    }
    sim_duel_destroy(d);
}

TEST(each_option_reaches_the_ship_and_nobody_changes_the_others)
{
    SimDuel *d = sim_duel_create();
    sim_duel_step_option(d->ada, TEAM_CYAN, DUEL_SHIP, 7);
    sim_duel_step_option(d->ada, TEAM_CYAN, DUEL_LASER, 3);
    sim_duel_step_option(d->ada, TEAM_CYAN, DUEL_ENERGY_UNIT, 2);
    sim_duel_step_option(d->ada, TEAM_CYAN, DUEL_MISSILES, 2);
    sim_duel_step_option(d->ada, TEAM_CYAN, DUEL_ECM, 1);
    sim_duel_step_option(d->ada, TEAM_GOLD, DUEL_SHIP, 1);
    sim_duel_launch(d->ada, d->ben);
    sim_run_seconds(d->sim, 0.5);

    const ViewState *view_state = sim_view_state(d->ada);
    assert_int_equal(view_state->type, TYPE_MORAY);
    assert_int_equal(view_state->cockpit.lasers[VIEW_FRONT], LASER_MINING);
    assert_int_equal(view_state->cockpit.lasers[VIEW_REAR], LASER_MINING);
    assert_int_equal(view_state->cockpit.missiles, 0);
    assert_true(commander_has(&d->ada->player->pilot->commander, FITTING_NAVAL_ENERGY));
    assert_true(commander_has(&d->ada->player->pilot->commander, FITTING_ECM));
    view_state = sim_view_state(d->ben);
    assert_int_equal(view_state->type, TYPE_COBRA_MK3);
    assert_int_equal(view_state->cockpit.lasers[VIEW_FRONT], LASER_PULSE);
    assert_int_equal(view_state->cockpit.missiles, 3);
    sim_duel_destroy(d);
}

TEST(randomising_draws_every_piece_of_equipment_and_never_the_pilot_or_the_target)
{
    SimDuel *d = sim_duel_create();
    DuelSetup usual = duel_setup_default();
    bool changed[TEAM_COUNT][DUEL_OPTION_COUNT] = {0};
    for (int draw = 0; draw < 20; draw++) {
        sim_send(d->ben, &(Message){.type = MSG_DUEL_RANDOM});
        sim_run(d->sim, 5);
        for (Team seat = 0; seat < TEAM_COUNT; seat++)
            for (DuelOption option = 0; option < DUEL_OPTION_COUNT; option++)
                changed[seat][option] |=
                    last_duel_message(d->ada)->seats[seat].setup.chosen[option] !=
                    usual.chosen[option];
    }
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        for (DuelOption option = 0; option < DUEL_OPTION_COUNT; option++)
            assert_int_equal(changed[seat][option], option != DUEL_WIN_BY && option != DUEL_PILOT);
    sim_duel_destroy(d);
}

TEST(ten_hits_win_and_the_loser_explodes_while_the_controls_are_dead_for_64_beats)
{
    SimDuel *d = sim_duel_create();
    SimClient *watcher = sim_watch(d->sim, "Watcher", (SimLink){0});
    sim_duel_step_option(d->ada, TEAM_CYAN, DUEL_WIN_BY, 1);
    sim_duel_launch(d->ada, d->ben);
    d->ada->hands = FIRING_ASTERN;
    run_to_phase(d->ada, PHASE_ENDING, 10);
    Tick decided = d->sim->game->tick;
    Vec3 heading = bubble_to_anchor(d->match->arena, &ship_of(d->ada)->mover.pose).nose;
    d->ada->hands.held |= HELD_CLIMB;
    sim_run_seconds(d->sim, 3);

    assert_verdict(watcher, ENDING_SCORE, "Ada");
    assert_true(last_match_message(d->ada)->you_won && !last_match_message(d->ben)->you_won);
    assert_int_equal(last_duel_message(watcher)->seats[TEAM_CYAN].hits, 10);
    assert_int_equal(last_duel_message(watcher)->seats[TEAM_CYAN].damage, 70);
    assert_true(sim_view_state(d->ben)->cockpit.lamps & LAMP_WRECKED);
    assert_false(sim_view_state(d->ada)->firing);
    assert_int_equal(sim_view_state(d->ada)->view, VIEW_REAR);
    assert_true(vec_within(sim_view_state(d->ada)->viewer.nose, heading, 1e-3));

    run_to_phase(d->ada, PHASE_LOBBY, 2);
    assert_int_equal(d->sim->game->tick - decided, 64 * TICKS_PER_BEAT);
    assert_int_equal(duel_setup_hits_to_win(&last_duel_message(d->ada)->seats[TEAM_CYAN].setup),
                     10);
    d->ada->hands = (Input){0};
    sim_duel_launch(d->ada, d->ben);
    assert_int_equal(last_duel_message(d->ada)->seats[TEAM_CYAN].hits, 0);
    sim_duel_destroy(d);
}

TEST(running_out_of_energy_loses_whatever_the_target)
{
    SimDuel *d = sim_duel_create();
    sim_duel_step_option(d->ben, TEAM_GOLD, DUEL_WIN_BY, 7);
    sim_duel_step_option(d->ben, TEAM_GOLD, DUEL_LASER, 3);
    sim_duel_launch(d->ada, d->ben);
    d->ben->hands = FIRING_ASTERN;
    run_to_phase(d->ada, PHASE_ENDING, 50);
    assert_verdict(d->ada, ENDING_DESTROYED, "Ben");
    sim_duel_destroy(d);
}

TEST(two_who_win_within_one_beat_draw)
{
    SimDuel *d = sim_duel_create();
    sim_duel_launch(d->ada, d->ben);
    while (!tick_starts_beat(d->sim->game->tick))
        sim_run(d->sim, 1);
    doom(d->ada, d->ben);
    sim_run(d->sim, 2);
    doom(d->ben, d->ada);
    run_to_phase(d->ada, PHASE_ENDING, 1);
    assert_verdict(d->ada, ENDING_DESTROYED, "");
    assert_int_equal(last_round_pilot(&d->last_round, "Ada")->rating_after, 1500);
    sim_duel_destroy(d);
}

TEST(at_the_time_limit_damage_dealt_decides_and_collisions_count_for_nothing)
{
    SimDuel *d = sim_duel_create();
    d->sim->settings.duel.time_limit_seconds = 5;
    sim_duel_launch(d->ada, d->ben);
    damage_deal(d->match->arena, ship_of(d->ben), blow_from(ship_of(d->ada), CAUSE_COLLISION, 80));
    run_to_phase(d->ada, PHASE_ENDING, 6);
    assert_verdict(d->ada, ENDING_TIME, "");
    assert_int_equal(d->last_round.result.seconds, 5);

    run_to_phase(d->ada, PHASE_LOBBY, 5);
    sim_duel_launch(d->ada, d->ben);
    d->ada->hands = FIRING_ASTERN;
    damage_deal(d->match->arena, ship_of(d->ada), blow_from(ship_of(d->ben), CAUSE_MISSILE, 250));
    run_to_phase(d->ada, PHASE_ENDING, 6);
    assert_verdict(d->ada, ENDING_TIME, "Ben");
    assert_int_equal(last_round_pilot(&d->last_round, "Ben")->hits, 1);
    assert_true(last_round_pilot(&d->last_round, "Ada")->hits > 1);
    sim_duel_destroy(d);
}

TEST(a_pilot_who_runs_is_warned_and_then_drained_at_the_edge)
{
    SimDuel *d = sim_duel_create();
    sim_duel_launch(d->ada, d->ben);
    d->ada->hands.held = HELD_FASTER;
    d->ben->hands.held = HELD_SLOWER;
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND && !sim_noticed(d->ada, NOTICE_ARENA_EDGE);
         tick++)
        sim_run(d->sim, 1);
    assert_true(sim_noticed(d->ada, NOTICE_ARENA_EDGE));
    assert_int_equal(ship_of(d->ada)->energy, GAUGE_MAX);

    run_to_phase(d->ada, PHASE_ENDING, 20);
    sim_run_seconds(d->sim, 1);
    assert_true(sim_noticed(d->ada, NOTICE_OUTSIDE_ARENA));
    assert_false(sim_noticed(d->ben, NOTICE_ARENA_EDGE));
    assert_int_equal(sim_last(d->ben, MSG_KILL)->kill.cause, CAUSE_ARENA_EDGE);
    assert_verdict(d->ben, ENDING_DESTROYED, "Ben");
    sim_duel_destroy(d);
}

TEST(thirty_seconds_away_forfeits_and_less_does_not)
{
    SimDuel *d = sim_duel_create();
    d->sim->settings.duel.arena_radius = 40000;
    sim_duel_launch(d->ada, d->ben);
    sim_disconnect(d->ben);
    sim_run_seconds(d->sim, 29);
    assert_true(last_duel_message(d->ada)->seats[TEAM_GOLD].away);
    sim_connect(d->ben);
    sim_run_seconds(d->sim, 5);
    assert_int_equal(last_match_message(d->ben)->phase, PHASE_PLAY);
    assert_false(last_duel_message(d->ada)->seats[TEAM_GOLD].away);

    sim_disconnect(d->ben);
    run_to_phase(d->ada, PHASE_ENDING, 31);
    assert_verdict(d->ada, ENDING_FORFEIT, "Ada");
    assert_int_equal(last_round_pilot(&d->last_round, "Ben")->rating_after, 1484);
    run_to_phase(d->ada, PHASE_LOBBY, 5);
    assert_false(last_duel_message(d->ada)->seats[TEAM_GOLD].held);
    sim_duel_destroy(d);
}

TEST(the_queue_watches_and_the_winner_stays_on)
{
    SimDuel *d = sim_duel_create();
    SimClient *cy = sim_join(d->sim, "Cy", (SimLink){0}),
              *di = sim_join(d->sim, "Di", (SimLink){0});
    sim_duel_launch(d->ada, d->ben);
    sim_run_seconds(d->sim, 1);
    assert_int_equal(last_duel_message(di)->your_turn, 2);
    assert_false(last_match_message(cy)->you_fly);
    assert_non_null(sim_view_state(cy));

    doom(d->ada, d->ben);
    run_to_phase(cy, PHASE_LOBBY, 5);
    assert_string_equal(last_duel_message(cy)->seats[TEAM_CYAN].name, "Cy");
    assert_string_equal(last_duel_message(cy)->seats[TEAM_GOLD].name, "Ben");
    assert_int_equal(last_duel_message(di)->your_turn, 1);
    assert_int_equal(last_duel_message(d->ada)->your_turn, 2);
    sim_duel_destroy(d);
}

TEST(a_pilot_who_keeps_the_queue_waiting_loses_their_seat)
{
    SimDuel *d = sim_duel_create();
    say_ready(d->ada);
    sim_run_seconds(d->sim, 90);
    SimClient *cy = sim_join(d->sim, "Cy", (SimLink){0});
    sim_run_seconds(d->sim, 59);
    assert_string_equal(last_duel_message(cy)->seats[TEAM_GOLD].name, "Ben");
    sim_run_seconds(d->sim, 2);
    assert_string_equal(last_duel_message(cy)->seats[TEAM_CYAN].name, "Ada");
    assert_string_equal(last_duel_message(cy)->seats[TEAM_GOLD].name, "Cy");
    sim_duel_destroy(d);
}

TEST(ratings_move_by_the_odds)
{
    SimDuel *d = sim_duel_create();
    sim_duel_play(d->ada, d->ben);
    assert_int_equal(last_duel_message(d->ben)->seats[TEAM_CYAN].rating, 1516);
    assert_int_equal(last_duel_message(d->ben)->seats[TEAM_GOLD].rating, 1484);
    sim_duel_play(d->ben, d->ada); /* 32 / (1 + 10^(-32/400)) = 17.47 */
    assert_int_equal(last_round_pilot(&d->last_round, "Ben")->rating_after, 1501);
    assert_int_equal(last_round_pilot(&d->last_round, "Ada")->rating_after, 1499);
    sim_duel_destroy(d);
}

TEST(either_seat_may_be_an_ai_pilot_of_any_skill_and_the_round_is_unrated)
{
    SimDuel *d = sim_duel_create();
    sim_disconnect(d->ben);
    sim_run_seconds(d->sim, 1);
    assert_int_equal(last_duel_message(d->ada)->seats[TEAM_GOLD].setup.chosen[DUEL_PILOT],
                     FLOWN_BY_VETERAN);
    sim_duel_step_option(d->ada, TEAM_GOLD, DUEL_PILOT, 1);
    sim_duel_step_option(d->ada, TEAM_CYAN, DUEL_PILOT, 1);
    sim_duel_launch(d->ada, d->ada);
    const Pilot *cyan = &duel_of(d->match)->seats[TEAM_CYAN].entry->pilot;
    const Pilot *gold = &duel_of(d->match)->seats[TEAM_GOLD].entry->pilot;
    assert_true(cyan->bot && cyan->skill == SKILL_LOW);
    assert_true(gold->bot && gold->skill == SKILL_HIGH);
    assert_int_equal(gold->commander.lasers[VIEW_REAR], LASER_NONE);

    SimClient *cy = sim_join(d->sim, "Cy", (SimLink){0});
    run_to_phase(d->ada, PHASE_ENDING, 301);
    assert_true(last_round_pilot(&d->last_round, "Hazard [AI]")->hits > 0);
    assert_false(d->last_round.result.rated);
    run_to_phase(cy, PHASE_LOBBY, 5);
    assert_true(last_match_message(cy)->you_fly);
    sim_duel_destroy(d);
}

TEST(a_seat_that_waits_for_a_person_holds_the_round_up)
{
    SimDuel *d = sim_duel_create();
    d->sim->settings.duel.empty_seat = FLOWN_BY_PERSON;
    sim_disconnect(d->ben);
    say_ready(d->ada);
    sim_run_seconds(d->sim, 5);
    assert_int_equal(last_match_message(d->ada)->phase, PHASE_LOBBY);
    sim_disconnect(d->ada);
    sim_run(d->sim, 1);
    assert_true(game_at_rest(d->sim->game));
    sim_duel_destroy(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_waits_for_both_and_any_change_asks_them_again),
        cmocka_unit_test(the_ships_wait_back_to_back_through_the_tunnel),
        cmocka_unit_test(each_option_reaches_the_ship_and_nobody_changes_the_others),
        cmocka_unit_test(
            randomising_draws_every_piece_of_equipment_and_never_the_pilot_or_the_target),
        cmocka_unit_test(
            ten_hits_win_and_the_loser_explodes_while_the_controls_are_dead_for_64_beats),
        cmocka_unit_test(running_out_of_energy_loses_whatever_the_target),
        cmocka_unit_test(two_who_win_within_one_beat_draw),
        cmocka_unit_test(at_the_time_limit_damage_dealt_decides_and_collisions_count_for_nothing),
        cmocka_unit_test(a_pilot_who_runs_is_warned_and_then_drained_at_the_edge),
        cmocka_unit_test(thirty_seconds_away_forfeits_and_less_does_not),
        cmocka_unit_test(the_queue_watches_and_the_winner_stays_on),
        cmocka_unit_test(a_pilot_who_keeps_the_queue_waiting_loses_their_seat),
        cmocka_unit_test(ratings_move_by_the_odds),
        cmocka_unit_test(either_seat_may_be_an_ai_pilot_of_any_skill_and_the_round_is_unrated),
        cmocka_unit_test(a_seat_that_waits_for_a_person_holds_the_round_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
