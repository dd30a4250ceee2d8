#include "server/modes/universe/universe.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/core/broadcast.h"
#include "server/modes/universe/bulletin.h"
#include "server/modes/universe/enrol.h"
#include "server/modes/universe/event_site.h"
#include "server/modes/universe/galaxy_events.h"
#include "server/modes/universe/inbox.h"
#include "server/modes/universe/jobs.h"
#include "server/modes/universe/preset.h"
#include "server/modes/universe/regions.h"
#include "server/modes/universe/requests.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/saved_game.h"
#include "server/modes/universe/travel.h"
#include "server/modes/universe/wing_roster.h"
#include "server/modes/universe/world_events.h"
#include "server/spectate/spectators.h"

static MsgRules rules_from(const Settings *settings)
{
    return (MsgRules){preset_house_rules(settings), settings->universe.solo};
}

static void *create(Game *game)
{
    Universe *universe = allocate(1, sizeof *universe);
    universe->game = game;
    universe->rules = rules_from(game->settings);
    universe->community_rules = preset_community_rules(game->settings);
    universe->hard_rules = preset_hard_rules(game->settings);
    save_queue_refresh(universe);
    save_queue_flush(universe);
    universe->play_rules = jobs_play_rules(game->settings);
    return universe;
}

/* Every player has left by now. */
static void destroy(void *state)
{
    Universe *universe = state;
    if (!save_queue_flush(universe))
        game_log(universe->game, "the last changes to %d commanders could not be saved",
                 universe->career_count);
    enrol_release(universe, true);
    regions_free_empty(universe);
    free(universe->careers);
    free(universe->regions);
    free(universe->save_queue.batch.saves);
    free(universe->save_queue.changes);
    shared_cache_free(&universe->shared);
    free(universe);
}

static Refusal join(void *state, Player *player, const LoginLookup *stored)
{
    return enrol_player(state, player, stored);
}

static void greet(void *state, Player *player)
{
    const Universe *universe = state;
    Career *career = career_of(player);
    player_send(player, &(Message){MSG_RULES, .rules = universe->rules});
    player_send(player, &(Message){MSG_HARD_RULES, .hard_rules = universe->hard_rules});
    if (!career)
        return;
    career->community.finances_sent = (MsgFinances){0};
    career_send_commander(career);
    bulletin_greet(career);
    career->community.mailbox_due = true;
    inbox_check(career);
    jobs_greet(career);
    saved_game_announce(career);
    wing_greet(career);
    if (!career->committed.docked)
        player_send(player, &(Message){MSG_TRAVEL, .travel = {TRAVEL_RESUMED}});
    if (universe->paused)
        player_send(player, &(Message){MSG_PAUSED, .paused = {true}});
}

static void leave(UNUSED void *state, Player *player)
{
    Career *career = career_of(player);
    if (!career)
        return;
    wing_sign_off(career);
    travel_suspend(career);
    bulletin_leave(career);
    save_queue_mark_urgent(career);
    career->requests.count = 0;
    free(career->scenario_state);
    career->scenario_state = NULL;
    career->player = NULL;
}

static bool may_pause(const Universe *universe)
{
    return universe->rules.solo && universe->career_count == 1;
}

static void set_paused(Universe *universe, bool paused)
{
    universe->paused = paused;
    broadcast_to_all(universe->game, &(Message){MSG_PAUSED, .paused = {paused}});
}

static void request(void *state, Player *player, const Message *message)
{
    Career *career = career_of(player);
    if (!career)
        return;
    const UniverseScenario *scenario = career->universe->scenario;
    if (message->type == MSG_WING_ORDER) {
        wing_request(career, &message->wing_order);
    } else if (message->type == MSG_FRIEND_ORDER) {
        wing_friend_request(career, &message->friend_order);
    } else if (message->type == MSG_SET_COURSE) {
        career->pilot.course = message->set_course.site;
    } else if (scenario && message->type == scenario->request_type) {
        scenario->request(career, message);
    } else if (message->type != MSG_PAUSE) {
        requests_take(career, message);
    } else if (may_pause(state)) {
        set_paused(state, message->pause.paused);
    } else {
        career_notify(career, NOTICE_NO_PAUSE);
    }
}

