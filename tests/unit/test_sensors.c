/* What the cockpit is told of a fight, from the server's rules to the client's view. */
#include "client/render/docking_aid.h"
#include "client/screens/training/hints.h"
#include "server/world/damage.h"
#include "server/world/grudge.h"
#include "server/world/sensors.h"
#include "tests/support/check.h"
#include "tests/support/pixels.h"
#include "tests/support/sim_career.h"
#include "tests/support/test_world.h"

static const Vec3 AHEAD = {0, 0, 1};

static ShipReading reading_of(const Pilot *viewer, const Object *ship)
{
    Sensors sensors = sensors_read(viewer);
    const ShipReading *reading = sensors_find(&sensors, ship->self.slot, ship->type);
    assert_non_null(reading);
    return *reading;
}

TEST(a_legal_status_needs_an_iff_unit_and_stays_hidden_if_scrambled)
{
    TestWorld *world = test_world_create((BubbleRules){0});
    Pilot *viewer = test_world_add_pilot(world, (Vec3){0, 0, 0}, AHEAD);
    Pilot *outlaw = test_world_add_pilot(world, (Vec3){0, 0, 900}, AHEAD);
    Object *viper = test_world_add_object(world, TYPE_VIPER, (Vec3){0, 500, 900}, AHEAD);
    outlaw->commander.legal_record = LEGAL_RECORD_FUGITIVE;
    assert_int_equal(reading_of(viewer, pilot_ship(outlaw)).standing, STANDING_UNKNOWN);

    viewer->commander.fittings |= FITTING_IFF;
    assert_int_equal(reading_of(viewer, pilot_ship(outlaw)).standing, STANDING_FUGITIVE);
    assert_int_equal(reading_of(viewer, viper).standing, STANDING_POLICE);
    outlaw->commander.scrambled = true;
    assert_int_equal(reading_of(viewer, pilot_ship(outlaw)).standing, STANDING_SCRAMBLED);
    viewer->side = outlaw->side = 1;
    assert_int_equal(reading_of(viewer, pilot_ship(outlaw)).standing, STANDING_FUGITIVE);
    test_world_destroy(world);
}

TEST(only_ships_on_the_scanner_are_read_and_those_in_the_sights_come_first)
{
    TestWorld *world = test_world_create((BubbleRules){0});
    Pilot *viewer = test_world_add_pilot(world, (Vec3){0, 0, 0}, AHEAD);
    test_world_add_object(world, TYPE_COUGAR, (Vec3){0, 0, 500}, AHEAD);
    test_world_add_object(world, TYPE_KRAIT, (Vec3){0, 0, SCANNER_RANGE + 1}, AHEAD);
    assert_int_equal(sensors_read(viewer).reading_count, 0);

    Object *astern = test_world_add_object(world, TYPE_KRAIT, (Vec3){0, 0, -500}, AHEAD);
    for (int i = 0; i < 2 * SHIP_READINGS_MAX; i++)
        test_world_add_object(world, TYPE_KRAIT, (Vec3){1000 + 300 * i, 0, 900}, AHEAD);
    Object *aimed_at = test_world_add_object(world, TYPE_MAMBA, (Vec3){0, 0, 9000}, AHEAD);
    aimed_at->energy /= 2;
    assert_int_equal(reading_of(viewer, aimed_at).hull, READING_STEPS / 2);
    Sensors sensors = sensors_read(viewer);
    assert_null(sensors_find(&sensors, astern->self.slot, astern->type));
    viewer->systems.missile_state = MISSILE_LOCKED;
    viewer->systems.lock = astern->self;
    assert_int_equal(reading_of(viewer, astern).hull, READING_STEPS);
    test_world_destroy(world);
}

static Object *add_beside(Pilot *pilot, ObjectType type, Vec3 offset)
{
    Pose pose = pilot_ship(pilot)->mover.pose;
    pose.position = frame_point_out(&pose, offset);
    return bubble_add(pilot->bubble, type, &pose);
}

TEST(the_client_learns_of_a_mass_lock_a_hit_and_a_refusal)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    Pilot *pilot = client->player->pilot;
    pose_turn(&pilot_ship(pilot)->mover.pose, 0, 1.5); /* away from the planet */
    sim_run_seconds(sim, 1);
    assert_false(sim_view_state(client)->sensors.mass_locked);
    int quiet = sim_count(client, MSG_SENSORS);
    sim_run_seconds(sim, 2);
    assert_int_equal(sim_count(client, MSG_SENSORS), quiet);

    Object *enemy = add_beside(pilot, TYPE_VIPER, (Vec3){-3000, 0, 0});
    enemy->brain.on = true;
    grudge_take(enemy, pilot_ship(pilot));
    damage_deal(pilot->bubble, pilot_ship(pilot), blow_from(enemy, CAUSE_LASER, 5));
    pilot->systems.law.station_hostile = true;
    sim_run_seconds(sim, 0.5);
    const ViewState *view_state = sim_view_state(client);
    const Sensors *sensors = &view_state->sensors;
    assert_true(sensors->mass_locked && sensors->docking_refused);
    Vec3 from = {sensors->hit_from[0], sensors->hit_from[1], sensors->hit_from[2]};
    assert_true(frame_direction_in(&view_state->viewer, vec_normalize(from)).x < -0.95);
    sim_destroy(sim);
}

