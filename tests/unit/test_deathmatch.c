#include "tests/support/check.h"

#include <string.h>

#include "tests/support/sim.h"

static const SimLink PERFECT = {0};

static Sim *create(int fill)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.match.fill = fill;
    settings.match.protection_seconds = 0;
    return sim_create(&settings, 1);
}

static int count_pilots_in_sky(SimClient *client)
{
    const ViewState *view_state = sim_view_state(client);
    int count = 0;
    for (int i = 0; i < view_state->contact_count; i++)
        count += (view_state->contacts[i].marks & MARK_PILOT) != 0;
    return count;
}

/* A newcomer spawns facing the only other ship. */
static void shoot_down(Sim *sim, SimClient *shooter)
{
    shooter->fighting = true;
    for (int second = 0; second < 25 && !sim_last(shooter, MSG_KILL); second++)
        sim_run_seconds(sim, 1);
    shooter->fighting = false;
    assert_non_null(sim_last(shooter, MSG_KILL));
}

TEST(ai_pilots_fill_the_empty_places_and_give_way_to_people)
{
    Sim *sim = create(4);
    SimClient *first = sim_join(sim, "First", PERFECT);
    sim_run_seconds(sim, 2);
    assert_int_equal(count_pilots_in_sky(first), 3);
    sim_join(sim, "Second", PERFECT);
    sim_run_seconds(sim, 2);
    assert_int_equal(count_pilots_in_sky(first), 3);
    const MsgScores *scores = &sim_last(first, MSG_SCORES)->scores;
    int bots = 0;
    for (int i = 0; i < scores->row_count; i++)
        bots += scores->rows[i].bot;
    assert_int_equal(scores->row_count, 4);
    assert_int_equal(bots, 2);
    sim_destroy(sim);
}

TEST(a_newcomer_starts_protected_among_ai_pilots_who_are_not)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    Sim *sim = sim_create(&settings, 1);
    SimClient *newcomer = sim_join(sim, "Newcomer", PERFECT);
    sim_run_seconds(sim, 1);
    const ViewState *view_state = sim_view_state(newcomer);
    assert_true(view_state->cockpit.lamps & LAMP_PROTECTED);
    assert_int_equal(count_pilots_in_sky(newcomer), 3);
    for (int i = 0; i < view_state->contact_count; i++)
        assert_false(view_state->contacts[i].marks & MARK_PROTECTED);
    sim_destroy(sim);
}

TEST(an_ai_pilot_hunts_down_somebody_who_does_not_fight_back)
{
    Sim *sim = create(2);
    SimClient *idler = sim_join(sim, "Idler", PERFECT);
    sim_run_seconds(sim, 180);
    assert_non_null(sim_last(idler, MSG_KILL));
    assert_true(sim_last(idler, MSG_KILL)->kill.you_died);
    sim_destroy(sim);
}

TEST(a_kill_is_scored_and_seen_by_all_and_the_victim_respawns)
{
    Sim *sim = create(0);
    SimClient *victim = sim_join(sim, "Victim", PERFECT);
    victim->hands.held = HELD_SLOWER;
    sim_run_seconds(sim, 2);
    SimClient *shooter = sim_join(sim, "Shooter", PERFECT);
    SimClient *watcher = sim_watch(sim, "Watcher", PERFECT);
    shoot_down(sim, shooter);

    assert_true(sim_last(shooter, MSG_KILL)->kill.you_killed);
    assert_true(sim_last(victim, MSG_KILL)->kill.you_died);
    assert_string_equal(sim_last(watcher, MSG_KILL)->kill.killer, "Shooter");
    assert_true(sim_view_state(victim)->cockpit.lamps & LAMP_WRECKED);
    for (int i = 0; i < sim->client_count; i++) {
        const ViewState *view_state = sim_view_state(sim->clients[i]);
        bool seen = false;
        for (int blast = 0; blast < view_state->blast_count; blast++)
            seen |= view_state->blasts[blast].type == TYPE_COBRA_MK3;
        assert_true(seen);
    }

    sim_run_seconds(sim, 4);
    assert_int_equal(sim_view_state(victim)->cockpit.missiles, 3);
    assert_false(sim_view_state(victim)->cockpit.lamps & LAMP_WRECKED);
    const ScoreRow *rows = sim_last(victim, MSG_SCORES)->scores.rows;
    assert_true(strcmp(rows[0].name, "Shooter") == 0 && rows[0].kills == 1 && !rows[0].you);
    assert_true(rows[1].deaths == 1 && rows[1].you);
    sim_destroy(sim);
}

