#include "server/modes/universe/enrol.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "server/modes/universe/markets.h"
#include "server/modes/universe/preset.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/saved_game.h"
#include "server/modes/universe/wing_roster.h"

enum { SECONDS_PER_HOUR = 3600 };

LeaderboardRow leaderboard_row_of(const Commander *commander, const DealRules *rules)
{
    return (LeaderboardRow){commander->registration, (uint32_t)commander_points(commander),
                            commander_wealth(commander, rules)};
}

static void issue_commander(Career *career, const char *name, Registration registration)
{
    const Universe *universe = career->universe;
    StartingKit kit = preset_kit(universe->game->settings);
    career->pilot.commander =
        commander_new(name, registration, &kit, universe_market(universe, SYSTEM_LAVE));
    commander_withhold_kit(&career->pilot.commander);
    markets_set_prices(career);
}

void enrol_start_over(Career *career)
{
    /* The store draws another registration if somebody else holds this one. */
    issue_commander(career, career->committed.name, REGISTRATION_FIRST);
}

/* A commander who has left but is not yet saved is neither online nor in the store. */
static bool name_taken(const Universe *universe, const Player *player, const LoginLookup *stored)
{
    for (int i = 0; i < universe->career_count; i++) {
        const Career *career = universe->careers[i];
        if (!career->player && !public_key_equal(&career->key, &player->key) &&
            name_equal(career->committed.name, player->name))
            return true;
    }
    return stored->name_taken || game_name_taken(universe->game, player);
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

static Career *begin_career(Universe *universe, const Player *player, bool store_empty)
{
    bool first = store_empty && universe->career_count == 0;
    Career *career = add_career(universe, &player->key);
    issue_commander(career, player->name,
                    first ? REGISTRATION_FIRST : registration_draw(&universe->game->rng));
    /* It can be shown before it is saved, because it holds nothing that a crash could lose. */
    career->committed = career->pilot.commander;
    saved_game_begin(career);
    career->never_saved = career->urgent = true;
    career->community.news_read = shared_cache_last_headline(&universe->shared);
    return career;
}

static Career *resume_career(Universe *universe, const CommanderRecord *record)
{
    Career *career = add_career(universe, &record->key);
    memcpy(&career->pilot.commander, &record->commander, sizeof(Commander));
    memcpy(&career->committed, &record->commander, sizeof(Commander));
    career->whereabouts = record->whereabouts;
    career->saved_game = record->saved_game;
    career->leaderboard_row = record->leaderboard_row;
    career->community.news_read = record->news_read;
    return career;
}

static bool is_playable(const Commander *commander, const char **cause)
{
    if (!commander_valid(commander, cause))
        return false;
    *cause = "the name is not plain text";
    return text_is_plain(commander->name, strlen(commander->name));
}

/* A commander who cannot be loaded is left as stored, because a new one would overwrite them. */
static Refusal refuse_unloadable(Game *game, const Player *player, const char *cause)
{
    game_log(game, "cannot load the commander of %s: %s", player->name, cause);
    return REFUSAL_CANNOT_SAVE;
}

/* New commanders are rate-limited by address, because anybody can make keys, and each commander
 * takes up a name and a row of the store for good. */
static bool may_enrol(Universe *universe, int origin)
{
    const Game *game = universe->game;
    int per_hour = game->settings->universe.new_per_hour;
    return origin == 0 ||
           rate_take((RateLimit){(double)per_hour / SECONDS_PER_HOUR, per_hour},
                     &universe->enrolments_full_at_s[origin], (double)universe_now_s(universe));
}

static Refusal find_career(Universe *universe, const Player *player, const LoginLookup *stored,
                           Career **career)
{
    *career = career_find_key(universe, &player->key);
    if (*career)
        return REFUSAL_NONE;
    if (!stored->request.ok)
        return refuse_unloadable(universe->game, player, stored->request.error.text);
    if (stored->found) {
        CommanderRecord record = stored->record;
        const char *cause = NULL;
        commander_repair(&record.commander, &universe->game->rng);
        if (!is_playable(&record.commander, &cause))
            return refuse_unloadable(universe->game, player, cause);
        *career = resume_career(universe, &record);
        return REFUSAL_NONE;
    }
    if (universe->save_queue.failing)
        return REFUSAL_CANNOT_SAVE;
    if (name_taken(universe, player, stored))
        return REFUSAL_NAME_TAKEN;
    if (!may_enrol(universe, player->origin))
        return REFUSAL_TOO_MANY_COMMANDERS;
    *career = begin_career(universe, player, stored->store_empty);
    return REFUSAL_NONE;
}

/* Keeps the careers in order of id. Whoever has just joined has the highest, even if their career
 * was already in memory. */
static void move_to_end(Universe *universe, Career *career)
{
    int kept = 0;
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i] != career)
            universe->careers[kept++] = universe->careers[i];
    universe->careers[kept] = career;
}

Refusal enrol_player(Universe *universe, Player *player, const LoginLookup *stored)
{
    if (player->spectator) /* if the store cannot say that the name is free, it counts as taken */
        return stored->request.ok && !name_taken(universe, player, stored) ? REFUSAL_NONE
                                                                           : REFUSAL_NAME_TAKEN;
    bool in_memory = career_find_key(universe, &player->key) != NULL;
    Career *career = NULL;
    Refusal refusal = find_career(universe, player, stored, &career);
    if (refusal != REFUSAL_NONE)
        return refusal;
    career->player = player;
    career->handed_over = false;
    career->pilot.id = player->id;
    move_to_end(universe, career);
    player->mode_data = career;
    player->pilot = &career->pilot;
    player_set_name(player, career->committed.name);
    wing_sign_on(career, in_memory ? NULL : &stored->wing);
    return REFUSAL_NONE;
}

void enrol_release(Universe *universe, bool all)
{
    int kept = 0;
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (career->player || career->awaits_leaderboard ||
            !(all || save_queue_is_settled(career))) {
            universe->careers[kept++] = career;
            continue;
        }
        const OtherNodes *others = universe->game->services.others;
        if (others)
            others->release(others->context, &career->key,
                            career->handed_over ? NULL : &career->announced);
        wing_release(career);
        free(career->requests.items);
        free(career->held.items);
        free(career);
    }
    universe->career_count = kept;
}
