#include "server/modes/match/duel.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "common/base/rate_limit.h"
#include "common/base/util.h"
#include "server/modes/match/bots.h"
#include "server/modes/match/cup.h"
#include "server/modes/match/duel_seats.h"
#include "server/modes/match/results.h"
#include "server/world/damage.h"

enum {
    LAUNCH_TICKS = 2 * TICKS_PER_SECOND,
    ENDING_BEATS = 64,
    START_GAP = 256,
    START_SPEED = 12,
    OVERLOAD_STEP_SECONDS = 5,
    OVERLOAD_MAX = 19,
};

/* Changes to the set-up are sent at once, as fast as a person can make them. Any faster ones are
 * batched, since each goes to the whole queue. */
static const RateLimit URGENT_SETUP_CHANGES = {.per_s = 4, .burst = 30};

Duel *duel_of(const Match *match)
{
    assert(game_mode(match->game) == MODE_DUEL);
    return match->state;
}

int duel_best_of(const Match *match)
{
    return duel_of(match)->best_of ? duel_of(match)->best_of : match->game->settings->duel.best_of;
}

/* The set-up that a seat will fly with, which is the organiser's while they have locked it. */
static DuelSetup setup_of(const Duel *duel, Team team)
{
    const SeatState *seat = &duel->seats[team];
    DuelSetup setup = duel->locked ? duel->locked_setup : seat->setup;
    bool awaited = seat->reservation.pilot.name[0] && !seat->entry->player;
    setup.chosen[DUEL_PILOT] = awaited ? FLOWN_BY_PERSON : seat->setup.chosen[DUEL_PILOT];
    return setup;
}

void duel_unready(Match *match)
{
    for (int i = 0; i < match->roster.count; i++)
        match->roster.entries[i]->ready = false;
    match->standings_changed = true;
    match->standings_urgent |= rate_take(
        URGENT_SETUP_CHANGES, &duel_of(match)->setup_changes_full_at_s, game_time_s(match->game));
}

static DuelSeat describe_seat(const Match *match, Team team)
{
    const SeatState *seat = &duel_of(match)->seats[team];
    const RosterEntry *entry = seat->entry;
    DuelSeat described = {.held = entry->player != NULL,
                          .away = seat->away,
                          .ready = entry->ready,
                          .setup = setup_of(duel_of(match), team),
                          .hits = entry->tally.hits,
                          .damage = entry->tally.damage,
                          .wins = (uint8_t)seat->wins,
                          .rating = (uint16_t)(entry->player ? entry->rating : 0)};
    const char *name = match->phase >= PHASE_LAUNCH ? entry->pilot.commander.name
                       : entry->player              ? entry->player->name
                                                    : seat->reservation.pilot.name;
    memcpy(described.name, name, NAME_SIZE);
    return described;
}

static MsgDuel describe(const Match *match, int queue_position)
{
    const Duel *duel = duel_of(match);
    return (MsgDuel){.seats = {describe_seat(match, TEAM_CYAN), describe_seat(match, TEAM_GOLD)},
                     .locked = duel->locked,
                     .best_of = (uint8_t)duel_best_of(match),
                     .queue_length = (uint16_t)duel->queue_length,
                     .your_turn = (uint16_t)queue_position};
}

static void randomise_setups(Match *match)
{
    for (Team team = 0; team < TEAM_COUNT; team++)
        for (DuelOption option = 0; option < DUEL_EQUIPMENT_COUNT; option++)
            duel_of(match)->seats[team].setup.chosen[option] =
                (uint8_t)rng_below(&match->game->rng, duel_option_spec(option)->count);
}

static void request(Match *match, RosterEntry *entry, const Message *message)
{
    if (match->phase != PHASE_LOBBY)
        return;
    const MsgDuelStep *step = &message->duel_step;
    MsgDuel seen = describe(match, 0);
    bool in_cup = cup_is_running(match->game); /* where nobody may hand their seat to the AI */
    if (message->type == MSG_DUEL_RANDOM && !seen.locked)
        randomise_setups(match);
    else if (message->type == MSG_DUEL_STEP && !(in_cup && step->option == DUEL_PILOT) &&
             duel_may_change(&seen, entry->team, step->seat, step->option))
        duel_setup_step(&duel_of(match)->seats[step->seat].setup, step->option, step->step);
    else
        return;
    duel_unready(match);
}

/* The seats are created only once, so a series survives both pilots leaving for a while. */
static void reset(Match *match)
{
    for (Team team = (Team)match->roster.count; team < TEAM_COUNT; team++) {
        SeatState *seat = &duel_of(match)->seats[team];
        seat->entry = roster_add(&match->roster, game_new_id(match->game));
        seat->entry->team = team;
        seat->setup = duel_setup_default();
        seat->setup.chosen[DUEL_PILOT] = (uint8_t)match->game->settings->duel.empty_seat;
    }
}

