/* The rules that a host may change. Clients are sent them at login, so that their previews agree
 * with the server. */
#pragma once

#include "common/rules/career/equipment.h"

/* Where one pilot can hurt another. */
typedef enum { PVP_OPEN, PVP_ANARCHY, PVP_OFF, PVP_COUNT } PvpRule;

enum { HULL_PRICE_PERCENT_MAX = 1000, NOVICE_POINTS_MAX = 10000 };

typedef struct {
    DealRules deals;
    PvpRule pvp;
    int novice_points;     /* below this, a commander stays out of fights between pilots */
    bool encounters;       /* whether AI ships turn up at all */
    bool neutral_hunters;  /* bounty hunters ignore minor offenders */
    bool missiles_wound;   /* rather than destroying any AI ship outright */
    bool scattered_spawns; /* rather than at the classic fixed places */
} HouseRules;

static inline bool house_rules_equal(const HouseRules *a, const HouseRules *b)
{
    return a->deals.hull_price_percent == b->deals.hull_price_percent &&
           a->deals.iff_sold == b->deals.iff_sold &&
           a->deals.issued_trade_in == b->deals.issued_trade_in && a->pvp == b->pvp &&
           a->novice_points == b->novice_points && a->encounters == b->encounters &&
           a->neutral_hunters == b->neutral_hunters && a->missiles_wound == b->missiles_wound &&
           a->scattered_spawns == b->scattered_spawns;
}
