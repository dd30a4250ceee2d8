/* Changing mode, picking a team or a hull, and arenas. */
#include "tests/support/check.h"

#include <string.h>

#include "server/modes/match/mode_change.h"
#include "server/world/lasers.h"
#include "tests/support/sim_duel.h"

static Sim *create(ServerMode mode, int fill)
{
    Settings settings = sim_settings(mode);
    settings.match.fill = fill;
    settings.match.protection_seconds = 0;
    return sim_create(&settings, 1);
}

static SimClient *join_as_version_1(Sim *sim, const char *name)
{
    SimClient *client = sim_join(sim, name, (SimLink){0});
    sim_disconnect(client);
    client->join_request.extensions = 0;
    client->message_count = 0;
    sim_connect(client);
    return client;
}

static void change_now(Sim *sim, ServerMode mode)
{
    Match *match = match_of(sim->game);
    assert_true(mode_change_request(match, mode, &(Error){0}));
    if (match_in_round(match))
        match_void(match);
    sim_run_seconds(sim, 10);
    assert_int_equal(game_mode(sim->game), mode);
}

TEST(the_mode_changes_only_when_the_round_is_over)
{
    Sim *sim = create(MODE_DEATHMATCH, 0);
    sim->settings.match.score_limit = 1;
    SimClient *ada = sim_join(sim, "Ada", (SimLink){0}), *ben = sim_join(sim, "Ben", (SimLink){0});
    run_to_phase(ada, PHASE_PLAY, 2);
    assert_false(mode_change_request(match_of(sim->game), MODE_UNIVERSE, &(Error){0}));
    assert_true(mode_change_request(match_of(sim->game), MODE_DUEL, &(Error){0}));
    sim_run_seconds(sim, 2);
    assert_int_equal(game_mode(sim->game), MODE_DEATHMATCH);
    assert_string_equal(sim_last(ada, MSG_OBJECTIVE)->objective.next_mode, "Duel");
    doom(ben, ada);
    run_to_phase(ada, PHASE_LOBBY, 10);
    sim_duel_launch(ada, ben);
    assert_int_equal(sim_last(ben, MSG_WELCOME)->welcome.mode, MODE_DUEL);
    sim_destroy(sim);
}

TEST(a_client_of_version_1_flies_through_every_change_of_mode)
{
    Sim *sim = create(MODE_INVASION, 4);
    sim->settings.watch.match_delay_seconds = 2;
    SimClient *old = join_as_version_1(sim, "Old"), *watcher = sim_watch(sim, "Eye", (SimLink){0});
    sim_join_fighters(sim, 2, (SimLink){0});
    const ServerMode modes[] = {MODE_CONVOY, MODE_DUEL, MODE_INVASION, MODE_DEATHMATCH};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        change_now(sim, modes[i]);
        assert_int_equal(sim_last(old, MSG_WELCOME)->welcome.mode, MODE_SHOWN_AS[modes[i]]);
        assert_true(last_match_message(old)->you_fly);
        assert_true(modes[i] == MODE_DUEL || (sim_view_state(old) && sim_view_state(watcher)));
    }
    assert_int_equal(game_stats(sim->game).pilots, 3);
    for (int i = 0; i < old->message_count; i++)
        assert_int_equal(message_extension(old->messages[i].type), 0);
    sim_destroy(sim);
}

TEST(a_rotation_goes_round_its_list)
{
    Sim *sim = create(MODE_DEATHMATCH, 0);
    strcpy(sim->settings.match.rotation, "deathmatch teams convoy");
    sim->settings.match.time_limit_seconds = 1;
    SimClient *ada = sim_join(sim, "Ada", (SimLink){0});
    const ServerMode expected[] = {MODE_DEATHMATCH, MODE_TEAMS, MODE_CONVOY, MODE_CONVOY,
                                   MODE_DEATHMATCH};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        run_to_phase(ada, PHASE_PLAY, 10);
        assert_int_equal(game_mode(sim->game), expected[i]);
        if (expected[i] == MODE_CONVOY)
            assert_contains(sim_last(ada, MSG_OBJECTIVE)->objective.orders,
                            i == 2 ? "to the station" : "Destroy");
        run_to_phase(ada, PHASE_ENDING, 130);
    }
    sim_destroy(sim);
}

static Team team_after_picking(SimClient *client, SimClient *other, Team team)
{
    sim_send(client, &(Message){MSG_PICK, .pick = {team, HULL_KRAIT}});
    sim_run_seconds(client->sim, 1);
    doom(client, other);
    sim_run_seconds(client->sim, 5);
    return last_match_message(client)->your_team;
}

