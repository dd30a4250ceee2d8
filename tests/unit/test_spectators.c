/* Spectators in the simulated game, and the director. */
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/screens/watch/director.h"
#include "common/base/util.h"
#include "server/spectate/delay_buffer.h"
#include "server/spectate/spectators.h"
#include "server/world/damage.h"
#include "tests/support/sim_career.h"
#include "tests/support/sim_social.h"

enum { DELAY_S = 3, DELAY_TICKS = DELAY_S * TICKS_PER_SECOND };

static Sim *deathmatch(int delay_s, int fill)
{
    Settings settings = sim_settings(MODE_DEATHMATCH);
    settings.watch.match_delay_seconds = delay_s;
    settings.match.fill = fill;
    settings.match.protection_seconds = 0;
    return sim_create(&settings, 3);
}

static void destroy_ship(const SimClient *client)
{
    damage_destroy(pilot_ship(sim_pilot(client)), (Blow){.cause = CAUSE_SUN});
}

static const WatchablePilot *company(const SimClient *spectator)
{
    return &sim_last(spectator, MSG_WATCHING)->watching.pilot;
}

static void pick(SimClient *spectator, const char *name, const char *second)
{
    Message request = {.type = MSG_WATCH_PILOT};
    snprintf(request.watch_pilot.name, NAME_SIZE, "%s", name);
    snprintf(request.watch_pilot.second, NAME_SIZE, "%s", second);
    sim_send(spectator, &request);
    sim_run(spectator->sim, 10);
}

static const MsgWatchList *list_pilots(SimClient *spectator)
{
    sim_send(spectator, &(Message){.type = MSG_ASK_WATCH_LIST});
    sim_run(spectator->sim, 2);
    return &sim_last(spectator, MSG_WATCH_LIST)->watch_list;
}

static bool holds(const SimPacket *packet, const char *text)
{
    for (size_t i = 0; i + strlen(text) <= packet->size; i++)
        if (memcmp(packet->bytes + i, text, strlen(text)) == 0)
            return true;
    return false;
}

/* Everything about the newcomer happens after this tick. */
enum { NEWCOMER_TICK = 10 * TICKS_PER_SECOND };

static void assert_old(SimClient *client, const SimPacket *packet)
{
    Tick now = client->sim->game->tick;
    Snapshot snapshot;
    if (packet->channel == CHANNEL_UNRELIABLE) {
        assert_true(snapshot_decode(&snapshot, packet->bytes, packet->size));
        assert_in_range(now - tick_expand(snapshot.tick, now), DELAY_TICKS, DELAY_TICKS + 2);
    } else if (holds(packet, "Newcomer") || holds(packet, "secret")) {
        assert_true(now > NEWCOMER_TICK + DELAY_TICKS);
    }
}

TEST(with_a_delay_nothing_newer_reaches_a_spectator)
{
    Sim *sim = deathmatch(DELAY_S, 4);
    SimClient *spectator = sim_watch(sim, "Fan", (SimLink){0});
    SimClient *neighbour = sim_watch(sim, "Neighbour", (SimLink){0});
    SimClient *caster = sim_watch(sim, "Caster", (SimLink){0});
    public_key_to_text(&caster->join_request.key, sim->settings.watch.casters);
    spectator->tap = assert_old;
    sim_run(sim, NEWCOMER_TICK);

    SimClient *newcomer = sim_join(sim, "Newcomer", (SimLink){0});
    sim_run(sim, 5);
    destroy_ship(newcomer);
    sim_say(newcomer, AUDIENCE_EVERYONE, "", "a pilot's secret");
    sim_say(caster, AUDIENCE_SPECTATORS, "", "a caster's secret");
    sim_say(neighbour, AUDIENCE_SPECTATORS, "", "old news");
    assert_non_null(sim_heard(spectator, "old news"));
    game_announce(sim->game, "the host's secret", ANNOUNCE_IN_TURN);
    game_announce(sim->game, "closing down", ANNOUNCE_AT_ONCE);
    sim_run(sim, 1);
    assert_string_equal(sim_last(spectator, MSG_ANNOUNCEMENT)->announcement.text, "closing down");
    sim_run(sim, PILOT_FUSE_TICKS + 5);
    assert_string_equal(sim_last(caster, MSG_KILL)->kill.victim, "Newcomer");
    assert_string_equal(company(caster)->name, "Newcomer");
    for (int i = 0; i < 2 * DELAY_S; i++) {
        list_pilots(spectator);
        pick(spectator, "Newcomer", "Newcomer");
        sim_run(sim, TICKS_PER_SECOND / 2);
    }

    assert_string_equal(company(spectator)->name, "Newcomer");
    assert_non_null(sim_heard(spectator, "a pilot's secret"));
    assert_non_null(sim_heard(spectator, "a caster's secret"));
    assert_int_equal(sim_count(spectator, MSG_ANNOUNCEMENT), 2);
    assert_null(sim_heard(newcomer, "old news"));
    assert_true(sim_count(spectator, MSG_KILL) > 0);
    assert_true(spectator->timeline.snapshots > 100);
    sim_destroy(sim);
}

