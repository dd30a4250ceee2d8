#include "server/match/deathmatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/util.h"
#include "server/game/watch.h"
#include "server/match/arena.h"
#include "server/match/roster.h"
#include "server/world/stages.h"

enum {
    SPAWN_SPEED = 12,
    FULL_FEED_PILOTS_MAX = 32, /* in a bigger crowd a pilot hears only of their own kills */
    SCORES_GAP_TICKS_PER_PILOT = 8,
    SCORES_GAP_TICKS_MAX = 10 * TICKS_PER_SECOND,
};

/* Humans all fly the Cobra, so that nobody is a smaller target. */
static const ObjectType robot_ships[] = {TYPE_GECKO,     TYPE_THARGOID, TYPE_PYTHON,
                                         TYPE_COBRA_MK1, TYPE_VIPER,    TYPE_MAMBA};

typedef struct {
    Game *game;
    Bubble *arena; /* NULL while nobody is here */
    Scene scene;
    Roster roster;
    bool scores_changed;
    Tick scores_sent;
} Deathmatch;

static void *create(Game *game)
{
    Deathmatch *match = allocate(1, sizeof *match);
    match->game = game;
    return match;
}

static void close_arena(Deathmatch *match)
{
    roster_free(&match->roster);
    scene_free(&match->scene);
    if (match->arena)
        bubble_destroy(match->arena);
    match->arena = NULL;
}

static void destroy(void *state)
{
    close_arena(state);
    free(state);
}

static Refusal join(void *state, Guest *guest)
{
    Deathmatch *match = state;
    if (game_name_taken(match->game, guest))
        return REFUSAL_NAME_TAKEN;
    if (!match->arena)
        match->arena = arena_create(match->game);
    if (!guest->spectator) {
        Entrant *entrant = roster_add(&match->roster, guest->id, guest->name, guest);
        entrant->looks = TYPE_COBRA_MK3;
        guest->place = entrant;
        guest->pilot = &entrant->pilot;
        match->scores_changed = true;
    }
    return REFUSAL_NONE;
}

static void send_scores(const Deathmatch *match, Guest *guest)
{
    Message message = {.type = MSG_SCORES};
    roster_scores(&match->roster, guest->place, &message.scores);
    guest_send(guest, &message);
}

static void greet(void *state, Guest *guest)
{
    send_scores(state, guest);
}

static void leave(void *state, Guest *guest)
{
    Deathmatch *match = state;
    if (guest->place) {
        roster_remove(&match->roster, guest->place);
        match->scores_changed = true;
    }
}

static void request(void *state, Guest *guest, const Message *message)
{
    const Deathmatch *match = state;
    if (message->type == MSG_WATCH && guest->spectator)
        watch_step(guest, &match->scene, message->watch.step);
}

static void add_robot(Deathmatch *match, int number)
{
    ObjectType looks = robot_ships[number % COUNT_OF(robot_ships)];
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s AI-%d", object_spec(looks)->name, number + 1);
    roster_add(&match->roster, game_new_id(match->game), name, NULL)->looks = looks;
}

/* One a tick. The newest AI pilot gives way first. */
static void fill_places(Deathmatch *match)
{
    Entrant *newest = NULL;
    int robots = 0;
    for (int i = 0; i < match->roster.count; i++) {
        Entrant *entrant = match->roster.entrants[i];
        robots += entrant->pilot.robot;
        if (entrant->pilot.robot && (!newest || entrant->pilot.id > newest->pilot.id))
            newest = entrant;
    }
    int spare = match->game->settings->match.fill - match->roster.count;
    if (spare > 0)
        add_robot(match, robots);
    else if (spare < 0 && newest)
        roster_remove(&match->roster, newest);
    else
        return;
    match->scores_changed = true;
}

static void spawn(Deathmatch *match, Entrant *entrant)
{
    const MatchSettings *settings = &match->game->settings->match;
    Commander *commander = &entrant->pilot.commander;
    commander->lasers[VIEW_FRONT] = commander->lasers[VIEW_REAR] = settings->laser;
    commander->missiles = (uint8_t)settings->missiles;
    commander->fittings = FITTING_IFF | (settings->ecm ? FITTING_ECM : 0);

    bubble_withdraw(&entrant->pilot);
    Pose pose = arena_spawn_point(match->arena);
    bubble_launch(match->arena, &entrant->pilot, entrant->looks, &pose, SPAWN_SPEED);
}

