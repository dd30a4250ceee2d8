#include "server/career/universe.h"

#include <stdlib.h>

#include "common/util.h"
#include "server/career/enrol.h"
#include "server/career/ledger.h"
#include "server/career/preset.h"
#include "server/career/regions.h"
#include "server/career/requests.h"
#include "server/career/tidings.h"
#include "server/career/travel.h"
#include "server/career/wing.h"
#include "server/training/drill.h"

static MsgRules rules_from(const Settings *settings)
{
    return (MsgRules){preset_house_rules(settings), settings->universe.solo};
}

static void *create(Game *game)
{
    Universe *universe = allocate(1, sizeof *universe);
    universe->game = game;
    universe->rules = rules_from(game->settings);
    return universe;
}

/* Every guest has left by now. */
static void destroy(void *state)
{
    Universe *universe = state;
    if (universe->career_count > 0 && !ledger_flush(universe))
        game_log(universe->game, "the last changes to %d commanders could not be saved",
                 universe->career_count);
    enrol_release(universe, true);
    regions_free_empty(universe);
    free(universe->careers);
    free(universe->regions);
    free(universe->ledger.batch);
    free(universe);
}

static Refusal join(void *state, Guest *guest)
{
    if (guest->spectator)
        return enrol_name_taken(state, guest) ? REFUSAL_NAME_TAKEN : REFUSAL_NONE;
    return enrol_guest(state, guest);
}

static void greet(void *state, Guest *guest)
{
    const Universe *universe = state;
    Career *career = career_of(guest);
    guest_send(guest, &(Message){MSG_RULES, .rules = universe->rules});
    if (!career)
        return;
    guest_send(guest, &(Message){MSG_COMMANDER, .commander = career->committed});
    wing_greet(career);
    if (!career->committed.docked)
        guest_send(guest, &(Message){MSG_TRAVEL, .travel = {TRAVEL_RESUMED}});
    if (universe->paused)
        guest_send(guest, &(Message){MSG_PAUSED, .paused = {true}});
}

static void leave(UNUSED void *state, Guest *guest)
{
    Career *career = career_of(guest);
    if (!career)
        return;
    wing_leave(career);
    travel_suspend(career);
    ledger_hurry(career);
    career->requests.count = 0;
    career->guest = NULL;
}

static void tell_everybody(const Game *game, const Message *message)
{
    for (int i = 0; i < game->guest_count; i++)
        guest_send(game->guests[i], message);
}

static bool may_pause(const Universe *universe)
{
    return universe->rules.solo && universe->career_count == 1;
}

static void set_paused(Universe *universe, bool paused)
{
    universe->paused = paused;
    tell_everybody(universe->game, &(Message){MSG_PAUSED, .paused = {paused}});
}

static void request(void *state, Guest *guest, const Message *message)
{
    Career *career = career_of(guest);
    if (!career)
        return;
    if (message->type == MSG_WING_ORDER) {
        wing_request(career, &message->wing_order);
    } else if (message->type == MSG_DRILL) {
        drill_request(career, &message->drill);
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
        tell_everybody(universe->game, &(Message){MSG_RULES, .rules = rules});
    }
    if (universe->paused && !may_pause(universe))
        set_paused(universe, false);
}

static void prepare_pilot(Career *career)
{
    Guest *guest = career->guest;
    drill_stage(career);
    if (guest_present(guest))
        travel_enter_space(career);
    requests_serve(career);
    career->pilot.input = guest->input;
    drill_direct(career);
    guest->idle_ticks = career->pilot.commander.docked ? guest->idle_ticks + 1 : 0;
}

static void aim_pilot(Career *career)
{
    drill_judge(career);
    if (!career->pilot.bubble) /* their wreck has been cleared */
        regions_leave(career);
    career->guest->viewpoint = (Viewpoint){.scene = career_scene(career),
                                           .ship = career->pilot.ship.slot,
                                           .own = career->region != NULL};
}

static void run_tick(void *state, Tick tick)
{
    Universe *universe = state;
    ledger_collect(universe);
    enrol_release(universe, false);
    follow_settings(universe);
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->guest)
            prepare_pilot(universe->careers[i]);

    regions_run(universe, tick);
    for (int i = 0; i < universe->region_count; i++)
        tidings_hear(universe, universe->regions[i]);
    wings_run(universe);
    ledger_submit(universe);

    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->guest)
            aim_pilot(universe->careers[i]);
    regions_free_empty(universe);
    for (int i = 0; i < universe->region_count; i++)
        gallery_offer(universe->game, &universe->regions[i]->scene);
}

static bool at_rest(const void *state)
{
    const Universe *universe = state;
    return universe->career_count == 0 && universe->region_count == 0;
}

bool universe_evict(Game *game, const PublicKey *key)
{
    Universe *universe = game->state;
    if (!ledger_flush(universe))
        return false;
    for (int i = 0; i < universe->career_count; i++) {
        const Career *career = universe->careers[i];
        if (career->guest && public_key_equal(&career->key, key))
            game_dismiss(game, career->guest, REFUSAL_COMMANDER_EDITED);
    }
    bool saved = ledger_flush(universe);
    enrol_release(universe, false);
    return saved;
}

const Mode universe_mode = {.create = create,
                            .destroy = destroy,
                            .join = join,
                            .greet = greet,
                            .leave = leave,
                            .request = request,
                            .tick = run_tick,
                            .at_rest = at_rest};
