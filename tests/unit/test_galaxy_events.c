/* Famines, sieges and the other galaxy events, and the news. */
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "server/modes/universe/galaxy_events.h"
#include "server/modes/universe/save_queue.h"
#include "server/world/damage.h"
#include "server/world/encounters.h"
#include "tests/support/check.h"
#include "tests/support/month.h"
#include "tests/support/sim_community.h"

enum { DAY_S = 24 * 60 * 60, CASH_TENTHS = 10000 };

static SimClient *join_hauler(Sim *sim, const char *name, int food_t)
{
    Commander commander = career_docked(SYSTEM_LAVE, HULL_ANACONDA, CASH_TENTHS);
    commander.cargo[GOOD_FOOD] = (uint8_t)food_t;
    return sim_career_join_as(sim, name, commander);
}

static void deliver(SimClient *client, SystemId system)
{
    sim_dock_at(client, system);
    assert_int_equal(sim_career_deal(client, (Deal){.kind = DEAL_SELL_ALL_GOODS}), DEAL_DONE);
}

static int64_t reward_of(const SimClient *client)
{
    int64_t sum = 0;
    for (const Message *m = client->messages; m < client->messages + client->message_count; m++)
        if (m->type == MSG_LETTER && m->letter.is_new && m->letter.letter.kind == LETTER_REWARD)
            sum += m->letter.letter.parcel.cash_tenths;
    return sum;
}

TEST(a_famine_pays_by_the_tonne_the_absent_too_and_only_up_to_its_target)
{
    Sim *sim = sim_community_universe();
    uint32_t id = sim_start_event(sim, GALAXY_EVENT_FAMINE, SYSTEM_DISO, 1);
    SimClient *early = join_hauler(sim, "Early", 10), *late = join_hauler(sim, "Late", 60);
    deliver(early, SYSTEM_DISO);
    assert_int_equal(sim_career_deal(early, (Deal){DEAL_BUY_GOODS, GOOD_FOOD, 1, 0}),
                     DEAL_NO_STOCK);
    sim_run_seconds(sim, 1);
    assert_int_equal(sim_last(early, MSG_GALAXY_EVENT)->galaxy_event.own_points, 1000);
    int64_t cash = sim_committed(early)->cash_tenths;
    sim_disconnect(early);
    deliver(late, SYSTEM_DISO);
    sim_run_seconds(sim, 3);
    assert_int_equal(sim_event(sim, id)->state, GALAXY_EVENT_WON);
    assert_int_equal(reward_of(late), 30 * 500);
    assert_non_null(sim_headline(late, "It thanks Late and Early."));

    galaxy_events_stop(sim_universe(sim), id); /* as a second process might */
    sim_career_rejoin(early);
    sim_run_seconds(sim, 3);
    assert_int_equal(sim_committed(early)->cash_tenths, cash + 10 * 500);
    assert_int_equal(commander_earned(sim_committed(early)), cash + 10 * 500 - CASH_TENTHS);
    assert_int_equal(reward_of(late), 30 * 500);
    sim_destroy(sim);
}

TEST(a_lost_event_pays_half_and_the_next_is_sized_by_workers_not_by_logins)
{
    Sim *sim = sim_community_universe();
    uint32_t id = sim_start_event(sim, GALAXY_EVENT_FAMINE, SYSTEM_DISO, 10);
    const int loads_t[] = {20, 20, 20, 1, 1, 1, 0, 0};
    for (int i = 0; i < COUNT_OF(loads_t); i++) {
        SimClient *client = join_hauler(sim, (char[]){(char)('A' + i), '\0'}, loads_t[i]);
        if (loads_t[i] > 0)
            deliver(client, SYSTEM_DISO);
    }
    sim->slept_s += EVENT_DURATION_S;
    sim_run_seconds(sim, 3);
    assert_int_equal(sim_event(sim, id)->state, GALAXY_EVENT_LOST);
    assert_int_equal(reward_of(sim->clients[0]), 20 * 500 / 2);
    assert_int_equal(reward_of(sim->clients[7]), 0);
    const GalaxyEvent *next = sim_event(sim, sim_universe(sim)->shared.last_event_id);
    assert_int_equal(next->state, GALAXY_EVENT_OPEN);
    assert_int_equal(next->target_points,
                     galaxy_event_new(1, next->kind, next->system, 3, 0).target_points);
    sim_destroy(sim);
}