static void prepare_entrant(Deathmatch *match, Entrant *entrant)
{
    const Object *ship = pilot_ship(&entrant->pilot);
    bool absent = entrant->guest && !guest_present(entrant->guest);
    if (!(ship && object_present(ship)) && !absent && --entrant->respawn_ticks <= 0)
        spawn(match, entrant);
    if (entrant->guest)
        entrant->pilot.input = entrant->guest->input;
}

static void tell_of_kill(Deathmatch *match, const Entrant *victim, const Entrant *killer,
                         const Blow *blow)
{
    Game *game = match->game;
    Message message = {MSG_KILL,
                       .kill = {.killer_type = blow->by_type,
                                .cause = blow->cause,
                                .respawn_s = (uint16_t)game->settings->match.respawn_seconds}};
    memcpy(message.kill.victim, victim->pilot.commander.name, NAME_SIZE);
    if (killer)
        memcpy(message.kill.killer, killer->pilot.commander.name, NAME_SIZE);
    for (int i = 0; i < game->guest_count; i++) {
        Guest *guest = game->guests[i];
        message.kill.you_died = guest == victim->guest;
        message.kill.you_killed = killer && guest == killer->guest;
        if (message.kill.you_died || message.kill.you_killed ||
            match->roster.count <= FULL_FEED_PILOTS_MAX)
            guest_send(guest, &message);
    }
}

static void score_death(Deathmatch *match, Entrant *victim, const Blow *blow)
{
    Entrant *killer = roster_find(&match->roster, blow->by);
    if (killer && blow->cause != CAUSE_COLLISION)
        killer->kills++;
    victim->deaths++;
    victim->respawn_ticks = match->game->settings->match.respawn_seconds * TICKS_PER_SECOND;
    match->scores_changed = true;
    tell_of_kill(match, victim, killer, blow);
}

static void handle_event(Deathmatch *match, const Event *event)
{
    if (event->pilot == NO_PILOT || (event->kind != EVENT_DESTROYED && event->kind != EVENT_NOTICE))
        return;
    Entrant *entrant = roster_find(&match->roster, event->pilot);
    if (event->kind == EVENT_DESTROYED)
        score_death(match, entrant, &event->blow);
    else
        guest_send(entrant->guest, &(Message){MSG_NOTICE, .notice = {event->notice}});
}

/* The bigger the crowd, the more often scores change and the more it costs to tell everybody. */
static void share_scores(Deathmatch *match, Tick tick)
{
    int gap = min_int(match->roster.count * SCORES_GAP_TICKS_PER_PILOT, SCORES_GAP_TICKS_MAX);
    if (!match->scores_changed || tick - match->scores_sent < gap)
        return;
    match->scores_changed = false;
    match->scores_sent = tick;
    roster_rank(&match->roster);
    for (int i = 0; i < match->game->guest_count; i++)
        send_scores(match, match->game->guests[i]);
}

/* Between the clearing of their wreck and their respawn, a pilot watches like anybody else. */
static void point_camera(const Deathmatch *match, Guest *guest)
{
    const Entrant *entrant = guest->place;
    if (entrant && entrant->pilot.bubble)
        guest->viewpoint =
            (Viewpoint){.scene = &match->scene, .ship = entrant->pilot.ship.slot, .own = true};
    else
        watch_follow(guest, &match->scene);
}

static void run_tick(void *state, Tick tick)
{
    Deathmatch *match = state;
    if (match->game->guest_count == 0) {
        close_arena(match);
        return;
    }
    fill_places(match);
    for (int i = 0; i < match->roster.count; i++)
        prepare_entrant(match, match->roster.entrants[i]);

    bubble_tick(match->arena, tick);
    scene_publish(&match->scene, match->arena, tick);

    for (int i = 0; i < match->scene.event_count; i++)
        handle_event(match, &match->scene.events[i]);
    share_scores(match, tick);
    for (int i = 0; i < match->game->guest_count; i++)
        point_camera(match, match->game->guests[i]);
}

static bool at_rest(const void *state)
{
    const Deathmatch *match = state;
    return !match->arena;
}

const Mode deathmatch_mode = {create, destroy, join, greet, leave, request, run_tick, at_rest};
