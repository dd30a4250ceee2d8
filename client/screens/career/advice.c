#include "client/screens/career/advice.h"

#include "common/base/util.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/refit.h"

int advice_galactic_price(Good good)
{
    int sum = 0;
    for (Economy economy = 0; economy < ECONOMY_COUNT; economy++)
        sum += market_average_price(good, economy);
    return sum / ECONOMY_COUNT;
}

static bool worth_more(const StarSystem *system, int profit, const StarSystem *rival,
                       int rival_profit)
{
    return profit > rival_profit ||
           (rival && profit == rival_profit && system->government > rival->government);
}

int advice_best_market(const CareerState *career_state)
{
    const Commander *commander = &career_state->commander;
    const StarSystem *best = NULL;
    int best_profit = 0;
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        const StarSystem *system = &career_state->galaxy.systems[i];
        /* Dangerous systems are never suggested. */
        if (i == commander->system.index || system->government <= GOVERNMENT_FEUDAL ||
            career_state_distance(career_state, i) > hull_spec(commander->hull)->tank_tenths)
            continue;
        int profit = deal_best_trade(commander, system->economy, false).profit_tenths;
        if (worth_more(system, profit, best, best_profit)) {
            best = system;
            best_profit = profit;
        }
    }
    return best ? best->id.index : -1;
}

static ShortText trade_text(const CareerState *career_state, int index)
{
    const StarSystem *system = &career_state->galaxy.systems[index];
    TradeTip tip = deal_best_trade(&career_state->commander, system->economy, false);
    if (tip.units == 0)
        return format_text("Nothing more that you can buy would pay at %s.", system->name);
    return format_text("%s of %s should gain %s Cr at %s.", format_units(tip.good, tip.units).text,
                       good_name(tip.good), format_whole_credits(tip.profit_tenths).text,
                       system->name);
}

/* What the cargo should fetch in an economy. */
static int cargo_worth(const Commander *commander, Economy economy)
{
    int tenths = 0;
    for (Good good = 0; good < GOOD_COUNT; good++)
        tenths += commander->cargo[good] * market_average_price(good, economy);
    return tenths;
}

ShortText advice_trade(const CareerState *career_state)
{
    const Commander *commander = &career_state->commander;
    Economy economy = career_state->galaxy.systems[career_state->chosen].economy;
    int worth = cargo_worth(commander, economy);
    if (!career_state_has_destination(career_state))
        return (ShortText){""};
    if (commander->docked && (worth == 0 || deal_best_trade(commander, economy, false).units > 0))
        return trade_text(career_state, career_state->chosen);
    return worth ? format_text("Your cargo should fetch %s Cr there.",
                               format_whole_credits(worth).text)
                 : (ShortText){""};
}

ShortText advice_route(const CareerState *career_state)
{
    int target = career_state_target(career_state);
    const Route *route = &career_state->route;
    bool fuelled = voyage_jump_range(&career_state->commander, (uint8_t)target) == JUMP_IN_RANGE;
    if (!career_state_has_destination(career_state))
        return (ShortText){"You are here."};
    if (target == career_state->chosen && fuelled)
        return (ShortText){"One jump."};
    if (route->jumps == 0)
        return (ShortText){"No route: a gap is too wide for your tank."};
    if (route->jumps == 1)
        return (ShortText){"One jump, with more fuel."};
    return format_text(
        "%d jumps, %s. First %s%s.", route->jumps, format_distance(route->fuel_tenths).text,
        career_state->galaxy.systems[target].name, fuelled ? "" : ", with more fuel");
}

/* Cargo that should be sold here: it fetches more than usual, and more than it cost. */
static bool sells_well(const CareerState *career_state, Good good)
{
    int price = deal_sell_price(&career_state->commander, good),
        paid = career_state->paid_tenths[good];
    return career_state->commander.cargo[good] > 0 &&
           price > (paid ? paid : advice_galactic_price(good));
}

/* The first of the usual upgrades that is on sale, affordable and leaves money to trade with. */
static Equipment next_upgrade(const CareerState *career_state)
{
    static const Equipment WISHES[] = {EQUIPMENT_LARGE_BAY,     EQUIPMENT_ECM,
                                       EQUIPMENT_BEAM_LASER,    EQUIPMENT_DOCKING_COMPUTER,
                                       EQUIPMENT_SCOOPS,        EQUIPMENT_EXTRA_ENERGY,
                                       EQUIPMENT_MILITARY_LASER};
    const Commander *commander = &career_state->commander;
    for (int i = 0; i < COUNT_OF(WISHES); i++) {
        Deal deal = {.kind = DEAL_BUY_EQUIPMENT, .what = (uint8_t)WISHES[i]};
        DealQuote quote = deal_quote(commander, deal, &career_state->rules.house.deals);
        if (quote.result == DEAL_DONE && quote.cost_tenths > 0 &&
            quote.cost_tenths <= commander->cash_tenths / 2)
            return WISHES[i];
    }
    return EQUIPMENT_COUNT;
}

