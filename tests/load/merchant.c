#include "tests/load/merchant.h"

#include "common/base/util.h"
#include "common/rules/flight/autopilot.h"

enum {
    PAUSE_FRAMES_MIN = 6,
    PAUSE_FRAMES_MAX = 24,
    RETRY_FRAMES = 10 * TICKS_PER_SECOND, /* with no answer by then, it asks again */
    LOT_UNITS_MAX = 4,
    LOOK_TICKS = 6,
    LOOKS_PER_JUMP = 8,
    FLEE_RANGE = 3000, /* this near to the station, it docks rather than fights */
};

/* Picks a market in range by profit, with a random factor and a bias towards safe governments. */
static int choose_destination(Merchant *merchant)
{
    const Commander *commander = &merchant->commander;
    int best = -1;
    double best_score = 0;
    for (int index = 0; index < GALAXY_SYSTEMS; index++) {
        if (voyage_jump_range(commander, (uint8_t)index) != JUMP_IN_RANGE)
            continue;
        StarSystem system = system_at((SystemId){commander->system.galaxy, (uint8_t)index});
        int profit = deal_best_trade(commander, system.economy, false).profit_tenths;
        double score = (profit + 1.0) * (system.government + 1) * rng_real(&merchant->rng, 1, 2);
        if (score > best_score) {
            best_score = score;
            best = index;
        }
    }
    return best;
}

static void schedule(Merchant *merchant, Task next)
{
    merchant->task = next;
    merchant->idle_frames = rng_between(&merchant->rng, PAUSE_FRAMES_MIN, PAUSE_FRAMES_MAX);
}

static void on_deal_answer(Merchant *merchant, const MsgDealAnswer *answer)
{
    merchant->deals += answer->result == DEAL_DONE;
    if (answer->deal.kind == DEAL_BUY_FUEL)
        merchant->destination = choose_destination(merchant);
    schedule(merchant, answer->deal.kind == DEAL_SELL_ALL_GOODS ? TASK_REFUEL : TASK_BUY);
}

static void on_travel(Merchant *merchant, Travel travel)
{
    merchant->dockings += travel == TRAVEL_DOCKED;
    if (travel == TRAVEL_MISJUMP)
        merchant->destination = choose_destination(merchant);
    bool leaving =
        travel == TRAVEL_MISJUMP || (travel == TRAVEL_LAUNCHED && merchant->destination >= 0);
    schedule(merchant, merchant->commander.docked ? TASK_SELL
                       : leaving                  ? TASK_LEAVE_SYSTEM
                                                  : TASK_NONE);
}

/* Another node has taken over. The plan holds unless the last save was made somewhere else. */
static void on_resumed(Merchant *merchant, const Commander *saved)
{
    merchant->has_resumed = false;
    merchant->has_career = saved->docked == merchant->commander.docked &&
                           system_id_equal(saved->system, merchant->commander.system);
    schedule(merchant, merchant->task);
}

void merchant_receive(Merchant *merchant, const Message *message)
{
    if (message->type == MSG_WELCOME) {
        merchant->has_resumed = merchant->has_career;
    } else if (message->type == MSG_FINANCES) {
        merchant->finances = message->finances;
    } else if (message->type == MSG_COMMANDER) {
        if (merchant->has_resumed)
            on_resumed(merchant, &message->commander);
        merchant->commander = commander_with_finances(&message->commander, &merchant->finances);
        if (!merchant->has_career)
            on_travel(merchant,
                      merchant->commander.in_witchspace ? TRAVEL_MISJUMP : TRAVEL_RESUMED);
        merchant->has_career = true;
    } else if (message->type == MSG_DEAL_ANSWER) {
        on_deal_answer(merchant, &message->deal_answer);
    } else if (message->type == MSG_TRAVEL && message->travel.kind != TRAVEL_RESUMED) {
        on_travel(merchant, message->travel.kind);
    }
}

static Message deal(DealKind kind, Good good, int units)
{
    return (Message){.type = MSG_DEAL, .deal = {kind, (uint8_t)good, (uint8_t)units, 0}};
}

static Message order(OrderKind kind, int what)
{
    return (Message){.type = MSG_ORDER, .order = {kind, (uint8_t)what}};
}

static Message buy_or_launch(Merchant *merchant)
{
    if (merchant->destination < 0)
        return order(ORDER_LAUNCH, 0);
    SystemId id = {merchant->commander.system.galaxy, (uint8_t)merchant->destination};
    TradeTip tip = deal_best_trade(&merchant->commander, system_at(id).economy, false);
    if (tip.units == 0)
        return order(ORDER_LAUNCH, 0);
    return deal(DEAL_BUY_GOODS, tip.good,
                min_int(tip.units, rng_between(&merchant->rng, 1, LOT_UNITS_MAX)));
}

bool merchant_request(Merchant *merchant, Message *request)
{
    if (merchant->task == TASK_NONE || --merchant->idle_frames > 0)
        return false;
    merchant->idle_frames = RETRY_FRAMES;
    if (merchant->task == TASK_SELL)
        *request = deal(DEAL_SELL_ALL_GOODS, 0, 0);
    else if (merchant->task == TASK_REFUEL)
        *request = deal(DEAL_BUY_FUEL, 0, 0);
    else if (merchant->task == TASK_BUY)
        *request = buy_or_launch(merchant);
    else if (merchant->destination >= 0)
        *request = order(ORDER_HYPERSPACE, merchant->destination);
    else
        *request = order(ORDER_SELF_DESTRUCT, 0); /* stranded in witchspace */
    return true;
}

bool merchant_take_bearings(const ViewState *view_state, AutopilotView *bearings)
{
    *bearings = (AutopilotView){.motion = view_state->motion, .handling = view_state->handling};
    const Contact *station = view_state_first_of_kind(view_state, KIND_STATION);
    const Contact *planet = view_state_first_of_kind(view_state, KIND_PLANET);
    const Contact *sun = view_state_first_of_kind(view_state, KIND_SUN);
    if (!station || !planet || !sun)
        return false;
    bearings->station = station->pose;
    bearings->spin_rad = station_spin_rad(station->roll);
    bearings->planet = planet->pose.position;
    bearings->sun = sun->pose.position;
    return true;
}

static bool enemy_is_near(const ViewState *view_state)
{
    for (int i = 0; i < view_state->contact_count; i++)
        if (fighter_is_prey(&view_state->contacts[i]) &&
            vec_in_box(view_state->contacts[i].pose.position, SCANNER_RANGE))
            return true;
    return false;
}

void merchant_look(Merchant *merchant, Fighter *fighter, const ViewState *view_state)
{
    AutopilotView bearings;
    bool homing =
        merchant_take_bearings(view_state, &bearings) && merchant->task != TASK_LEAVE_SYSTEM;
    bool fleeing = homing && vec_length(bearings.station.position) < FLEE_RANGE;
    if (!merchant->has_career || (enemy_is_near(view_state) && !fleeing)) {
        fighter_look(fighter, view_state);
        return;
    }
    fighter->input = homing ? autopilot_steer(&bearings) : (Input){0};
    fighter->ticks_left = LOOK_TICKS;
    if (++merchant->looks % LOOKS_PER_JUMP != 0)
        fighter->input.pressed = 0;
}
