/* Saving, in the simulated game: slow disks, full disks, lost links and second logins. */
#include "tests/support/check.h"

#include <string.h>

#include "common/base/util.h"
#include "server/modes/universe/travel.h"
#include "server/world/damage.h"
#include "server/world/spawn.h"
#include "tests/support/scratch.h"
#include "tests/support/sim_career.h"

static const Message BUY_FOOD = {MSG_DEAL, .deal = {DEAL_BUY_GOODS, GOOD_FOOD, 1, 0}};

static const Commander *stored(const SimClient *client)
{
    return &memory_commander_store_find(&client->sim->commander_store, client->name)->commander;
}

TEST(a_deal_is_told_only_after_its_commit_and_the_next_waits_its_turn)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim->commander_store.delay_ticks = 20;
    for (int i = 0; i < 3; i++)
        sim_send(client, &BUY_FOOD);
    for (int tick = 0; tick < 100; tick++) {
        sim_run(sim, 1);
        assert_int_equal(sim_count(client, MSG_DEAL_ANSWER), stored(client)->cargo[GOOD_FOOD]);
        assert_int_equal(sim_career_commander(client)->cash_tenths, stored(client)->cash_tenths);
    }
    assert_int_equal(stored(client)->cargo[GOOD_FOOD], 3);
    sim_destroy(sim);
}

TEST(pilots_who_deal_together_share_one_commit)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *first = sim_career_join(sim, "First"), *second = sim_career_join(sim, "Second");
    int commits = sim->commander_store.commits;
    sim_send(first, &BUY_FOOD);
    sim_send(second, &BUY_FOOD);
    sim_run_seconds(sim, 5);
    assert_int_equal(stored(first)->cargo[GOOD_FOOD] + stored(second)->cargo[GOOD_FOOD], 2);
    assert_int_equal(sim->commander_store.commits, commits + 1);
    sim_destroy(sim);
}

TEST(what_passes_between_two_pilots_is_never_stored_twice_or_not_at_all)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *giver = sim_career_join(sim, "Giver"), *taker = sim_career_join(sim, "Taker");
    sim_career_launch(giver);
    sim_career_launch(taker);
    Rng rng = {1};
    for (int gift = 0; gift < 200; gift++) {
        sim_career_of(giver)->pilot.commander.cash_tenths--;
        sim_career_of(taker)->pilot.commander.cash_tenths++;
        if (rng_chance(&rng, 64)) /* only one of them waits to hear of it */
            career_send_after_commit(sim_career_of(taker),
                                     &(Message){MSG_NEWS, .news = {NEWS_BOUNTY, 0, 1}});
        sim->commander_store.delay_ticks = rng_below(&rng, 10);
        sim->commander_store.full = rng_chance(&rng, 30);
        sim_run(sim, 3);
        assert_int_equal(stored(giver)->cash_tenths + stored(taker)->cash_tenths, 2000);
    }
    sim->commander_store.full = false;
    sim_run_seconds(sim, 3);
    assert_int_equal(stored(taker)->cash_tenths, 1200);
    sim_destroy(sim);
}

TEST(a_full_disk_refuses_deals_launches_and_newcomers_and_the_host_is_told)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim->commander_store.full = true;
    assert_int_equal(sim_career_deal(client, BUY_FOOD.deal), DEAL_CANNOT_SAVE);
    assert_contains(sim->last_log, "the disk is full");
    sim_career_order(client, ORDER_LAUNCH, 0);
    sim_run_seconds(sim, 2);
    assert_true(sim_noticed(client, NOTICE_CANNOT_SAVE));
    assert_null(sim_view_state(client));
    assert_int_equal(sim_career_join(sim, "Newcomer")->refusal, REFUSAL_CANNOT_SAVE);

    sim->commander_store.full = false;
    sim_run_seconds(sim, 2);
    assert_contains(sim->last_log, "saved again");
    assert_true(stored(client)->docked);
    assert_int_equal(stored(client)->cash_tenths, 1000);
    assert_int_equal(stored(client)->cargo[GOOD_FOOD], 0);
    assert_int_equal(sim_career_deal(client, BUY_FOOD.deal), DEAL_DONE);
    assert_int_equal(stored(client)->cargo[GOOD_FOOD], 1);
    sim_destroy(sim);
}

