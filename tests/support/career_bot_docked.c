/* What a career bot does at a station: sells, refuels, shops, finds work and launches. */
#include "common/base/util.h"
#include "common/rules/career/refit.h"
#include "tests/support/career_bot.h"

enum { KEY_PRESS_TICKS = 2 * TICKS_PER_SECOND, FLOAT_TENTHS = 3000 /* kept back when shopping */ };

enum { MARKET_REST_S = 3600 };

bool career_bot_try_deal(CareerBot *bot, Deal deal, int64_t reserve_tenths)
{
    const Commander *commander = &bot->career.commander;
    DealQuote quote = deal_quote(commander, deal, &bot->career.rules.house.deals);
    if (quote.result != DEAL_DONE || quote.cost_tenths + reserve_tenths > commander->cash_tenths)
        return false;
    sim_send(bot->client, &(Message){MSG_DEAL, .deal = deal});
    return true;
}

static void send_work_order(CareerBot *bot, WorkOrderKind kind, uint32_t what)
{
    sim_send(bot->client, &(Message){MSG_WORK_ORDER, .work_order = {kind, what}});
}

static bool shop(CareerBot *bot)
{
    static const Equipment WISHES[] = {EQUIPMENT_BEAM_LASER,       EQUIPMENT_ECM,
                                       EQUIPMENT_LARGE_BAY,        EQUIPMENT_SCOOPS,
                                       EQUIPMENT_EXTRA_ENERGY,     EQUIPMENT_MILITARY_LASER,
                                       EQUIPMENT_DOCKING_COMPUTER, EQUIPMENT_IFF};
    const Commander *commander = &bot->career.commander;
    for (int i = 0; i < COUNT_OF(WISHES); i++) {
        bool wanted = bot->shops || equipment_aboard(&bot->as_issued, WISHES[i]);
        bool worse =
            WISHES[i] == EQUIPMENT_BEAM_LASER && commander->lasers[VIEW_FRONT] == LASER_MILITARY;
        if (wanted && !worse &&
            career_bot_try_deal(bot, (Deal){DEAL_BUY_EQUIPMENT, (uint8_t)WISHES[i], 0, 0},
                                FLOAT_TENTHS))
            return true;
    }
    Refit refit = refit_cheapest(commander);
    if (!bot->shops || !bot->career.jobs.rules.play.refits || refit == REFIT_COUNT ||
        refit_price(commander, refit) + 10 * (int64_t)FLOAT_TENTHS > commander->cash_tenths)
        return false;
    send_work_order(bot, WORK_ORDER_BUY_REFIT, refit);
    return true;
}

/* A trader goes by profit and, a little, by safety, and leaves a worn route. Anybody else wanders
 * to where their site is. */
static int choose_system(CareerBot *bot)
{
    const Commander *commander = &bot->career.commander;
    Site site = career_bot_site(bot);
    double now_s = bot->client->sim->now_s;
    double *worn_here = &bot->worn_until_s[commander->system.index];
    *worn_here = fmax(*worn_here, now_s) + MARKET_REST_S;
    int best = -1;
    double best_score = 0;
    for (int index = 0; index < GALAXY_SYSTEMS; index++) {
        const StarSystem *system = &bot->career.galaxy.systems[index];
        if (voyage_jump_range(commander, (uint8_t)index) != JUMP_IN_RANGE)
            continue;
        double score = rng_real(&bot->rng, 1, 1.3);
        if (bot->living == LIVING_TRADING)
            score *= (deal_best_trade(commander, system->economy, false).profit_tenths + 1.0) *
                     (system->government + GOVERNMENT_COUNT) /
                     (1 + 2 * fmax(bot->worn_until_s[index] - now_s, 0) / MARKET_REST_S);
        else
            score += site_exists(system, site);
        if (score > best_score) {
            best_score = score;
            best = index;
        }
    }
    return best;
}

static bool buy_cargo(CareerBot *bot)
{
    if (bot->living != LIVING_TRADING || bot->destination < 0 || job_held(&bot->career.commander))
        return false;
    TradeTip tip = deal_best_trade(&bot->career.commander,
                                   bot->career.galaxy.systems[bot->destination].economy, false);
    return tip.units > 0 &&
           career_bot_try_deal(bot,
                               (Deal){DEAL_BUY_GOODS, (uint8_t)tip.good, (uint8_t)tip.units, 0}, 0);
}