TEST(the_target_is_the_locked_ship_or_else_the_one_in_the_sights)
{
    Contact ships[] = {contact_at(TYPE_KRAIT, (Vec3){900, 0, 2000}),
                       contact_at(TYPE_MAMBA, (Vec3){60, 0, 2000})};
    ships[0].slot = 1;
    ships[1].slot = 2;
    ViewState view_state = view_state_with(ships, 1);
    assert_null(view_state_target(&view_state));
    view_state.contact_count = 2;
    assert_ptr_equal(view_state_target(&view_state), &ships[1]);
    view_state.cockpit.missile_state = MISSILE_LOCKED;
    view_state.cockpit.lock = 1;
    assert_ptr_equal(view_state_target(&view_state), &ships[0]);
}

TEST(a_station_that_refuses_gives_no_docking_aid)
{
    Contact station = contact_at(TYPE_CORIOLIS, (Vec3){0, 0, 2000});
    station.pose = pose_facing(station.pose.position, (Vec3){0, 0, -1}, (Vec3){1, 0, 0});
    ViewState view_state = view_state_with(&station, 1);
    assert_string_not_equal(docking_aid_advice(&view_state), "");
    view_state.sensors.docking_refused = true;
    assert_string_equal(docking_aid_advice(&view_state), "");
}

TEST(the_low_tank_hint_goes_on_refuelling)
{
    CareerState career_state = {.commander.docked = true};
    ActiveHint hint = {0};
    int seen = 0;
    assert_true(hints_update(&hint, &seen, NULL, &career_state, 0));
    career_state.commander.fuel_tenths = 70;
    hints_update(&hint, &seen, NULL, &career_state, 1);
    assert_null(hint.instruction.text);
}

TEST(milestones_are_announced_once_and_in_turn)
{
    static CareerState state_of_career;
    CareerState *career_state = &state_of_career;
    career_state->rules.house = (HouseRules){.pvp = PVP_ANARCHY, .novice_points = 8};
    Message message = {MSG_COMMANDER, .commander = career_jameson()};
    career_state_apply(career_state, &(TimedText){0}, &message, 0);
    assert_int_equal(milestones_showing(career_state->milestones, 0), MILESTONE_COUNT);

    commander_add_points(&message.commander, 8 * POINT_STEPS);
    message.commander.legal_record = LEGAL_RECORD_FUGITIVE;
    for (int now_s = 1; now_s <= 2; now_s++)
        career_state_apply(career_state, &(TimedText){0}, &message, now_s);
    for (MilestoneKind kind = 0; kind <= MILESTONE_COUNT; kind++)
        assert_int_equal(
            milestones_showing(career_state->milestones, 1.5 + kind * MILESTONE_SECONDS), kind);
}

static int lit_in(const Renderer *renderer, const ViewState *view_state, DamageFlash *damage,
                  Rect area)
{
    Canvas canvas = canvas_create(800, 400);
    space_draw(&canvas, renderer, view_state, &(SpaceView){.damage = damage});
    int lit = pixels_lit(&canvas, area);
    canvas_destroy(&canvas);
    return lit;
}

static void a_ship_sheds_more_the_more_it_is_hurt(void **state)
{
    Contact ship = contact_at(TYPE_KRAIT, (Vec3){300, 0, 1200});
    ship.slot = 1;
    ViewState view_state = view_state_with(&ship, 1);
    view_state.sensors.reading_count = 1;
    int before = 0;
    for (int hull = READING_STEPS; hull > 0; hull -= 7) {
        view_state.sensors.readings[0] = (ShipReading){1, TYPE_KRAIT, .hull = (uint8_t)hull};
        int lit = lit_in(*state, &view_state, NULL, (Rect){0, 0, 800, 400});
        assert_true(lit > before);
        before = lit;
    }
}

static void a_hit_is_marked_on_the_side_that_it_came_from(void **state)
{
    const Rect left = {0, 0, 400, 400}, right = {400, 0, 400, 400};
    ViewState view_state = view_state_with(NULL, 0);
    DamageFlash damage = {0};
    int calm_left = lit_in(*state, &view_state, &damage, left);
    int calm_right = lit_in(*state, &view_state, &damage, right);
    view_state.sensors = (Sensors){.hits_taken = 1, .hit_from = {-HIT_BEARING_STEPS}};
    assert_true(lit_in(*state, &view_state, &damage, left) > calm_left + 200);
    assert_int_equal(lit_in(*state, &view_state, &damage, right), calm_right);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_legal_status_needs_an_iff_unit_and_stays_hidden_if_scrambled),
        cmocka_unit_test(only_ships_on_the_scanner_are_read_and_those_in_the_sights_come_first),
        cmocka_unit_test(the_client_learns_of_a_mass_lock_a_hit_and_a_refusal),
        cmocka_unit_test(the_target_is_the_locked_ship_or_else_the_one_in_the_sights),
        cmocka_unit_test(a_station_that_refuses_gives_no_docking_aid),
        cmocka_unit_test(the_low_tank_hint_goes_on_refuelling),
        cmocka_unit_test(milestones_are_announced_once_and_in_turn),
        cmocka_unit_test(a_ship_sheds_more_the_more_it_is_hurt),
        cmocka_unit_test(a_hit_is_marked_on_the_side_that_it_came_from),
    };
    return cmocka_run_group_tests(tests, pixels_setup, pixels_teardown);
}