TEST(a_jump_made_on_a_full_disk_is_neither_told_nor_lost)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    sim->commander_store.full = true;
    sim_career_order(client, ORDER_HYPERSPACE, SYSTEM_DISO.index);
    sim_run_seconds(sim, 30);
    assert_int_equal(sim_last(client, MSG_TRAVEL)->travel.kind, TRAVEL_LAUNCHED);
    assert_true(sim_noticed(client, NOTICE_CANNOT_SAVE));
    assert_null(sim_view_state(client));

    sim->commander_store.full = false;
    assert_int_equal(sim_career_await_travel(client, 3), TRAVEL_HYPERSPACE);
    assert_true(system_id_equal(stored(client)->system, SYSTEM_DISO));
    assert_non_null(sim_view_state(client));
    sim_destroy(sim);
}

TEST(not_even_a_bystander_is_told_of_a_death_before_its_commit)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *victim = sim_career_join(sim, "Victim"),
              *bystander = sim_career_join(sim, "Bystander");
    sim_career_launch(victim);
    sim->commander_store.full = true;
    damage_destroy(career_live_ship(sim_career_of(victim)), (Blow){.cause = CAUSE_SUN});
    sim_run_seconds(sim, 10);
    assert_int_equal(sim_count(victim, MSG_KILL) + sim_count(bystander, MSG_KILL), 0);

    sim->commander_store.full = false;
    sim_run_seconds(sim, 3);
    assert_true(stored(victim)->docked);
    assert_int_equal(sim_count(victim, MSG_KILL), 1);
    assert_int_equal(sim_count(bystander, MSG_KILL), 1);
    assert_string_equal(sim_last(bystander, MSG_KILL)->kill.victim, "Victim");
    sim_destroy(sim);
}

/* Returns the bounties that a pilot is told of, whose victim burns out just after their own ship.
 */
static int64_t bounty_after_death(bool with_refused_deal)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    Bubble *bubble = sim_career_of(client)->pilot.bubble;
    Object *ship = career_live_ship(sim_career_of(client));
    Pose ahead = ship->mover.pose;
    ahead.position.z += SCANNER_RANGE / 2.0;
    Object *pirate = spawn_object(bubble, TYPE_KRAIT, &ahead);
    Blow shot = blow_from(ship, CAUSE_LASER, 1);
    damage_destroy(ship, (Blow){.cause = CAUSE_SUN});
    while (!sim_career_commander(client)->docked)
        sim_run(sim, 1);

    int64_t cash_tenths = stored(client)->cash_tenths;
    damage_destroy(pirate, shot);
    sim->commander_store.full = true;
    sim->commander_store.delay_ticks = TICKS_PER_SECOND;
    if (with_refused_deal)
        sim_send(client, &BUY_FOOD);
    sim_run_seconds(sim, 2);
    sim->commander_store.full = false;
    sim_run_seconds(sim, 5);
    const News *news = &sim_last(client, MSG_NEWS)->news;
    int64_t told_tenths = news->kind == NEWS_BOUNTY ? news->tenths : 0;
    assert_int_equal(stored(client)->cash_tenths, cash_tenths + told_tenths);
    sim_destroy(sim);
    return told_tenths;
}

TEST(a_refused_deal_does_not_take_back_a_bounty_that_a_dead_pilot_is_told_of)
{
    assert_true(bounty_after_death(false) > 0);
    bounty_after_death(true);
}