static bool suits(const CareerBot *bot, const Job *offer)
{
    const Commander *commander = &bot->career.commander;
    bool carrying = offer->kind == JOB_HAULAGE || offer->kind == JOB_PASSENGERS;
    bool unopposed = offer->waves_beaten >= job_waves(offer);
    bool stranded = commander->fuel_tenths < hull_spec(commander->hull)->tank_tenths;
    return (bot->living == LIVING_ANY_JOB || (stranded && unopposed) ||
            (bot->living == LIVING_COURIER && carrying) ||
            (bot->living == LIVING_ESCORT && offer->kind == JOB_ESCORT)) &&
           job_check_offer(commander, offer) == WORK_ALLOWED &&
           career_state_distance(&bot->career, offer->system.index) <= commander->fuel_tenths &&
           (unopposed || (commander->lasers[VIEW_FRONT] != LASER_NONE &&
                          offer->grade <= job_fair_grade(commander)));
}

static bool is_follower(const CareerBot *bot)
{
    return bot->wing && bot->wing[0] != bot;
}

static bool take_job(CareerBot *bot)
{
    const JobBoard *board = &bot->career.jobs.board;
    const Job *best = NULL;
    double best_score = 0;
    for (int i = 0; i < board->count && !job_held(&bot->career.commander); i++) {
        const Job *offer = &board->offers[i];
        double score = offer->pay_tenths * rng_real(&bot->rng, 1, 2); /* for variety */
        bool wanted = is_follower(bot)
                          ? offer->id == bot->wing[0]->career.commander.work.job.id &&
                                job_check_offer(&bot->career.commander, offer) == WORK_ALLOWED
                          : suits(bot, offer);
        if (wanted && score > best_score) {
            best = offer;
            best_score = score;
        }
    }
    if (best)
        send_work_order(bot, WORK_ORDER_TAKE_JOB, best->id);
    return best;
}

/* The leader waits for those who are still flying in this system, and they for the leader. */
static bool awaits_wing(const CareerBot *bot)
{
    for (int i = 0; i < bot->wing_size; i++) {
        const Commander *mate = &bot->wing[i]->career.commander;
        if (!system_id_equal(mate->system, bot->career.commander.system))
            continue;
        if (is_follower(bot)
                ? i == 0 && !bot->wing[0]->planned && (mate->docked || bot->wing[0]->going_home)
                : !mate->docked && !bot->wing[i]->idle)
            return true;
    }
    return false;
}

static void plan(CareerBot *bot)
{
    const Commander *commander = &bot->career.commander;
    Site site = career_bot_site(bot);
    bool stays = site == SITE_HAUNT && site_exists(career_state_here(&bot->career), site);
    if (job_held(commander))
        bot->destination = commander->work.job.system.index;
    else if (is_follower(bot))
        bot->destination = bot->wing[0]->destination >= 0
                               ? bot->wing[0]->destination
                               : bot->wing[0]->career.commander.system.index;
    else
        bot->destination = stays ? -1 : choose_system(bot);
    bot->planned = true;
}

static bool followers_ready(const CareerBot *bot)
{
    for (int i = 1; i < bot->wing_size && !is_follower(bot); i++) {
        const Commander *mate = &bot->wing[i]->career.commander;
        if (mate->docked && system_id_equal(mate->system, bot->career.commander.system) &&
            !bot->wing[i]->planned)
            return false;
    }
    return true;
}

void career_bot_act_docked(CareerBot *bot)
{
    bot->pause_ticks = KEY_PRESS_TICKS;
    if (!bot->sold) {
        bot->sold = true;
        if (career_bot_try_deal(bot, (Deal){.kind = DEAL_SELL_ALL_GOODS}, 0))
            return;
    }
    if (!bot->planned) {
        if (career_bot_try_deal(bot, (Deal){.kind = DEAL_BUY_FUEL}, 0) || shop(bot) ||
            awaits_wing(bot) || take_job(bot))
            return;
        plan(bot);
    }
    if (!buy_cargo(bot) && followers_ready(bot))
        sim_send(bot->client, &(Message){MSG_ORDER, .order = {ORDER_LAUNCH, 0}});
}
