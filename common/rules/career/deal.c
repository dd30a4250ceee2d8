/* Making deals. The lists that lead up to them are in deal_lists.c. */
#include "common/rules/career/deal.h"

#include <assert.h>

#include "common/base/util.h"
#include "common/rules/career/contract.h"
#include "common/rules/career/earnings.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/refit.h"
#include "common/rules/career/standing.h"

/* A deal is applied to a copy of the commander and paid for last, so any step may fail without
 * undoing the earlier ones. */
typedef struct {
    Commander commander;
    StarSystem system;
    const DealRules *rules;
    int64_t cost_tenths;
} Draft;

int deal_classic_price(const Commander *commander, Good good)
{
    return market_price(good, system_at(commander->station).economy, commander->market.byte);
}

int deal_buy_price(const Commander *commander, Good good)
{
    return market_shifted_price(deal_classic_price(commander, good),
                                commander->shift.buy_percent[good]);
}

int deal_sell_price(const Commander *commander, Good good)
{
    return market_shifted_price(deal_classic_price(commander, good),
                                commander->shift.sell_percent[good]);
}

static void add_running_cost(Draft *draft, int64_t tenths)
{
    draft->cost_tenths += tenths;
    commander_count_earnings(&draft->commander, -tenths);
}

static DealResult buy_goods(Draft *draft, Good good, uint8_t units)
{
    Commander *commander = &draft->commander;
    if (good >= GOOD_COUNT || units == 0)
        return DEAL_MALFORMED;
    if (units > commander->stock[good])
        return DEAL_NO_STOCK;
    if (units > hold_room_for(commander, good))
        return good_takes_space(good) ? DEAL_HOLD_FULL : DEAL_SAFE_FULL;
    commander->stock[good] -= units;
    commander->cargo[good] += units;
    add_running_cost(draft, units * deal_buy_price(commander, good));
    return DEAL_DONE;
}

static DealResult sell_goods(Draft *draft, Good good, uint8_t units)
{
    if (good >= GOOD_COUNT || units == 0)
        return DEAL_MALFORMED;
    if (units > draft->commander.cargo[good])
        return DEAL_NOT_ABOARD;
    draft->commander.cargo[good] -= units;
    add_running_cost(draft, -units * deal_sell_price(&draft->commander, good));
    return DEAL_DONE;
}

static DealResult sell_all_goods(Draft *draft)
{
    DealResult result = DEAL_NOT_ABOARD;
    for (Good good = 0; good < GOOD_COUNT; good++)
        if (draft->commander.cargo[good] > 0)
            result = sell_goods(draft, good, draft->commander.cargo[good]);
    return result;
}

static DealResult buy_fuel(Draft *draft)
{
    Commander *commander = &draft->commander;
    int wanted = hull_spec(commander->hull)->tank_tenths - commander->fuel_tenths;
    int64_t affordable = commander->cash_tenths / FUEL_PRICE_TENTHS;
    if (wanted <= 0)
        return DEAL_TANK_FULL;
    if (affordable > 0 && affordable < wanted)
        wanted = (int)affordable;
    commander->fuel_tenths += (uint8_t)wanted;
    add_running_cost(draft, wanted * FUEL_PRICE_TENTHS);
    return DEAL_DONE;
}

static DealResult fit_missile(Commander *commander)
{
    int racks = hull_spec(commander->hull)->missiles;
    if (commander->missiles >= racks)
        return racks > 0 ? DEAL_RACKS_FULL : DEAL_NO_RACKS;
    commander->missiles++;
    return DEAL_DONE;
}

static DealResult fit_laser(Draft *draft, LaserKind laser, int mount)
{
    Commander *commander = &draft->commander;
    if (mount >= hull_spec(commander->hull)->laser_mounts)
        return DEAL_NO_MOUNT;
    LaserKind old = commander->lasers[mount];
    if (old == laser)
        return DEAL_ALREADY_FITTED;
    if (old != LASER_NONE)
        draft->cost_tenths -= equipment_price(equipment_for_laser(old), commander->hull);
    else if (hold_free(commander) < equipment_spec(equipment_for_laser(laser))->weight_t)
        return DEAL_HOLD_FULL;
    commander->lasers[mount] = laser;
    return DEAL_DONE;
}

static DealResult fit_device(Commander *commander, const EquipmentSpec *spec)
{
    bool outclassed = spec->fitting & equipment_replaced_by(commander->fittings);
    if (outclassed || commander_has(commander, spec->fitting))
        return DEAL_ALREADY_FITTED;
    if (hold_free(commander) < spec->weight_t)
        return DEAL_HOLD_FULL;
    equipment_fit(commander, spec->fitting);
    return DEAL_DONE;
}

static DealResult buy_equipment(Draft *draft, Equipment item, int mount)
{
    if (item >= EQUIPMENT_COUNT)
        return DEAL_MALFORMED;
    if (!equipment_sold_at(item, &draft->system, draft->rules))
        return DEAL_NOT_SOLD_HERE;
    const EquipmentSpec *spec = equipment_spec(item);
    draft->cost_tenths += equipment_price(item, draft->commander.hull);
    if (item == EQUIPMENT_MISSILE)
        return fit_missile(&draft->commander);
    return spec->fitting ? fit_device(&draft->commander, spec)
                         : fit_laser(draft, spec->laser, mount);
}