TEST(drills_asked_for_on_a_full_disk_pile_up_only_so_far)
{
    Sim *sim = sim_career_quiet_universe();
    sim->settings.universe.training = true;
    SimClient *client = sim_career_join(sim, "Jameson");
    sim->commander_store.full = true;
    for (int i = 0; i < 1000; i++) {
        sim_send(client, &(Message){MSG_DRILL, .drill = {1, DRILL_OPEN_SKY, true}});
        sim_run(sim, 1);
    }
    assert_in_range(sim_career_of(client)->held.count, 1, 100);

    sim->commander_store.full = false;
    sim_run_seconds(sim, 3);
    assert_int_equal(sim_last(client, MSG_TRAVEL)->travel.kind, TRAVEL_LAUNCHED);
    assert_non_null(sim_view_state(client));
    sim_destroy(sim);
}

TEST(a_jettison_is_told_after_its_commit)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_deal(client, BUY_FOOD.deal);
    sim_career_launch(client);
    sim->commander_store.delay_ticks = TICKS_PER_SECOND;
    sim_career_order(client, ORDER_JETTISON, GOOD_FOOD);
    assert_null(sim_last(client, MSG_NEWS));
    sim_run_seconds(sim, 3);
    assert_int_equal(sim_last(client, MSG_NEWS)->news.kind, NEWS_JETTISONED);
    assert_int_equal(stored(client)->cargo[GOOD_FOOD], 0);
    sim_destroy(sim);
}

static void fly_over_canister(const SimClient *client)
{
    Pilot *pilot = &sim_career_of(client)->pilot;
    for (int slot = 0; slot < pilot->bubble->slot_count; slot++) {
        const Object *object = pilot->bubble->objects[slot];
        if (object->type != TYPE_CANISTER || object->life != LIFE_ALIVE)
            continue;
        Pose pose = object->mover.pose;
        pose.position = frame_point_out(&pose, (Vec3){0, 30, -40});
        pilot_ship(pilot)->mover.pose = pose;
    }
}

/* What is stored on each tick is what a crash on that tick would leave. */
TEST(a_tonne_jettisoned_during_a_second_login_and_then_scooped_is_never_stored_twice)
{
    for (int delay_ticks = 0; delay_ticks <= 40; delay_ticks += 10) {
        Sim *sim = sim_career_quiet_universe();
        SimClient *thrower = sim_career_join(sim, "Thrower"),
                  *scooper = sim_career_join(sim, "Scooper");
        sim->settings.rules.novice_points = 0;
        sim_career_deal(thrower, BUY_FOOD.deal);
        sim_career_launch(thrower);
        sim_career_launch(scooper);
        sim_run_seconds(sim, 10);
        sim_career_of(scooper)->pilot.commander.fittings |= FITTING_SCOOPS;
        sim->commander_store.delay_ticks = delay_ticks;
        sim_send(thrower, &(Message){MSG_ORDER, .order = {ORDER_JETTISON, GOOD_FOOD}});
        sim_run(sim, 1);
        thrower = sim_join(sim, "Thrower", (SimLink){0});
        sim_send(thrower, &(Message){MSG_ORDER, .order = {ORDER_JETTISON, GOOD_FOOD}});
        for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
            fly_over_canister(scooper);
            sim_run(sim, 1);
            int scooped = stored(scooper)->cargo[GOOD_FOOD];
            assert_true(stored(thrower)->cargo[GOOD_FOOD] + scooped <= 1);
            assert_true(sim_count(scooper, MSG_NEWS) <= scooped);
        }
        assert_int_equal(sim_career_commander(scooper)->cargo[GOOD_FOOD], 1);
        assert_int_equal(sim_career_commander(thrower)->cargo[GOOD_FOOD], 0);
        sim_destroy(sim);
    }
}

TEST(a_change_that_nothing_reported_is_saved_and_shown_all_the_same)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    sim_career_of(client)->pilot.commander.fuel_tenths = 12;
    sim_run_seconds(sim, 1);
    assert_int_equal(stored(client)->fuel_tenths, 12);
    assert_int_equal(sim_career_commander(client)->fuel_tenths, 12);
    sim_destroy(sim);
}