TEST(starting_over_gives_up_the_pay_that_was_to_come)
{
    Sim *sim = sim_community_universe();
    uint32_t id = sim_start_event(sim, GALAXY_EVENT_FAMINE, SYSTEM_DISO, 1);
    SimClient *client = join_hauler(sim, "Phoenix", 30);
    deliver(client, SYSTEM_DISO);
    sim_career_order(client, ORDER_START_OVER, 0);
    sim_pilot(client)->commander.cargo[GOOD_FOOD] = 10;
    deliver(client, SYSTEM_DISO);
    sim_run_seconds(sim, 3);
    assert_int_equal(sim_event(sim, id)->state, GALAXY_EVENT_WON);
    assert_int_equal(reward_of(client), 10 * 500);
    sim_destroy(sim);
}

TEST(two_requests_for_one_event_start_it_once)
{
    Sim *sim = sim_community_universe();
    Universe *universe = sim_universe(sim);
    galaxy_events_start(universe, GALAXY_EVENT_FAMINE, SYSTEM_DISO, 1);
    galaxy_events_start(universe, GALAXY_EVENT_PLAGUE, SYSTEM_LEESTI, 1);
    assert_true(save_queue_flush(universe));
    galaxy_events_start(universe, GALAXY_EVENT_PLAGUE, SYSTEM_DISO, 1);
    assert_true(save_queue_flush(universe));
    assert_int_equal(universe->shared.event_count, 1);
    assert_int_equal(universe->shared.headline_count, 1);
    sim_destroy(sim);
}

static Sim *dangerous_universe(bool solo)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.universe.solo = solo;
    return sim_create(&settings, 1);
}

/* Brings them out of hyperspace at Diso, beside a pilot who is already there. */
static void send_to_diso(SimClient *client)
{
    Career *career = sim_career_of(client);
    career->pilot.commander.docked = false;
    career->whereabouts.entry = ENTRY_ARRIVAL;
    for (int i = client->sim->client_count - 1; i >= 0; i--) {
        const SimClient *other = client->sim->clients[i];
        if (other->player && career_live_ship(sim_career_of(other)))
            career->follows = other->player->id;
    }
    career->pilot.side = 1;
}

/* A bot with a military laser, who has only a player's controls. */
static SimClient *join_fighter(Sim *sim, const char *name)
{
    Commander commander = career_docked(SYSTEM_DISO, HULL_COBRA_MK3, CASH_TENTHS);
    commander.lasers[VIEW_FRONT] = LASER_MILITARY;
    commander.fittings = FITTING_ECM | FITTING_EXTRA_ENERGY;
    commander.kill_points_256ths = 20 * POINT_STEPS;
    SimClient *client = sim_career_join_as(sim, name, commander);
    send_to_diso(client);
    client->fighting = true;
    sim_run(sim, 12);
    return client;
}

/* Runs the fight for a second. Whoever has died comes straight back. */
static void fight_on(Sim *sim)
{
    for (int i = 0; i < sim->client_count; i++) {
        SimClient *client = sim->clients[i];
        if (client->fighting && sim_committed(client)->docked && !sim_career_of(client)->region)
            send_to_diso(client);
    }
    sim_run_seconds(sim, 1);
}

static void fight_to_the_end(Sim *sim, uint32_t id)
{
    int seconds = 0, deaths = 0;
    for (; sim_event(sim, id)->state == GALAXY_EVENT_OPEN; seconds++) {
        assert_true(seconds < 30 * 60);
        fight_on(sim);
    }
    sim_run_seconds(sim, 3);
    for (int i = 0; i < sim->client_count; i++)
        deaths += sim->clients[i]->fighting ? sim_count(sim->clients[i], MSG_TRAVEL) : 0;
    const GalaxyEvent *event = sim_event(sim, id);
    print_message("%s: %d s and %d deaths, for %d Cr\n", galaxy_event_spec(event->kind)->word,
                  seconds, deaths,
                  (int)(galaxy_event_pay_tenths(event, event->target_points) / 10));
    assert_int_equal(event->state, GALAXY_EVENT_WON);
}

