#include "client/screens/career/advice.h"

#include "common/career/hold.h"
#include "common/util.h"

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

int advice_best_market(const Logbook *logbook)
{
    const Commander *commander = &logbook->commander;
    const StarSystem *best = NULL;
    int best_profit = 0;
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        const StarSystem *system = &logbook->galaxy.systems[i];
        /* Nobody is sent among pirates for a few credits more. */
        if (i == commander->system.index || system->government <= GOVERNMENT_FEUDAL ||
            logbook_distance(logbook, i) > hull_spec(commander->hull)->tank_tenths)
            continue;
        int profit = deal_best_trade(commander, system->economy, false).profit_tenths;
        if (worth_more(system, profit, best, best_profit)) {
            best = system;
            best_profit = profit;
        }
    }
    return best ? best->id.index : -1;
}

static Words trade_words(const Logbook *logbook, int index)
{
    const StarSystem *system = &logbook->galaxy.systems[index];
    TradeTip tip = deal_best_trade(&logbook->commander, system->economy, false);
    if (tip.units == 0)
        return words_format("Nothing more that you can buy would pay at %s.", system->name);
    return words_format("%s of %s should gain %s Cr at %s.", words_units(tip.good, tip.units).text,
                        good_name(tip.good), words_whole_credits(tip.profit_tenths).text,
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

Words advice_trade(const Logbook *logbook)
{
    const Commander *commander = &logbook->commander;
    Economy economy = logbook->galaxy.systems[logbook->chosen].economy;
    int worth = cargo_worth(commander, economy);
    if (!logbook_going_away(logbook))
        return (Words){""};
    if (commander->docked && (worth == 0 || deal_best_trade(commander, economy, false).units > 0))
        return trade_words(logbook, logbook->chosen);
    return worth ? words_format("Your cargo should fetch %s Cr there.",
                                words_whole_credits(worth).text)
                 : (Words){""};
}

Words advice_route(const Logbook *logbook)
{
    int target = logbook_target(logbook);
    const Route *route = &logbook->route;
    bool fuelled = voyage_jump_range(&logbook->commander, (uint8_t)target) == JUMP_IN_RANGE;
    if (!logbook_going_away(logbook))
        return (Words){"You are here."};
    if (target == logbook->chosen && fuelled)
        return (Words){"One jump."};
    if (route->jumps == 0)
        return (Words){"No route: a gap is too wide for your tank."};
    if (route->jumps == 1)
        return (Words){"One jump, with more fuel."};
    return words_format("%d jumps, %s. First %s%s.", route->jumps,
                        words_distance(route->fuel_tenths).text,
                        logbook->galaxy.systems[target].name, fuelled ? "" : ", with more fuel");
}

/* Cargo that should be sold here: it fetches more than usual, and more than it cost. */
static bool sells_well(const Logbook *logbook, Good good)
{
    int price = deal_good_price(&logbook->commander, good), paid = logbook->paid_tenths[good];
    return logbook->commander.cargo[good] > 0 &&
           price > (paid ? paid : advice_galactic_price(good));
}

/* The first of the usual upgrades that is on sale, affordable and leaves money to trade with. */
static Equipment next_upgrade(const Logbook *logbook)
{
    static const Equipment WISHES[] = {EQUIPMENT_LARGE_BAY,     EQUIPMENT_ECM,
                                       EQUIPMENT_BEAM_LASER,    EQUIPMENT_DOCKING_COMPUTER,
                                       EQUIPMENT_SCOOPS,        EQUIPMENT_EXTRA_ENERGY,
                                       EQUIPMENT_MILITARY_LASER};
    const Commander *commander = &logbook->commander;
    for (int i = 0; i < COUNT_OF(WISHES); i++) {
        Deal deal = {.kind = DEAL_BUY_EQUIPMENT, .what = (uint8_t)WISHES[i]};
        DealQuote quote = deal_quote(commander, deal, &logbook->rules.house.deals);
        if (quote.result == DEAL_DONE && quote.cost_tenths > 0 &&
            quote.cost_tenths <= commander->cash_tenths / 2)
            return WISHES[i];
    }
    return EQUIPMENT_COUNT;
}

static Words lead_in_flight(const Logbook *logbook)
{
    const Commander *commander = &logbook->commander;
    if (commander->in_witchspace)
        return (Words){"Choose a system within your fuel circle, and jump out of here."};
    int target = logbook_target(logbook);
    if (voyage_jump_range(commander, (uint8_t)target) == JUMP_IN_RANGE)
        return words_format("Jump to %s.", logbook->galaxy.systems[target].name);
    return (Words){"Follow the compass to the station. An in-system jump shortens the trip."};
}

Words advice_lead(const Logbook *logbook)
{
    const Commander *commander = &logbook->commander;
    if (!commander->docked)
        return lead_in_flight(logbook);
    for (Good good = 0; good < GOOD_COUNT; good++)
        if (sells_well(logbook, good))
            return words_format("Sell your %s: the price is good here.", good_name(good));
    if (deal_quote(commander, (Deal){.kind = DEAL_BUY_FUEL}, &logbook->rules.house.deals).result ==
        DEAL_DONE)
        return (Words){"Fill the tank before you spend the rest."};
    int contract = logbook_contract_system(logbook);
    if (contract >= 0)
        return words_format("Take your Special Cargo to %s. Docking on the way halves its value.",
                            logbook->galaxy.systems[contract].name);
    Equipment upgrade = next_upgrade(logbook);
    if (upgrade != EQUIPMENT_COUNT)
        return words_format("You can afford the %s that is sold here.",
                            equipment_spec(upgrade)->name);
    bool laden = cargo_worth(commander, logbook_here(logbook)->economy) > 0;
    if (laden && logbook_going_away(logbook))
        return words_format("Launch, and jump to %s.",
                            logbook->galaxy.systems[logbook_target(logbook)].name);
    if (laden)
        return (Words){"Choose a market for your cargo on the local chart, and launch."};
    int market = advice_best_market(logbook);
    if (market >= 0)
        return words_format("Go trading: %s", trade_words(logbook, market).text);
    return (Words){"Pirates carry bounties, and Special Cargo needs no room in the hold."};
}