TEST(a_second_login_during_a_deal_finds_it_made_once_or_not_at_all)
{
    for (int variant = 0; variant < 4; variant++) {
        bool drops_first = variant & 1, fails = variant & 2;
        Sim *sim = sim_career_quiet_universe();
        SimClient *first = sim_career_join(sim, "Jameson");
        sim->commander_store.delay_ticks = 30;
        sim->commander_store.full = fails;
        sim_send(first, &BUY_FOOD);
        sim_run(sim, 3);
        if (drops_first)
            sim_disconnect(first);
        SimClient *second = sim_career_join(sim, "Jameson");
        assert_null(first->player);
        assert_int_equal(sim_career_commander(second)->cargo[GOOD_FOOD], 0);

        sim_run_seconds(sim, 1);
        sim->commander_store.full = false;
        sim_run_seconds(sim, 3);
        assert_int_equal(sim->commander_store.count, 1);
        assert_int_equal(stored(second)->cargo[GOOD_FOOD], !fails);
        assert_int_equal(sim_career_commander(second)->cargo[GOOD_FOOD], !fails);
        sim_destroy(sim);
    }
}

TEST(a_dropped_link_leaves_the_ship_to_be_taken_back)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    sim_run_seconds(sim, 1);
    const Pilot *pilot = &sim_career_of(client)->pilot;
    ObjectRef ship = pilot->ship;
    sim_disconnect(client);
    sim_run_seconds(sim, 20);
    sim_career_rejoin(client);
    assert_int_equal(sim_career_of(client)->pilot.ship.serial, ship.serial);
    assert_int_equal(pilot->systems.protected_ticks, 0);
    assert_int_equal(sim_last(client, MSG_TRAVEL)->travel.kind, TRAVEL_RESUMED);
    sim_destroy(sim);
}

static SimClient *stop_in_space_and_take_damage(Sim *sim)
{
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    sim_run_seconds(sim, 12);
    client->hands.held = HELD_SLOWER;
    sim_run_seconds(sim, 3);
    client->hands.held = 0;
    Career *career = sim_career_of(client);
    career_live_ship(career)->energy = 20;
    career->pilot.systems.aft_shield = 7;
    return client;
}

TEST(a_pilot_who_stays_away_is_saved_as_they_are_and_resumes_there_protected)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = stop_in_space_and_take_damage(sim);
    sim_disconnect(client);
    sim_run_seconds(sim, 29.9);
    Whereabouts left = travel_whereabouts(((Universe *)sim->game->state)->careers[0]);
    sim_run_seconds(sim, 1);
    assert_true(game_at_rest(sim->game));

    sim_career_rejoin(client);
    Whereabouts back = travel_whereabouts(sim_career_of(client));
    assert_vec_near(back.pose.position, left.pose.position, 20);
    assert_int_equal(back.speed, left.speed);
    assert_in_range(back.energy, left.energy, left.energy + 2);
    assert_int_equal(back.aft_shield, 7);
    assert_true(sim_career_of(client)->pilot.systems.protected_ticks > 0);
    sim_destroy(sim);
}

TEST(a_crash_would_cost_a_flying_pilot_at_most_ten_seconds_of_the_way)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_career_launch(client);
    sim_run_seconds(sim, 15);
    Vec3 earlier = travel_whereabouts(sim_career_of(client)).pose.position;
    int commits = sim->commander_store.commits;
    sim_run_seconds(sim, 10);
    Vec3 now = travel_whereabouts(sim_career_of(client)).pose.position;
    const Whereabouts *saved =
        &memory_commander_store_find(&sim->commander_store, "Jameson")->whereabouts;
    assert_int_equal(saved->entry, ENTRY_RESUME);
    assert_vec_near(saved->pose.position, earlier, vec_distance(earlier, now));
    assert_vec_near(saved->pose.position, now, vec_distance(earlier, now));
    assert_int_equal(sim->commander_store.commits, commits + 1);
    sim_destroy(sim);
}