static void before_tick(Match *match)
{
    if (match->phase == PHASE_LOBBY)
        duel_seats_fill(match);
    for (Team team = 0; team < TEAM_COUNT; team++) {
        SeatState *seat = &duel_of(match)->seats[team];
        bool away = seat->entry->player && !player_present(seat->entry->player);
        match->standings_changed |= away != seat->away;
        seat->away = away;
    }
}

static bool may_begin(Match *match)
{
    if (cup_delays_round(match))
        return false;
    for (Team team = 0; team < TEAM_COUNT; team++)
        if (!duel_of(match)->seats[team].entry->player &&
            setup_of(duel_of(match), team).chosen[DUEL_PILOT] == FLOWN_BY_PERSON)
            return false;
    Readiness readiness = roster_readiness(&match->roster);
    return readiness.people > 0 && readiness.ready == readiness.people;
}

static void choose_pilot(Match *match, RosterEntry *entry, const DuelSetup *setup)
{
    FlownBy flown_by = setup->chosen[DUEL_PILOT];
    Pilot *pilot = &entry->pilot;
    if (entry->player) {
        roster_entry_attach(entry, entry->player);
    } else {
        /* The last holder may be in the queue, so the AI pilot needs an id of its own. */
        pilot->id = game_new_id(match->game);
        entry->key = (PublicKey){0};
    }
    pilot->bot = flown_by != FLOWN_BY_PERSON;
    if (!pilot->bot)
        return;
    int skill = (int)flown_by - FLOWN_BY_NOVICE;
    bots_enlist(entry, TEAM_COUNT * skill + (int)entry->team, (Skill)skill);
}

static void equip(Pilot *pilot, const DuelSetup *setup, bool own_hull)
{
    static const uint16_t energy_units[] = {0, FITTING_EXTRA_ENERGY, FITTING_NAVAL_ENERGY};
    Commander *commander = &pilot->commander;
    commander->lasers[VIEW_FRONT] = duel_setup_laser(setup);
    commander->lasers[VIEW_REAR] = pilot->bot ? LASER_NONE : duel_setup_laser(setup);
    commander->hull = own_hull ? duel_setup_hull(setup) : HULL_COBRA_MK3;
    commander->missiles = setup->chosen[DUEL_MISSILES];
    commander->fittings = FITTING_IFF | energy_units[setup->chosen[DUEL_ENERGY_UNIT]] |
                          (setup->chosen[DUEL_ECM] ? FITTING_ECM : 0);
}

static bool series_decided(const Match *match)
{
    const SeatState *seats = duel_of(match)->seats;
    return 2 * seats[TEAM_CYAN].wins > duel_best_of(match) ||
           2 * seats[TEAM_GOLD].wins > duel_best_of(match);
}

/* The ships start back to back, equally far from the middle of the arena. */
static int begin_round(Match *match)
{
    if (series_decided(match))
        duel_new_series(match);
    match_open_arena(match, 0);
    for (Team team = 0; team < TEAM_COUNT; team++) {
        SeatState *seat = &duel_of(match)->seats[team];
        DuelSetup setup = setup_of(duel_of(match), team);
        Vec3 outward = {0, 0, team == TEAM_CYAN ? 1 : -1};
        Pose pose = pose_facing(vec_scale(outward, START_GAP / 2.0), outward, (Vec3){0, 1, 0});
        choose_pilot(match, seat->entry, &setup);
        equip(&seat->entry->pilot, &setup, match->arena->rules.own_hulls);
        seat->hits_to_win = duel_setup_hits_to_win(&setup);
        bubble_launch(match->arena, &seat->entry->pilot, duel_setup_ship(&setup), &pose,
                      START_SPEED);
    }
    return match->game->settings->duel.time_limit_seconds;
}

static bool destroyed(const RosterEntry *entry)
{
    const Object *ship = roster_entry_ship(entry);
    return !ship || ship->life != LIFE_ALIVE;
}

/* Why this seat would win now, or ENDING_NONE. */
static Ending win_reason(const Match *match, Team team)
{
    const SeatState *seat = &duel_of(match)->seats[team];
    const RosterEntry *own = seat->entry, *other = duel_of(match)->seats[team_opposite(team)].entry;
    if (destroyed(other))
        return ENDING_DESTROYED;
    if (seat->hits_to_win > 0 && own->tally.hits >= (uint32_t)seat->hits_to_win)
        return ENDING_SCORE;
    if (!other->pilot.bot && !other->player)
        return ENDING_FORFEIT;
    return ENDING_NONE;
}

