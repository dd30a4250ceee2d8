#include "common/rules/career/commander.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/standing.h"

enum { WITCHSPACE_SKEW = 31 };

static void fit_to_hull(Commander *commander)
{
    const Hull *hull = hull_spec(commander->hull);
    for (int mount = hull->laser_mounts; mount < VIEW_COUNT; mount++)
        commander->lasers[mount] = LASER_NONE;
    commander->missiles = (uint8_t)min_int(commander->missiles, hull->missiles);
    commander->fuel_tenths = (uint8_t)min_int(commander->fuel_tenths, hull->tank_tenths);
    commander->fittings &= (uint16_t)~equipment_replaced_by(commander->fittings);
}

static void restock(Commander *commander)
{
    Economy economy = system_at(commander->station).economy;
    for (Good good = 0; good < GOOD_COUNT; good++)
        commander->stock[good] = (uint8_t)market_stock(good, economy, commander->market.byte);
}

Commander commander_new(const char *name, Registration registration, const StartingKit *kit,
                        MarketDraw lave_market)
{
    Commander commander = {
        .registration = registration,
        .hull = kit->hull,
        .hull_issued = true,
        .fittings = kit->fittings,
        .missiles = kit->missiles,
        .fuel_tenths = FUEL_TENTHS_MAX,
        .system = SYSTEM_LAVE,
        .docked = true,
        .station = SYSTEM_LAVE,
        .market = lave_market,
        .cash_tenths = kit->cash_tenths,
    };
    snprintf(commander.name, sizeof commander.name, "%s", name);
    memcpy(commander.lasers, kit->lasers, sizeof commander.lasers);
    fit_to_hull(&commander);
    restock(&commander);
    return commander;
}

static StationStock *find_station_stock(StockHistory *memory, SystemId system)
{
    for (int i = 0; i < memory->count; i++)
        if (system_id_equal(memory->shelves[i].system, system))
            return &memory->shelves[i];
    return NULL;
}

void commander_set_station(Commander *commander, MarketDraw market)
{
    StockHistory *earlier = &commander->earlier;
    StationStock left = {.system = commander->station};
    memcpy(left.stock, commander->stock, sizeof left.stock);
    bool same_period = market.period == commander->market.period;
    commander->docked = true;
    commander->station = commander->system;
    commander->market = market;
    commander->shift = (MarketShift){0};

    if (same_period && system_id_equal(left.system, commander->station))
        return;
    StationStock *known = find_station_stock(earlier, commander->station);
    if (!same_period) {
        *earlier = (StockHistory){0};
        restock(commander);
    } else if (known) {
        memcpy(commander->stock, known->stock, sizeof commander->stock);
        *known = left;
    } else if (earlier->count < STOCK_HISTORY_MAX) {
        earlier->shelves[earlier->count++] = left;
        restock(commander);
    } else { /* dropping an entry would restock that station, so sell nothing here instead */
        memset(commander->stock, 0, sizeof commander->stock);
    }
}

static const char *ship_error(const Commander *commander)
{
    if (commander->hull >= HULL_COUNT)
        return "the hull is of no known kind";
    const Hull *hull = hull_spec(commander->hull);
    for (int mount = 0; mount < VIEW_COUNT; mount++) {
        if (commander->lasers[mount] >= LASER_COUNT)
            return "a laser is of no known kind";
        if (commander->lasers[mount] != LASER_NONE && mount >= hull->laser_mounts)
            return "a laser is on a mount that the hull lacks";
    }
    if (commander->fittings > FITTINGS_ALL)
        return "some equipment is of no known kind";
    if (commander->fittings & equipment_replaced_by(commander->fittings))
        return "some equipment is fitted together with its replacement";
    if (commander->missiles > hull->missiles)
        return "there are more missiles than racks";
    if (commander->fuel_tenths > hull->tank_tenths)
        return "there is more fuel than the tank holds";
    return NULL;
}

static const char *career_error(const Commander *commander)
{
    if (!memchr(commander->name, '\0', sizeof commander->name))
        return "the name has no end";
    if (!registration_valid(commander->registration))
        return "the registration is not two letters and a number";
    if (commander->system.galaxy >= GALAXY_COUNT || commander->station.galaxy >= GALAXY_COUNT)
        return "there is no such galaxy";
    if (commander->docked &&
        (commander->in_witchspace || !system_id_equal(commander->system, commander->station)))
        return "the ship is docked away from its station";
    if (commander->earlier.count > STOCK_HISTORY_MAX)
        return "too many markets are remembered";
    if (commander->cash_tenths < 0 || commander->cash_tenths > CASH_TENTHS_MAX)
        return "the cash is out of range";
    const Earnings *earnings = &commander->earnings;
    if (earnings->net_tenths < -CASH_TENTHS_MAX || earnings->net_tenths > CASH_TENTHS_MAX ||
        earnings->given_tenths < 0 || earnings->given_tenths > CASH_TENTHS_MAX)
        return "the earnings are out of range";
    if (!market_shift_valid(&commander->shift))
        return "the prices are out of range";
    if (commander->fugitive_ticks < 0 || commander->fugitive_ticks > MURDER_FUGITIVE_TICKS)
        return "the time left as a Fugitive is out of range";
    if (commander->mission >= MISSION_COUNT || commander->trumble_offer > TRUMBLE_OFFER_OVER)
        return "a mission is at no known stage";
    if (!work_valid(&commander->work))
        return "the job or a refit is of no known kind";
    if (commander->trumbles > TRUMBLES_MAX)
        return "there are too many Trumbles";
    return NULL;
}

bool commander_valid(const Commander *commander, const char **error)
{
    const char *found = ship_error(commander);
    if (!found)
        found = career_error(commander);
    if (error)
        *error = found;
    return !found;
}

void commander_repair(Commander *commander, Rng *rng)
{
    if (commander->hull >= HULL_COUNT)
        commander->hull = HULL_COBRA_MK3;
    if (!registration_valid(commander->registration))
        commander->registration = registration_draw(rng);
    fit_to_hull(commander);
}

void commander_add_cash(Commander *commander, int64_t tenths)
{
    int64_t room = CASH_TENTHS_MAX - commander->cash_tenths;
    commander->cash_tenths += tenths < room ? tenths : room;
}

void commander_renew_registration(Commander *commander, Rng *rng)
{
    commander->registration = registration_draw(rng);
    commander->scrambled = false;
}

Registration commander_shown_registration(const Commander *commander)
{
    return commander->scrambled ? REGISTRATION_HIDDEN : commander->registration;
}

ChartPoint commander_chart_place(const Commander *commander)
{
    ChartPoint place = system_at(commander->system).place;
    if (commander->in_witchspace)
        place.y ^= WITCHSPACE_SKEW;
    return place;
}

int commander_energy_unit(const Commander *commander)
{
    return commander_has(commander, FITTING_NAVAL_ENERGY)
               ? 2
               : commander_has(commander, FITTING_EXTRA_ENERGY);
}