TEST(a_crowd_takes_turns_to_have_its_positions_saved_and_all_are_within_ten_seconds)
{
    enum { PILOTS = 150 };
    Sim *sim = sim_career_quiet_universe();
    sim->settings.server.max_pilots = PILOTS;
    for (int i = 0; i < PILOTS; i++) {
        SimClient *client = sim_join(sim, scratch_text("Pilot %d", i), (SimLink){0});
        client->thinner.limit = 1;
        sim_career_of(client)->pilot.commander.docked = false;
        sim_career_of(client)->whereabouts.entry = ENTRY_ARRIVAL;
    }
    sim_run_seconds(sim, 2);
    for (int i = 0; i < PILOTS; i++)
        sim->commander_store.records[i].whereabouts.entry = ENTRY_ARRIVAL;
    sim->commander_store.batch_count = 0;
    for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++) {
        sim_run(sim, 1);
        assert_true(sim->commander_store.batch_count < PILOTS);
    }
    for (int i = 0; i < PILOTS; i++)
        assert_int_equal(sim->commander_store.records[i].whereabouts.entry, ENTRY_RESUME);
    sim_destroy(sim);
}

TEST(a_shutdown_saves_everybody_however_slow_the_disk)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *flying = stop_in_space_and_take_damage(sim),
              *docked = sim_career_join(sim, "Docked");
    sim->commander_store.delay_ticks = 1000;
    sim_send(docked, &BUY_FOOD);
    sim_run(sim, 3);
    Whereabouts left = travel_whereabouts(sim_career_of(flying));
    sim_restart(sim);
    assert_int_equal(stored(docked)->cargo[GOOD_FOOD], 1);
    assert_vec_near(
        memory_commander_store_find(&sim->commander_store, "Jameson")->whereabouts.pose.position,
        left.pose.position, 0);
    sim_destroy(sim);
}

TEST(a_stored_commander_who_makes_no_sense_is_refused_and_left_alone)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim_restart(sim);
    memory_commander_store_find(&sim->commander_store, "Jameson")->commander.cash_tenths = -5;
    sim_career_rejoin(client);
    assert_int_equal(client->refusal, REFUSAL_CANNOT_SAVE);
    assert_contains(sim->last_log, "cannot load the commander of Jameson");
    assert_int_equal(stored(client)->cash_tenths, -5);

    Commander *damaged = &sim->commander_store.records[0].commander;
    damaged->cash_tenths = 5;
    damaged->name[0] = '\n';
    sim_career_rejoin(client);
    assert_int_equal(client->refusal, REFUSAL_CANNOT_SAVE);
    sim_destroy(sim);
}

/* Within one market, goods sell for what they cost and everything else for no more. */
static int64_t worth(const Commander *commander)
{
    return commander_wealth(commander, &DEAL_RULES_DEFAULT);
}

static void send_anything(SimClient *client, Rng *rng)
{
    Message message = {.type = MSG_DEAL};
    if (rng_chance(rng, 6)) {
        message.type = MSG_ORDER;
        message.order.kind = (OrderKind)rng_below(rng, ORDER_START_OVER);
        message.order.what = (uint8_t)rng_below(rng, GOOD_COUNT);
    } else {
        message.deal.kind = (DealKind)rng_below(rng, DEAL_ACCEPT_CONTRACT);
        message.deal.what = (uint8_t)rng_below(rng, GOOD_COUNT + 1);
        message.deal.units = (uint8_t)rng_below(rng, 5);
        message.deal.mount = (uint8_t)rng_below(rng, VIEW_COUNT + 1);
    }
    sim_send(client, &message);
}

