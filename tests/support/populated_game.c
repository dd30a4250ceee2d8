#include "tests/support/populated_game.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "server/modes/universe/enrol.h"
#include "server/store/rounds.h"
#include "server/store/sql_commander_store.h"
#include "tests/load/bot.h"
#include "tests/support/career.h"

enum { BATCH = 5000, COMMANDERS_PER_DUEL = 100, RATING_LEAST = 1000, RATING_MOST = 2000 };

static void require(bool done, const Error *error)
{
    if (done)
        return;
    fprintf(stderr, "%s\n", error->text);
    exit(EXIT_FAILURE);
}

/* Real keys are slow to make, and only the load program ever has to prove one. */
static PublicKey key_of(int number)
{
    if (number < PILOTS_MAX)
        return bot_regular_identity(number).public_key;
    PublicKey key;
    Rng rng = {number};
    for (int i = 0; i < PUBLIC_KEY_BYTES; i++)
        key.bytes[i] = (uint8_t)rng_next(&rng);
    return key;
}

static void name_of(int number, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "Pilot %d", number);
}

static CommanderRecord commander_record_of(int number, int systems, Rng *rng)
{
    CommanderRecord record = {.key = key_of(number), .commander = career_jameson()};
    Commander *commander = &record.commander;
    name_of(number, commander->name);
    commander->registration = registration_draw(rng);
    commander->cash_tenths = rng_between(rng, 100000, 10000000);
    commander->kill_points_256ths = rng_below(rng, 1000000);
    record.leaderboard_row = leaderboard_row_of(commander, &DEAL_RULES_DEFAULT);
    if (systems == 0)
        return record;

    int place = number % systems;
    SystemId system = {(uint8_t)(place / GALAXY_SYSTEMS), (uint8_t)(place % GALAXY_SYSTEMS)};
    commander->system = commander->station = systems > 1 ? system : SYSTEM_RIEDQUAT;
    commander->docked = false;
    record.whereabouts.entry = rng_below(rng, 4) == 0 ? ENTRY_LAUNCH : ENTRY_ARRIVAL;
    return record;
}

static void store_batch(const CommanderStore *commander_store, int first, int count, int systems)
{
    CommanderRecord *records = allocate(count, sizeof *records);
    Rng rng = {first};
    for (int i = 0; i < count; i++) {
        records[i] = commander_record_of(first + i, systems, &rng);
        RatingRow rating = {.mode = MODE_DUEL, .key = records[i].key, .rounds = 1};
        rating.rating = rng_between(&rng, RATING_LEAST, RATING_MOST);
        name_of(first + i, rating.name);
        RowChange change = rounds_rating_change(&rating, false);
        store_submit(commander_store->context, &change, 1);
    }
    commander_store->submit(commander_store->context, records, count);
    Error error;
    require(commander_store->outcome(commander_store->context, true, &error) == COMMIT_DONE,
            &error);
    free(records);
}

static void store_duel(Store *store, int winner)
{
    PlayerResult pilots[TEAM_COUNT];
    for (Team team = 0; team < TEAM_COUNT; team++) {
        pilots[team] = (PlayerResult){.key = key_of(winner + (int)team),
                                      .won = team == 0,
                                      .team = team,
                                      .rating_before = RATING_LEAST,
                                      .rating_after = RATING_LEAST};
        name_of(winner + (int)team, pilots[team].name);
    }
    RoundResult result = {.mode = MODE_DUEL, .verdict.ending = ENDING_DESTROYED, .rated = true};
    name_of(winner, result.verdict.winner);
    rounds_match_store(store).keep(store, &result, pilots, TEAM_COUNT);
}

static Store *open_store(const char *folder, CommanderStore *commander_store)
{
    Error error;
    Store *store = store_open(folder, &error);
    require(store && sql_commander_store_open(commander_store, store, 1, &error), &error);
    return store;
}

void populate_store(const char *folder, int commanders, int systems)
{
    CommanderStore commander_store;
    Store *store = open_store(folder, &commander_store);
    for (int first = 0; first < commanders; first += BATCH)
        store_batch(&commander_store, first, min_int(BATCH, commanders - first), systems);
    for (int i = 0; i < commanders / COMMANDERS_PER_DUEL; i++)
        store_duel(store, i * COMMANDERS_PER_DUEL);
    store_close(store);
}

static void on_send(void *context, void *peer, Channel channel, const uint8_t *bytes, size_t size)
{
    const PopulatedGame *populated = context;
    Message message;
    if (peer != populated && channel == CHANNEL_RELIABLE && message_decode(&message, bytes, size))
        populated->on_message(peer, &message);
}

static void on_dismiss(void *context UNUSED, void *peer UNUSED, Refusal why UNUSED)
{
}

static void on_log(void *context UNUSED, const char *line UNUSED)
{
}

static int64_t calendar_s(void *context UNUSED)
{
    return 0;
}

void populated_game_open(PopulatedGame *populated, const char *folder)
{
    GameServices host = {on_send, on_dismiss, on_log, calendar_s, .context = populated};
    populated->settings.server.max_pilots = PILOTS_MAX;
    populated->settings.server.max_spectators = SPECTATORS_MAX;
    populated->store = open_store(folder, &host.commander_store);
    populated->game = game_create(&populated->settings, host, 1, 0);
}

void populated_game_close(PopulatedGame *populated)
{
    game_destroy(populated->game);
    store_close(populated->store);
}

Player *populated_game_join(PopulatedGame *populated, int number, bool spectator, void *peer)
{
    char name[NAME_SIZE];
    name_of(number, name);
    /* A player with no peer would count as absent. */
    JoinRequest arrival = {key_of(number), name, spectator, .peer = peer ? peer : populated};
    Refusal why = REFUSAL_NONE;
    Player *player = game_join(populated->game, &arrival, &why);
    require(player, &(Error){"a login was refused"});
    return player;
}

void populated_game_request(Player *player, const Message *request)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(request, bytes, sizeof bytes);
    require(game_receive(player->game, player, CHANNEL_RELIABLE, bytes, size),
            &(Error){"a request made no sense"});
}
