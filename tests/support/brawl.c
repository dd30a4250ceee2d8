#include "tests/support/brawl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/standing.h"
#include "server/store/commander_table.h"
#include "server/store/store.h"
#include "tests/support/career.h"
#include "tests/support/test_link.h"

enum {
    CASH_TENTHS = 20000,
    BOUNTY_TENTHS = 5000,
    CASH_AFTER_DEATH_TENTHS = (CASH_TENTHS - BOUNTY_TENTHS) * 9 / 10,
    VETERAN_POINTS = 100,
    /* Side by side, far from the station, and clear of the last round's ships. */
    LANES = 2 * BRAWL_BOUTS_AT_ONCE,
    FIRST_LANE_X = 150000,
    LANE_WIDTH = 1000,
    GAP = 600,
};

static CommanderRecord commander_record_for(const Brawler *brawler, int side, int number)
{
    CommanderRecord record = {.key = brawler->identity.public_key, .commander = career_jameson()};
    Commander *commander = &record.commander;
    memcpy(commander->name, brawler->name, NAME_SIZE);
    commander->registration = registration_draw(&(Rng){(uint64_t)number * BOUT_SIDES + side});
    commander->docked = false;
    commander->cash_tenths = CASH_TENTHS;
    commander->kill_points_256ths = VETERAN_POINTS * POINT_STEPS;
    commander->lasers[VIEW_FRONT] = LASER_MILITARY;
    commander->record = side == FUGITIVE ? RECORD_MAX : 0;
    record.whereabouts =
        (Whereabouts){.entry = ENTRY_RESUME, .pose = POSE_ORIGIN, .speed = 1, .energy = 1};
    record.whereabouts.pose.position =
        (Vec3){FIRST_LANE_X + LANE_WIDTH * (number % LANES), 0, side * GAP};
    return record;
}

static Store *open_store(const char *data)
{
    Store *store = store_open(data, &(Error){0});
    assert_non_null(store);
    return store;
}

Brawl brawl_prepare(const char *data, int rounds)
{
    Brawl brawl = {.bouts = allocate((size_t)rounds * BRAWL_BOUTS_AT_ONCE, sizeof(Bout))};
    Store *store = open_store(data);
    for (int i = 0; i < rounds * BRAWL_BOUTS_AT_ONCE * BOUT_SIDES; i++) {
        int number = i / BOUT_SIDES, side = i % BOUT_SIDES;
        Brawler *brawler = &brawl.bouts[number].sides[side];
        brawler->identity = identity_generate();
        snprintf(brawler->name, NAME_SIZE, side == HUNTER ? "Hunter %d" : "Fugitive %d", number);
        CommanderRecord record = commander_record_for(brawler, side, number);
        CommanderRow row = commander_row(&record);
        store_submit(store, &(RowChange){&commander_table, &row, NULL}, 1);
    }
    assert_int_equal(store_outcome(store, true, &(Error){0}), COMMIT_DONE);
    store_close(store);
    return brawl;
}

/* The fugitive fires too, at nothing, which ends the protection of a ship that has come back. */
static Input read_trigger(void *context)
{
    const Brawler *brawler = context;
    return (Input){.held = program_clock_seconds() >= brawler->fire_at_s ? HELD_FIRE : 0};
}

void brawl_open(Brawl *brawl, const TestServer *server, Rng *rng, double spread_s)
{
    double now_s = program_clock_seconds();
    for (int i = 0; i < BRAWL_BOUTS_AT_ONCE; i++) {
        Brawler *sides = brawl->bouts[brawl->fought++].sides;
        double fire_at_s = now_s + rng_real(rng, 0, spread_s);
        for (Brawler *brawler = sides; brawler < sides + BOUT_SIDES; brawler++) {
            LinkOptions options = {
                .address = server->address, .identity = &brawler->identity, .name = brawler->name};
            brawler->fire_at_s = fire_at_s;
            brawler->session = session_open(&options, (InputSource){read_trigger, brawler}, now_s);
        }
    }
}

static bool tells_of(const Message *message, const Bout *bout, bool own)
{
    if (message->type == MSG_KILL)
        return strcmp(message->kill.victim, bout->sides[FUGITIVE].name) == 0;
    if (message->type == MSG_COMMANDER)
        return own && message->commander.cash_tenths != CASH_TENTHS;
    return own && message->type == MSG_NEWS &&
           (message->news.kind == NEWS_BOUNTY || message->news.kind == NEWS_INSURANCE);
}

static void hear(Brawl *brawl, const Bout *hearer, const Message *message)
{
    for (Bout *bout = brawl->bouts + brawl->audited; bout < brawl->bouts + brawl->fought; bout++)
        if (!bout->told && tells_of(message, bout, bout == hearer)) {
            bout->told = true;
            brawl->told++;
        }
}

void brawl_step(Brawl *brawl)
{
    for (Bout *bout = brawl->bouts + brawl->audited; bout < brawl->bouts + brawl->fought; bout++)
        for (int side = 0; side < BOUT_SIDES; side++) {
            Session *session = bout->sides[side].session;
            session_update(session, program_clock_seconds());
            for (Message message; session_receive(session, &message);)
                hear(brawl, bout, &message);
        }
}

void brawl_close(Brawl *brawl)
{
    brawl_step(brawl);
    for (int i = brawl->audited; i < brawl->fought; i++)
        for (int side = 0; side < BOUT_SIDES; side++)
            session_close(brawl->bouts[i].sides[side].session);
}

/* Returns whether the fugitive has died. */
static bool judge(const Commander *hunter, const Commander *fugitive)
{
    bool died = fugitive->docked;
    assert_int_equal(fugitive->cash_tenths, died ? CASH_AFTER_DEATH_TENTHS : CASH_TENTHS);
    assert_int_equal(hunter->cash_tenths, CASH_TENTHS + died * BOUNTY_TENTHS);
    return died;
}

void brawl_audit(Brawl *brawl, const TestServer *server)
{
    for (; brawl->audited < brawl->fought; brawl->audited++) {
        Bout *bout = &brawl->bouts[brawl->audited];
        Commander told[BOUT_SIDES];
        for (int side = 0; side < BOUT_SIDES; side++)
            told[side] =
                test_link_commander(server, &bout->sides[side].identity, bout->sides[side].name);
        bout->found = judge(&told[HUNTER], &told[FUGITIVE]);
        assert_true(bout->found || !bout->told);
        brawl->found_untold += bout->found && !bout->told;
    }
}

void brawl_finish(Brawl *brawl, const char *data)
{
    Store *store = open_store(data);
    for (const Bout *bout = brawl->bouts; bout < brawl->bouts + brawl->audited; bout++) {
        CommanderRecord kept[BOUT_SIDES];
        for (int side = 0; side < BOUT_SIDES; side++)
            assert_int_equal(commander_record_load(store_reader(store),
                                                   &bout->sides[side].identity.public_key,
                                                   &kept[side], &(Error){0}),
                             LOAD_FOUND);
        assert_int_equal(judge(&kept[HUNTER].commander, &kept[FUGITIVE].commander), bout->found);
    }
    store_close(store);
    free(brawl->bouts);
}