static bool was_told(const SimClient *client, const char *words)
{
    for (const Message *m = client->messages; m < client->messages + client->message_count; m++)
        if (m->type == MSG_ANNOUNCEMENT && strstr(m->announcement.text, words))
            return true;
    return false;
}

static void set_fighting(Sim *sim, bool fighting)
{
    for (int i = 0; i < sim->client_count; i++)
        sim->clients[i]->fighting = fighting && sim->clients[i]->player;
}

static void assert_shields_hold_against_two(Sim *sim)
{
    const Region *region = sim_career_of(sim->clients[0])->region;
    for (int tick = 0; !bubble_find(region->bubble, region->site.warlord); tick++) {
        assert_true(tick < 60 * TICKS_PER_SECOND);
        sim_run(sim, 1);
    }
    Object *warlord = bubble_find(region->bubble, region->site.warlord);
    for (int i = 2; i < 4; i++) {
        const Object *ship = pilot_ship(sim_pilot(sim->clients[i]));
        damage_deal(region->bubble, warlord, blow_from(ship, CAUSE_LASER, 5000));
        damage_destroy(warlord, blow_from(ship, CAUSE_COLLISION, 0));
    }
    sim_run_seconds(sim, 1);
    assert_int_equal(warlord->life, LIFE_ALIVE);
    assert_int_equal(warlord->energy, object_max_energy(warlord));
    assert_true(warlord->shielded);
    set_fighting(sim, true);
}

static int count_attackers_met(Sim *sim, const SimClient *client)
{
    Bubble *bubble = sim_pilot(client)->bubble;
    int met = 0;
    for (int check = 0; check < 300; check++) {
        encounters_check(bubble, pilot_ship(sim_pilot(client)));
        FOR_EACH_OBJECT (object, bubble) {
            met += (object->brain.roles & ROLE_PIRATE) && object->type != TYPE_THARGOID &&
                   object->type != TYPE_THARGON;
            if (!object->pilot && object_is_loose(object->type))
                bubble_remove(bubble, object);
        }
    }
    sim_run(sim, 1);
    return met;
}

TEST(six_lift_a_siege_that_one_cannot_and_a_seventh_reads_of_it_the_next_day)
{
    Sim *sim = dangerous_universe(false);
    uint32_t id = sim_start_event(sim, GALAXY_EVENT_SIEGE, SYSTEM_DISO, 1);
    SimClient *first = join_fighter(sim, "First");
    SimClient *seventh = sim_career_join(sim, "Seventh");
    sim_disconnect(seventh);

    for (int second = 0, waiting = 0; waiting < 60; second++) {
        assert_true(second < 30 * 60);
        fight_on(sim);
        waiting += was_told(first, "fewer than three ships");
    }
    assert_int_equal(galaxy_event_points_wanted(sim_event(sim, id), true), WARLORD_UNITS * 100);

    assert_int_equal(sim_event(sim, id)->contributors, 1);
    set_fighting(sim, false);
    for (int i = 2; i <= 6; i++)
        join_fighter(sim, (char[]){'P', (char)('0' + i), '\0'})->fighting = false;
    assert_shields_hold_against_two(sim);
    fight_to_the_end(sim, id);
    const GalaxyEvent *event = sim_event(sim, id);
    assert_true(event->contributors >= WARLORD_SHIPS);
    int64_t paid = 0;
    for (int i = 0; i < sim->client_count; i++)
        paid += reward_of(sim->clients[i]);
    assert_int_equal(paid, galaxy_event_pay_tenths(event, event->target_points));
    for (int i = 0; i < sim->client_count; i++)
        if (sim->clients[i]->player)
            sim_disconnect(sim->clients[i]);

    sim->slept_s += DAY_S;
    sim_restart(sim);
    sim_career_rejoin(seventh);
    const Headline *story = sim_headline(seventh, "Diso is free!");
    assert_non_null(story);
    assert_contains(story->text, "It thanks First, P");
    assert_true(story->id > sim_last(seventh, MSG_COMMUNITY)->community.news_read);
    sim_dock_at(seventh, SYSTEM_DISO);
    assert_int_equal(sim_pilot(seventh)->commander.shift.sell_percent[GOOD_COMPUTERS], 15);
    sim_pilot(seventh)->commander.docked = false;
    sim_career_of(seventh)->whereabouts.entry = ENTRY_ARRIVAL;
    sim_run_seconds(sim, 2);
    assert_int_equal(count_attackers_met(sim, seventh), 0);

    /* A month later the pirates are back, and the names remain. */
    sim->slept_s += 30 * DAY_S;
    sim_run_seconds(sim, 2);
    assert_true(count_attackers_met(sim, seventh) > 0);
    sim_disconnect(seventh);
    sim_restart(sim);
    sim_career_rejoin(seventh);
    assert_true(sim_last(seventh, MSG_COMMUNITY)->community.news_read >=
                sim_headline(seventh, "")->id);
    sim_send(seventh, &(Message){MSG_ASK_HONOURS, .ask_honours = {SYSTEM_DISO}});
    sim_run(sim, 3);
    assert_string_equal(sim_last(seventh, MSG_GALAXY_EVENT)->galaxy_event.event.leaders[0],
                        "First");
    sim_destroy(sim);
}

