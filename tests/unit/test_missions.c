/* The Navy's missions, played in a living sky through the requests and controls
 * that a client sends. The pilot is a bot, and no ace: when it dies or gets nowhere, the mission
 * is played again from the start with the next seed. */
#include "tests/support/check.h"

#include "common/galaxy/route.h"
#include "common/util.h"
#include "tests/support/voyager.h"

enum { SEEDS_MAX = 40, FLIGHT_TICKS_MAX = 10 * 60 * TICKS_PER_SECOND, RICH_TENTHS = 200000 };

static const SystemId orarra = {1, 193}, ceerdi = {2, 83}, birera = {2, 36};

static SimClient *join_veteran(uint64_t seed, SystemId system, int points, MissionStage mission)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    Sim *sim = sim_create(&settings, seed);
    voyager_launch(voyager_join(sim, "Bystander"));
    Commander commander = career_docked(system, HULL_ASP, RICH_TENTHS);
    commander.lasers[VIEW_FRONT] = LASER_MILITARY;
    commander.fittings = FITTING_DOCKING_COMPUTER | FITTING_ECM | FITTING_EXTRA_ENERGY;
    commander.kill_points_256ths = (uint32_t)points * POINT_STEPS;
    commander.mission = mission;
    commander.trumble_offer = TRUMBLE_OFFER_OVER;
    return voyager_join_as(sim, "Jameson", commander);
}

static bool sees(const Sky *sky, uint8_t marks)
{
    for (int i = 0; i < sky->contact_count; i++) {
        const Contact *contact = &sky->contacts[i];
        if (object_kind(contact->type) == KIND_SHIP && (contact->marks & marks) &&
            vec_length(contact->pose.position) < SCANNER_RANGE)
            return true;
    }
    return false;
}

/* Fights whatever attacks, and otherwise holds and presses what it is told to. */
static void fly_a_moment(SimClient *client, Input peacetime)
{
    const Sky *sky = sim_sky(client);
    client->fighting = sky && sees(sky, MARK_HOSTILE);
    client->hands = peacetime;
    if (client->fighting)
        client->fighter.input.pressed |=
            PRESS_DOCKING_OFF | (sky->cockpit.lamps & LAMP_INCOMING ? PRESS_ECM : 0);
    sim_run(client->sim, TICKS_PER_SECOND / 4);
}

static bool docked(const SimClient *client)
{
    return voyager_commander(client)->docked;
}

/* Each of these is false if the bot did not get there alive. */

static bool fly_to_station(SimClient *client)
{
    Tick limit = client->sim->game->tick + FLIGHT_TICKS_MAX;
    while (!docked(client) && client->sim->game->tick < limit)
        fly_a_moment(client, (Input){.pressed = PRESS_DOCKING_ON | PRESS_JUMP});
    client->fighting = false;
    client->hands = (Input){0};
    return sim_last(client, MSG_TRAVEL)->travel.kind == TRAVEL_DOCKED;
}

static bool fly_round_the_station(SimClient *client)
{
    voyager_launch(client);
    return fly_to_station(client);
}

static bool launch_and_jump(SimClient *client, SystemId to)
{
    voyager_deal(client, (Deal){.kind = DEAL_BUY_FUEL});
    voyager_launch(client);
    return voyager_hyperspace(client, to) == TRAVEL_HYPERSPACE;
}

/* The host turns encounters off until the last leg: the bot would not live through eight. */
static bool journey_to(SimClient *client, SystemId goal)
{
    Galaxy galaxy;
    galaxy_generate(&galaxy, goal.galaxy);
    Route route;
    assert_true(route_plan(&route, &galaxy, voyager_commander(client)->system.index, goal.index,
                           hull_spec(HULL_ASP)->tank_tenths));
    for (int leg = 0; leg < route.jumps; leg++) {
        client->sim->settings.rules.encounters = leg == route.jumps - 1;
        if (!launch_and_jump(client, (SystemId){goal.galaxy, route.stops[leg]}) ||
            !fly_to_station(client))
            return false;
    }
    return true;
}

static bool shoot_the_constrictor(SimClient *client)
{
    Tick limit = client->sim->game->tick + FLIGHT_TICKS_MAX;
    while (!docked(client) && voyager_commander(client)->mission == MISSION_HUNTING &&
           client->sim->game->tick < limit)
        fly_a_moment(client, (Input){.held = HELD_SLOWER});
    return !docked(client) && voyager_commander(client)->mission == MISSION_HUNT_WON;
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

static bool play_the_hunt(SimClient *client)
{
    if (!fly_round_the_station(client))
        return false;
    assert_int_equal(last_briefing(client), BRIEFING_HUNT);
    if (!launch_and_jump(client, orarra) || !shoot_the_constrictor(client) ||
        !fly_to_station(client))
        return false;
    assert_int_equal(last_briefing(client), BRIEFING_HUNT_REWARD);
    const Commander *commander = voyager_commander(client);
    assert_true(commander_points(commander) >= 256 + CONSTRICTOR_BONUS_POINTS);
    assert_int_equal(commander->cash_tenths - cash_before_docking(client), 50000);
    return true;
}

static bool play_the_plans(SimClient *client)
{
    if (!fly_round_the_station(client))
        return false;
    assert_int_equal(last_briefing(client), BRIEFING_SUMMONS);
    if (!journey_to(client, ceerdi))
        return false;
    assert_int_equal(last_briefing(client), BRIEFING_PLANS);
    if (!journey_to(client, birera))
        return false;
    assert_int_equal(last_briefing(client), BRIEFING_PLANS_REWARD);
    assert_true(commander_has(voyager_commander(client), FITTING_NAVAL_ENERGY));
    return true;
}

/* Returns the stage that is stored once the bot has won. */
static MissionStage play_until_won(bool (*play)(SimClient *), SystemId near, int points,
                                   MissionStage stage)
{
    bool won = false;
    MissionStage reached = stage;
    for (uint64_t seed = 1; seed <= SEEDS_MAX && !won; seed++) {
        SimClient *client = join_veteran(seed, neighbour_of(near), points, stage);
        won = play(client);
        reached = memory_archive_find(&client->sim->archive, "Jameson")->commander.mission;
        sim_destroy(client->sim);
    }
    assert_true(won);
    return reached;
}

TEST(the_constrictor_is_hunted_down_and_the_navy_pays)
{
    assert_int_equal(play_until_won(play_the_hunt, orarra, 256, MISSION_NONE), MISSION_HUNT_PAID);
}

TEST(the_plans_are_carried_from_ceerdi_to_birera_for_the_naval_energy_unit)
{
    assert_int_equal(play_until_won(play_the_plans, ceerdi, 1280, MISSION_HUNT_PAID),
                     MISSION_ALL_DONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_constrictor_is_hunted_down_and_the_navy_pays),
        cmocka_unit_test(the_plans_are_carried_from_ceerdi_to_birera_for_the_naval_energy_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
