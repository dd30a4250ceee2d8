/* The Navy's missions, played in a living sky through the requests and controls that a client
 * sends. The pilot is a bot and no ace, so its ship is mended as it flies and its enemies fall to
 * one hit: then only a broken mission stops it. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "common/rules/galaxy/route.h"
#include "server/world/tactics.h"
#include "tests/support/sim_career.h"

enum { SEED = 1, FLIGHT_TICKS_MAX = 30 * 60 * TICKS_PER_SECOND, RICH_TENTHS = 200000 };

static const SystemId ORARRA = {1, 193}, CEERDI = {2, 83}, BIRERA = {2, 36};

static SimClient *join_veteran(SystemId system, int points, MissionStage mission)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    Sim *sim = sim_create(&settings, SEED);
    sim_career_launch(sim_career_join(sim, "Bystander"));
    Commander commander = career_docked(system, HULL_ASP, RICH_TENTHS);
    commander.lasers[VIEW_FRONT] = LASER_MILITARY;
    commander.fittings = FITTING_DOCKING_COMPUTER | FITTING_ECM | FITTING_EXTRA_ENERGY;
    commander.kill_points_256ths = (uint32_t)points * POINT_STEPS;
    commander.mission = mission;
    commander.trumble_offer = TRUMBLE_OFFER_OVER;
    return sim_career_join_as(sim, "Jameson", commander);
}

static bool sees(const ViewState *view_state, uint8_t marks)
{
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        if (object_kind(contact->type) == KIND_SHIP && (contact->marks & marks) &&
            vec_length(contact->pose.position) < SCANNER_RANGE)
            return true;
    }
    return false;
}

static void load_the_dice(const SimClient *client)
{
    Pilot *pilot = &sim_career_of(client)->pilot;
    if (!pilot->bubble)
        return;
    pilot_ship(pilot)->energy = GAUGE_MAX;
    pilot->systems.fore_shield = pilot->systems.aft_shield = GAUGE_MAX;
    FOR_EACH_OBJECT (ship, pilot->bubble) {
        if (tactics_hostile_to(ship, pilot)) {
            ship->energy = 0;
            ship->brain.missiles = 0;
        }
    }
}

/* Fights whatever attacks, and otherwise holds and presses what it is told to. */
static void fly_a_moment(SimClient *client, Input peacetime)
{
    const ViewState *view_state = sim_view_state(client);
    client->fighting = view_state && sees(view_state, MARK_HOSTILE);
    client->hands = peacetime;
    load_the_dice(client);
    if (view_state && client->fighting)
        client->fighter.input.pressed |=
            PRESS_DOCKING_OFF | (view_state->cockpit.lamps & LAMP_INCOMING ? PRESS_ECM : 0);
    sim_run(client->sim, TICKS_PER_SECOND / 4);
}

static bool docked(const SimClient *client)
{
    return sim_career_commander(client)->docked;
}

static void fly_to_station(SimClient *client)
{
    Tick limit = client->sim->game->tick + FLIGHT_TICKS_MAX;
    while (!docked(client) && client->sim->game->tick < limit)
        fly_a_moment(client, (Input){.pressed = PRESS_DOCKING_ON});
    client->fighting = false;
    client->hands = (Input){0};
    assert_int_equal(sim_last(client, MSG_TRAVEL)->travel.kind, TRAVEL_DOCKED);
}

static void fly_round_the_station(SimClient *client)
{
    sim_career_launch(client);
    fly_to_station(client);
}

/* After a misjump it is given the fuel to try again. */
static void launch_and_jump(SimClient *client, SystemId to)
{
    sim_career_deal(client, (Deal){.kind = DEAL_BUY_FUEL});
    sim_career_launch(client);
    while (sim_career_hyperspace(client, to) == TRAVEL_MISJUMP)
        sim_career_of(client)->pilot.commander.fuel_tenths = hull_spec(HULL_ASP)->tank_tenths;
    assert_true(system_id_equal(sim_career_commander(client)->system, to));
}