/* Whether the load still fits, once the large bay is out. */
static DealResult check_without_bay(const Commander *commander)
{
    int spare = hold_capacity(commander) - hold_cargo_weight(commander);
    if (spare < 0)
        return DEAL_BAY_HOLDS_CARGO;
    return spare < hold_equipment_weight(commander) ? DEAL_BAY_HOLDS_EQUIPMENT : DEAL_DONE;
}

static DealResult sell_equipment(Draft *draft, Deal deal)
{
    Commander *commander = &draft->commander;
    Equipment item = deal.what;
    if (item >= EQUIPMENT_COUNT)
        return DEAL_MALFORMED;
    int units = item == EQUIPMENT_MISSILE ? max_int(deal.units, 1) : 1;
    if (equipment_aboard(commander, item) < units)
        return DEAL_NOT_ABOARD;
    const EquipmentSpec *spec = equipment_spec(item);
    if (spec->reward)
        return DEAL_NAVY_PROPERTY;

    if (item == EQUIPMENT_MISSILE)
        commander->missiles -= (uint8_t)units;
    else if (spec->fitting)
        commander_unfit(commander, spec->fitting);
    else if (deal.mount < VIEW_COUNT && commander->lasers[deal.mount] == spec->laser)
        commander->lasers[deal.mount] = LASER_NONE;
    else
        return DEAL_NOT_ABOARD;
    draft->cost_tenths -= units * equipment_resale(item, commander->hull);
    return item == EQUIPMENT_LARGE_BAY ? check_without_bay(commander) : DEAL_DONE;
}

static DealResult scramble(Draft *draft)
{
    if (draft->system.government != GOVERNMENT_ANARCHY)
        return DEAL_NOT_SOLD_HERE;
    if (draft->commander.scrambled)
        return DEAL_ALREADY_SCRAMBLED;
    draft->commander.scrambled = true;
    draft->cost_tenths += SCRAMBLE_PRICE_TENTHS;
    return DEAL_DONE;
}

static DealResult clear_for_hull(Draft *draft, HullId hull)
{
    DealListing sales[DEAL_LIST_MAX];
    int count = deal_clearance(&draft->commander, hull, sales);
    DealResult result = DEAL_DONE;
    for (int i = 0; i < count && result == DEAL_DONE; i++) {
        Deal sale = sales[i].deal;
        result = sale.kind == DEAL_SELL_GOODS ? sell_goods(draft, sale.what, sale.units)
                                              : sell_equipment(draft, sale);
    }
    return result;
}

static DealResult buy_hull(Draft *draft, HullId hull, bool clear_first)
{
    Commander *commander = &draft->commander;
    if (hull >= HULL_COUNT)
        return DEAL_MALFORMED;
    if (!shipyard_sells(hull, &draft->system))
        return DEAL_NOT_SOLD_HERE;
    if (commander->trumbles > 0)
        return DEAL_TRUMBLES_ABOARD;
    DealResult cleared = clear_first ? clear_for_hull(draft, hull) : DEAL_DONE;
    if (cleared != DEAL_DONE)
        return cleared;

    const Hull *spec = hull_spec(hull);
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++)
        if (!equipment_changes_hull(item) && equipment_aboard(commander, item) > 0)
            return DEAL_EQUIPMENT_ABOARD;
    if (hold_cargo_weight(commander) + hold_equipment_weight(commander) >
        spec->hold_t + refit_bonus(commander, REFIT_RACKS))
        return DEAL_TOO_MUCH_CARGO;
    if (commander->missiles > spec->missiles)
        return DEAL_TOO_MANY_MISSILES;

    draft->cost_tenths +=
        shipyard_price(hull, draft->rules) - shipyard_trade_in(commander, draft->rules);
    commander->hull = hull;
    commander->hull_issued = false;
    commander->fuel_tenths = spec->tank_tenths;
    return DEAL_DONE;
}

static DealResult accept_contract(Draft *draft, int destination)
{
    Commander *commander = &draft->commander;
    if (commander->contract.value_tenths > 0)
        return DEAL_CONTRACT_RUNNING;
    ContractOffer offers[CONTRACT_OFFERS_MAX];
    int count = contract_offers(commander, offers);
    for (const ContractOffer *offer = offers; offer < offers + count; offer++) {
        if (offer->system != destination)
            continue;
        commander->contract = (Contract){offer->value_tenths, offer->destination};
        /* The 8-bit overflow is kept from Unbound: the worst jobs can lower the record. */
        legal_record_set(commander, (uint8_t)(commander->legal_record + offer->legal_penalty));
        add_running_cost(draft, offer->fee_tenths);
        return DEAL_DONE;
    }
    return DEAL_NO_SUCH_OFFER;
}