static ShortText next_step_in_flight(const CareerState *career_state)
{
    const Commander *commander = &career_state->commander;
    if (commander->in_witchspace)
        return (ShortText){"Choose a system within your fuel circle, and jump out of here."};
    if (job_state_site(career_state) != SITE_NONE)
        return format_text("%s. The in-system jump takes you there.",
                           job_orders(career_state).text);
    int target = career_state_target(career_state);
    if (voyage_jump_range(commander, (uint8_t)target) == JUMP_IN_RANGE)
        return format_text("Jump to %s.", career_state->galaxy.systems[target].name);
    return (ShortText){"Follow the compass to the station. An in-system jump shortens the trip."};
}

/* The best paid offer that the commander could take and reach, and is a match for; or NULL. */
static const Job *best_job(const CareerState *career_state)
{
    const Commander *commander = &career_state->commander;
    const JobBoard *board = &career_state->jobs.board;
    bool armed = commander->lasers[VIEW_FRONT] != LASER_NONE;
    const Job *best = NULL;
    for (const Job *offer = board->offers; offer < board->offers + board->count; offer++) {
        bool peaceful = offer->waves_beaten >= job_waves(offer);
        if (job_check_offer(commander, offer) == WORK_ALLOWED &&
            career_state_distance(career_state, offer->system.index) <= commander->fuel_tenths &&
            (peaceful || (armed && offer->grade <= job_fair_grade(commander))) &&
            (!best || offer->pay_tenths > best->pay_tenths))
            best = offer;
    }
    return best;
}

/* A job, or a trade that the fuel aboard reaches, whichever pays more. */
static ShortText next_work(const CareerState *career_state)
{
    const Commander *commander = &career_state->commander;
    int market = advice_best_market(career_state), profit_tenths = 0;
    if (market >= 0 && career_state_distance(career_state, market) <= commander->fuel_tenths)
        profit_tenths =
            deal_best_trade(commander, career_state->galaxy.systems[market].economy, false)
                .profit_tenths;
    const Job *job = best_job(career_state);
    if (job && job->pay_tenths > profit_tenths)
        return format_text("The Jobs page has one for you that pays %s Cr.",
                           format_whole_credits(job->pay_tenths).text);
    if (profit_tenths > 0)
        return format_text("Go trading: %s", trade_text(career_state, market).text);
    return (ShortText){"Launch and hunt pirates: they carry bounties."};
}

ShortText advice_next_step(const CareerState *career_state)
{
    const Commander *commander = &career_state->commander;
    if (!commander->docked)
        return next_step_in_flight(career_state);
    for (Good good = 0; good < GOOD_COUNT; good++)
        if (sells_well(career_state, good))
            return format_text("Sell your %s: the price is good here.", good_name(good));
    if (deal_quote(commander, (Deal){.kind = DEAL_BUY_FUEL}, &career_state->rules.house.deals)
            .result == DEAL_DONE)
        return (ShortText){"Fill the tank before you spend the rest."};
    if (job_held(commander))
        return format_text("Launch and get on with your job: %s.", job_orders(career_state).text);
    if (career_state->jobs.board.shared_count > 0 &&
        job_check_offer(commander, &career_state->jobs.board.offers[0]) == WORK_ALLOWED)
        return (ShortText){"A wingmate has taken a job. Join it on the Jobs page."};
    int contract = career_state_contract_system(career_state);
    if (contract >= 0)
        return format_text("Take your Special Cargo to %s. Docking on the way halves its value.",
                           career_state->galaxy.systems[contract].name);
    Equipment upgrade = next_upgrade(career_state);
    if (upgrade != EQUIPMENT_COUNT)
        return format_text("You can afford the %s that is sold here.",
                           equipment_spec(upgrade)->name);
    Refit refit = refit_cheapest(commander);
    if (career_state->jobs.rules.play.refits && refit != REFIT_COUNT &&
        refit_price(commander, refit) <= commander->cash_tenths * 2 / 3)
        return format_text("You can afford the next mark of %s, on the Refit page.",
                           refit_spec(refit)->name);
    bool laden = cargo_worth(commander, career_state_here(career_state)->economy) > 0;
    if (laden && career_state_has_destination(career_state))
        return format_text("Launch, and jump to %s.",
                           career_state->galaxy.systems[career_state_target(career_state)].name);
    if (laden)
        return (ShortText){"Choose a market for your cargo on the local chart, and launch."};
    return next_work(career_state);
}
