#include "server/modes/match/duel.h"

#include <stdio.h>
#include <string.h>

#include "common/base/rate.h"
#include "server/modes/match/duel_seats.h"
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
    const SeatState *chair = &duel->seats[seat];
    DuelSetup setup = duel->locked ? duel->locked_setup : chair->setup;
    bool awaited = chair->reservation.name[0] && !chair->entry->player;
    setup.chosen[DUEL_PILOT] = awaited ? FLOWN_BY_PERSON : chair->setup.chosen[DUEL_PILOT];
    return setup;
}

void duel_unready(Match *match)
{
    for (int i = 0; i < match->roster.count; i++)
        match->roster.entries[i]->ready = false;
    match->changed = true;
    match->urgent |= rate_take(URGENT_TERMS, &match->duel.terms_full_at_s,
                               (double)match->game->tick / TICKS_PER_SECOND);
}

static DuelSeat describe_chair(const Match *match, Team seat)
{
    const SeatState *chair = &match->duel.seats[seat];
    const RosterEntry *entry = chair->entry;
    DuelSeat described = {.held = entry->player != NULL,
                          .away = chair->away,
                          .ready = entry->ready,
                          .setup = setup_of(&match->duel, seat),
                          .hits = entry->tally.hits,
                          .damage = entry->tally.damage,
                          .wins = (uint8_t)chair->wins,
                          .rating = (uint16_t)(entry->player ? entry->rating : 0)};
    const char *name = match->phase >= PHASE_LAUNCH ? entry->pilot.commander.name
                       : entry->player              ? entry->player->name
                                                    : chair->reservation.name;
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
            match->duel.seats[seat].setup.chosen[option] =
                (uint8_t)rng_below(&match->game->rng, duel_option_spec(option)->count);
}

void duel_request(Match *match, const RosterEntry *entry, const Message *message)
{
    const MsgDuelStep *step = &message->duel_step;
    MsgDuel seen = duel_describe(match, 0);
    if (message->type == MSG_DUEL_RANDOM && !seen.locked)
        draw_lots(match);
    else if (message->type == MSG_DUEL_STEP &&
             duel_may_change(&seen, entry->team, step->seat, step->option))
        duel_setup_step(&match->duel.seats[step->seat].setup, step->option, step->step);
    else
        return;
    duel_unready(match);
}

/* The chairs are set out once, so that a series outlasts a break that both pilots take. */
static void rest(Match *match)
{
    for (Team seat = (Team)match->roster.count; seat < TEAM_COUNT; seat++) {
        SeatState *chair = &match->duel.seats[seat];
        chair->entry = roster_add(&match->roster, game_new_id(match->game));
        chair->entry->team = seat;
        chair->setup = duel_setup_default();
        chair->setup.chosen[DUEL_PILOT] = (uint8_t)match->game->settings->duel.empty_seat;
    }
}

static void muster(Match *match)
{
    if (match->phase == PHASE_LOBBY)
        duel_seats_fill(match);
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        SeatState *chair = &match->duel.seats[seat];
        bool away = chair->entry->player && !player_present(chair->entry->player);
        match->changed |= away != chair->away;
        chair->away = away;
    }
}

static bool may_begin(Match *match)
{
    for (Team seat = 0; seat < TEAM_COUNT; seat++)
        if (!match->duel.seats[seat].entry->player &&
            setup_of(&match->duel, seat).chosen[DUEL_PILOT] == FLOWN_BY_PERSON)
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
        /* Whoever sat here before may be in the queue, and is not this pilot. */
        pilot->id = game_new_id(match->game);
        entry->key = (PublicKey){0};
    }
    pilot->bot = flown_by != FLOWN_BY_PERSON;
    if (!pilot->bot)
        return;
    pilot->skill = (Skill)(SKILL_LOW + flown_by - FLOWN_BY_NOVICE);
    snprintf(pilot->commander.name, NAME_SIZE, "%s %s", team_name(entry->team),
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
    const SeatState *seats = match->duel.seats;
    return 2 * seats[TEAM_CYAN].wins > duel_best_of(match) ||
           2 * seats[TEAM_GOLD].wins > duel_best_of(match);
}

/* Back to back, each as far as the other from the middle of the arena. */
static int launch(Match *match)
{
    if (series_decided(match))
        duel_new_series(match);
    match_open_arena(match, 0);
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        SeatState *chair = &match->duel.seats[seat];
        DuelSetup setup = setup_of(&match->duel, seat);
        Vec3 outward = {0, 0, seat == TEAM_CYAN ? 1 : -1};
        Pose pose = pose_facing(vec_scale(outward, START_GAP / 2.0), outward, (Vec3){0, 1, 0});
        choose_pilot(match, chair->entry, &setup);
        fit_out(&chair->entry->pilot, &setup);
        chair->hits_to_win = duel_setup_hits_to_win(&setup);
        bubble_launch(match->arena, &chair->entry->pilot, duel_setup_ship(&setup), &pose,
                      START_SPEED);
    }
    return match->game->settings->duel.time_limit_seconds;
}

static bool destroyed(const RosterEntry *entry)
{
    const Object *ship = roster_entry_ship(entry);
    return !ship || ship->life != LIFE_ALIVE;
}

/* Why this seat would win just now, if it would. */
static Ending claim_of(const Match *match, Team seat)
{
    const SeatState *chair = &match->duel.seats[seat];
    const RosterEntry *own = chair->entry, *other = match->duel.seats[team_opposite(seat)].entry;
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
    SeatState *chair = &match->duel.seats[seat];
    chair->wins++;
    chair->entry->tally.won = true;
    Object *ship = roster_entry_ship(chair->entry);
    Object *loser = roster_entry_ship(match->duel.seats[team_opposite(seat)].entry);
    if (ship && loser)
        damage_destroy(loser, blow_from(ship, CAUSE_LASER, 0));
    return verdict_for(ending, chair->entry->pilot.commander.name);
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
    uint32_t cyan = match->duel.seats[TEAM_CYAN].entry->tally.damage;
    uint32_t gold = match->duel.seats[TEAM_GOLD].entry->tally.damage;
    return cyan == gold ? verdict_for(ENDING_TIME, NULL)
                        : award(match, cyan > gold ? TEAM_CYAN : TEAM_GOLD, ENDING_TIME);
}

const Format duel_format = {.launch_ticks = LAUNCH_TICKS,
                            .ending_ticks = ENDING_BEATS * TICKS_PER_BEAT,
                            .join = duel_seats_join,
                            .leave = duel_seats_leave,
                            .rest = rest,
                            .open_lobby = duel_seats_rotate,
                            .muster = muster,
                            .may_begin = may_begin,
                            .launch = launch,
                            .judge = judge};
