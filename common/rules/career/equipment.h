/* What stations sell besides goods: equipment and hulls. Prices are in tenths of a credit. */
#pragma once

#include "common/rules/career/commander.h"

/* The host's switches that bear on deals. Clients are told them, so that previews agree. */
typedef struct {
    int hull_price_percent; /* scales list prices and trade-ins alike */
    bool iff_sold;
} DealRules;

#define DEAL_RULES_DEFAULT ((DealRules){100, true})

/* In the order of the shop's list. */
typedef enum {
    EQUIPMENT_MISSILE,
    EQUIPMENT_LARGE_BAY,
    EQUIPMENT_ECM,
    EQUIPMENT_PULSE_LASER,
    EQUIPMENT_BEAM_LASER,
    EQUIPMENT_SCOOPS,
    EQUIPMENT_ESCAPE_POD,
    EQUIPMENT_ENERGY_BOMB,
    EQUIPMENT_IFF,
    EQUIPMENT_EXTRA_ENERGY,
    EQUIPMENT_DOCKING_COMPUTER,
    EQUIPMENT_GALACTIC_DRIVE,
    EQUIPMENT_MILITARY_LASER,
    EQUIPMENT_MINING_LASER,
    EQUIPMENT_NAVAL_ENERGY, /* a reward: neither bought nor sold */
    EQUIPMENT_COUNT,
} Equipment;

enum {
    PRICE_CATEGORIES = 5,
    FUEL_PRICE_TENTHS = 2, /* for a tenth of a light year */
    SCRAMBLE_PRICE_TENTHS = 50000,
    TRUMBLE_PRICE_TENTHS = 50000,
};

typedef struct {
    const char *name;
    const char *purpose; /* one line for the shop */
    uint8_t tech_level;  /* the lowest at which it is sold */
    uint8_t weight_t;
    uint16_t fitting; /* 0 for lasers and missiles */
    LaserKind laser;
    uint16_t price_cr[PRICE_CATEGORIES];
} EquipmentSpec;

const EquipmentSpec *equipment_spec(Equipment item);

/* `laser` is not LASER_NONE. */
Equipment equipment_for_laser(LaserKind laser);

int equipment_price(Equipment item, HullId hull);
int equipment_resale(Equipment item, HullId hull);

/* How many of them are aboard. */
int equipment_aboard(const Commander *commander, Equipment item);

/* Whether it moves to a new hull with its owner. Everything else must be sold first. */
static inline bool equipment_changes_hull(Equipment item)
{
    return item == EQUIPMENT_MISSILE || item == EQUIPMENT_NAVAL_ENERGY;
}

bool equipment_sold_at(Equipment item, const StarSystem *system, const DealRules *rules);

/* A hull as the brochure has it. The percentages are of a Cobra Mk III's figures. */
typedef struct {
    double speed_lm, agility_percent, shield_percent;
} HullRatings;

HullRatings shipyard_ratings(HullId hull);
const char *shipyard_hull_name(HullId hull);
int64_t shipyard_price(HullId hull, const DealRules *rules);

/* What a yard gives for the commander's present hull. */
int64_t shipyard_trade_in(const Commander *commander, const DealRules *rules);

bool shipyard_sells(HullId hull, const StarSystem *system);

/* The hulls on sale, in rising price. Returns how many. */
int shipyard_stock(const StarSystem *system, HullId hulls[HULL_COUNT]);
