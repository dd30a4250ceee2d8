/* What a career bot does in space: fights what attacks it, and otherwise gets on with its work. */
#include "common/base/util.h"
#include "common/rules/career/hold.h"
#include "common/rules/flight/autopilot.h"
#include "tests/support/career_bot.h"

enum {
    LOOK_TICKS = 6,
    KEY_PRESS_TICKS = TICKS_PER_SECOND / 2,
    FINAL_APPROACH_RANGE = 3000,
    SHIFT_S = 8 * 60, /* at a site, before it goes home to sell */
    HURT_BELOW = 420, /* both shields and the energy together */
    SLOW_WITHIN = 1500,
    PRIZE_RANGE = 5000,
};

static bool on_scanner(const Contact *contact)
{
    return vec_in_box(contact->pose.position, SCANNER_RANGE);
}

static bool under_attack(const ViewState *view_state)
{
    for (int i = 0; i < view_state->contact_count; i++)
        if (fighter_is_prey(&view_state->contacts[i]) && on_scanner(&view_state->contacts[i]))
            return true;
    return false;
}

static void hold(CareerBot *bot, Input input, int ticks)
{
    bot->fighter.input = input;
    bot->pause_ticks = ticks;
}

static void fight(CareerBot *bot, const ViewState *view_state)
{
    fighter_look(&bot->fighter, view_state);
    bot->pause_ticks = bot->fighter.ticks_left * (bot->clumsy ? 2 : 1);
    if (bot->clumsy)
        bot->fighter.input.pressed = 0;
    if ((view_state->cockpit.lamps & LAMP_INCOMING) &&
        commander_has(&bot->career.commander, FITTING_ECM))
        bot->fighter.input.pressed |= PRESS_ECM;
}

static void attack(CareerBot *bot, const ViewState *view_state, const Contact *target)
{
    fighter_attack(&bot->fighter, view_state, target);
    bot->fighter.input.pressed = 0;
    bot->pause_ticks = bot->fighter.ticks_left;
}

static void approach(CareerBot *bot, const ViewState *view_state, Vec3 position)
{
    attack(bot, view_state, &(Contact){.type = TYPE_CANISTER, .pose.position = position});
    bool ahead = vec_normalize(position).z > (vec_length(position) < SLOW_WITHIN ? 0.95 : 0.8);
    bot->fighter.input.held &= (uint16_t) ~(HELD_FIRE | HELD_FASTER | HELD_SLOWER);
    bot->fighter.input.held |= ahead ? HELD_FASTER : HELD_SLOWER;
}

/* How much of a bother it is to get to, or INFINITY if it is of no use to this bot. Prizes lie
 * still, and a trader who has been robbed flies at full speed. */
static double cost_of(const CareerBot *bot, const Contact *contact)
{
    const double cruising_speed_max = 300, turning_cost = 2500, prize_bonus = 4000;
    ObjectKind kind = object_kind(contact->type);
    Vec3 at = contact->pose.position;
    double cost = vec_length(at) + turning_cost * (1 - vec_normalize(at).z);
    if (kind == KIND_CARGO && contact->speed == 0 && vec_length(at) < PRIZE_RANGE &&
        contact->type != TYPE_ALLOY_PLATE && commander_has(&bot->career.commander, FITTING_SCOOPS))
        return cost - prize_bonus;
    bool quarry = bot->living == LIVING_MINING
                      ? contact->type == TYPE_ASTEROID
                      : kind == KIND_SHIP && contact->type != TYPE_VIPER &&
                            !(contact->marks & MARK_PILOT) && contact->speed < cruising_speed_max;
    return quarry && on_scanner(contact) ? cost : INFINITY;
}

static void work_site(CareerBot *bot, const ViewState *view_state)
{
    const Contact *best = NULL;
    for (const Contact *contact = view_state->contacts;
         bot->living != LIVING_HUNTING &&
         contact < view_state->contacts + view_state->contact_count;
         contact++)
        if (cost_of(bot, contact) < (best ? cost_of(bot, best) : INFINITY))
            best = contact;
    bot->busy = best;
    if (!best)
        hold(bot, (Input){.held = HELD_SLOWER}, LOOK_TICKS);
    else if (object_kind(best->type) == KIND_CARGO)
        approach(bot, view_state, best->pose.position);
    else
        attack(bot, view_state, best);
}

