#include "server/modes/training/drill.h"

#include "common/base/util.h"
#include "common/rules/career/deal.h"
#include "common/rules/galaxy/layout.h"
#include "server/modes/training/demo.h"
#include "server/modes/training/props.h"
#include "server/modes/universe/preset.h"
#include "server/modes/universe/regions.h"
#include "server/modes/universe/save_queue.h"

enum { RETRY_TICKS = 2 * TICKS_PER_SECOND, LANE_START = 2500 };

static void drill_request(Career *career, const Message *message)
{
    const Universe *universe = career->universe;
    if (!universe->game->settings->universe.training || universe->career_count > 1)
        return;
    if (!career->scenario_state)
        career->scenario_state = allocate(1, sizeof(DrillState));
    *drill_state_of(career) = (DrillState){.asked = true, .request = message->drill};
}

static void load_cargo(Career *career)
{
    Commander *commander = &career->pilot.commander;
    Deal deal = {.kind = DEAL_BUY_GOODS,
                 .what = TRADE_RUN_GOOD,
                 .units = (uint8_t)deal_most_units(commander, TRADE_RUN_GOOD)};
    deal_apply(commander, deal, &career->universe->rules.house.deals, &career->universe->game->rng);
}

static void issue_commander(Career *career, Drill drill)
{
    bool trading = drill == DRILL_BERTH || drill == DRILL_VOYAGE || drill == DRILL_DOCKING;
    StartingKit kit = STARTING_KIT_CLASSIC;
    kit.fittings = preset_kit(career->universe->game->settings).fittings;
    if (!trading) {
        kit.lasers[VIEW_FRONT] = LASER_BEAM;
        kit.fittings = FITTING_ECM | FITTING_EXTRA_ENERGY;
        kit.cash_tenths = 0;
    }
    Commander *commander = &career->pilot.commander;
    *commander = commander_new(career->committed.name, career->committed.registration, &kit,
                               universe_market(career->universe, SYSTEM_LAVE));
    career->pilot.unrewarded = drill == DRILL_DEMO;
    if (!trading)
        commander->fuel_tenths = 0;
    if (drill == DRILL_VOYAGE || drill == DRILL_DOCKING)
        load_cargo(career);
    if (drill != DRILL_BERTH && drill != DRILL_VOYAGE)
        voyage_launch(commander);
    if (drill == DRILL_DOCKING)
        voyage_hyperspace(commander, TRADE_RUN_MARKET.index, false, &career->universe->game->rng);
}

static Pose starting_pose(const Commander *commander, Drill drill)
{
    const Vec3 beside_planet = {0.35, 0.05, 0};
    StarSystem system = system_at(commander->system);
    SystemLayout layout = system_layout(&system);
    if (drill != DRILL_DOCKING) /* the planet in view makes turns easy to see */
        return pose_facing((Vec3){0}, vec_add(vec_normalize(layout.planet), beside_planet),
                           POSE_ORIGIN.roof);
    Pose station = layout.station;
    return pose_facing(vec_along(station.position, station.nose, LANE_START),
                       vec_scale(station.nose, -1), station.side);
}

/* Respawns the ship at rest in a new, empty bubble. */
static void move_ship(Career *career, Drill drill)
{
    Commander *commander = &career->pilot.commander;
    regions_leave(career);
    regions_free_empty(career->universe);
    commander->legal_record = 0;
    career->whereabouts = (Whereabouts){.entry = ENTRY_RESUME,
                                        .pose = starting_pose(commander, drill),
                                        .energy = GAUGE_MAX,
                                        .fore_shield = GAUGE_MAX,
                                        .aft_shield = GAUGE_MAX};
    career->urgent = true;
    if (!commander->docked)
        career_send_after_commit(career, &(Message){MSG_TRAVEL, .travel = {TRAVEL_LAUNCHED}});
}

static void drill_begin(Career *career)
{
    DrillState *state = drill_state_of(career);
    /* Wait for any pending change, because rolling it back would restore the old commander. */
    if (!state->asked || career->pending_change.open)
        return;
    MsgDrill request = state->request;
    state->asked = false;
    state->begun = true;
    state->report.attempt = request.attempt;
    if (request.restart)
        issue_commander(career, request.drill);
    if (request.restart || (request.drill == DRILL_DOCKING && career_live_ship(career)))
        move_ship(career, request.drill);
}

static void set_up_lesson(DrillState *state, Object *ship)
{
    if (state->report.phase == DRILL_PREPARING) {
        state->prop = props_set(ship, state->request.drill);
        state->report.phase = DRILL_RUNNING;
    }
}

static void drill_before_tick(Career *career)
{
    DrillState *state = drill_state_of(career);
    Object *ship = career_live_ship(career);
    if (!state->begun || career->universe->paused)
        return;
    if (ship && state->request.drill == DRILL_DEMO)
        demo_before_tick(state, ship, career->universe->game->tick);
    else if (ship)
        set_up_lesson(state, ship);
    else if (career->pilot.commander.docked && state->report.phase == DRILL_PREPARING)
        state->report.phase = DRILL_RUNNING;
}

/* A lesson cannot be failed. Shortly after it goes wrong, its scene is set again. */
static void judge_lesson(Career *career, const Object *ship)
{
    DrillState *state = drill_state_of(career);
    Drill drill = state->request.drill;
    PropVerdict verdict = props_judge(ship, drill, state->prop, career_scene(career));
    if (verdict == PROP_DEALT_WITH) {
        state->report.phase = DRILL_PASSED;
    } else if ((verdict == PROP_SPOILT || state->wrong_ticks > 0) &&
               ++state->wrong_ticks >= RETRY_TICKS) {
        state->wrong_ticks = 0;
        state->report.retries++;
        state->report.phase = DRILL_PREPARING;
        state->request.restart = false;
        state->asked = true;
    }
}

static void send_report(Career *career)
{
    DrillState *state = drill_state_of(career);
    const MsgDrillReport *now = &state->report, *last_sent = &state->last_sent;
    if (now->phase == DRILL_PREPARING ||
        (now->phase == last_sent->phase && now->retries == last_sent->retries &&
         now->ships_left == last_sent->ships_left && now->seconds == last_sent->seconds))
        return;
    /* The report must not arrive before the commander changes that it refers to. */
    if (save_queue_is_pending(career))
        return;
    career_send(career, &(Message){MSG_DRILL_REPORT, .drill_report = *now});
    state->last_sent = *now;
}

static void drill_after_tick(Career *career)
{
    DrillState *state = drill_state_of(career);
    const Object *ship = career_live_ship(career);
    DrillPhase phase = state->report.phase;
    if (!state->begun || career->universe->paused)
        return;
    if (state->request.drill == DRILL_DEMO && (phase == DRILL_ENTRANCE || phase == DRILL_RUNNING))
        demo_after_tick(state, ship, career_scene(career));
    else if (ship && phase == DRILL_RUNNING)
        judge_lesson(career, ship);
    send_report(career);
}

const UniverseScenario training_scenario = {.request_type = MSG_DRILL,
                                            .request = drill_request,
                                            .before_spawn = drill_begin,
                                            .before_tick = drill_before_tick,
                                            .after_tick = drill_after_tick};