TEST(friends_may_share_a_team_only_if_ai_pilots_can_even_the_sides)
{
    Sim *sim = create(MODE_TEAMS, 0);
    SimClient *ada = sim_join(sim, "Ada", (SimLink){0}), *ben = sim_join(sim, "Ben", (SimLink){0});
    run_to_phase(ben, PHASE_PLAY, 2);
    assert_int_equal(team_after_picking(ben, ada, TEAM_CYAN), TEAM_GOLD);
    sim->settings.match.fill = 4;
    assert_int_equal(team_after_picking(ben, ada, TEAM_CYAN), TEAM_CYAN);
    assert_int_equal(team_after_picking(ada, ben, NO_TEAM), TEAM_CYAN);
    const MsgScores *scores = &sim_last(ada, MSG_SCORES)->scores;
    assert_int_equal(scores->row_count, 4);
    for (const ScoreRow *row = scores->rows; row < scores->rows + scores->row_count; row++) {
        assert_int_equal(row->team, row->bot ? TEAM_GOLD : TEAM_CYAN);
        assert_int_equal(strstr(row->name, "[AI]") != NULL, row->bot);
    }
    sim_destroy(sim);
}

TEST(a_picked_hull_is_flown_only_where_hulls_have_their_own_figures)
{
    Sim *sim = create(MODE_DEATHMATCH, 0);
    SimClient *ada = sim_join(sim, "Ada", (SimLink){0}), *ben = sim_join(sim, "Ben", (SimLink){0});
    run_to_phase(ada, PHASE_PLAY, 2);
    team_after_picking(ada, ben, NO_TEAM);
    assert_int_equal(ship_of(ada)->type, TYPE_COBRA_MK3);
    assert_int_equal(ship_of(ada)->mover.helm, HELM_CLASSIC);
    sim->settings.match.own_hulls = true;
    match_restart(match_of(sim->game));
    sim_run_seconds(sim, 1);
    assert_int_equal(ship_of(ada)->type, TYPE_KRAIT);
    assert_int_equal(ship_of(ada)->mover.helm, HULL_KRAIT);
    Bubble *arena = match_of(sim->game)->arena;
    lasers_fire_at(arena, ship_of(ben), ship_of(ada), true);
    lasers_fire_at(arena, ship_of(ada), ship_of(ben), true);
    assert_true(arena->events[0].blow.amount > 2 * arena->events[1].blow.amount);
    sim_destroy(sim);
}

static void place(Object *ship, const Object *beside, Vec3 offset)
{
    ship->mover.pose.position = vec_add(object_position(beside), offset);
}

TEST(a_station_gives_cover_and_cannot_be_flown_through)
{
    Sim *sim = create(MODE_DEATHMATCH, 0);
    sim->settings.match.arena = ARENA_STATION;
    SimClient *ada = sim_join(sim, "Ada", (SimLink){0}), *ben = sim_join(sim, "Ben", (SimLink){0});
    run_to_phase(ada, PHASE_PLAY, 2);
    Match *match = match_of(sim->game);
    const Object *station = bubble_find(match->arena, match->scenery.station);
    place(ship_of(ada), station, (Vec3){1000, 0, 0});
    place(ship_of(ben), station, (Vec3){-1000, 0, 0});
    lasers_fire_at(match->arena, ship_of(ada), ship_of(ben), true);
    assert_int_equal(ben->player->pilot->systems.hits_taken, 0);
    place(ship_of(ben), station, (Vec3){-1000, 500, 0});
    ada->player->pilot->systems.gun = (Gun){0};
    lasers_fire_at(match->arena, ship_of(ada), ship_of(ben), true);
    assert_int_equal(ben->player->pilot->systems.hits_taken, 1);
    place(ship_of(ben), station, (Vec3){0, 150, 0});
    sim_run(sim, 4);
    assert_true(sim_noticed(ben, NOTICE_COLLISION));
    assert_false(object_near(ship_of(ben), station, 400));
    sim_destroy(sim);
}

TEST(ai_pilots_fight_in_every_arena_and_seldom_fly_into_it)
{
    for (ArenaKind kind = ARENA_ASTEROIDS; kind < ARENA_RANDOM; kind++) {
        Sim *sim = create(MODE_DEATHMATCH, 6);
        sim->settings.match.arena = kind;
        SimClient *watcher = sim_watch(sim, "Eye", (SimLink){0});
        for (int second = 0; second < 180; second++) {
            sim_run(sim, 1);
            game_run(sim->game, TICKS_PER_SECOND);
        }
        int shot = 0, crashed = 0;
        for (const Message *m = watcher->messages; m < watcher->messages + watcher->message_count;
             m++)
            if (m->type == MSG_KILL)
                ++*(m->kill.killer[0] ? &shot : &crashed);
        assert_true(shot > 4 * crashed);
        assert_int_equal(match_of(sim->game)->arena->slot_count > 90, kind == ARENA_ASTEROIDS);
        sim_destroy(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mode_changes_only_when_the_round_is_over),
        cmocka_unit_test(a_client_of_version_1_flies_through_every_change_of_mode),
        cmocka_unit_test(a_rotation_goes_round_its_list),
        cmocka_unit_test(friends_may_share_a_team_only_if_ai_pilots_can_even_the_sides),
        cmocka_unit_test(a_picked_hull_is_flown_only_where_hulls_have_their_own_figures),
        cmocka_unit_test(a_station_gives_cover_and_cannot_be_flown_through),
        cmocka_unit_test(ai_pilots_fight_in_every_arena_and_seldom_fly_into_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
