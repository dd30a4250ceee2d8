#include "server/modes/match/duel.h"

#include <stdio.h>
#include <string.h>

#include "common/base/rate.h"
#include "server/modes/match/seating.h"
#include "server/world/damage.h"

enum {
    LAUNCH_TICKS = 2 * TICKS_PER_SECOND,
    ENDING_BEATS = 64,
    START_GAP = 256,
    START_SPEED = 12,
};

/* Quick enough for a hand on the keys. Beyond it, news of the terms waits its turn. */
static const Rate URGENT_TERMS = {.per_s = 4, .burst = 30};

int duel_best_of(const Match *match)
{
    return match->duel.best_of ? match->duel.best_of : match->game->settings->duel.best_of;
}

/* What the seat flies with, which a lock overrides. */
static DuelSetup setup_of(const Duel *duel, Team seat)
{
    const Chair *chair = &duel->chairs[seat];
    DuelSetup setup = duel->locked ? duel->locked_setup : chair->setup;
    bool awaited = chair->booking.name[0] && !chair->entrant->player;
    setup.chosen[DUEL_PILOT] = awaited ? FLOWN_BY_PERSON : chair->setup.chosen[DUEL_PILOT];
    return setup;
}

void duel_unready(Match *match)
{
    for (int i = 0; i < match->roster.count; i++)
        match->roster.entrants[i]->ready = false;
    match->changed = true;
    match->urgent |= rate_take(URGENT_TERMS, &match->duel.terms_full_at_s,
                               (double)match->game->tick / TICKS_PER_SECOND);
}

static DuelSeat describe_chair(const Match *match, Team seat)
{
    const Chair *chair = &match->duel.chairs[seat];
    const Entrant *entrant = chair->entrant;
    DuelSeat described = {.held = entrant->player != NULL,
                          .away = chair->away,
                          .ready = entrant->ready,
                          .setup = setup_of(&match->duel, seat),
                          .hits = entrant->tally.hits,
                          .damage = entrant->tally.damage,
                          .wins = (uint8_t)chair->wins,
                          .rating = (uint16_t)(entrant->player ? entrant->rating : 0)};
    const char *name = match->phase >= PHASE_LAUNCH ? entrant->pilot.commander.name
                       : entrant->player            ? entrant->player->name
                                                    : chair->booking.name;
    memcpy(described.name, name, NAME_SIZE);
    return described;
}

MsgDuel duel_describe(const Match *match, int turn)
{
    const Duel *duel = &match->duel;
    return (MsgDuel){.seats = {describe_chair(match, TEAM_CYAN), describe_chair(match, TEAM_GOLD)},
                     .locked = duel->locked,
                     .best_of = (uint8_t)duel_best_of(match),
                     .queue_length = (uint16_t)duel->queue_length,
                     .your_turn = (uint16_t)turn};
}

static void draw_lots(Match *match)
{
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        for (DuelOption option = 0; option < DUEL_EQUIPMENT_COUNT; option++)
            match->duel.chairs[seat].setup.chosen[option] =
                (uint8_t)rng_below(&match->game->rng, duel_option_spec(option)->count);
}

void duel_request(Match *match, const Entrant *entrant, const Message *message)
{
    const MsgDuelStep *step = &message->duel_step;
    MsgDuel seen = duel_describe(match, 0);
    if (message->type == MSG_DUEL_RANDOM && !seen.locked)
        draw_lots(match);
    else if (message->type == MSG_DUEL_STEP &&
             duel_may_change(&seen, entrant->team, step->seat, step->option))
        duel_setup_step(&match->duel.chairs[step->seat].setup, step->option, step->step);
    else
        return;
    duel_unready(match);
}

/* The chairs are set out once, so that a series outlasts a break that both pilots take. */
static void rest(Match *match)
{
    for (Team seat = (Team)match->roster.count; seat < TEAM_COUNT; seat++) {
        Chair *chair = &match->duel.chairs[seat];
        chair->entrant = roster_add(&match->roster, game_new_id(match->game));
        chair->entrant->team = seat;
        chair->setup = duel_setup_default();
        chair->setup.chosen[DUEL_PILOT] = (uint8_t)match->game->settings->duel.empty_seat;
    }
}

static void muster(Match *match)
{
    if (match->phase == PHASE_LOBBY)
        seating_settle(match);
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        Chair *chair = &match->duel.chairs[seat];
        bool away = chair->entrant->player && !player_present(chair->entrant->player);
        match->changed |= away != chair->away;
        chair->away = away;
    }
}

static bool may_begin(Match *match)
{
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        if (!match->duel.chairs[seat].entrant->player &&
            setup_of(&match->duel, seat).chosen[DUEL_PILOT] == FLOWN_BY_PERSON)
            return false;
    Readiness readiness = roster_readiness(&match->roster);
    return readiness.people > 0 && readiness.ready == readiness.people;
}