/* To keep it short, the host turns encounters off until the last leg. */
static void journey_to(SimClient *client, SystemId goal)
{
    Galaxy galaxy;
    galaxy_generate(&galaxy, goal.galaxy);
    Route route;
    assert_true(route_plan(&route, &galaxy, sim_career_commander(client)->system.index, goal.index,
                           hull_spec(HULL_ASP)->tank_tenths));
    for (int leg = 0; leg < route.jumps; leg++) {
        client->sim->settings.rules.encounters = leg == route.jumps - 1;
        launch_and_jump(client, (SystemId){goal.galaxy, route.stops[leg]});
        fly_to_station(client);
    }
}

/* Each in-system jump brings a fresh roll for an encounter. */
static void shoot_the_constrictor(SimClient *client)
{
    Tick limit = client->sim->game->tick + FLIGHT_TICKS_MAX;
    while (!docked(client) && sim_career_commander(client)->mission == MISSION_HUNTING &&
           client->sim->game->tick < limit)
        fly_a_moment(client, (Input){.held = HELD_CLIMB, .pressed = PRESS_JUMP});
    assert_int_equal(sim_career_commander(client)->mission, MISSION_HUNT_WON);
}

static Briefing last_briefing(const SimClient *client)
{
    const Message *message = sim_last(client, MSG_DOCKING_NEWS);
    return message ? message->docking_news.briefing : BRIEFING_NONE;
}

static int64_t cash_before_docking(const SimClient *client)
{
    int i = client->message_count - 1;
    while (client->messages[i].type != MSG_COMMANDER || client->messages[i].commander.docked)
        i--;
    return client->messages[i].commander.cash_tenths;
}

static SystemId neighbour_of(SystemId system)
{
    Galaxy galaxy;
    galaxy_generate(&galaxy, system.galaxy);
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        int distance = chart_distance(galaxy.systems[i].place, galaxy.systems[system.index].place);
        if (distance > 0 && distance <= 70)
            return galaxy.systems[i].id;
    }
    fail();
    return system;
}

static MissionStage stored_stage(const SimClient *client)
{
    return memory_commander_store_find(&client->sim->commander_store, client->name)
        ->commander.mission;
}

TEST(the_constrictor_is_hunted_down_and_the_navy_pays)
{
    SimClient *client = join_veteran(neighbour_of(ORARRA), 256, MISSION_NONE);
    fly_round_the_station(client);
    assert_int_equal(last_briefing(client), BRIEFING_HUNT);
    launch_and_jump(client, ORARRA);
    shoot_the_constrictor(client);
    fly_to_station(client);
    assert_int_equal(last_briefing(client), BRIEFING_HUNT_REWARD);
    const Commander *commander = sim_career_commander(client);
    assert_true(commander_points(commander) >= 256 + 256);
    assert_int_equal(commander->cash_tenths - cash_before_docking(client), 50000);
    assert_int_equal(stored_stage(client), MISSION_HUNT_PAID);
    sim_destroy(client->sim);
}

TEST(the_plans_are_carried_from_ceerdi_to_birera_for_the_naval_energy_unit)
{
    SimClient *client = join_veteran(neighbour_of(CEERDI), 1280, MISSION_HUNT_PAID);
    fly_round_the_station(client);
    assert_int_equal(last_briefing(client), BRIEFING_SUMMONS);
    journey_to(client, CEERDI);
    assert_int_equal(last_briefing(client), BRIEFING_PLANS);
    journey_to(client, BIRERA);
    assert_int_equal(last_briefing(client), BRIEFING_PLANS_REWARD);
    assert_true(commander_has(sim_career_commander(client), FITTING_NAVAL_ENERGY));
    assert_int_equal(stored_stage(client), MISSION_PLANS_DELIVERED);
    sim_destroy(client->sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_constrictor_is_hunted_down_and_the_navy_pays),
        cmocka_unit_test(the_plans_are_carried_from_ceerdi_to_birera_for_the_naval_energy_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
