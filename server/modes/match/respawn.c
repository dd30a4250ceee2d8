#include "server/modes/match/respawn.h"

#include "common/base/util.h"
#include "server/modes/match/bots.h"

enum { SPAWN_SPEED = 12 };

/* Only AI pilots vary. Unless hulls have their own figures, people all fly the Cobra, so that
 * nobody is a smaller target. */
static const ObjectType BOT_SHIPS[] = {TYPE_GECKO,     TYPE_THARGOID, TYPE_PYTHON,
                                       TYPE_COBRA_MK1, TYPE_VIPER,    TYPE_MAMBA};

static const MatchSettings *settings_of(const Match *match)
{
    return &match->game->settings->match;
}

static void choose_team(Match *match, RosterEntry *entry)
{
    if (match->rules->choose_team)
        match->rules->choose_team(match, entry);
}

void respawn_join(Match *match, Player *player)
{
    RosterEntry *entry = roster_add(&match->roster, player->id);
    roster_entry_attach(entry, player);
    choose_team(match, entry);
}

void respawn_leave(Match *match, Player *player)
{
    roster_remove(&match->roster, player->mode_data);
}

static void add_bot(Match *match, int number)
{
    RosterEntry *bot = roster_add(&match->roster, game_new_id(match->game));
    bot->looks = BOT_SHIPS[number % COUNT_OF(BOT_SHIPS)];
    if (bot->looks == TYPE_THARGOID && match->rules->cooperative)
        bot->looks = TYPE_KRAIT; /* or a friend would look like an invader */
    bots_enlist(bot, number, (Skill)settings_of(match)->skill);
    choose_team(match, bot);
}

/* Adds or removes one AI pilot if that is needed, and returns whether it did. The newest goes
 * first. */
static bool adjust_bot_count(Match *match)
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

/* The Cobra's, for a ship that is sold nowhere. */
static HullId hull_of(ObjectType type)
{
    for (HullId hull = 0; hull < HULL_COUNT; hull++)
        if (hull_spec(hull)->type == type)
            return hull;
    return HULL_COBRA_MK3;
}

static void spawn(Match *match, RosterEntry *entry)
{
    const MatchSettings *settings = settings_of(match);
    Commander *commander = &entry->pilot.commander;
    commander->lasers[VIEW_FRONT] = commander->lasers[VIEW_REAR] = settings->laser;
    commander->missiles = (uint8_t)settings->missiles;
    commander->fittings = FITTING_IFF | (settings->ecm ? FITTING_ECM : 0);
    choose_team(match, entry);

    bubble_withdraw(&entry->pilot);
    bool bot = entry->pilot.bot;
    HullId own_hull = bot ? hull_of(entry->looks) : entry->picked.hull;
    commander->hull = match->arena->rules.own_hulls ? own_hull : HULL_COBRA_MK3;
    ObjectType looks = bot ? entry->looks : hull_spec(commander->hull)->type;
    Pose pose = match->rules->spawn_point ? match->rules->spawn_point(match, entry)
                                          : arena_spawn_point(match->arena, match->scenery.kind);
    bubble_launch(match->arena, &entry->pilot, looks, &pose, SPAWN_SPEED);
    if (bot) /* so that a newcomer has something to shoot at once */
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

void respawn_open_arena(Match *match)
{
    match_open_arena(match, settings_of(match)->protection_seconds);
    for (int i = 0; i < match->roster.count; i++)
        match->roster.entries[i]->respawn_ticks = 0;
}

void respawn_reset(Match *match)
{
    roster_free(&match->roster);
}

void respawn_open_lobby(Match *match)
{
    if (!settings_of(match)->lobby)
        return;
    respawn_open_arena(match);
    match_set_clock(match, settings_of(match)->warm_up_seconds * TICKS_PER_SECOND);
}

void respawn_fill_with_bots(Match *match)
{
    while (match->phase != PHASE_ENDING && adjust_bot_count(match))
        match->standings_changed = true;
}

void respawn_launch_due(Match *match)
{
    if (match->phase != PHASE_ENDING && match->arena && !match->paused)
        spawn_all_due(match);
}

void respawn_before_tick(Match *match)
{
    respawn_fill_with_bots(match);
    respawn_launch_due(match);
}

bool respawn_may_begin(Match *match)
{
    Readiness readiness = roster_readiness(&match->roster);
    return !match->arena || match->time_up ||
           (readiness.people > 0 && readiness.ready == readiness.people);
}

int respawn_begin_round(Match *match)
{
    respawn_open_arena(match);
    spawn_all_due(match);
    return settings_of(match)->time_limit_seconds;
}