TEST(queueing_for_a_duel_is_no_way_round_the_delay)
{
    Settings settings = sim_settings(MODE_DUEL);
    settings.watch.match_delay_seconds = DELAY_S;
    Sim *sim = sim_create(&settings, 3);
    SimClient *duellists[] = {sim_join(sim, "Ada", (SimLink){0}),
                              sim_join(sim, "Ben", (SimLink){0})};
    SimClient *queued = sim_join(sim, "Cy", (SimLink){0});
    queued->tap = assert_old;
    sim_run(sim, 5);
    for (int i = 0; i < COUNT_OF(duellists); i++)
        sim_send(duellists[i], &(Message){MSG_READY, .ready = {true}});
    sim_run_seconds(sim, DELAY_S + 2);
    assert_true(queued->timeline.snapshots > 0);
    assert_int_equal(list_pilots(queued)->total, 2);
    sim_destroy(sim);
}

TEST(the_delay_buffer_exists_only_for_delayed_spectators_and_stops_growing)
{
    Sim *sim = deathmatch(DELAY_S, 0);
    sim_join(sim, "Ada", (SimLink){0});
    sim_run_seconds(sim, 1);
    assert_int_equal(game_stats(sim->game).delay_buffer_bytes, 0);
    SimClient *spectator = sim_watch(sim, "Fan", (SimLink){0});
    sim_run_seconds(sim, DELAY_S + 1);
    size_t full = game_stats(sim->game).delay_buffer_bytes;
    sim_run_seconds(sim, 5 * DELAY_S);
    assert_int_equal(game_stats(sim->game).delay_buffer_bytes, full);
    sim_disconnect(spectator);
    sim_run(sim, 1);
    assert_int_equal(game_stats(sim->game).delay_buffer_bytes, 0);
    sim_destroy(sim);
}

TEST(at_the_longest_delay_the_delay_buffer_keeps_the_biggest_scene_and_list_within_its_limit)
{
    enum { LONGEST_TICKS = WATCH_DELAY_SECONDS_MAX * TICKS_PER_SECOND, TURNS = LONGEST_TICKS / 10 };
    Scene scene = {.objects = allocate(SLOT_COUNT, sizeof(SceneObject)),
                   .positions = allocate(blocks_for(SLOT_COUNT), sizeof(PositionBlock)),
                   .slot_count = SLOT_COUNT};
    const Scene *scenes[] = {&scene, &scene};
    SpectatorFrame live = {scenes, COUNT_OF(scenes),
                           .list = {allocate(PILOTS_MAX, sizeof(WatchEntry)), PILOTS_MAX}};
    DelayBuffer *delay_buffer = delay_buffer_create(LONGEST_TICKS);
    for (Tick tick = 0; tick < TURNS; tick++)
        delay_buffer_advance(delay_buffer, tick, &live, 1, true);
    assert_in_range(delay_buffer_bytes(delay_buffer), DELAY_BUFFER_BYTES / 20,
                    DELAY_BUFFER_BYTES / 10);

    delay_buffer_advance(delay_buffer, LONGEST_TICKS, &live, 1, true);
    assert_int_equal(delay_buffer_frame(delay_buffer)->scene_count, 1);
    assert_int_equal(delay_buffer_frame(delay_buffer)->list.count, PILOTS_MAX);
    delay_buffer_destroy(delay_buffer);
    scene_free(&scene);
    free(live.list.entries);
}