TEST(a_solo_pilot_can_win_each_fight_and_an_idle_wingmate_gets_nothing)
{
    const GalaxyEventKind kinds[] = {GALAXY_EVENT_SIEGE, GALAXY_EVENT_INCURSION};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        Sim *sim = dangerous_universe(true);
        uint32_t id = sim_start_event(sim, kinds[i], SYSTEM_DISO, 1);
        SimClient *ace = join_fighter(sim, "Ace"), *idler = join_fighter(sim, "Idler");
        idler->fighting = false;
        fight_to_the_end(sim, id);
        assert_true(reward_of(ace) > 0);
        assert_int_equal(reward_of(idler), 0);
        sim_destroy(sim);
    }
}

TEST(a_rush_brings_rocks_and_shares_each_by_damage)
{
    Sim *sim = dangerous_universe(false);
    uint32_t id = sim_start_event(sim, GALAXY_EVENT_RUSH, SYSTEM_DISO, 1);
    SimClient *miners[] = {join_fighter(sim, "Most"), join_fighter(sim, "Last")};
    sim_run_seconds(sim, 12);
    Bubble *bubble = sim_pilot(miners[0])->bubble;
    Object *rock = NULL;
    FOR_EACH_OBJECT (object, bubble)
        rock = object->type == TYPE_ASTEROID ? object : rock;
    assert_non_null(rock);
    damage_deal(bubble, rock, blow_from(pilot_ship(sim_pilot(miners[0])), CAUSE_LASER, 59));
    damage_deal(bubble, rock, blow_from(pilot_ship(sim_pilot(miners[1])), CAUSE_LASER, 19));
    sim_run_seconds(sim, 1);
    const SharedCache *cache = &sim_universe(sim)->shared;
    assert_int_equal(shared_cache_points(cache, id, &miners[0]->player->key), 74);
    assert_int_equal(shared_cache_points(cache, id, &miners[1]->player->key), 26);
    sim_destroy(sim);
}

static void murder(SimClient *killer, SimClient *victim)
{
    sim_career_launch(killer);
    sim_career_launch(victim);
    Object *ship = pilot_ship(sim_pilot(killer)), *prey = pilot_ship(sim_pilot(victim));
    ship_place(ship, &ship->mover.pose, (Vec3){0, 0, 100000});
    ship_place(prey, &ship->mover.pose, (Vec3){0, 0, 1000});
    sim_pilot(victim)->systems.protected_ticks = 0;
    damage_deal(sim_pilot(killer)->bubble, prey, blow_from(ship, CAUSE_LASER, 5000));
    sim_run_seconds(killer->sim, 3);
    assert_true(sim_noticed(killer, NOTICE_MURDER));
}

