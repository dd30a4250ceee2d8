#include "tests/support/populated_game.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "server/modes/modes.h"
#include "server/modes/universe/enrol.h"
#include "server/store/match_tables.h"
#include "server/store/sql_commander_store.h"
#include "tests/load/bot.h"
#include "tests/support/career.h"
#include "tests/support/store_tools.h"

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
    if (systems > 1)
        commander->work.job =
            (Job){.id = (uint32_t)rng_next(rng) | 1,
                  .kind = (JobKind)rng_between(rng, JOB_NONE + 1, JOB_KIND_COUNT - 1),
                  .origin = system,
                  .system = system};
    return record;
}

static bool add_ratings(Database *database, void *count, Error *error)
{
    Rng rng = {1};
    for (int i = 0; i < *(const int *)count; i++) {
        RatingRow row = {.mode = MODE_DUEL, .key = key_of(i), .rounds = 1};
        row.rating = rng_between(&rng, RATING_LEAST, RATING_MOST);
        name_of(i, row.name);
        if (!rating_table_put(database, &row, error))
            return false;
    }
    return true;
}

static void store_batch(Store *store, int first, int count, int systems)
{
    CommanderRecord *records = allocate(count, sizeof *records);
    Rng rng = {first};
    for (int i = 0; i < count; i++)
        records[i] = commander_record_of(first + i, systems, &rng);
    test_store_put(store, records, count);
    free(records);
}

static void store_duel(Store *store, int winner)
{
    PlayerResult pilots[TEAM_COUNT];
    for (Team team = 0; team < TEAM_COUNT; team++) {
        pilots[team] = (PlayerResult){
            .key = key_of(winner + (int)team), .team = team, .rating_after = RATING_LEAST};
        name_of(winner + (int)team, pilots[team].name);
    }
    test_store_add_duel(store, pilots);
}

static Store *open_store(const char *folder, CommanderStore *commanders)
{
    Error error;
    Store *store = test_store_open(folder);
    require(sql_commander_store_open(commanders, store, 1, &error), &error);
    return store;
}

void populate_store(const char *folder, int commanders, int systems)
{
    Store *store = open_store(folder, &(CommanderStore){0});
    for (int first = 0; first < commanders; first += BATCH)
        store_batch(store, first, min_int(BATCH, commanders - first), systems);
    Error error;
    require(store_transact(store, ACCESS_WRITE, add_ratings, &commanders, &error), &error);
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
    JoinRequest arrival = {key_of(number), name, spectator, .peer = peer ? peer : populated,
                           .extensions = EXTENSIONS_ALL};
    Refusal why = REFUSAL_NONE;
    Player *player = game_join_now(populated->game, arrival, &why);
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