static bool shift_is_over(const CareerBot *bot, const ViewState *view_state)
{
    const Commander *commander = &bot->career.commander;
    const Cockpit *cockpit = &view_state->cockpit;
    Good ore = site_ore(career_state_here(&bot->career));
    for (int i = 0; i < bot->wing_size; i++)
        if (bot->wing[i]->going_home &&
            system_id_equal(bot->wing[i]->career.commander.system, commander->system))
            return true;
    return bot->client->sim->now_s - bot->launched_s > SHIFT_S || hold_free(commander) < 2 ||
           hold_room_for(commander, ore) < 4 ||
           cockpit->fore_shield + cockpit->aft_shield + cockpit->energy < HURT_BELOW;
}

static void dock(CareerBot *bot, const ViewState *view_state)
{
    AutopilotView bearings;
    if (!merchant_take_bearings(view_state, &bearings)) {
        hold(bot, (Input){0}, LOOK_TICKS);
        return;
    }
    double range = vec_length(bearings.station.position);
    bool has_course = job_state_course(&bot->career) == SITE_STATION;
    bool at_site = site_at(career_state_here(&bot->career), view_state->viewer.position);
    Input input = autopilot_steer(&bearings);
    if (has_course && range > JUMP_STATION_CLEARANCE &&
        (at_site || job_state_site(&bot->career) == SITE_STATION ||
         vec_normalize(bearings.station.position).z > 0.9))
        input.pressed = PRESS_JUMP;
    bot->busy = range < FINAL_APPROACH_RANGE;
    hold(bot, input, input.pressed ? KEY_PRESS_TICKS : LOOK_TICKS);
}

/* Returns whether the bot is on its way to another system. */
static bool leave_system(CareerBot *bot, const ViewState *view_state)
{
    const Commander *commander = &bot->career.commander;
    if (bot->destination < 0 ||
        (bot->destination == commander->system.index && !commander->in_witchspace))
        return false;
    if (bot->career.chosen != bot->destination)
        career_state_choose(&bot->career, bot->destination);
    uint8_t target = (uint8_t)career_state_target(&bot->career);
    bool in_range = voyage_jump_range(commander, target) == JUMP_IN_RANGE;
    for (int index = 0; commander->in_witchspace && !in_range && index < GALAXY_SYSTEMS; index++) {
        target = (uint8_t)index;
        in_range = voyage_jump_range(commander, target) == JUMP_IN_RANGE;
    }
    if (!in_range && !commander->in_witchspace)
        return false;
    if (view_state->cockpit.countdown == 0)
        sim_send(bot->client,
                 &(Message){MSG_ORDER,
                            .order = {in_range ? ORDER_HYPERSPACE : ORDER_SELF_DESTRUCT, target}});
    return true;
}

/* Returns false if it has only just told the server, and must look again. */
static bool set_course(CareerBot *bot, const ViewState *view_state)
{
    JobState *jobs = &bot->career.jobs;
    Site site = career_bot_site(bot);
    bot->going_home |= site == SITE_NONE ? job_state_site(&bot->career) <= SITE_STATION
                                         : shift_is_over(bot, view_state);
    jobs->picked = bot->going_home ? SITE_NONE : site;
    Site course = job_state_course(&bot->career);
    if (course == jobs->course_sent)
        return true;
    jobs->course_sent = course;
    sim_send(bot->client, &(Message){MSG_SET_COURSE, .set_course = {course}});
    return false;
}

void career_bot_fly(CareerBot *bot, const ViewState *view_state)
{
    bool leaving = leave_system(bot, view_state);
    bool on_course = leaving || set_course(bot, view_state);
    bool at_site = view_state->has_goal && vec_length(view_state->goal) < SITE_RADIUS;
    ObjectiveKind objective = job_objective(&bot->career.commander.work.job).kind;
    bot->busy = under_attack(view_state);
    bot->trip_eventful |= bot->busy;
    if (bot->idle && (bot->busy || at_site)) {
        hold(bot, (Input){0}, LOOK_TICKS);
    } else if (bot->busy) {
        fight(bot, view_state);
    } else if (leaving || !on_course) {
        hold(bot, (Input){0}, KEY_PRESS_TICKS);
    } else if (!view_state->has_goal) {
        dock(bot, view_state);
    } else if (!at_site) {
        hold(bot, (Input){.pressed = PRESS_JUMP}, KEY_PRESS_TICKS);
    } else if (career_bot_site(bot) != SITE_NONE) {
        work_site(bot, view_state);
    } else if (objective == OBJECTIVE_REACH) {
        bot->busy = view_state->goal_is_object;
        approach(bot, view_state, view_state->goal);
    } else {
        hold(bot, (Input){.held = HELD_SLOWER}, LOOK_TICKS);
    }
}
