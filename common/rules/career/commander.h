/* A commander is everything about a pilot that outlasts a flight. A match uses a temporary one.
 *
 * It is a plain value with no pointers. The server changes the real one through deal.h and
 * voyage.h. A client runs the same functions on a copy, to preview the result. Money is in tenths
 * of a credit and fuel in tenths of a light year. */
#pragma once

#include "common/base/name.h"
#include "common/rules/career/equipment_table.h"
#include "common/rules/career/mission_table.h"
#include "common/rules/career/registration.h"
#include "common/rules/career/work.h"
#include "common/rules/flight/hull.h"
#include "common/rules/flight/laser.h"
#include "common/rules/galaxy/market.h"

typedef enum { TRUMBLE_NOT_OFFERED, TRUMBLE_ON_OFFER, TRUMBLE_OFFER_OVER } TrumbleOffer;

enum {
    POINT_STEPS = 256,    /* steps of kill_points_256ths in one point */
    SAFE_UNITS_MAX = 199, /* of each good that takes no hold space */
    TRUMBLES_MAX = 32767,
    TRUMBLES_PER_TONNE = 256,
    STOCK_HISTORY_MAX = 24, /* more stations than anyone can dock at in one market period */
};

/* Far beyond any career, and small enough that no sum of money overflows. */
#define CASH_TENTHS_MAX INT64_C(1000000000000000)

/* A courier job. The destination is kept after the job ends, because the next offers are computed
 * from it. */
typedef struct {
    uint16_t value_tenths; /* 0: no contract */
    ChartPoint destination;
} Contract;

/* The stock that one station has left for this commander. */
typedef struct {
    SystemId system;
    uint8_t stock[GOOD_COUNT];
} StationStock;

/* The other stations visited in this market period, so that returning to one does not restock it.
 * Only docking reads this, so clients are not sent it. */
typedef struct {
    uint8_t count;
    StationStock shelves[STOCK_HISTORY_MAX];
} StockHistory;

/* See earnings.h. */
typedef struct {
    int64_t net_tenths;   /* may be negative */
    int64_t given_tenths; /* to other commanders, in all */
} Earnings;

typedef struct Commander {
    char name[NAME_SIZE];
    Registration registration;
    bool scrambled;

    HullId hull;
    bool hull_issued; /* it was free, so it may trade in for less: see IssuedTradeIn */
    LaserKind lasers[VIEW_COUNT];
    uint16_t fittings;
    uint8_t missiles;
    uint8_t fuel_tenths;

    SystemId system; /* in witchspace, the one that was left */
    bool in_witchspace;
    bool docked;
    SystemId station;  /* the last one docked at */
    MarketDraw market; /* as it was then */
    uint8_t stock[GOOD_COUNT];
    StockHistory earlier;

    int64_t cash_tenths;
    uint8_t cargo[GOOD_COUNT];
    Contract contract;

    uint8_t legal_record;   /* how wanted they are by the police; 0 is Clean */
    int32_t fugitive_ticks; /* flying time for which a murder keeps them a Fugitive */
    uint32_t kill_points_256ths;
    MissionStage mission;
    TrumbleOffer trumble_offer;
    uint16_t trumbles;

    Work work;
    Earnings earnings;
    MarketShift shift; /* at `station`, as it was when they docked */
} Commander;

/* What a host gives a new commander. */
typedef struct {
    HullId hull;
    int64_t cash_tenths;
    LaserKind lasers[VIEW_COUNT];
    uint16_t fittings;
    uint8_t missiles;
} StartingKit;

#define STARTING_KIT_CLASSIC ((StartingKit){HULL_COBRA_MK3, 1000, {LASER_PULSE}, 0, 3})

/* Docked at Lave with a full tank. Lasers and missiles that the hull has no place for are left
 * out. */
Commander commander_new(const char *name, Registration registration, const StartingKit *kit,
                        MarketDraw lave_market);

/* Whether a loaded, imported or received commander is safe to run the rules on. If not, `error`,
 * which may be NULL, is pointed at the cause. */
bool commander_valid(const Commander *commander, const char **error);

/* Repairs a loaded commander where possible: an unknown hull becomes a Cobra Mk III, a bad
 * registration is replaced, and lasers, missiles and fuel are cut back to what the hull takes. */
void commander_repair(Commander *commander, Rng *rng);

static inline bool commander_has(const Commander *commander, Fitting fitting)
{
    return (commander->fittings & fitting) != 0;
}

/* Takes a fitting out. False if it was not there. */
static inline bool commander_unfit(Commander *commander, Fitting fitting)
{
    bool had = commander_has(commander, fitting);
    commander->fittings &= (uint16_t)~fitting;
    return had;
}

/* Adds to the cash, up to CASH_TENTHS_MAX. Pay for play goes through commander_earn() instead. */
void commander_add_cash(Commander *commander, int64_t tenths);

/* Docks the commander at their present system's station, with the prices of `market` and whatever
 * stock they have left there. */
void commander_set_station(Commander *commander, MarketDraw market);

/* Gives the ship a new random registration, which is not scrambled. */
void commander_renew_registration(Commander *commander, Rng *rng);

/* The registration that other pilots and the status page see. */
Registration commander_shown_registration(const Commander *commander);

/* Where the charts put the ship, and where jumps are measured from. */
ChartPoint commander_chart_place(const Commander *commander);

/* 0 for none, 1 for the extra unit and 2 for the Navy's: what it adds to the hull's recharge. */
int commander_energy_unit(const Commander *commander);