TEST(a_spectator_frame_finds_every_pilot_of_a_crowd_and_nobody_else)
{
    enum { PILOTS = 300, FLYING = 200, SCENES = 2, ID_STEP = 64, SCRAMBLED = 7 };
    WatchEntry entries[PILOTS];
    ScenePilot pilots[FLYING];
    for (int i = 0; i < PILOTS; i++)
        entries[i] = (WatchEntry){.id = 1 + i * ID_STEP};
    for (int i = 0; i < FLYING; i++)
        pilots[i] = (ScenePilot){.id = entries[i].id, .scrambled = i == SCRAMBLED};
    const Scene first = {.pilots = pilots, .pilot_count = FLYING / SCENES};
    const Scene second = {.pilots = pilots + FLYING / SCENES, .pilot_count = FLYING / SCENES};
    const Scene *scenes[SCENES] = {&first, &second};
    SpectatorFrame frame = {scenes, SCENES, .list = {entries, PILOTS}};
    spectator_frame_index(&frame);

    for (int i = 0; i < PILOTS; i++) {
        WatchedPilot seen = spectator_frame_find(&frame, entries[i].id);
        bool shown = i < FLYING && i != SCRAMBLED;
        assert_ptr_equal(seen.entry, &entries[i]);
        assert_ptr_equal(seen.pilot, shown ? &pilots[i] : NULL);
        assert_ptr_equal(seen.scene, shown ? scenes[i * SCENES / FLYING] : NULL);
        assert_null(spectator_frame_find(&frame, entries[i].id + 1).entry);
    }
    free(frame.index);
}

/* They are numbered from 0, and the first `crowd` of them share a system. The rest are alone. */
static Sim *scattered_universe(int pilots, int crowd)
{
    Sim *sim = sim_career_quiet_universe();
    sim->settings.server.max_pilots = pilots;
    for (int i = 0; i < pilots; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Pilot %d", i);
        Career *career = sim_career_of(sim_join(sim, name, (SimLink){0}));
        career->pilot.commander.system = (SystemId){0, (uint8_t)(i < crowd ? 0 : i - crowd + 1)};
        career->pilot.commander.docked = false;
    }
    sim_run_seconds(sim, 1);
    return sim;
}

static int seconds_to_wait(const SimClient *spectator)
{
    return sim_last(spectator, MSG_WATCHING)->watching.wait_s;
}

static int snapshots_in_a_second(SimClient *spectator)
{
    uint64_t before = spectator->timeline.snapshots;
    sim_run_seconds(spectator->sim, 1);
    return (int)(spectator->timeline.snapshots - before);
}

TEST(a_system_too_big_for_every_frame_is_shown_less_often_from_the_start)
{
    enum { CANISTERS = 1500 };
    Sim *sim = scattered_universe(3, 2);
    /* These fill a scene as a thousand pilots would, and need no clients. */
    Bubble *bubble = sim_pilot(sim->clients[0])->bubble;
    for (int i = 0; i < CANISTERS; i++) {
        Pose pose = pilot_ship(sim_pilot(sim->clients[0]))->mover.pose;
        pose.position = frame_point_out(&pose, (Vec3){5000 + 5 * i, 0, 5000});
        bubble_add(bubble, TYPE_CANISTER, &pose);
    }
    SimClient *spectator = sim_watch(sim, "Fan", (SimLink){0});
    sim_run_seconds(sim, spectators_delay_seconds(&sim->settings) + 1);
    assert_string_equal(sim_view_state(spectator)->name, "Pilot 0");
    assert_int_equal(snapshots_in_a_second(spectator), 15);
    assert_in_range(game_stats(sim->game).delay_buffer_bytes, DELAY_BUFFER_BYTES / 4,
                    DELAY_BUFFER_BYTES);
    sim_destroy(sim);
}

