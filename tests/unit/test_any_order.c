/* Seeded runs in which staff and pilots do things in any order, which no story would think of. The
 * game's assertions, and the clients' check that every message decodes, catch most of what can go
 * wrong. */
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"
#include "server/modes/match/cup_organiser.h"
#include "server/modes/match/duel.h"
#include "server/modes/match/mode_change.h"
#include "server/modes/match/organiser.h"
#include "server/modes/universe/wing.h"
#include "server/store/sql_match_store.h"
#include "server/world/damage.h"
#include "tests/support/career.h"
#include "tests/support/scratch.h"
#include "tests/support/sim_career.h"

enum { SEEDS = 4, PILOTS = 7, STEPS = 600, PAUSE_TICKS_MAX = 3 * TICKS_PER_SECOND };

static char *const NAMES[PILOTS + 1] = {"Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", NULL};

/* Every snapshot is lost, because rolling back would take most of the time. */
static void join_all(Sim *sim)
{
    for (int i = 0; i < PILOTS; i++)
        sim_join(sim, NAMES[i], (SimLink){.loss_percent = 100});
    sim_watch(sim, "Hal", (SimLink){.loss_percent = 100});
}

static void come_or_go(SimClient *client)
{
    if (client->player)
        sim_disconnect(client);
    else
        sim_connect(client);
}

static void send_if_online(SimClient *client, Message message)
{
    if (client->player)
        sim_send(client, &message);
}

static void destroy_ship(const SimClient *client)
{
    Object *ship =
        client->player && client->player->pilot ? pilot_ship(client->player->pilot) : NULL;
    if (ship)
        damage_destroy(ship, (Blow){.cause = CAUSE_SELF_DESTRUCT});
}

/* Half of the pauses are of a tick or none, since that is when one step trips over another. */
static void pause_a_while(Sim *sim, Rng *rng)
{
    sim_run(sim, rng_below(rng, rng_below(rng, 2) ? 2 : PAUSE_TICKS_MAX));
    for (int i = 0; i < sim->client_count; i++)
        sim->clients[i]->message_count = 0;
}

static void referee(Match *match, Rng *rng)
{
    Error error;
    char *name = NAMES[rng_below(rng, PILOTS)];
    ServerMode mode = (ServerMode)rng_below(rng, MODE_COUNT);
    switch (rng_below(rng, 12)) {
    case 0:
    case 1:
        cup_create(match, (CupFormat)rng_below(rng, CUP_FORMAT_COUNT), 1 + 2 * rng_below(rng, 2),
                   NAMES + rng_between(rng, PILOTS - 3, PILOTS), &error);
        break;
    case 2:
        cup_cancel(match, &error);
        break;
    case 3:
    case 4:
        cup_correct(match, rng_below(rng, 3), rng_below(rng, 3) ? name : NULL, &error);
        break;
    case 5:
        mode_change_request(match, mode, &error);
        break;
    case 6:
        organiser_void(match, &error);
        break;
    case 7:
        organiser_restart(match, &error);
        break;
    case 8:
        organiser_pause(match, !match->paused, &error);
        break;
    case 9:
        organiser_seat(match, name, "", &error);
        break;
    case 10:
        organiser_lock(match, rng_below(rng, 2) ? &(DuelSetup){0} : NULL, &error);
        break;
    default:
        organiser_void_result(
            match,
            &(PlayerResult){.bot = true, .won = true, .team = (Team)rng_below(rng, TEAM_COUNT)});
        break;
    }
}

static void take_match_step(Sim *sim, Rng *rng)
{
    SimClient *client = sim->clients[rng_below(rng, sim->client_count)];
    switch (rng_below(rng, 8)) {
    case 0:
        referee(match_of(sim->game), rng);
        break;
    case 1:
        come_or_go(client);
        break;
    case 2:
        send_if_online(client, (Message){MSG_SIGN_UP, .sign_up = {rng_below(rng, 4) > 0}});
        send_if_online(client, (Message){MSG_PICK, .pick = {(Team)rng_below(rng, TEAM_COUNT + 1),
                                                            (HullId)rng_below(rng, HULL_COUNT)}});
        break;
    case 3:
        for (int i = 0; i < PILOTS; i++)
            send_if_online(sim->clients[i], (Message){MSG_READY, .ready = {true}});
        break;
    case 4:
        if (rng_below(rng, 20) == 0)
            sim_restart(sim);
        break;
    default:
        destroy_ship(client);
        break;
    }
}

/* Whatever has gone before, a cup reaches its end once everybody is there and rounds are won. */
static void play_out_cup(Sim *sim, Rng *rng)
{
    for (int i = 0; i < PILOTS; i++)
        if (!sim->clients[i]->player)
            sim_connect(sim->clients[i]);
    organiser_pause(match_of(sim->game), false, &(Error){0});
    for (int step = 0; cup_is_running(sim->game); step++) {
        assert_true(step < 10 * STEPS);
        destroy_ship(sim->clients[rng_below(rng, PILOTS)]);
        pause_a_while(sim, rng);
    }
}

