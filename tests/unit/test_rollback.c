/* A real game and real client timelines, over simulated bad links. */
#include "tests/support/check.h"

#include "tests/support/staleness_monitor.h"

static const SimLink BAD_LINK = {.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5};

static Sim *start_fight(int pilots, SimLink link, Tick first_tick)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.server.max_pilots = pilots;
    Sim *sim = sim_create_at(&settings, 1, first_tick);
    sim_join_fighters(sim, pilots, link);
    return sim;
}

TEST(the_own_ship_answers_a_key_in_the_next_frame_whatever_the_ping)
{
    for (int ping_ms = 0; ping_ms <= 600; ping_ms += 200) {
        Settings settings = sim_settings(MODE_DEATHMATCH);
        Sim *sim = sim_create(&settings, 1);
        SimClient *pilot = sim_join(sim, "Pilot", (SimLink){.round_trip_ms = ping_ms});
        sim_run_seconds(sim, 5);
        Pose before = sim_view_state(pilot)->viewer;
        pilot->hands.held = HELD_ROLL_RIGHT | HELD_FIRE;
        sim_run(sim, 1);
        const ViewState *view_state = sim_view_state(pilot);
        assert_true(view_state->motion.roll > 0 && view_state->firing);
        assert_true(frame_direction_in(&before, view_state->viewer.roof).x > 0);
        sim_destroy(sim);
    }
}

TEST(on_a_clean_link_the_own_ship_is_never_corrected_even_as_tick_counters_wrap)
{
    const Tick starts[] = {1, ((Tick)1 << 31) - 900, ((Tick)1 << 32) - 900};
    for (int i = 0; i < 3; i++) {
        Sim *sim = start_fight(1, (SimLink){.round_trip_ms = 150}, starts[i]);
        sim->settings.match.fill = 2;
        const Timeline *timeline = &sim->clients[0]->timeline;
        sim_run_seconds(sim, 3);
        uint64_t while_settling = timeline->corrections;
        sim_run_seconds(sim, 17);
        assert_true(timeline->snapshots > 590);
        assert_int_equal(timeline->corrections, while_settling);
        assert_near(timeline->round_trip_s, 0.15, 0.02);
        sim_destroy(sim);
    }
}

TEST(nearly_every_shot_in_the_sights_is_scored_over_a_bad_link)
{
    Sim *sim = start_fight(8, BAD_LINK, 1);
    sim_run_seconds(sim, 180);
    SimShots shots = sim_shots(sim);
    assert_true(shots.in_sights > 400);
    assert_in_range(shots.confirmed, shots.in_sights * 97 / 100, shots.in_sights);
    sim_destroy(sim);
}

/* There a client runs further ahead than a short fuse would give it warning of a death. */
TEST(nearly_every_shot_is_scored_even_at_half_a_second)
{
    Sim *sim = start_fight(16, (SimLink){500, 20, 5}, 1);
    sim_run_seconds(sim, 120);
    SimShots shots = sim_shots(sim);
    assert_true(shots.in_sights > 1000);
    assert_in_range(shots.confirmed, shots.in_sights * 97 / 100, shots.in_sights);
    sim_destroy(sim);
}

TEST(a_shot_is_confirmed_only_by_a_hit_of_its_own)
{
    HitStats shots = {0};
    hit_stats_restart(&shots, 1000);
    for (Tick tick = 1004; tick <= 1016; tick += TICKS_PER_BEAT)
        hit_stats_note_aimed(&shots, tick);
    hit_stats_note_scored(&shots, 1010, 1 << 6); /* on time, at 1004 */
    hit_stats_note_scored(&shots, 1020, 1 << 3); /* a tick late, at 1017 */
    hit_stats_note_scored(&shots, 1030, 0);
    assert_int_equal(shots.in_sights, 4);
    assert_int_equal(shots.confirmed, 2);
}

/* Whether the server has had such an object in that slot at any time lately. */
typedef struct {
    Tick last_seen[256][TYPE_COUNT];
} History;

static void assert_no_ghosts(SimClient *client, const History *history, Tick now)
{
    const ViewState *view_state = sim_view_state(client);
    for (int i = 0; view_state && i < view_state->contact_count; i++)
        assert_true(
            now - history->last_seen[view_state->contacts[i].slot][view_state->contacts[i].type] <
            TICKS_PER_SECOND);
}