TEST(a_move_to_a_system_that_was_not_kept_is_counted_down_and_then_shown)
{
    enum { SYSTEMS = 200 };
    Sim *sim = scattered_universe(SYSTEMS, 1);
    SimClient *spectator = sim_watch(sim, "Fan", (SimLink){0});
    int delay_s = spectators_delay_seconds(&sim->settings);
    sim_run_seconds(sim, delay_s + 1);
    assert_int_equal(seconds_to_wait(spectator), 0);
    pick(spectator, "Pilot 199", "");
    for (int left_s = delay_s; left_s > 0; left_s--) {
        assert_null(sim_view_state(spectator));
        assert_string_equal(company(spectator)->name, "Pilot 199");
        assert_int_equal(seconds_to_wait(spectator), left_s);
        sim_run_seconds(sim, 1);
    }
    sim_run_seconds(sim, 1);
    assert_int_equal(seconds_to_wait(spectator), 0);
    assert_string_equal(sim_view_state(spectator)->name, "Pilot 199");
    sim_destroy(sim);
}

TEST(spectators_spread_over_more_systems_than_a_frame_holds_all_get_a_picture)
{
    enum { SYSTEMS = 200 };
    Sim *sim = scattered_universe(SYSTEMS, 1);
    sim->settings.server.max_spectators = SYSTEMS;
    SimClient *spectators[SYSTEMS];
    for (int i = 0; i < SYSTEMS; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Fan %d", i);
        spectators[i] = sim_watch(sim, name, (SimLink){0});
    }
    int delay_s = spectators_delay_seconds(&sim->settings);
    sim_run_seconds(sim, delay_s + 1);
    for (int i = 0; i < SYSTEMS; i++)
        pick(spectators[i], sim->clients[i]->name, "");
    sim_run_seconds(sim, delay_s + 1);
    for (int i = 0; i < SYSTEMS; i++)
        assert_string_equal(sim_view_state(spectators[i])->name, sim->clients[i]->name);
    assert_int_equal(snapshots_in_a_second(spectators[0]), 15);
    assert_in_range(game_stats(sim->game).delay_buffer_bytes, 1, DELAY_BUFFER_BYTES);
    sim_destroy(sim);
}

TEST(a_spectator_stays_with_a_pilot_through_death_and_gets_a_second_pilots_dials)
{
    Sim *sim = deathmatch(0, 0);
    SimClient *ada = sim_join(sim, "Ada", (SimLink){0}), *ben = sim_join(sim, "Ben", (SimLink){0});
    SimClient *spectator = sim_watch(sim, "Fan", (SimLink){0});
    sim->settings.match.respawn_seconds = 10;
    sim_run_seconds(sim, 1);
    pick(spectator, "Ben", "Ada");
    const MsgSecondShip *second = &sim_last(spectator, MSG_SECOND_SHIP)->second_ship;
    assert_int_equal(second->slot, sim_view_state(ada)->slot);
    assert_int_equal(second->cockpit.missiles, sim->settings.match.missiles);

    destroy_ship(ben);
    sim_run_seconds(sim, 9);
    assert_int_equal(company(spectator)->doing, ACTIVITY_WAITING);
    sim_run_seconds(sim, 3);
    assert_string_equal(sim_view_state(spectator)->name, "Ben");
    sim_send(spectator, &(Message){MSG_WATCH, .watch = {1}});
    sim_run_seconds(sim, 1);
    assert_string_equal(sim_view_state(spectator)->name, "Ada");
    sim_destroy(sim);
}

TEST(a_spectator_follows_a_commander_out_of_the_dock_and_through_hyperspace)
{
    Sim *sim = sim_career_quiet_universe();
    assert_true(spectators_delay_seconds(&sim->settings) > 0);
    sim->settings.watch.universe_delay_seconds = DELAY_S;
    SimClient *ada = sim_career_join(sim, "Ada"), *ben = sim_career_join(sim, "Ben");
    SimClient *spectator = sim_watch(sim, "Fan", (SimLink){0});
    sim_career_launch(ben);
    sim_run_seconds(sim, DELAY_S + 1);
    pick(spectator, "Ada", "");
    assert_int_equal(company(spectator)->doing, ACTIVITY_DOCKED);
    assert_null(sim_view_state(spectator));

    const SystemId diso = {0, 147};
    sim_career_launch(ada);
    sim_career_hyperspace(ada, diso);
    assert_true(system_id_equal(company(spectator)->system, SYSTEM_LAVE));
    sim_run_seconds(sim, DELAY_S + 1);
    assert_true(system_id_equal(company(spectator)->system, diso));
    assert_string_equal(sim_view_state(spectator)->name, "Ada");
    sim_destroy(sim);
}