static void choose_pilot(Match *match, Entrant *entrant, const DuelSetup *setup)
{
    FlownBy flown_by = setup->chosen[DUEL_PILOT];
    Pilot *pilot = &entrant->pilot;
    if (entrant->player) {
        entrant_take(entrant, entrant->player);
    } else {
        /* Whoever sat here before may be in the queue, and is not this pilot. */
        pilot->id = game_new_id(match->game);
        entrant->key = (PublicKey){0};
    }
    pilot->bot = flown_by != FLOWN_BY_PERSON;
    if (!pilot->bot)
        return;
    pilot->skill = (Skill)(SKILL_LOW + flown_by - FLOWN_BY_NOVICE);
    snprintf(pilot->commander.name, NAME_SIZE, "%s %s", team_name(entrant->team),
             duel_setup_words(setup, DUEL_PILOT));
}

static void fit_out(Pilot *pilot, const DuelSetup *setup)
{
    static const uint16_t energy_units[] = {0, FITTING_EXTRA_ENERGY, FITTING_NAVAL_ENERGY};
    Commander *commander = &pilot->commander;
    commander->lasers[VIEW_FRONT] = duel_setup_laser(setup);
    commander->lasers[VIEW_REAR] = pilot->bot ? LASER_NONE : duel_setup_laser(setup);
    commander->missiles = setup->chosen[DUEL_MISSILES];
    commander->fittings = FITTING_IFF | energy_units[setup->chosen[DUEL_ENERGY_UNIT]] |
                          (setup->chosen[DUEL_ECM] ? FITTING_ECM : 0);
}

static bool series_decided(const Match *match)
{
    const Chair *chairs = match->duel.chairs;
    return 2 * chairs[TEAM_CYAN].wins > duel_best_of(match) ||
           2 * chairs[TEAM_GOLD].wins > duel_best_of(match);
}

/* Back to back, each as far as the other from the middle of the arena. */
static int launch(Match *match)
{
    if (series_decided(match))
        seating_new_series(match);
    match_open_arena(match, 0);
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        Chair *chair = &match->duel.chairs[seat];
        DuelSetup setup = setup_of(&match->duel, seat);
        Vec3 outward = {0, 0, seat == TEAM_CYAN ? 1 : -1};
        Pose pose = pose_facing(vec_scale(outward, START_GAP / 2.0), outward, (Vec3){0, 1, 0});
        choose_pilot(match, chair->entrant, &setup);
        fit_out(&chair->entrant->pilot, &setup);
        chair->hits_to_win = duel_setup_hits_to_win(&setup);
        bubble_launch(match->arena, &chair->entrant->pilot, duel_setup_ship(&setup), &pose,
                      START_SPEED);
    }
    return match->game->settings->duel.time_limit_seconds;
}

static bool destroyed(const Entrant *entrant)
{
    const Object *ship = entrant_ship(entrant);
    return !ship || ship->life != LIFE_ALIVE;
}

/* Why this seat would win just now, if it would. */
static Ending claim_of(const Match *match, Team seat)
{
    const Chair *chair = &match->duel.chairs[seat];
    const Entrant *own = chair->entrant, *other = match->duel.chairs[team_opposite(seat)].entrant;
    if (destroyed(other))
        return ENDING_DESTROYED;
    if (chair->hits_to_win > 0 && own->tally.hits >= (uint32_t)chair->hits_to_win)
        return ENDING_SCORE;
    if (!other->pilot.bot && !other->player)
        return ENDING_FORFEIT;
    return ENDING_NONE;
}

static Verdict award(Match *match, Team seat, Ending ending)
{
    Chair *chair = &match->duel.chairs[seat];
    chair->wins++;
    chair->entrant->tally.won = true;
    Object *ship = entrant_ship(chair->entrant);
    Object *loser = entrant_ship(match->duel.chairs[team_opposite(seat)].entrant);
    if (ship && loser)
        damage_destroy(loser, blow_from(ship, CAUSE_LASER, 0));
    return verdict_for(ending, chair->entrant->pilot.commander.name);
}

/* Once a beat, so that two who win within the same beat draw. */
static Verdict judge(Match *match)
{
    if (!tick_starts_beat(match->game->tick + 1))
        return (Verdict){0};
    Ending first = claim_of(match, TEAM_CYAN), second = claim_of(match, TEAM_GOLD);
    if (first && second)
        return verdict_for(first, NULL);
    if (first || second)
        return first ? award(match, TEAM_CYAN, first) : award(match, TEAM_GOLD, second);
    if (!match->time_up)
        return (Verdict){0};
    uint32_t cyan = match->duel.chairs[TEAM_CYAN].entrant->tally.damage;
    uint32_t gold = match->duel.chairs[TEAM_GOLD].entrant->tally.damage;
    return cyan == gold ? verdict_for(ENDING_TIME, NULL)
                        : award(match, cyan > gold ? TEAM_CYAN : TEAM_GOLD, ENDING_TIME);
}

const Format duel_format = {.launch_ticks = LAUNCH_TICKS,
                            .ending_ticks = ENDING_BEATS * TICKS_PER_BEAT,
                            .join = seating_join,
                            .leave = seating_leave,
                            .rest = rest,
                            .open_lobby = seating_rotate,
                            .muster = muster,
                            .may_begin = may_begin,
                            .launch = launch,
                            .judge = judge};