TEST(a_pilot_who_quits_under_fire_can_still_be_killed)
{
    Sim *sim = create(0);
    SimClient *quitter = sim_join(sim, "Quitter", PERFECT);
    quitter->hands.held = HELD_SLOWER;
    sim_run_seconds(sim, 2);
    SimClient *shooter = sim_join(sim, "Shooter", PERFECT);
    sim_disconnect(quitter);
    shoot_down(sim, shooter);
    assert_string_equal(sim_last(shooter, MSG_KILL)->kill.victim, "Quitter");
    sim_run_seconds(sim, 6);
    assert_int_equal(sim_last(shooter, MSG_SCORES)->scores.row_count, 1);
    sim_destroy(sim);
}

TEST(the_same_key_takes_its_ship_back_and_a_second_login_takes_it_over)
{
    Sim *sim = create(0);
    SimClient *pilot = sim_join(sim, "Pilot", PERFECT);
    pilot->hands.held = HELD_FASTER;
    sim_run_seconds(sim, 3);
    pilot->hands.held = 0;
    sim_disconnect(pilot);
    sim_run_seconds(sim, 10);
    sim_connect(pilot);
    sim_run_seconds(sim, 1);
    assert_int_equal(sim_view_state(pilot)->motion.speed, 40 * SPEED_STEPS);

    SimClient *again = sim_join(sim, "Pilot", PERFECT);
    sim_run_seconds(sim, 1);
    assert_int_equal(pilot->refusal, REFUSAL_REPLACED);
    assert_int_equal(sim_view_state(again)->motion.speed, 40 * SPEED_STEPS);

    sim_disconnect(again);
    sim_run_seconds(sim, 29);
    assert_false(game_at_rest(sim->game));
    sim_run_seconds(sim, 2);
    assert_true(game_at_rest(sim->game));
    sim_destroy(sim);
}

TEST(a_full_server_and_a_taken_name_are_refused_and_spectators_take_no_place)
{
    Sim *sim = create(0);
    sim->settings.server.max_pilots = 2;
    SimClient *first = sim_join(sim, "Pilot", PERFECT);
    assert_int_equal(sim_join(sim, "PILOT", PERFECT)->refusal, REFUSAL_NAME_TAKEN);
    assert_non_null(sim_watch(sim, "Watcher", PERFECT)->player);
    assert_non_null(sim_join(sim, "Second", PERFECT)->player);
    assert_int_equal(sim_join(sim, "Third", PERFECT)->refusal, REFUSAL_FULL);
    sim_run_seconds(sim, 1);
    sim_disconnect(first);
    assert_int_equal(sim_join(sim, "Fourth", PERFECT)->refusal, REFUSAL_FULL);
    sim_run_seconds(sim, 31);
    assert_non_null(sim_join(sim, "Fifth", PERFECT)->player);
    sim_destroy(sim);
}

TEST(a_spectator_cycles_through_the_pilots_and_learns_their_names)
{
    Sim *sim = create(0);
    const char *names[] = {"First", "Second", "Third"};
    for (int i = 0; i < 3; i++)
        sim_join(sim, names[i], PERFECT);
    SimClient *watcher = sim_watch(sim, "Watcher", PERFECT);
    const int steps[] = {1, 1, 1, -1, -1}, expected[] = {0, 1, 2, 0, 2};
    for (int i = 0; i < 5; i++) {
        sim_run_seconds(sim, 1);
        assert_string_equal(sim_view_state(watcher)->name, names[expected[i]]);
        assert_int_equal(count_pilots_in_sky(watcher), 2);
        sim_send(watcher, &(Message){MSG_WATCH, .watch = {(int8_t)steps[i]}});
    }
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ai_pilots_fill_the_empty_places_and_give_way_to_people),
        cmocka_unit_test(a_newcomer_starts_protected_among_ai_pilots_who_are_not),
        cmocka_unit_test(an_ai_pilot_hunts_down_somebody_who_does_not_fight_back),
        cmocka_unit_test(a_kill_is_scored_and_seen_by_all_and_the_victim_respawns),
        cmocka_unit_test(a_pilot_who_quits_under_fire_can_still_be_killed),
        cmocka_unit_test(the_same_key_takes_its_ship_back_and_a_second_login_takes_it_over),
        cmocka_unit_test(a_full_server_and_a_taken_name_are_refused_and_spectators_take_no_place),
        cmocka_unit_test(a_spectator_cycles_through_the_pilots_and_learns_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