static Verdict award(Match *match, Team team, Ending ending)
{
    SeatState *seat = &duel_of(match)->seats[team];
    seat->wins++;
    seat->entry->tally.won = true;
    Object *ship = roster_entry_ship(seat->entry);
    Object *loser = roster_entry_ship(duel_of(match)->seats[team_opposite(team)].entry);
    if (ship && loser)
        damage_destroy(loser, blow_from(ship, CAUSE_LASER, 0));
    return verdict_for(ending, seat->entry->pilot.commander.name);
}

/* It decides only at the end of a beat, so that two wins within one beat are a draw. */
static Verdict judge(Match *match)
{
    if (!tick_starts_beat(match->game->tick + 1))
        return (Verdict){0};
    Ending first = win_reason(match, TEAM_CYAN), second = win_reason(match, TEAM_GOLD);
    if (first && second)
        return verdict_for(first, NULL);
    if (first || second)
        return first ? award(match, TEAM_CYAN, first) : award(match, TEAM_GOLD, second);
    if (!match->time_up)
        return (Verdict){0};
    uint32_t cyan = duel_of(match)->seats[TEAM_CYAN].entry->tally.damage;
    uint32_t gold = duel_of(match)->seats[TEAM_GOLD].entry->tally.damage;
    return cyan == gold ? verdict_for(ENDING_TIME, NULL)
                        : award(match, cyan > gold ? TEAM_CYAN : TEAM_GOLD, ENDING_TIME);
}

/* Shields recharge about as fast as two careful pilots wear them down, so lasers grow stronger
 * until somebody wins. */
static void overload_lasers(Match *match)
{
    int after_s = match->game->settings->duel.overload_seconds;
    int over_s = match->ticks_played / TICKS_PER_SECOND - after_s;
    int overload =
        after_s == 0 || over_s < 0 ? 0 : min_int(1 + over_s / OVERLOAD_STEP_SECONDS, OVERLOAD_MAX);
    if (overload == match->arena->rules.overload)
        return;
    if (overload == 1)
        match_announce(match, "Lasers are overloading: every hit hurts more from now on.");
    match->arena->rules.overload = overload;
    match->standings_urgent = true;
}

static void write_objective(const Match *match, UNUSED const RosterEntry *viewer,
                            MsgObjective *objective)
{
    if (match->arena->rules.overload > 0)
        snprintf(objective->orders, ORDERS_SIZE, "Overload: laser damage x%d",
                 1 + match->arena->rules.overload);
}

static bool series_goes_on(const Match *match)
{
    return !series_decided(match);
}

static void after_physics(Match *match)
{
    overload_lasers(match);
    arena_guard_edge(match->arena, match->game->settings->duel.arena_radius);
}

/* A duel's standings show hits and damage. */
static void on_event(Match *match, const Event *event)
{
    if (event->kind == EVENT_HIT && event->pilot != NO_PILOT && blow_is_weapon(&event->blow))
        match->standings_changed = true;
}

static Player *const *queue(const Match *match, int *length)
{
    const Duel *duel = duel_of(match);
    *length = duel->queue_length;
    return duel->queue;
}

static void write_standings(const Match *match, int queue_position, Message *message)
{
    *message = (Message){MSG_DUEL, .duel = describe(match, queue_position)};
}

/* The winner loses that win in the series, and both ratings may have changed. */
static void void_result(Match *match, const PlayerResult *winner)
{
    for (Team team = 0; team < TEAM_COUNT; team++) {
        SeatState *seat = &duel_of(match)->seats[team];
        /* The name is compared too, because `give` may have moved the result to another key. */
        bool same = winner->bot || public_key_equal(&seat->entry->key, &winner->key) ||
                    name_equal(seat->entry->pilot.commander.name, winner->name);
        if (winner->won && winner->team == team && same && seat->wins > 0)
            seat->wins--;
        results_refresh_rating(match, seat->entry);
    }
}

const MatchRules duel_rules = {
    .state_size = sizeof(Duel),
    .launch_ticks = LAUNCH_TICKS,
    .ending_ticks = ENDING_BEATS * TICKS_PER_BEAT,
    .reset = reset,
    .join = duel_seats_join,
    .leave = duel_seats_leave,
    .open_lobby = duel_seats_rotate,
    .before_tick = before_tick,
    .may_begin = may_begin,
    .begin_round = begin_round,
    .judge = judge,
    .after_physics = after_physics,
    .on_event = on_event,
    .request = request,
    .queue = queue,
    .write_standings = write_standings,
    .write_objective = write_objective,
    .series_goes_on = series_goes_on,
    .void_result = void_result,
};
