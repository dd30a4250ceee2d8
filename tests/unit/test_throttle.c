/* What a pilot is sent when the link, or the server, cannot manage everything. */
#include "tests/support/check.h"

#include "tests/support/staleness_monitor.h"

enum { PILOTS = 24, FULL_RATE = TICKS_PER_SECOND / TICKS_PER_SNAPSHOT };

static Sim *start_fight(SimLink link)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.server.max_pilots = PILOTS;
    settings.match.score_limit = 0;
    Sim *sim = sim_create(&settings, 1);
    sim_join_fighters(sim, PILOTS, link);
    sim_run_seconds(sim, 3);
    return sim;
}

static double rate_over(SimClient *client, int seconds)
{
    uint64_t before = client->timeline.snapshots;
    sim_run_seconds(client->sim, seconds);
    return (double)(client->timeline.snapshots - before) / seconds;
}

TEST(a_thin_link_gets_fewer_snapshots_instead_of_a_growing_queue)
{
    Sim *sim = start_fight((SimLink){.round_trip_ms = 80});
    SimClient *pilot = sim->clients[0];
    pilot->down.bytes_per_s = 2500; /* half of what it would be sent */
    sim_run_seconds(sim, 10);

    static StalenessMonitor monitor;
    staleness_monitor_attach(&monitor, pilot);
    double longest_queue_s = 0;
    for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++) {
        sim_run(sim, 1);
        staleness_monitor_update(&monitor);
        longest_queue_s = fmax(longest_queue_s, pilot->down.busy_until_s - sim->now_s);
    }
    assert_true(longest_queue_s < 1);
    assert_in_range(monitor.oldest_ticks, 1, 2 * TICKS_PER_SECOND);
    assert_in_range(rate_over(pilot, 10), FULL_RATE / 3, FULL_RATE * 2 / 3);
    assert_true(throttle_rate(&pilot->player->throttle, sim->game->tick) < FULL_RATE * 0.75);
    assert_near(rate_over(sim->clients[1], 1), FULL_RATE, 1);

    pilot->down.bytes_per_s = 0;
    sim_run_seconds(sim, 16);
    assert_near(rate_over(pilot, 1), FULL_RATE, 1);
    sim_destroy(sim);
}

TEST(lag_jitter_and_loss_are_not_taken_for_a_full_link)
{
    Sim *sim = start_fight((SimLink){.round_trip_ms = 400, .jitter_ms = 20, .loss_percent = 20});
    sim_watch(sim, "Watcher", (SimLink){150, 20, 5});
    sim_run_seconds(sim, 30);
    assert_true(sim->game->snapshots_thinned < sim->game->snapshots / 200);
    sim_destroy(sim);
}

TEST(a_route_that_becomes_longer_gets_its_full_rate_back)
{
    Sim *sim = start_fight((SimLink){.round_trip_ms = 40});
    sim->clients[0]->link.round_trip_ms = 340;
    sim_run_seconds(sim, 20);
    assert_near(rate_over(sim->clients[0], 1), FULL_RATE, 1);
    sim_destroy(sim);
}

/* The answers to all that it had sent are waiting when it wakes, with no tick run in between. */
TEST(a_stall_of_the_server_is_not_taken_for_the_links_best_time)
{
    Sim *sim = start_fight((SimLink){.round_trip_ms = 300});
    for (int i = 0; i < PILOTS; i++) {
        Player *player = sim->clients[i]->player;
        throttle_acknowledge(&player->throttle,
                             snapshot_ack_make(player->viewer.replication.tick, 1),
                             sim->game->tick);
    }
    sim_run_seconds(sim, 5);
    assert_int_equal(sim->game->snapshots_thinned, 0);
    sim_destroy(sim);
}

TEST(hits_are_still_confirmed_at_the_lowest_rate)
{
    Sim *sim = start_fight((SimLink){.round_trip_ms = 150, .jitter_ms = 20});
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND; tick++) {
        for (int i = 0; i < PILOTS; i++)
            sim->clients[i]->player->throttle.skip_share = 0.8;
        sim_run(sim, 1);
    }
    SimShots shots = sim_shots(sim);
    assert_true(shots.in_sights > 200);
    assert_in_range(shots.confirmed, shots.in_sights * 95 / 100, shots.in_sights);
    sim_destroy(sim);
}

TEST(a_silent_client_gets_a_trickle_and_everything_again_once_it_answers)
{
    Sim *sim = start_fight((SimLink){.round_trip_ms = 80});
    SimClient *pilot = sim->clients[0];
    pilot->link.loss_percent = 100;
    sim_run_seconds(sim, 2);
    uint64_t before = sim->game->snapshots_thinned;
    sim_run_seconds(sim, 1);
    assert_near((double)(sim->game->snapshots_thinned - before), FULL_RATE * 0.8, 1);
    pilot->link.loss_percent = 0;
    sim_run_seconds(sim, 0.5);
    assert_near(rate_over(pilot, 1), FULL_RATE, 1);
    sim_destroy(sim);
}

TEST(a_server_that_has_fallen_behind_sends_one_snapshot_for_the_ticks_it_owed)
{
    Sim *sim = start_fight((SimLink){0});
    GameStats before = game_stats(sim->game);
    game_run(sim->game, 3 * TICKS_PER_SNAPSHOT);
    GameStats after = game_stats(sim->game);
    assert_int_equal(after.tick - before.tick, 3 * TICKS_PER_SNAPSHOT);
    assert_int_equal(after.snapshots - before.snapshots, PILOTS);
    assert_int_equal(after.snapshots_left_out - before.snapshots_left_out, 2 * PILOTS);
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thin_link_gets_fewer_snapshots_instead_of_a_growing_queue),
        cmocka_unit_test(lag_jitter_and_loss_are_not_taken_for_a_full_link),
        cmocka_unit_test(a_route_that_becomes_longer_gets_its_full_rate_back),
        cmocka_unit_test(a_stall_of_the_server_is_not_taken_for_the_links_best_time),
        cmocka_unit_test(hits_are_still_confirmed_at_the_lowest_rate),
        cmocka_unit_test(a_silent_client_gets_a_trickle_and_everything_again_once_it_answers),
        cmocka_unit_test(a_server_that_has_fallen_behind_sends_one_snapshot_for_the_ticks_it_owed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
