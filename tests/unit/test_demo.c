/* The combat demo, in the simulated game. */
#include "tests/support/check.h"

#include <string.h>

#include "client/screens/training/course.h"
#include "client/screens/training/crawl.h"
#include "common/base/util.h"
#include "server/modes/training/drill.h"
#include "server/world/damage.h"
#include "server/world/spawn.h"
#include "tests/support/scratch.h"
#include "tests/support/sim.h"

enum { FIGHT_TICKS_MAX = 300 * TICKS_PER_SECOND };

static SimClient *join(bool training, uint64_t seed, int waited_ticks)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.universe.training = training;
    settings.rules.encounters = false;
    SimClient *client = sim_join(sim_create(&settings, seed), "Ada", (SimLink){0});
    sim_run(client->sim, TICKS_PER_SECOND + waited_ticks);
    sim_send(client, &(Message){MSG_DRILL, .drill = {7, DRILL_DEMO, true}});
    return client;
}

static MsgDrillReport report_of(const SimClient *client)
{
    const Message *message = sim_last(client, MSG_DRILL_REPORT);
    return message ? message->drill_report : (MsgDrillReport){0};
}

static const DrillState *drill_of(const SimClient *client)
{
    static const DrillState none;
    const DrillState *state = drill_state_of(career_of(client->player));
    return state ? state : &none;
}

static Object *actor(const SimClient *client, int index)
{
    return bubble_find(client->player->pilot->bubble, drill_of(client)->ships[index]);
}

static SimClient *run_until(SimClient *client, DrillPhase phase)
{
    for (int tick = 0; drill_of(client)->report.phase != phase; tick++) {
        assert_true(tick < 5 * TICKS_PER_SECOND);
        sim_run(client->sim, 1);
    }
    return client;
}

TEST(three_ships_fly_in_while_the_controls_do_nothing)
{
    SimClient *client = join(true, 1, 0);
    client->hands.held = HELD_FASTER | HELD_CLIMB | HELD_FIRE;
    run_until(client, DRILL_ENTRANCE);
    const Pilot *pilot = client->player->pilot;
    assert_int_equal(actor(client, 0)->type, TYPE_MAMBA);
    assert_null(actor(client, 1));
    sim_run(client->sim, 10 * TICKS_PER_BEAT);
    assert_int_equal(actor(client, 1)->type, TYPE_KRAIT);
    assert_null(actor(client, 2));
    sim_run(client->sim, 22 * TICKS_PER_BEAT - 1);
    assert_int_equal(actor(client, 2)->type, TYPE_SIDEWINDER);
    assert_true(pilot_ship(pilot)->mover.motion.speed <= SPEED_STEPS);
    assert_int_equal(drill_of(client)->report.phase, DRILL_ENTRANCE);

    sim_run(client->sim, 1);
    assert_int_equal(drill_of(client)->report.phase, DRILL_RUNNING);
    assert_int_equal(pilot_ship(pilot)->mover.motion.speed / SPEED_STEPS, 16);
    const Commander *commander = &pilot->commander;
    assert_int_equal(commander->lasers[VIEW_FRONT], LASER_BEAM);
    assert_int_equal(commander->fittings, FITTING_ECM | FITTING_EXTRA_ENERGY);
    assert_int_equal(commander->missiles, 3);
    assert_int_equal(commander->fuel_tenths + commander->cash_tenths, 0);
    sim_destroy(client->sim);
}

TEST(each_missile_adds_a_minute_and_kills_pay_nothing)
{
    SimClient *client = run_until(join(true, 1, 0), DRILL_RUNNING);
    Pilot *pilot = client->player->pilot;
    for (int second = 0; second < 83; second++) {
        for (int i = 0; i < DEMO_SHIPS; i++) {
            actor(client, i)->brain.on = false;
            actor(client, i)->mover.pose.position = (Vec3){1000 * i, 0, 15000}; /* out of reach */
        }
        Object *missile = bubble_find(pilot->bubble, pilot->systems.missile);
        if (missile)
            bubble_remove(pilot->bubble, missile);
        if (second == 10 || second == 40) {
            pilot->systems.missile_state = MISSILE_LOCKED;
            pilot->systems.lock = actor(client, 0)->self;
            client->hands.pressed = PRESS_FIRE_MISSILE;
        }
        sim_run(client->sim, TICKS_PER_SECOND);
    }
    for (int i = 0; i < DEMO_SHIPS; i++)
        damage_destroy(actor(client, i), blow_from(pilot_ship(pilot), CAUSE_LASER, 1));
    sim_run_seconds(client->sim, 3);

    MsgDrillReport report = report_of(client);
    assert_int_equal(report.phase, DRILL_PASSED);
    assert_int_equal(report.attempt, 7);
    assert_int_equal(report.missiles_fired, 2);
    assert_string_equal(demo_time_text(report.seconds).text, "03 min 23 sec");
    assert_int_equal(pilot->commander.cash_tenths, 0);
    sim_destroy(client->sim);
}

