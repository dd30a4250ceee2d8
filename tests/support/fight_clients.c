#include "tests/support/fight_clients.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/standing.h"
#include "tests/support/career.h"
#include "tests/support/store_tools.h"
#include "tests/support/test_link.h"

enum {
    CASH_TENTHS = 20000,
    BOUNTY_TENTHS = 5000,
    CASH_AFTER_DEATH_TENTHS = (CASH_TENTHS - BOUNTY_TENTHS) * 9 / 10,
    VETERAN_POINTS = 100,
    /* Side by side, far from the station, and clear of the last round's ships. */
    LANES = 2 * FIGHTS_AT_ONCE,
    FIRST_LANE_X = 150000,
    LANE_WIDTH = 1000,
    GAP = 600,
};

static CommanderRecord commander_record_for(const FightClient *client, int side, int number)
{
    CommanderRecord record = {.key = client->identity.public_key, .commander = career_jameson()};
    Commander *commander = &record.commander;
    memcpy(commander->name, client->name, NAME_SIZE);
    commander->registration = registration_draw(&(Rng){(uint64_t)number * FIGHT_SIDES + side});
    commander->docked = false;
    commander->cash_tenths = CASH_TENTHS;
    commander->kill_points_256ths = VETERAN_POINTS * POINT_STEPS;
    commander->lasers[VIEW_FRONT] = LASER_MILITARY;
    commander->legal_record = side == FUGITIVE ? LEGAL_RECORD_MAX : 0;
    record.whereabouts =
        (Whereabouts){.entry = ENTRY_RESUME, .pose = POSE_ORIGIN, .speed = 1, .energy = 1};
    record.whereabouts.pose.position =
        (Vec3){FIRST_LANE_X + LANE_WIDTH * (number % LANES), 0, side * GAP};
    return record;
}

FightClients fight_clients_prepare(const char *data, int rounds)
{
    FightClients fights = {.fights =
                               allocate((size_t)rounds * FIGHTS_AT_ONCE, sizeof(StagedFight))};
    Store *store = test_store_open(data);
    for (int i = 0; i < rounds * FIGHTS_AT_ONCE * FIGHT_SIDES; i++) {
        int number = i / FIGHT_SIDES, side = i % FIGHT_SIDES;
        FightClient *client = &fights.fights[number].sides[side];
        client->identity = identity_generate();
        snprintf(client->name, NAME_SIZE, side == HUNTER ? "Hunter %d" : "Fugitive %d", number);
        CommanderRecord record = commander_record_for(client, side, number);
        test_store_put(store, &record, 1);
    }
    store_close(store);
    return fights;
}

/* The fugitive fires too, at nothing, which ends the protection of a ship that has come back. */
static Input read_trigger(void *context)
{
    const FightClient *client = context;
    return (Input){.held = program_clock_seconds() >= client->fire_at_s ? HELD_FIRE : 0};
}

void fight_clients_open(FightClients *fights, const TestServer *server, Rng *rng, double spread_s)
{
    double now_s = program_clock_seconds();
    for (int i = 0; i < FIGHTS_AT_ONCE; i++) {
        FightClient *sides = fights->fights[fights->fought++].sides;
        double fire_at_s = now_s + rng_real(rng, 0, spread_s);
        for (FightClient *client = sides; client < sides + FIGHT_SIDES; client++) {
            LinkOptions options = {
                .address = server->address, .identity = &client->identity, .name = client->name};
            client->fire_at_s = fire_at_s;
            client->session = session_open(&options, (InputSource){read_trigger, client}, now_s);
        }
    }
}

static bool reports_death(const Message *message, const StagedFight *fight, bool own)
{
    if (message->type == MSG_KILL)
        return strcmp(message->kill.victim, fight->sides[FUGITIVE].name) == 0;
    if (message->type == MSG_COMMANDER)
        return own && message->commander.cash_tenths != CASH_TENTHS;
    return own && message->type == MSG_NEWS &&
           (message->news.kind == NEWS_BOUNTY || message->news.kind == NEWS_INSURANCE);
}

static void on_message(FightClients *fights, const StagedFight *receiver, const Message *message)
{
    for (StagedFight *fight = fights->fights + fights->audited;
         fight < fights->fights + fights->fought; fight++)
        if (!fight->reported && reports_death(message, fight, fight == receiver)) {
            fight->reported = true;
            fights->reported++;
        }
}

void fight_clients_step(FightClients *fights)
{
    for (StagedFight *fight = fights->fights + fights->audited;
         fight < fights->fights + fights->fought; fight++)
        for (int side = 0; side < FIGHT_SIDES; side++) {
            Session *session = fight->sides[side].session;
            session_update(session, program_clock_seconds());
            for (Message message; session_receive(session, &message);)
                on_message(fights, fight, &message);
        }
}

void fight_clients_close(FightClients *fights)
{
    fight_clients_step(fights);
    for (int i = fights->audited; i < fights->fought; i++)
        for (int side = 0; side < FIGHT_SIDES; side++)
            session_close(fights->fights[i].sides[side].session);
}

/* Returns whether the fugitive has died. */
static bool check_outcome(const Commander *hunter, const Commander *fugitive)
{
    bool died = fugitive->docked;
    assert_int_equal(fugitive->cash_tenths, died ? CASH_AFTER_DEATH_TENTHS : CASH_TENTHS);
    assert_int_equal(hunter->cash_tenths, CASH_TENTHS + died * BOUNTY_TENTHS);
    return died;
}

void fight_clients_audit(FightClients *fights, const TestServer *server)
{
    for (; fights->audited < fights->fought; fights->audited++) {
        StagedFight *fight = &fights->fights[fights->audited];
        Commander reported[FIGHT_SIDES];
        for (int side = 0; side < FIGHT_SIDES; side++)
            reported[side] =
                test_link_commander(server, &fight->sides[side].identity, fight->sides[side].name);
        fight->found = check_outcome(&reported[HUNTER], &reported[FUGITIVE]);
        assert_true(fight->found || !fight->reported);
        fights->found_unreported += fight->found && !fight->reported;
    }
}

void fight_clients_finish(FightClients *fights, const char *data)
{
    Store *store = test_store_open(data);
    for (const StagedFight *fight = fights->fights; fight < fights->fights + fights->audited;
         fight++) {
        CommanderRecord kept[FIGHT_SIDES];
        for (int side = 0; side < FIGHT_SIDES; side++)
            kept[side] = test_store_get(store, &fight->sides[side].identity.public_key);
        assert_int_equal(check_outcome(&kept[HUNTER].commander, &kept[FUGITIVE].commander),
                         fight->found);
    }
    store_close(store);
    free(fights->fights);
}