/* The same story is played with Shade in the open, and then scrambled. */
TEST(promotions_records_murders_and_leaders_are_news_unless_the_commander_is_scrambled)
{
    for (int scrambled = 0; scrambled <= 1; scrambled++) {
        Sim *sim = sim_community_universe();
        sim->settings.rules.novice_points = 0;
        sim_start_event(sim, GALAXY_EVENT_FAMINE, SYSTEM_DISO, 1);
        SimClient *reader = join_hauler(sim, "Reader", 10), *shade = join_hauler(sim, "Shade", 30);
        deliver(shade, SYSTEM_DISO);
        sim_pilot(shade)->commander.scrambled = scrambled;
        deliver(reader, SYSTEM_DISO);
        commander_add_points(&sim_pilot(shade)->commander, 130 * POINT_STEPS);
        commander_earn(&sim_pilot(shade)->commander, 50000);
        sim_run_seconds(sim, 3);
        commander_earn(&sim_pilot(reader)->commander, 50000);
        murder(shade, reader);

        const char *const stories[] = {"Shade is now rated Competent",
                                       "Shade is the first to be promoted to Competent",
                                       "Shade is the first to earn 5,000",
                                       "It thanks Shade and Reader",
                                       "The police want Shade for killing Reader",
                                       "Shade"};
        for (int i = 0; i < COUNT_OF(stories); i++)
            assert_int_equal(sim_headline(reader, stories[i]) != NULL, !scrambled);
        assert_int_equal(sim_headline(reader, "Reader is the first to earn 5,000") != NULL,
                         scrambled);
        assert_int_equal(reward_of(shade), 30 * 500);
        sim_destroy(sim);
    }
}

TEST(with_events_and_news_off_nothing_starts_and_nothing_is_printed)
{
    Sim *sim = sim_career_quiet_universe();
    sim->settings.community.news = false;
    SimClient *client = sim_career_join(sim, "Jameson");
    commander_add_points(&sim_pilot(client)->commander, 130 * POINT_STEPS);
    sim_run_seconds(sim, 3);
    assert_int_equal(sim_universe(sim)->shared.revision, 0);
    sim->settings.community.events = true;
    sim_run_seconds(sim, 3);
    assert_non_null(sim_last(client, MSG_GALAXY_EVENT));
    assert_null(sim_last(client, MSG_HEADLINE));
    sim_destroy(sim);
}

/* tests/bench.sh month also runs it with 500. */
TEST(a_month_has_an_event_in_reach_bounded_prices_and_a_store_that_levels_off)
{
    for (int commanders = 1; commanders <= 6; commanders += 5) {
        MonthReport report = month_run(commanders, 30, 1);
        assert_true(commanders == 1 || (report.events_won > 0 && report.lowest_percent < 0));
        assert_true(report.end.live_rows < report.two_thirds.live_rows * 5 / 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_famine_pays_by_the_tonne_the_absent_too_and_only_up_to_its_target),
        cmocka_unit_test(a_lost_event_pays_half_and_the_next_is_sized_by_workers_not_by_logins),
        cmocka_unit_test(starting_over_gives_up_the_pay_that_was_to_come),
        cmocka_unit_test(two_requests_for_one_event_start_it_once),
        cmocka_unit_test(six_lift_a_siege_that_one_cannot_and_a_seventh_reads_of_it_the_next_day),
        cmocka_unit_test(a_solo_pilot_can_win_each_fight_and_an_idle_wingmate_gets_nothing),
        cmocka_unit_test(a_rush_brings_rocks_and_shares_each_by_damage),
        cmocka_unit_test(
            promotions_records_murders_and_leaders_are_news_unless_the_commander_is_scrambled),
        cmocka_unit_test(with_events_and_news_off_nothing_starts_and_nothing_is_printed),
        cmocka_unit_test(a_month_has_an_event_in_reach_bounded_prices_and_a_store_that_levels_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