static void do_anything(SimClient *client, Rng *rng)
{
    if (!client->player || rng_chance(rng, 2))
        sim_connect(client);
    else if (rng_chance(rng, 2))
        sim_disconnect(client);
    else if (!stored(client)->docked && rng_chance(rng, 20))
        sim_send(client, &(Message){MSG_ORDER, .order = {ORDER_SELF_DESTRUCT, 0}});
    else
        send_anything(client, rng);
}

TEST(no_sequence_of_requests_logins_and_disk_failures_creates_cash_or_cargo)
{
    int deals_done = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        Rng rng = {seed};
        Sim *sim = sim_career_quiet_universe();
        SimClient *client =
            sim_career_join_as(sim, "Jameson", career_docked(SYSTEM_LAVE, HULL_COBRA_MK3, 3000000));
        Commander last = *stored(client);
        for (int step = 0; step < 3000; step++) {
            do_anything(client, &rng);
            if (rng_chance(&rng, sim->commander_store.full ? 12 : 2))
                sim->commander_store.full = !sim->commander_store.full;
            if (rng_chance(&rng, 1))
                sim_restart(sim);
            sim->commander_store.delay_ticks = rng_below(&rng, 4);
            sim_run(sim, 2);

            const Commander *now = stored(client);
            assert_true(worth(now) <= worth(&last));
            for (int good = 0; good < GOOD_COUNT; good++)
                assert_true(now->cargo[good] - last.cargo[good] <=
                            max_int(last.stock[good] - now->stock[good], 0));
            last = *now;
        }
        for (int i = 0; i < client->message_count; i++)
            deals_done += client->messages[i].type == MSG_DEAL_ANSWER &&
                          client->messages[i].deal_answer.result == DEAL_DONE;
        sim_destroy(sim);
    }
    assert_true(deals_done > 200);
}

TEST(everybody_is_found_by_id_after_one_comes_back_before_their_commit)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *clients[] = {sim_career_join(sim, "Ada"), sim_career_join(sim, "Ben"),
                            sim_career_join(sim, "Cy"), sim_career_join(sim, "Di")};
    const Universe *universe = sim->game->state;
    const Career *kept = sim_career_of(clients[0]);
    PilotId old_id = kept->pilot.id;
    sim->commander_store.delay_ticks = 10 * TICKS_PER_SECOND;
    sim_send(clients[0], &BUY_FOOD);
    sim_run(sim, 5);
    sim_disconnect(clients[0]);
    sim_run(sim, 5);
    assert_int_equal(universe->career_count, COUNT_OF(clients));
    assert_null(career_find(universe, old_id));

    sim_connect(clients[0]);
    sim_run(sim, 5);
    assert_ptr_equal(sim_career_of(clients[0]), kept);
    for (int i = 0; i < COUNT_OF(clients); i++)
        assert_ptr_equal(career_find(universe, clients[i]->player->id), sim_career_of(clients[i]));
    assert_null(career_find(universe, old_id));
    assert_null(career_find(universe, NO_PILOT));
    sim_destroy(sim);
}

TEST(a_login_that_read_the_store_before_the_last_commit_gets_the_newer_commander)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *client = sim_career_join(sim, "Jameson");
    sim->commander_store.delay_ticks = 10;
    sim_send(client, &BUY_FOOD);
    sim_run(sim, 3);
    sim_disconnect(client);
    sim->commander_store.reads_paused = true;
    sim_connect(client);
    sim_run_seconds(sim, 1);
    assert_null(client->player);
    assert_int_equal(stored(client)->cargo[GOOD_FOOD], 1);

    sim->commander_store.reads_paused = false;
    sim_run_seconds(sim, 1);
    assert_int_equal(sim_career_of(client)->pilot.commander.cargo[GOOD_FOOD], 1);
    sim_destroy(sim);
}

