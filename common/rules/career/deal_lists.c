/* What a station's screens list and advise. Nothing here changes a commander. */
#include "common/base/util.h"
#include "common/rules/career/deal.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/refit.h"

int deal_most_units(const Commander *commander, Good good)
{
    int units = min_int(commander->stock[good], hold_room_for(commander, good));
    int price = deal_buy_price(commander, good);
    return units * price <= commander->cash_tenths ? units : (int)(commander->cash_tenths / price);
}

int deal_shop(const Commander *commander, const DealRules *rules, DealListing list[DEAL_LIST_MAX])
{
    StarSystem system = system_at(commander->station);
    int fuel_wanted = hull_spec(commander->hull)->tank_tenths - commander->fuel_tenths;
    int count = 0;
    list[count++] = (DealListing){{.kind = DEAL_BUY_FUEL}, "Fuel", fuel_wanted * FUEL_PRICE_TENTHS};
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++)
        if (equipment_sold_at(item, &system, rules))
            list[count++] = (DealListing){{.kind = DEAL_BUY_EQUIPMENT, .what = (uint8_t)item},
                                          equipment_spec(item)->name,
                                          equipment_price(item, commander->hull)};
    if (system.government == GOVERNMENT_ANARCHY && !commander->scrambled)
        list[count++] =
            (DealListing){{.kind = DEAL_SCRAMBLE}, "Scramble Ship ID", SCRAMBLE_PRICE_TENTHS};
    return count;
}

static DealListing resale(const Commander *commander, Equipment item, int units, int mount)
{
    return (DealListing){{DEAL_SELL_EQUIPMENT, (uint8_t)item, (uint8_t)units, (uint8_t)mount},
                         equipment_spec(item)->name,
                         units * equipment_resale(item, commander->hull)};
}

/* Lists lasers, then devices. The large bay comes last, because the rest must be sold before the
 * load fits without it. */
static int list_fitted(const Commander *commander, DealListing *list)
{
    int count = 0;
    for (int mount = 0; mount < VIEW_COUNT; mount++)
        if (commander->lasers[mount] != LASER_NONE)
            list[count++] =
                resale(commander, equipment_for_laser(commander->lasers[mount]), 1, mount);
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++)
        if (item != EQUIPMENT_LARGE_BAY && !equipment_changes_hull(item) &&
            commander_has(commander, equipment_spec(item)->fitting))
            list[count++] = resale(commander, item, 1, 0);
    if (commander_has(commander, FITTING_LARGE_BAY))
        list[count++] = resale(commander, EQUIPMENT_LARGE_BAY, 1, 0);
    return count;
}

int deal_resales(const Commander *commander, DealListing list[DEAL_LIST_MAX])
{
    int count = 0;
    if (commander->missiles > 0)
        list[count++] = resale(commander, EQUIPMENT_MISSILE, 1, 0);
    return count + list_fitted(commander, list + count);
}

/* GOOD_COUNT when the hold has no goods in it. */
static Good cheapest_in_hold(const Commander *commander)
{
    Good cheapest = GOOD_COUNT;
    for (Good good = 0; good_takes_space(good); good++)
        if (commander->cargo[good] > 0 &&
            (cheapest == GOOD_COUNT ||
             deal_sell_price(commander, good) < deal_sell_price(commander, cheapest)))
            cheapest = good;
    return cheapest;
}

static int list_excess_cargo(const Commander *commander, int room_t, DealListing *list)
{
    Commander left = *commander;
    int count = 0;
    for (int excess = hold_cargo_weight(commander) - room_t; excess > 0;) {
        Good good = cheapest_in_hold(&left);
        if (good == GOOD_COUNT)
            break;
        uint8_t units = (uint8_t)min_int(excess, left.cargo[good]);
        list[count++] = (DealListing){{DEAL_SELL_GOODS, (uint8_t)good, units, 0},
                                      good_name(good),
                                      units * deal_sell_price(commander, good)};
        left.cargo[good] -= units;
        excess -= units;
    }
    return count;
}

int deal_clearance(const Commander *commander, HullId hull, DealListing list[DEAL_LIST_MAX])
{
    int room_t = hull_spec(hull)->hold_t + refit_bonus(commander, REFIT_RACKS);
    if (commander_has(commander, FITTING_LARGE_BAY))
        room_t = min_int(room_t,
                         hull_spec(commander->hull)->hold_t + refit_bonus(commander, REFIT_RACKS));
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++)
        if (equipment_changes_hull(item))
            room_t -= equipment_aboard(commander, item) * equipment_spec(item)->weight_t;
    int count = list_excess_cargo(commander, room_t, list);

    int spare_missiles = commander->missiles - hull_spec(hull)->missiles;
    if (spare_missiles > 0)
        list[count++] = resale(commander, EQUIPMENT_MISSILE, spare_missiles, 0);
    return count + list_fitted(commander, list + count);
}

TradeTip deal_best_trade(const Commander *commander, Economy destination, bool with_contraband)
{
    TradeTip best = {0};
    for (Good good = 0; good < GOOD_COUNT; good++) {
        int units = deal_most_units(commander, good);
        int margin = market_average_price(good, destination) - deal_buy_price(commander, good);
        if (units * margin > best.profit_tenths && (with_contraband || !good_contraband(good)))
            best = (TradeTip){good, units, units * margin};
    }
    return best;
}
