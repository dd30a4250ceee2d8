#include "server/modes/match/match.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "server/modes/match/bots.h"
#include "server/modes/match/cup_news.h"
#include "server/modes/match/cup_organiser.h"
#include "server/modes/match/mode_change.h"
#include "server/modes/match/results.h"
#include "server/modes/match/spectator_feed.h"
#include "server/modes/match/standings.h"
#include "server/world/damage.h"
#include "server/world/stages.h"

Match *match_of(const Game *game)
{
    return game->mode == &match_mode ? game->state : NULL;
}

Verdict verdict_for(Ending ending, const char *winner)
{
    Verdict verdict = {.ending = ending};
    snprintf(verdict.winner, sizeof verdict.winner, "%s", winner ? winner : "");
    return verdict;
}

Ending match_ending(const Match *match, uint32_t best_score, uint32_t score_limit)
{
    if (score_limit > 0 && best_score >= score_limit)
        return ENDING_SCORE;
    return match->time_up ? ENDING_TIME : ENDING_NONE;
}

void match_announce(Match *match, const char *format, ...)
{
    char text[SETTING_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    game_announce(match->game, text, ANNOUNCE_IN_TURN);
}

Ward ward_of(const Object *object, int strength, int full_strength)
{
    int percent = (100 * strength + full_strength - 1) / full_strength;
    return (Ward){.slot = object->self.slot, .health_percent = (uint8_t)clamp_int(percent, 0, 100)};
}

static void close_arena(Match *match)
{
    if (match->arena)
        bubble_destroy(match->arena);
    match->arena = NULL;
}

void match_open_arena(Match *match, int protection_seconds)
{
    close_arena(match);
    match->arena =
        arena_create(match->game, protection_seconds, match->rules->needs_station, &match->scenery);
}

void match_set_clock(Match *match, int ticks)
{
    match->ticks_left = ticks;
    match->time_up = false;
    match->standings_urgent = true;
}

static void enter_phase(Match *match, Phase phase, int ticks)
{
    match->phase = phase;
    match_set_clock(match, ticks);
}

static void open_lobby(Match *match)
{
    close_arena(match);
    enter_phase(match, PHASE_LOBBY, 0);
    match->rules->open_lobby(match);
}

static void begin_round(Match *match)
{
    for (int i = 0; i < match->roster.count; i++) {
        match->roster.entries[i]->tally = (Tally){0};
        match->roster.entries[i]->ready = false;
    }
    match->team_scores[TEAM_CYAN] = match->team_scores[TEAM_GOLD] = 0;
    match->verdict = (Verdict){0};
    match->ticks_played = 0;
    match->bots_flew = false;
    match->leaver_count = 0;
    enter_phase(match, PHASE_LAUNCH, match->rules->launch_ticks);
    match->limit_ticks = match->rules->begin_round(match) * TICKS_PER_SECOND;
    spectator_feed_begin_round(match);
}

static void end_round(Match *match, Verdict verdict)
{
    match->verdict = verdict;
    match->paused = false;
    roster_rank(&match->roster);
    results_save(match, cup_count_round(match) ? &match->cup->live : NULL);
    mode_change_rotate(match);
    arena_disable_controls(match->arena);
    enter_phase(match, PHASE_ENDING, match->rules->ending_ticks);
}

void match_void(Match *match)
{
    end_round(match, verdict_for(ENDING_VOID, NULL));
}

void match_restart(Match *match)
{
    match_void(match);
    spectator_feed_end_round(match);
    begin_round(match);
}

static void close_match(Match *match)
{
    if (match->phase >= PHASE_LAUNCH)
        spectator_feed_end_round(match);
    close_arena(match);
    match->rules->reset(match);
    scene_free(&match->scene);
    match->verdict = (Verdict){0};
    match->paused = false;
    enter_phase(match, PHASE_CLOSED, 0);
}

static void advance_phase(Match *match)
{
    if (match->ticks_left > 0 && !match->paused && !results_withheld(match))
        match->time_up = --match->ticks_left == 0;
    if (match->phase == PHASE_ENDING && match->time_up) {
        spectator_feed_end_round(match);
        open_lobby(match);
    }
    if (match->phase <= PHASE_LOBBY)
        mode_change_apply(match);
    if (match->phase == PHASE_CLOSED)
        open_lobby(match);
    match->rules->before_tick(match);
    if (match->phase == PHASE_LOBBY && match->rules->may_begin(match))
        begin_round(match);
    if (match->phase == PHASE_LAUNCH && match->ticks_left == 0)
        enter_phase(match, PHASE_PLAY, match->limit_ticks);
}

static void run_arena(Match *match, Tick tick)
{
    if (match->paused || match->phase == PHASE_LAUNCH)
        return;
    if (match->phase != PHASE_ENDING) {
        for (int i = 0; i < match->roster.count; i++) {
            RosterEntry *entry = match->roster.entries[i];
            match->bots_flew |= entry->pilot.bot;
            if (entry->player)
                entry->pilot.input = entry->player->input;
        }
        stage_controls(match->arena);
    }
    stage_objects(match->arena, tick);
    stage_world(match->arena);
    bots_direct(match);
    if (match->phase != PHASE_ENDING)
        arena_guard_station(match->arena, &match->scenery);
    if (match->phase == PHASE_PLAY && match->rules->after_physics)
        match->rules->after_physics(match);
}

static void score_hit(Match *match, const Blow *blow)
{
    RosterEntry *shooter = roster_find(&match->roster, blow->by);
    if (!shooter || !blow_is_weapon(blow))
        return;
    shooter->tally.hits++;
    shooter->tally.damage += (uint32_t)blow->amount;
}

static void score_death(Match *match, RosterEntry *victim, const Blow *blow)
{
    RosterEntry *killer = roster_find(&match->roster, blow->by);
    victim->respawn_ticks = match->game->settings->match.respawn_seconds * TICKS_PER_SECOND;
    standings_announce_kill(match, victim, killer, blow);
    if (match->phase != PHASE_PLAY)
        return;
    victim->tally.deaths++;
    if (killer && blow_is_weapon(blow)) {
        killer->tally.kills++;
        /* The killer may have crossed to the victim's team since firing. */
        if (match->rules->kills_score && killer->team != victim->team)
            match->team_scores[killer->team]++;
    }
    match->standings_changed = true;
}

static void handle_event(Match *match, const Event *event)
{
    if (event->pilot == NO_PILOT)
        return;
    if (event->kind == EVENT_HIT && match->phase == PHASE_PLAY)
        score_hit(match, &event->blow);
    if (event->kind != EVENT_DESTROYED && event->kind != EVENT_NOTICE)
        return;
    RosterEntry *entry = roster_find(&match->roster, event->pilot);
    if (entry && event->kind == EVENT_DESTROYED)
        score_death(match, entry, &event->blow);
    else if (entry && entry->player)
        player_send(entry->player, &(Message){MSG_NOTICE, .notice = {event->notice}});
}

/* From when their wreck is cleared until they respawn, a pilot watches from another ship. */
static void set_viewpoint(Match *match, Player *player)
{
    const RosterEntry *entry = player->mode_data;
    if (entry && entry->pilot.bubble)
        player->viewpoint =
            (Viewpoint){.scene = &match->scene, .ship = entry->pilot.ship.slot, .own = true};
    else if (entry)
        spectator_feed_set_viewpoint(match, player);
}

static void run_tick(void *state, Tick tick)
{
    Match *match = state;
    results_retry(match);
    cup_tick(match);
    if (match->game->player_count == 0) {
        if (!results_withheld(match)) {
            close_match(match);
            mode_change_apply(match);
        }
        return;
    }
    advance_phase(match);
    if (match->arena) {
        run_arena(match, tick);
        scene_publish(&match->scene, match->arena, tick);
        for (int i = 0; i < match->scene.event_count; i++) {
            handle_event(match, &match->scene.events[i]);
            if (match->phase == PHASE_PLAY && match->rules->on_event)
                match->rules->on_event(match, &match->scene.events[i]);
        }
    }
    if (match->phase == PHASE_PLAY && !match->paused) {
        match->ticks_played++;
        Verdict verdict = match->rules->judge(match);
        if (verdict.ending != ENDING_NONE)
            end_round(match, verdict);
    }
    standings_broadcast(match);
    spectator_feed_tick(match);
    for (int i = 0; i < match->game->player_count; i++)
        set_viewpoint(match, match->game->players[i]);
}

/* Everything that belongs to one kind of match is set up here and torn down by stop_rules. */
static void start_rules(Match *match, ServerMode mode)
{
    match->game->server_mode = match->next_mode = mode;
    match->rules = match_rules_for(mode);
    match->state = match->rules->state_size > 0 ? allocate(1, match->rules->state_size) : NULL;
    match->rules->reset(match);
    results_refresh_records(match);
}

static void stop_rules(Match *match)
{
    close_match(match);
    roster_free(&match->roster);
    free(match->state);
}

void match_set_rules(Match *match, ServerMode mode)
{
    stop_rules(match);
    start_rules(match, mode);
}

static void *create(Game *game)
{
    Match *match = allocate(1, sizeof *match);
    match->game = game;
    match->cup = cup_open(match);
    bool cup_goes_on = match->cup->live.bracket.state == CUP_PLAYING;
    start_rules(match, cup_goes_on ? MODE_DUEL : game_mode(game));
    return match;
}

static void destroy(void *state)
{
    Match *match = state;
    results_flush(match);
    cup_save(match);
    game_poll_stores(match->game, true);
    stop_rules(match);
    recorder_free(&match->recorder, match->game);
    free(match->cup);
    free(match);
}

static Refusal join(void *state, Player *player, UNUSED const LoginLookup *stored)
{
    Match *match = state;
    if (game_name_taken(match->game, player))
        return REFUSAL_NAME_TAKEN;
    if (!player->spectator) {
        match->rules->join(match, player);
        cup_recognise(match, player);
        results_readmit(match, player->mode_data);
        match->standings_changed = true;
    }
    return REFUSAL_NONE;
}

static void greet(void *state, Player *player)
{
    spectator_feed_greet(state, player);
    results_send_records(state, player);
    cup_news_greet(state, player);
}

/* A fatally hit ship burns for a moment before it explodes. If its pilot is removed meanwhile, the
 * ship goes with them, and no event would ever report the death. */
static void score_pending_death(Match *match, RosterEntry *entry)
{
    const Object *ship = roster_entry_ship(entry);
    if (ship && ship->life == LIFE_DOOMED)
        score_death(match, entry, &ship->fatal_blow);
}

static void leave(void *state, Player *player)
{
    Match *match = state;
    if (!player->spectator) {
        if (match->rules->drop_in)
            score_pending_death(match, player->mode_data);
        results_note_leaver(match, player->mode_data);
        match->rules->leave(match, player);
        match->standings_changed = true;
    }
}

static void request(void *state, Player *player, const Message *message)
{
    Match *match = state;
    RosterEntry *entry = player->mode_data;
    if (message->type == MSG_SIGN_UP)
        cup_sign_up(match, player, message->sign_up.entering);
    if (!entry)
        return;
    if (message->type == MSG_PICK) {
        entry->picked = message->pick;
        match->standings_changed = true;
    } else if (message->type != MSG_READY) {
        if (match->rules->request)
            match->rules->request(match, entry, message);
    } else if (match->phase == PHASE_LOBBY) {
        entry->ready = message->ready.ready;
        match->standings_changed = true;
    }
}

static bool at_rest(const void *state)
{
    const Match *match = state;
    return match->phase == PHASE_CLOSED && match->unsaved.count == 0 &&
           match->cup->published.revision == match->cup->live.revision;
}

const Mode match_mode = {.create = create,
                         .destroy = destroy,
                         .join = join,
                         .greet = greet,
                         .leave = leave,
                         .request = request,
                         .tick = run_tick,
                         .at_rest = at_rest};