TEST(no_ghost_ship_is_left_and_none_is_missing_after_heavy_loss)
{
    Sim *sim = start_fight(12, (SimLink){150, 20, 30}, 1);
    SimClient *watcher = sim_watch(sim, "Watcher", (SimLink){150, 20, 30});
    static History history;
    for (int tick = 0; tick < 90 * TICKS_PER_SECOND; tick++) {
        sim_run(sim, 1);
        const Scene *scene = watcher->player->viewpoint.scene;
        for (int slot = 0; slot < scene->slot_count; slot++)
            if (scene->objects[slot].serial != 0 && !scene->objects[slot].wrecked)
                history.last_seen[slot][scene->objects[slot].type] = scene->tick;
        for (int i = 0; i < sim->client_count; i++)
            assert_no_ghosts(sim->clients[i], &history, scene->tick);
    }
    assert_true(sim_count(watcher, MSG_KILL) > 5);

    /* Everybody stops, so that no crash or stray missile changes the scene as it is compared. */
    for (int i = 0; i < sim->client_count; i++) {
        sim->clients[i]->fighting = false;
        sim->clients[i]->hands = (Input){.held = HELD_SLOWER};
    }
    sim_run_seconds(sim, 70); /* longer than a missile's fuel lasts */
    const Scene *scene = watcher->player->viewpoint.scene;
    int objects = 0;
    for (int slot = 0; slot < scene->slot_count; slot++)
        objects += scene->objects[slot].serial != 0 && !scene->objects[slot].wrecked;
    for (int i = 0; i < sim->client_count; i++)
        assert_int_equal(sim_view_state(sim->clients[i])->contact_count, objects - 1);
    sim_destroy(sim);
}

TEST(after_a_long_gap_the_pilot_is_back_in_control)
{
    Sim *sim = start_fight(1, BAD_LINK, 1);
    sim->settings.match.fill = 0;
    SimClient *pilot = sim->clients[0];
    pilot->fighting = false;
    sim_run_seconds(sim, 2);
    pilot->link.loss_percent = 100;
    sim_run_seconds(sim, 10);
    pilot->link.loss_percent = 0;
    pilot->hands.held = HELD_FASTER;
    sim_run_seconds(sim, 8);
    const Viewpoint *viewpoint = &pilot->player->viewpoint;
    assert_int_equal(viewpoint->scene->objects[viewpoint->ship].mover.motion.speed,
                     40 * SPEED_STEPS);
    assert_near(pilot->timeline.misses.own, 0, 1);
    sim_destroy(sim);
}

/* A blip that was lost, and only waited its turn again, would be too old. */
TEST(in_a_crowd_on_a_bad_link_no_blip_is_missing_or_two_seconds_old)
{
    Sim *sim = start_fight(200, BAD_LINK, UINT16_MAX - 5 * TICKS_PER_SECOND);
    for (int i = 1; i < sim->client_count; i++)
        sim->clients[i]->thinner.limit = 8;
    sim_run_seconds(sim, 2);
    static StalenessMonitor monitor;
    staleness_monitor_attach(&monitor, sim->clients[0]);
    for (int tick = 0; tick < 6 * TICKS_PER_SECOND; tick++) {
        sim_run(sim, 1);
        staleness_monitor_update(&monitor);
    }
    assert_in_range(monitor.oldest_ticks, TICKS_PER_SECOND, 2 * TICKS_PER_SECOND - 1);
    sim_destroy(sim);
}

TEST(a_blip_flies_on_along_its_heading)
{
    Rollback rollback = {0};
    rollback_restart(&rollback, 0);
    Snapshot snapshot = {.named = SLOT_NONE,
                         .viewer = {.pose = POSE_ORIGIN, .helm = HELM_UNPILOTED},
                         .blip_count = 1,
                         .blips = {{7, TYPE_VIPER, 0, 20 * SPEED_STEPS, {0, 0, 9000}, {1, 0, 0}}}};
    static InputLog log;
    rollback_apply(&rollback, &snapshot, 0, &log);
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++)
        rollback_step(&rollback, &(Input){0});
    const ViewState *view_state = rollback_view_state(&rollback, 1);
    assert_int_equal(view_state->contact_count, 1);
    Vec3 flown = {20 * BEATS_PER_SECOND, 0, 9000};
    assert_vec_near(view_state->contacts[0].pose.position, flown, 1e-6);
    rollback_free(&rollback);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_own_ship_answers_a_key_in_the_next_frame_whatever_the_ping),
        cmocka_unit_test(
            on_a_clean_link_the_own_ship_is_never_corrected_even_as_tick_counters_wrap),
        cmocka_unit_test(nearly_every_shot_in_the_sights_is_scored_over_a_bad_link),
        cmocka_unit_test(nearly_every_shot_is_scored_even_at_half_a_second),
        cmocka_unit_test(a_shot_is_confirmed_only_by_a_hit_of_its_own),
        cmocka_unit_test(no_ghost_ship_is_left_and_none_is_missing_after_heavy_loss),
        cmocka_unit_test(after_a_long_gap_the_pilot_is_back_in_control),
        cmocka_unit_test(in_a_crowd_on_a_bad_link_no_blip_is_missing_or_two_seconds_old),
        cmocka_unit_test(a_blip_flies_on_along_its_heading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