/* Where the ships are after a fight flown to a fixed pattern. */
static void fly_pattern(uint64_t seed, int waited_ticks, uint16_t turn, Vec3 places[DEMO_SHIPS])
{
    SimClient *client = join(true, seed, waited_ticks);
    client->hands.held = turn | HELD_ROLL_LEFT;
    sim_run_seconds(run_until(client, DRILL_RUNNING)->sim, 30);
    for (int i = 0; i < DEMO_SHIPS; i++)
        places[i] = object_position(actor(client, i));
    sim_destroy(client->sim);
}

TEST(the_same_inputs_give_the_same_fight_whenever_it_starts)
{
    Vec3 first[DEMO_SHIPS], again[DEMO_SHIPS], other[DEMO_SHIPS];
    fly_pattern(1, 0, HELD_CLIMB, first);
    fly_pattern(99, 333, HELD_CLIMB, again);
    fly_pattern(1, 0, HELD_DIVE, other);
    for (int i = 0; i < DEMO_SHIPS; i++) {
        assert_true(vec_within(first[i], again[i], 1e-3));
        assert_false(vec_within(first[i], other[i], 10));
    }
}

TEST(the_stand_in_wins_through_the_key_logger)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        SimClient *client = run_until(join(true, 1, 0), DRILL_RUNNING);
        DemoPilot pilot = {.fighter.rng = {seed}};
        KeyLog keys;
        keylog_init(&keys, SCHEME_STANDARD);
        keys.contexts = CONTEXT_FLYING;
        for (int tick = 0;
             tick < FIGHT_TICKS_MAX && drill_of(client)->report.phase == DRILL_RUNNING; tick++) {
            demo_pilot_fly(&pilot, sim_view_state(client), &keys);
            client->hands = keylog_read(&keys);
            sim_run(client->sim, 1);
        }
        assert_int_equal(drill_of(client)->report.phase, DRILL_PASSED);
        sim_destroy(client->sim);
    }
}

TEST(a_pilot_who_is_destroyed_fails_and_may_fight_again)
{
    SimClient *client = run_until(join(true, 1, 0), DRILL_RUNNING);
    damage_destroy(pilot_ship(client->player->pilot), blow_from(actor(client, 0), CAUSE_LASER, 1));
    sim_run_seconds(client->sim, 2);
    assert_int_equal(report_of(client).phase, DRILL_FAILED);
    assert_true(sim_last(client, MSG_KILL)->kill.you_died);

    sim_send(client, &(Message){MSG_DRILL, .drill = {8, DRILL_DEMO, true}});
    sim_run_seconds(client->sim, 5);
    assert_int_equal(report_of(client).phase, DRILL_RUNNING);
    assert_int_equal(report_of(client).ships_left, DEMO_SHIPS);
    sim_destroy(client->sim);
}

TEST(only_a_players_faster_win_is_a_best_time)
{
    int best_s = 0;
    MsgDrillReport report = {.phase = DRILL_FAILED, .seconds = 90};
    assert_false(demo_record_result(&(Demo){0}, &report, &best_s));
    report.phase = DRILL_PASSED;
    assert_false(demo_record_result(&(Demo){.unattended = true}, &report, &best_s));
    assert_true(demo_record_result(&(Demo){0}, &report, &best_s));
    report.seconds = 91;
    assert_false(demo_record_result(&(Demo){0}, &report, &best_s));
    assert_int_equal(best_s, 90);
    report.seconds = 89;
    assert_true(demo_record_result(&(Demo){0}, &report, &best_s));
    assert_int_equal(best_s, 89);
}