static void follow_settings(Universe *universe)
{
    MsgRules rules = rules_from(universe->game->settings);
    if (!house_rules_equal(&rules.house, &universe->rules.house)) {
        universe->rules = rules;
        broadcast_to_all(universe->game, &(Message){MSG_RULES, .rules = rules});
    }
    HardRules hard = preset_hard_rules(universe->game->settings);
    if (memcmp(&hard, &universe->hard_rules, sizeof hard) != 0) {
        universe->hard_rules = hard;
        broadcast_to_all(universe->game, &(Message){MSG_HARD_RULES, .hard_rules = hard});
    }
    CommunityRules community = preset_community_rules(universe->game->settings);
    if (memcmp(&community, &universe->community_rules, sizeof community) != 0) {
        universe->community_rules = community;
        for (int i = 0; i < universe->career_count; i++)
            bulletin_greet(universe->careers[i]);
    }
    if (universe->paused && !may_pause(universe))
        set_paused(universe, false);
}

static void prepare_pilot(Career *career)
{
    Player *player = career->player;
    if (career->scenario_state)
        career->universe->scenario->before_spawn(career);
    if (player_present(player))
        travel_enter_space(career);
    requests_serve(career);
    career->pilot.input = player->input;
    if (career->scenario_state)
        career->universe->scenario->before_tick(career);
    player->idle_ticks = career->pilot.commander.docked ? player->idle_ticks + 1 : 0;
}

static void finish_pilot(Career *career)
{
    if (career->scenario_state)
        career->universe->scenario->after_tick(career);
    bulletin_run(career);
    if (!career->pilot.bubble) /* their wreck has been cleared */
        regions_leave(career);
    career->player->viewpoint = (Viewpoint){.scene = career_scene(career),
                                            .ship = career->pilot.ship.slot,
                                            .own = career->region != NULL};
}

static void run_tick(void *state, Tick tick)
{
    Universe *universe = state;
    enrol_release(universe, false);
    follow_settings(universe);
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->player)
            prepare_pilot(universe->careers[i]);

    regions_run(universe, tick);
    for (int i = 0; i < universe->region_count; i++) {
        event_site_run(universe, universe->regions[i]);
        world_events_apply(universe, universe->regions[i]);
    }
    galaxy_events_run(universe);
    wings_run(universe);
    jobs_run(universe);
    save_queue_submit(universe);

    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->player)
            finish_pilot(universe->careers[i]);
    regions_free_empty(universe);
    for (int i = 0; i < universe->region_count; i++)
        spectators_add_scene(universe->game, &universe->regions[i]->scene);
}

static bool at_rest(const void *state)
{
    const Universe *universe = state;
    return universe->career_count == 0 && universe->region_count == 0 &&
           !universe->save_queue.batch_out && universe->save_queue.change_count == 0;
}

Eviction universe_evict(Game *game, const PublicKey *keys, int count, const char *name)
{
    Universe *universe = game->state;
    if (universe->save_queue.failing)
        return EVICTION_FAILED;
    bool pending = false;
    for (int i = 0; i < count; i++) {
        const Career *career = career_find_key(universe, &keys[i]);
        pending |= career != NULL;
        if (career && career->player)
            game_dismiss(game, career->player, REFUSAL_COMMANDER_EDITED);
    }
    for (int i = 0; i < universe->career_count; i++) {
        const Career *career = universe->careers[i];
        pending |= career->never_saved && name_equal(career->committed.name, name);
    }
    return pending ? EVICTION_PENDING : EVICTION_DONE;
}

const SharedCache *universe_shared(const Game *game)
{
    return game->mode == &universe_mode ? &((const Universe *)game->state)->shared : NULL;
}

void universe_set_scenario(Game *game, const UniverseScenario *scenario)
{
    Universe *universe = game->state;
    universe->scenario = scenario;
}

const Mode universe_mode = {.create = create,
                            .destroy = destroy,
                            .join = join,
                            .greet = greet,
                            .leave = leave,
                            .request = request,
                            .tick = run_tick,
                            .at_rest = at_rest};