TEST(a_scrambled_wingmate_is_unlisted_unwatchable_and_looks_like_a_stranger)
{
    Sim *sim = sim_career_quiet_universe();
    sim->settings.watch.universe_delay_seconds = 0;
    SimClient *ada = sim_career_join(sim, "Ada"), *ghost = sim_career_join(sim, "Ghost");
    sim_recruit(ada, ghost);
    sim_career_launch(ada);
    sim_career_launch(ghost);
    sim_pilot(ghost)->commander.scrambled = true;
    SimClient *spectator = sim_watch(sim, "Fan", (SimLink){0});
    sim_run_seconds(sim, 1);
    pick(spectator, "Ghost", "Ghost");
    sim_run_seconds(sim, 2);

    assert_int_equal(list_pilots(spectator)->total, 1);
    assert_null(sim_last(spectator, MSG_SECOND_SHIP));
    const ViewState *view_state = sim_view_state(spectator);
    assert_string_equal(view_state->name, "Ada");
    int strangers = 0;
    for (int i = 0; i < view_state->contact_count; i++) {
        assert_false(view_state->contacts[i].marks & MARK_FRIEND);
        assert_string_equal(view_state->contacts[i].name, "");
        strangers += (view_state->contacts[i].marks & MARK_PILOT) != 0;
    }
    assert_int_equal(strangers, 1);
    sim_destroy(sim);
}

TEST(the_director_cuts_to_the_fight_but_not_in_a_hurry)
{
    Contact contacts[] = {{.slot = 1, .marks = MARK_PILOT, .name = "Idle"},
                          {.slot = 2, .marks = MARK_PILOT | MARK_FIRING, .name = "Busy"}};
    ViewState view_state = {
        .aboard = true, .contacts = contacts, .contact_count = COUNT_OF(contacts)};
    Director director = {0};
    Message request;
    int tenths = 0;
    while (tenths < 100 && !director_update(&director, &view_state, 0.1, &request))
        tenths++;
    assert_in_range(tenths, 30, 60);
    assert_string_equal(request.watch_pilot.name, "Busy");
    view_state.firing = true;
    for (tenths = 0; tenths < 300; tenths++)
        assert_false(director_update(&director, &view_state, 0.1, &request));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_a_delay_nothing_newer_reaches_a_spectator),
        cmocka_unit_test(queueing_for_a_duel_is_no_way_round_the_delay),
        cmocka_unit_test(the_delay_buffer_exists_only_for_delayed_spectators_and_stops_growing),
        cmocka_unit_test(
            at_the_longest_delay_the_delay_buffer_keeps_the_biggest_scene_and_list_within_its_limit),
        cmocka_unit_test(a_spectator_frame_finds_every_pilot_of_a_crowd_and_nobody_else),
        cmocka_unit_test(a_system_too_big_for_every_frame_is_shown_less_often_from_the_start),
        cmocka_unit_test(a_move_to_a_system_that_was_not_kept_is_counted_down_and_then_shown),
        cmocka_unit_test(spectators_spread_over_more_systems_than_a_frame_holds_all_get_a_picture),
        cmocka_unit_test(
            a_spectator_stays_with_a_pilot_through_death_and_gets_a_second_pilots_dials),
        cmocka_unit_test(a_spectator_follows_a_commander_out_of_the_dock_and_through_hyperspace),
        cmocka_unit_test(a_scrambled_wingmate_is_unlisted_unwatchable_and_looks_like_a_stranger),
        cmocka_unit_test(the_director_cuts_to_the_fight_but_not_in_a_hurry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