TEST(two_newcomers_who_both_read_a_name_as_free_do_not_both_get_it)
{
    Sim *sim = sim_career_quiet_universe();
    sim->commander_store.reads_paused = true;
    SimClient *first = sim_join(sim, "Ada", (SimLink){0});
    SimClient *second = sim_join(sim, "ADA", (SimLink){0});
    sim->commander_store.reads_paused = false;
    sim_run_seconds(sim, 1);
    assert_non_null(first->player);
    assert_int_equal(second->refusal, REFUSAL_NAME_TAKEN);
    sim_destroy(sim);
}

TEST(a_slow_leaderboard_holds_up_nobody_else_and_may_outlast_its_reader)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *reader = sim_career_join(sim, "Reader"), *leaver = sim_career_join(sim, "Leaver");
    SimClient *trader = sim_career_join(sim, "Trader");
    sim->commander_store.reads_paused = true;
    Message ask = {MSG_ASK_COMMANDER_LIST, .ask_commander_list.kind = COMMANDERS_BY_WEALTH};
    for (int i = 0; i < 5; i++)
        sim_send(reader, &ask);
    sim_send(leaver, &ask);
    assert_int_equal(sim_career_deal(trader, BUY_FOOD.deal), DEAL_DONE);
    sim_disconnect(leaver);
    sim_run_seconds(sim, 1);
    assert_int_equal(sim->commander_store.read_count, 2);

    sim->commander_store.reads_paused = false;
    sim_run_seconds(sim, 1);
    assert_int_equal(sim_count(reader, MSG_COMMANDER_LIST), 5);
    assert_int_equal(sim_last(reader, MSG_COMMANDER_LIST)->commander_list.row_count, 3);
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_login_that_read_the_store_before_the_last_commit_gets_the_newer_commander),
        cmocka_unit_test(two_newcomers_who_both_read_a_name_as_free_do_not_both_get_it),
        cmocka_unit_test(a_slow_leaderboard_holds_up_nobody_else_and_may_outlast_its_reader),
        cmocka_unit_test(a_deal_is_told_only_after_its_commit_and_the_next_waits_its_turn),
        cmocka_unit_test(pilots_who_deal_together_share_one_commit),
        cmocka_unit_test(what_passes_between_two_pilots_is_never_stored_twice_or_not_at_all),
        cmocka_unit_test(a_full_disk_refuses_deals_launches_and_newcomers_and_the_host_is_told),
        cmocka_unit_test(a_jump_made_on_a_full_disk_is_neither_told_nor_lost),
        cmocka_unit_test(not_even_a_bystander_is_told_of_a_death_before_its_commit),
        cmocka_unit_test(a_refused_deal_does_not_take_back_a_bounty_that_a_dead_pilot_is_told_of),
        cmocka_unit_test(drills_asked_for_on_a_full_disk_pile_up_only_so_far),
        cmocka_unit_test(a_jettison_is_told_after_its_commit),
        cmocka_unit_test(
            a_tonne_jettisoned_during_a_second_login_and_then_scooped_is_never_stored_twice),
        cmocka_unit_test(a_change_that_nothing_reported_is_saved_and_shown_all_the_same),
        cmocka_unit_test(a_second_login_during_a_deal_finds_it_made_once_or_not_at_all),
        cmocka_unit_test(a_dropped_link_leaves_the_ship_to_be_taken_back),
        cmocka_unit_test(a_pilot_who_stays_away_is_saved_as_they_are_and_resumes_there_protected),
        cmocka_unit_test(a_crash_would_cost_a_flying_pilot_at_most_ten_seconds_of_the_way),
        cmocka_unit_test(
            a_crowd_takes_turns_to_have_its_positions_saved_and_all_are_within_ten_seconds),
        cmocka_unit_test(a_shutdown_saves_everybody_however_slow_the_disk),
        cmocka_unit_test(a_stored_commander_who_makes_no_sense_is_refused_and_left_alone),
        cmocka_unit_test(no_sequence_of_requests_logins_and_disk_failures_creates_cash_or_cargo),
        cmocka_unit_test(everybody_is_found_by_id_after_one_comes_back_before_their_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