TEST(a_match_takes_cups_modes_and_comings_and_goings_in_any_order)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        Settings settings = sim_settings(MODE_DUEL);
        snprintf(settings.match.rotation, sizeof settings.match.rotation, "%s",
                 seed % 2 ? "teams duel convoy deathmatch invasion" : "");
        settings.match.time_limit_seconds = settings.duel.time_limit_seconds = 10;
        settings.match.lobby = settings.match.own_hulls = seed % 3 == 0;
        settings.match.arena = ARENA_RANDOM;
        settings.match.warm_up_seconds = settings.watch.match_delay_seconds = 2;
        settings.cup.wait_seconds = settings.cup.sign_up_seconds = 5;
        Sim *sim = sim_create(&settings, (uint64_t)seed);
        Store *store = store_open(scratch_folder(), STORE_PUMPED, &(Error){0});
        sim->match_store = sql_match_store(store, &(PublicKey){{1}});
        sim_restart(sim);
        join_all(sim);
        Rng rng = {(uint64_t)seed};
        for (int step = 0; step < STEPS; step++) {
            take_match_step(sim, &rng);
            pause_a_while(sim, &rng);
        }
        play_out_cup(sim, &rng);
        sim_destroy(sim);
        store_close(store);
    }
}

static void take_universe_step(Sim *sim, Rng *rng)
{
    SimClient *client = sim->clients[rng_below(rng, PILOTS)];
    SimClient *other = sim->clients[rng_below(rng, PILOTS)];
    Message wing = {MSG_WING_ORDER,
                    .wing_order = {(WingVerb)rng_below(rng, WING_VERB_COUNT), "", 30}};
    Message friends = {MSG_FRIEND_ORDER,
                       .friend_order = {(FriendVerb)rng_below(rng, FRIEND_VERB_COUNT)}};
    memcpy(wing.wing_order.name, other->name, NAME_SIZE);
    memcpy(friends.friend_order.name, other->name, NAME_SIZE);
    switch (rng_below(rng, 12)) {
    case 0:
        come_or_go(client);
        break;
    case 1:
    case 2:
        wing.wing_order.verb = WING_INVITE;
        send_if_online(client, wing);
        sim_run(sim, 2);
        wing.wing_order.verb = WING_ACCEPT;
        memcpy(wing.wing_order.name, client->name, NAME_SIZE);
        send_if_online(other, wing);
        break;
    case 3:
        send_if_online(client, wing);
        break;
    case 4:
    case 5:
        send_if_online(client, friends);
        break;
    case 6:
    case 7: {
        const uint8_t systems[] = {SYSTEM_LAVE.index, SYSTEM_DISO.index};
        OrderKind kind = (OrderKind)rng_below(rng, ORDER_COUNT);
        send_if_online(client, (Message){MSG_ORDER, .order = {ORDER_LAUNCH}});
        send_if_online(
            client,
            (Message){MSG_ORDER, .order = {kind, kind == ORDER_HYPERSPACE
                                                     ? systems[rng_below(rng, COUNT_OF(systems))]
                                                     : 0}});
        break;
    }
    case 8:
        destroy_ship(client);
        break;
    case 9:
        if (client->player) {
            Commander *commander = &client->player->pilot->commander;
            commander->fuel_tenths =
                rng_below(rng, 2) ? hull_spec(commander->hull)->tank_tenths : 0;
            commander->scrambled = rng_below(rng, 8) == 0;
        }
        break;
    case 10:
        sim->commander_store.full = rng_below(rng, 5) == 0;
        break;
    default:
        if (rng_below(rng, 8) == 0)
            sim->settings.community.friends = rng_below(rng, 3) > 0;
        if (rng_below(rng, 20) == 0) {
            sim->commander_store.full = false;
            sim_restart(sim);
        }
        break;
    }
}

static void check_wings(const Universe *universe)
{
    for (int i = 0; i < universe->career_count; i++) {
        const Career *career = universe->careers[i];
        const Wing *wing = career->wing.wing;
        if (!wing)
            continue;
        int rows = 0, seats = 0;
        for (int j = 0; j < wing->roster.count; j++)
            rows += public_key_equal(&wing->roster.rows[j].key, &career->key);
        for (int j = 0; j < wing->count; j++)
            seats += wing->members[j] == career;
        assert_true(wing->roster.count > 1);
        assert_int_equal(rows, 1);
        assert_int_equal(seats, career->player != NULL);
        assert_int_equal(career->pilot.side, wing->side);
    }
}

TEST(wings_stay_whole_whatever_their_members_and_the_disk_do)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        Settings settings = sim_settings(MODE_UNIVERSE);
        Sim *sim = sim_create(&settings, (uint64_t)seed);
        join_all(sim);
        Rng rng = {(uint64_t)seed};
        for (int step = 0; step < STEPS; step++) {
            take_universe_step(sim, &rng);
            pause_a_while(sim, &rng);
            check_wings(sim->game->state);
        }
        sim_destroy(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_takes_cups_modes_and_comings_and_goings_in_any_order),
        cmocka_unit_test(wings_stay_whole_whatever_their_members_and_the_disk_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