TEST(an_ordinary_universe_sets_no_drills)
{
    SimClient *client = join(false, 1, 0);
    sim_run_seconds(client->sim, 5);
    assert_null(sim_last(client, MSG_DRILL_REPORT));
    assert_true(client->player->pilot->commander.docked);
    assert_int_equal(client->player->pilot->commander.cash_tenths, 1000);
    sim_destroy(client->sim);
}

typedef struct {
    int top, width;
} Extent;

static Extent scroll_extent(const char *text, double age_s)
{
    Canvas canvas = canvas_create(640, 480);
    crawl_draw(&canvas, text, age_s, COLOUR_WHITE);
    int top = canvas.height, left = canvas.width, right = 0;
    for (int y = canvas.height - 1; y >= 0; y--)
        for (int x = 0; x < canvas.width; x++)
            if (canvas_row(&canvas, y)[x] & 0xFFFFFF) {
                top = y;
                left = x < left ? x : left;
                right = x > right ? x : right;
            }
    canvas_destroy(&canvas);
    return (Extent){top, right - left};
}

TEST(scroll_text_fits_the_window_and_recedes)
{
    const char *line = "ABCDEFGHIJKLMNOPQRSTU\n";
    assert_int_equal(strlen(line) - 1, CRAWL_COLUMNS);
    Extent near = scroll_extent(line, 0.1), far = scroll_extent(line, 6);
    assert_in_range(near.width, 560, 630);
    assert_in_range(far.width, 100, near.width * 2 / 3);
    assert_true(far.top < near.top - 100);
    assert_true(scroll_extent(line, 60).width < 0);
}

TEST(a_best_time_is_saved_as_the_fight_ends)
{
    const char *folder = scratch_folder();
    Profile profile;
    assert_true(profile_open(&profile, folder, &(Error){0}));
    Training training = {.demo.act = ACT_FIGHT};
    Connection *connection = allocate(1, sizeof *connection);
    connection->server_state.drill = (MsgDrillReport){.phase = DRILL_PASSED, .seconds = 83};
    demo_run(
        &(ScreenContext){.profile = &profile, .connection = connection, .training = &training});

    Profile reopened;
    assert_true(profile_open(&reopened, folder, &(Error){0}));
    assert_int_equal(reopened.preferences.demo_best_seconds, 83);
    free(connection);
}

/* Asks for a drill in a sky whose every place for an AI ship is taken, for now, by a wreck. */
static SimClient *drill_among_wrecks(Drill drill)
{
    SimClient *client = run_until(join(true, 1, 0), DRILL_ENTRANCE);
    Bubble *bubble = client->player->pilot->bubble;
    while (spawn_object(bubble, TYPE_CANISTER, &POSE_ORIGIN))
        continue;
    FOR_EACH_OBJECT (object, bubble) {
        if (!object->pilot && object_is_loose(object->type)) {
            object->life = LIFE_WRECKED;
            object->wreck_ticks = WRECK_TICKS;
        }
    }
    sim_send(client, &(Message){MSG_DRILL, .drill = {8, drill, false}});
    sim_run_seconds(client->sim, 3);
    return client;
}

TEST(a_full_sky_leaves_the_demo_short_of_ships_and_puts_a_lesson_off)
{
    SimClient *client = drill_among_wrecks(DRILL_DEMO);
    assert_int_equal(report_of(client).attempt, 8);
    assert_null(actor(client, 0));
    sim_destroy(client->sim);

    client = drill_among_wrecks(DRILL_ROCK);
    sim_run_seconds(client->sim, 4);
    assert_true(report_of(client).retries > 0);
    assert_non_null(bubble_find(client->player->pilot->bubble, drill_of(client)->prop));
    sim_destroy(client->sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_ships_fly_in_while_the_controls_do_nothing),
        cmocka_unit_test(each_missile_adds_a_minute_and_kills_pay_nothing),
        cmocka_unit_test(the_same_inputs_give_the_same_fight_whenever_it_starts),
        cmocka_unit_test(the_stand_in_wins_through_the_key_logger),
        cmocka_unit_test(a_pilot_who_is_destroyed_fails_and_may_fight_again),
        cmocka_unit_test(only_a_players_faster_win_is_a_best_time),
        cmocka_unit_test(an_ordinary_universe_sets_no_drills),
        cmocka_unit_test(scroll_text_fits_the_window_and_recedes),
        cmocka_unit_test(a_best_time_is_saved_as_the_fight_ends),
        cmocka_unit_test(a_full_sky_leaves_the_demo_short_of_ships_and_puts_a_lesson_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
