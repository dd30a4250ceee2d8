#include "server/modes/universe/enrol.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/modes/universe/preset.h"
#include "server/modes/universe/save_queue.h"

/* So many fail in a row only when next to none is left, and then a twin is the lesser evil. */
enum { REGISTRATION_DRAWS_MAX = 200, SECONDS_PER_HOUR = 3600 };

LeaderboardRow leaderboard_row_of(const Commander *commander, const DealRules *rules)
{
    return (LeaderboardRow){commander->registration, (uint32_t)commander_points(commander),
                            commander_wealth(commander, rules)};
}

static bool registration_taken(const Career *career)
{
    const Universe *universe = career->universe;
    Registration wanted = career->pilot.commander.registration;
    for (int i = 0; i < universe->career_count; i++) {
        const Career *other = universe->careers[i];
        if (other != career && (registration_equal(other->committed.registration, wanted) ||
                                registration_equal(other->pilot.commander.registration, wanted)))
            return true;
    }
    const CommanderStore *commander_store = &universe->game->services.commander_store;
    return !registration_equal(career->committed.registration, wanted) &&
           commander_store->registration_taken(commander_store->context, wanted);
}

void enrol_keep_registration_unique(Career *career)
{
    for (int draws = 0; draws < REGISTRATION_DRAWS_MAX && registration_taken(career); draws++)
        career->pilot.commander.registration = registration_draw(&career->universe->game->rng);
}

static void issue_commander(Career *career, const char *name, Registration registration)
{
    const Universe *universe = career->universe;
    StartingKit kit = preset_kit(universe->game->settings);
    career->pilot.commander =
        commander_new(name, registration, &kit, universe_market(universe, SYSTEM_LAVE));
    enrol_keep_registration_unique(career);
}

void enrol_afresh(Career *career)
{
    issue_commander(career, career->committed.name,
                    registration_draw(&career->universe->game->rng));
}

bool enrol_name_taken(const Universe *universe, const Player *player)
{
    for (int i = 0; i < universe->career_count; i++) {
        const Career *career = universe->careers[i];
        if (!career->player && !public_key_equal(&career->key, &player->key) &&
            name_equal(career->committed.name, player->name))
            return true;
    }
    const CommanderStore *commander_store = &universe->game->services.commander_store;
    return game_name_taken(universe->game, player) ||
           commander_store->name_taken(commander_store->context, player->name, &player->key);
}

static Career *add_career(Universe *universe, const PublicKey *key)
{
    universe->careers = array_reserve(universe->careers, universe->career_count,
                                      &universe->career_capacity, sizeof(Career *));
    Career *career = allocate(1, sizeof *career);
    career->universe = universe;
    career->key = *key;
    universe->careers[universe->career_count++] = career;
    return career;
}

static Career *begin_career(Universe *universe, const Player *player)
{
    Game *game = universe->game;
    const CommanderStore *commander_store = &game->services.commander_store;
    bool first =
        universe->career_count == 0 && commander_store->count(commander_store->context) == 0;
    Career *career = add_career(universe, &player->key);
    issue_commander(career, player->name,
                    first ? REGISTRATION_FIRST : registration_draw(&game->rng));
    career->committed = career->pilot.commander; /* it holds nothing that could be lost */
    career->urgent = true;
    return career;
}

static Career *resume_career(Universe *universe, const CommanderRecord *record)
{
    Career *career = add_career(universe, &record->key);
    memcpy(&career->pilot.commander, &record->commander, sizeof(Commander));
    memcpy(&career->committed, &record->commander, sizeof(Commander));
    career->whereabouts = record->whereabouts;
    career->leaderboard_row = record->leaderboard_row;
    return career;
}

static bool fit_to_play(const Commander *commander, const char **cause)
{
    if (!commander_valid(commander, cause))
        return false;
    *cause = "the name is not plain text";
    return text_is_plain(commander->name, strlen(commander->name));
}

/* A commander who cannot be read is left as stored: a new one would overwrite them. */
static LoadResult load(Game *game, const Player *player, CommanderRecord *record)
{
    const CommanderStore *commander_store = &game->services.commander_store;
    Error error = {0};
    const char *cause = error.text;
    LoadResult result =
        commander_store->load(commander_store->context, &player->key, record, &error);
    if (result == LOAD_FOUND) {
        commander_repair(&record->commander, &game->rng);
        if (!fit_to_play(&record->commander, &cause))
            result = LOAD_FAILED;
    }
    if (result == LOAD_FAILED)
        game_log(game, "cannot load the commander of %s: %s", player->name, cause);
    return result;
}

/* Keys are free, and every commander holds a name and a row of the store for good. */
static bool may_enrol(Universe *universe, int origin)
{
    const Game *game = universe->game;
    int per_hour = game->settings->universe.new_per_hour;
    return origin == 0 || rate_take((RateLimit){(double)per_hour / SECONDS_PER_HOUR, per_hour},
                                    &universe->enrolments_full_at_s[origin],
                                    (double)game->services.calendar_s(game->services.context));
}

static Refusal find_career(Universe *universe, const Player *player, Career **career)
{
    for (int i = 0; i < universe->career_count; i++) {
        *career = universe->careers[i];
        if (public_key_equal(&(*career)->key, &player->key))
            return REFUSAL_NONE;
    }
    CommanderRecord record = {0};
    LoadResult result = load(universe->game, player, &record);
    if (result == LOAD_FOUND) {
        *career = resume_career(universe, &record);
        return REFUSAL_NONE;
    }
    if (result == LOAD_FAILED || universe->save_queue.failing)
        return REFUSAL_CANNOT_SAVE;
    if (enrol_name_taken(universe, player))
        return REFUSAL_NAME_TAKEN;
    if (!may_enrol(universe, player->origin))
        return REFUSAL_TOO_MANY_COMMANDERS;
    *career = begin_career(universe, player);
    return REFUSAL_NONE;
}

/* A newcomer has the highest id so far, even one who takes up a career that was still in memory. */
static void move_to_end(Universe *universe, Career *career)
{
    int kept = 0;
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i] != career)
            universe->careers[kept++] = universe->careers[i];
    universe->careers[kept] = career;
}

Refusal enrol_player(Universe *universe, Player *player)
{
    Career *career = NULL;
    Refusal refusal = find_career(universe, player, &career);
    if (refusal != REFUSAL_NONE)
        return refusal;
    career->player = player;
    career->pilot.id = player->id;
    move_to_end(universe, career);
    player->place = career;
    player->pilot = &career->pilot;
    player_set_name(player, career->committed.name);
    return REFUSAL_NONE;
}

void enrol_release(Universe *universe, bool all)
{
    int kept = 0;
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (career->player || (save_queue_owes(career) && !all)) {
            universe->careers[kept++] = career;
            continue;
        }
        free(career->requests.items);
        free(career->held.items);
        free(career);
    }
    universe->career_count = kept;
}
