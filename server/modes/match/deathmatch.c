#include "server/modes/match/deathmatch.h"

#include <stdio.h>

#include "common/base/util.h"
#include "server/modes/match/arena.h"
#include "server/modes/match/teams.h"

enum { SPAWN_SPEED = 12, ENDING_SECONDS = 8 };

/* Humans all fly the Cobra, so that nobody is a smaller target. */
static const ObjectType BOT_SHIPS[] = {TYPE_GECKO,     TYPE_THARGOID, TYPE_PYTHON,
                                       TYPE_COBRA_MK1, TYPE_VIPER,    TYPE_MAMBA};

static const MatchSettings *settings_of(const Match *match)
{
    return &match->game->settings->match;
}

uint32_t deathmatch_score_limit(const Match *match)
{
    const MatchSettings *settings = settings_of(match);
    return (uint32_t)(match_is(match, MODE_TEAMS) ? settings->team_score_limit
                                                  : settings->score_limit);
}

static void join(Match *match, Player *player)
{
    RosterEntry *entry = roster_add(&match->roster, player->id);
    roster_entry_attach(entry, player);
    entry->looks = TYPE_COBRA_MK3;
    if (match_is(match, MODE_TEAMS))
        teams_balance(match, entry);
}

static void leave(Match *match, Player *player)
{
    roster_remove(&match->roster, player->place);
}

static void add_bot(Match *match, int number)
{
    RosterEntry *bot = roster_add(&match->roster, game_new_id(match->game));
    bot->looks = BOT_SHIPS[number % COUNT_OF(BOT_SHIPS)];
    bot->pilot.skill = SKILL_MIDDLE;
    snprintf(bot->pilot.commander.name, NAME_SIZE, "%s AI-%d", object_spec(bot->looks)->name,
             number + 1);
    if (match_is(match, MODE_TEAMS))
        teams_balance(match, bot);
}

/* Returns whether it added or removed one. The newest AI pilot gives way first. */
static bool fill_a_place(Match *match)
{
    RosterEntry *newest = NULL;
    int bots = 0;
    for (int i = 0; i < match->roster.count; i++) {
        RosterEntry *entry = match->roster.entries[i];
        bots += entry->pilot.bot;
        if (entry->pilot.bot && (!newest || entry->pilot.id > newest->pilot.id))
            newest = entry;
    }
    int spare = settings_of(match)->fill - match->roster.count;
    if (spare > 0)
        add_bot(match, bots);
    else if (spare < 0 && newest)
        roster_remove(&match->roster, newest);
    else
        return false;
    return true;
}

static void spawn(Match *match, RosterEntry *entry)
{
    const MatchSettings *settings = settings_of(match);
    Commander *commander = &entry->pilot.commander;
    commander->lasers[VIEW_FRONT] = commander->lasers[VIEW_REAR] = settings->laser;
    commander->missiles = (uint8_t)settings->missiles;
    commander->fittings = FITTING_IFF | (settings->ecm ? FITTING_ECM : 0);
    if (match_is(match, MODE_TEAMS))
        teams_balance(match, entry);

    bubble_withdraw(&entry->pilot);
    Pose pose = arena_spawn_point(match->arena);
    bubble_launch(match->arena, &entry->pilot, entry->looks, &pose, SPAWN_SPEED);
    if (entry->pilot.bot) /* they are there to be shot at, from a newcomer's first second */
        entry->pilot.systems.protected_ticks = 0;
}

static void spawn_those_due(Match *match, bool bots)
{
    for (int i = 0; i < match->roster.count; i++) {
        RosterEntry *entry = match->roster.entries[i];
        bool absent = entry->player && !player_present(entry->player);
        if (entry->pilot.bot == bots && !roster_entry_ship(entry) && !absent &&
            --entry->respawn_ticks <= 0)
            spawn(match, entry);
    }
}

/* AI pilots go first, so that people start out facing the fight. */
static void spawn_all_due(Match *match)
{
    spawn_those_due(match, true);
    spawn_those_due(match, false);
}

static void open_arena(Match *match)
{
    match_open_arena(match, settings_of(match)->protection_seconds);
    for (int i = 0; i < match->roster.count; i++)
        match->roster.entries[i]->respawn_ticks = 0;
}

static void rest(Match *match)
{
    roster_free(&match->roster);
}

static void open_lobby(Match *match)
{
    if (!settings_of(match)->lobby)
        return;
    open_arena(match);
    match_set_clock(match, settings_of(match)->warm_up_seconds * TICKS_PER_SECOND);
}

static void muster(Match *match)
{
    if (match->phase == PHASE_ENDING)
        return;
    while (fill_a_place(match))
        match->changed = true;
    if (match_is(match, MODE_TEAMS))
        teams_move_bots(match);
    if (match->arena && !match->paused)
        spawn_all_due(match);
}

static bool may_begin(Match *match)
{
    Readiness readiness = roster_readiness(&match->roster);
    return !match->arena || match->time_up ||
           (readiness.people > 0 && readiness.ready == readiness.people);
}

static int launch(Match *match)
{
    open_arena(match);
    spawn_all_due(match);
    return settings_of(match)->time_limit_seconds;
}

/* Leading by kills, and then by fewest deaths. Pilots who are level in both share a draw. */
static Verdict pilots_verdict(Match *match, Ending ending)
{
    roster_rank(&match->roster);
    RosterEntry **ranked = match->roster.entries;
    if (match->roster.count == 0 ||
        (match->roster.count > 1 && ranked[0]->tally.kills == ranked[1]->tally.kills &&
         ranked[0]->tally.deaths == ranked[1]->tally.deaths))
        return verdict_for(ending, NULL);
    ranked[0]->tally.won = true;
    return verdict_for(ending, ranked[0]->pilot.commander.name);
}

static bool limit_reached(const Match *match)
{
    uint32_t limit = deathmatch_score_limit(match);
    bool reached = match->team_scores[TEAM_CYAN] >= limit || match->team_scores[TEAM_GOLD] >= limit;
    for (int i = 0; i < match->roster.count; i++)
        reached |= match->roster.entries[i]->tally.kills >= limit;
    return limit > 0 && reached;
}

static Verdict judge(Match *match)
{
    Ending ending = limit_reached(match) ? ENDING_SCORE
                    : match->time_up     ? ENDING_TIME
                                         : ENDING_NONE;
    if (ending == ENDING_NONE)
        return (Verdict){0};
    return match_is(match, MODE_TEAMS) ? teams_verdict(match, ending)
                                       : pilots_verdict(match, ending);
}

const Format deathmatch_format = {.ending_ticks = ENDING_SECONDS * TICKS_PER_SECOND,
                                  .join = join,
                                  .leave = leave,
                                  .rest = rest,
                                  .open_lobby = open_lobby,
                                  .muster = muster,
                                  .may_begin = may_begin,
                                  .launch = launch,
                                  .judge = judge};
