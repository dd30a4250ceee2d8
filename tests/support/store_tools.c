#include "tests/support/store_tools.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/core/login_lookup.h"
#include "server/store/commander_table.h"
#include "server/store/sql_match_store.h"
#include "tests/support/check.h"

static void require(bool ok, const Error *error)
{
    if (!ok)
        fail_msg("%s", error->text);
}

Store *test_store_open(const char *folder)
{
    Error error;
    Store *store = store_open(folder, STORE_THREADED, &error);
    require(store, &error);
    return store;
}

typedef struct {
    const CommanderRecord *records;
    int count;
} Records;

static bool put_records(Database *database, void *argument, Error *error)
{
    const Records *all = argument;
    for (int i = 0; i < all->count; i++)
        if (!commander_table_save(database, &(CommanderSave){.record = all->records[i]}, error))
            return false;
    return true;
}

void test_store_put(Store *store, const CommanderRecord *records, int count)
{
    Error error;
    require(store_transact(store, ACCESS_WRITE, put_records, &(Records){records, count}, &error),
            &error);
}

static bool get_record(Database *database, void *argument, Error *error)
{
    CommanderRecord *record = argument;
    return commander_table_load(database, &record->key, record, error) == LOAD_FOUND;
}

CommanderRecord test_store_get(Store *store, const PublicKey *key)
{
    CommanderRecord record = {.key = *key};
    Error error = {"no commander has that key"};
    require(store_transact(store, ACCESS_READ, get_record, &record, &error), &error);
    return record;
}

void ignore_answer(UNUSED StoreRequest *request)
{
}

static void keep_given_ratings(UNUSED RoundSave *round)
{
}

void test_store_add_duel(Store *store, PlayerResult pilots[TEAM_COUNT])
{
    RoundSave round = {
        .request.on_done = ignore_answer,
        .result = {.mode = MODE_DUEL, .verdict.ending = ENDING_DESTROYED, .rated = true},
        .pilots = pilots,
        .count = TEAM_COUNT,
        .finishers = TEAM_COUNT,
        .rate = keep_given_ratings,
    };
    pilots[0].won = true;
    memcpy(round.result.verdict.winner, pilots[0].name, NAME_SIZE);
    sql_match_store(store, &(PublicKey){0}).save_round(store, &round);
    store_poll(store, true);
    require(round.request.ok, &round.request.error);
}

typedef struct {
    Game *game;
    JoinRequest request;
    Player *player;
    Refusal why;
} Joining;

static void finish_joining(void *context, const LoginLookup *stored)
{
    Joining *joining = context;
    joining->request.stored = stored;
    joining->player = game_join(joining->game, &joining->request, &joining->why);
}

Player *game_join_now(Game *game, JoinRequest request, Refusal *why)
{
    if (!login_lookup_is_needed(game))
        return game_join(game, &request, why);
    Joining joining = {.game = game, .request = request};
    login_lookup_start(game, &request, finish_joining, &joining);
    game_poll_stores(game, true);
    *why = joining.why;
    return joining.player;
}