static DealResult buy_trumble(Draft *draft)
{
    if (draft->commander.trumble_offer != TRUMBLE_ON_OFFER)
        return DEAL_NO_SUCH_OFFER;
    draft->commander.trumble_offer = TRUMBLE_OFFER_OVER;
    draft->commander.trumbles = 1;
    draft->cost_tenths += TRUMBLE_PRICE_TENTHS;
    return DEAL_DONE;
}

static DealResult apply_to_draft(Draft *draft, Deal deal)
{
    switch (deal.kind) {
    case DEAL_BUY_GOODS:
        return buy_goods(draft, deal.what, deal.units);
    case DEAL_SELL_GOODS:
        return sell_goods(draft, deal.what, deal.units);
    case DEAL_SELL_ALL_GOODS:
        return sell_all_goods(draft);
    case DEAL_BUY_FUEL:
        return buy_fuel(draft);
    case DEAL_BUY_EQUIPMENT:
        return buy_equipment(draft, deal.what, deal.mount);
    case DEAL_SELL_EQUIPMENT:
        return sell_equipment(draft, deal);
    case DEAL_SCRAMBLE:
        return scramble(draft);
    case DEAL_BUY_HULL:
    case DEAL_CLEAR_AND_BUY_HULL:
        return buy_hull(draft, deal.what, deal.kind == DEAL_CLEAR_AND_BUY_HULL);
    case DEAL_ACCEPT_CONTRACT:
        return accept_contract(draft, deal.what);
    case DEAL_BUY_TRUMBLE:
        return buy_trumble(draft);
    default:
        return DEAL_MALFORMED;
    }
}

static DealQuote prepare_draft(Draft *draft, const Commander *commander, Deal deal,
                               const DealRules *rules)
{
    *draft = (Draft){*commander, system_at(commander->station), rules, 0};
    DealResult result = commander->docked ? apply_to_draft(draft, deal) : DEAL_NOT_DOCKED;
    if (result != DEAL_DONE)
        return (DealQuote){result, 0};
    bool affordable = draft->cost_tenths <= commander->cash_tenths;
    return (DealQuote){affordable ? DEAL_DONE : DEAL_NO_CASH, draft->cost_tenths};
}

DealQuote deal_quote(const Commander *commander, Deal deal, const DealRules *rules)
{
    Draft draft;
    return prepare_draft(&draft, commander, deal, rules);
}

DealResult deal_apply(Commander *commander, Deal deal, const DealRules *rules, Rng *rng)
{
    Draft draft;
    DealQuote quote = prepare_draft(&draft, commander, deal, rules);
    if (quote.result != DEAL_DONE)
        return quote.result;
    *commander = draft.commander;
    commander_add_cash(commander, -quote.cost_tenths);
    if (deal.kind == DEAL_BUY_HULL || deal.kind == DEAL_CLEAR_AND_BUY_HULL)
        commander_renew_registration(commander, rng);
    return DEAL_DONE;
}

const char *deal_result_text(DealResult result)
{
    static const char *const texts[DEAL_RESULT_COUNT] = {
        [DEAL_DONE] = "Done.",
        [DEAL_MALFORMED] = "The clerk cannot make sense of that order.",
        [DEAL_NOT_DOCKED] = "You must be docked to do that.",
        [DEAL_NOT_SOLD_HERE] = "That is not sold here.",
        [DEAL_NO_CASH] = "You do not have enough cash.",
        [DEAL_NO_STOCK] = "The market does not have that much.",
        [DEAL_HOLD_FULL] = "There is no room in the hold. Cargo and equipment share it.",
        [DEAL_SAFE_FULL] = "The cabin safe takes no more than 199 of each.",
        [DEAL_NOT_ABOARD] = "You do not have that to sell.",
        [DEAL_TANK_FULL] = "The tank is already full.",
        [DEAL_RACKS_FULL] = "The missile racks are full.",
        [DEAL_NO_RACKS] = "This hull carries no missiles.",
        [DEAL_NO_MOUNT] = "This hull has no laser mount there.",
        [DEAL_ALREADY_FITTED] = "That is already fitted.",
        [DEAL_NAVY_PROPERTY] = "Nobody dares to buy Navy property.",
        [DEAL_BAY_HOLDS_CARGO] = "Your cargo would not fit without the bay. Sell some first.",
        [DEAL_BAY_HOLDS_EQUIPMENT] = "Your cargo and equipment would not both fit without the bay.",
        [DEAL_ALREADY_SCRAMBLED] = "Your registration is already scrambled.",
        [DEAL_TRUMBLES_ABOARD] = "The yard will not touch a ship with Trumbles in it.",
        [DEAL_EQUIPMENT_ABOARD] = "Sell your lasers and equipment first.",
        [DEAL_TOO_MUCH_CARGO] = "Your cargo would not fit in the new hold.",
        [DEAL_TOO_MANY_MISSILES] = "The new hull cannot carry all your missiles.",
        [DEAL_CONTRACT_RUNNING] = "Finish your present contract first.",
        [DEAL_NO_SUCH_OFFER] = "That offer is no longer open.",
        [DEAL_CANNOT_SAVE] = "The server cannot save just now, so nothing has changed.",
    };
    assert(result < DEAL_RESULT_COUNT);
    return texts[result];
}
