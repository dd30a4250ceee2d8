#include "common/rules/career/standing.h"

#include <assert.h>

#include "common/base/util.h"
#include "common/rules/career/deal.h"

enum { ASSAULT_PENALTY = 15, LEGAL_RECORD_SCRAMBLED = 100 };

static const struct {
    const char *name;
    int points;
} RANKS[RANK_COUNT] = {
    {"Harmless", 0},    {"Mostly Harmless", 8}, {"Poor", 16},
    {"Average", 32},    {"Above Average", 64},  {"Competent", 128},
    {"Dangerous", 512}, {"Deadly", 2560},       {"Elite", 6400},
};

LegalStatus legal_status(int legal_record)
{
    return legal_record == 0                      ? LEGAL_CLEAN
           : legal_record < LEGAL_RECORD_FUGITIVE ? LEGAL_OFFENDER
                                                  : LEGAL_FUGITIVE;
}

const char *legal_status_name(LegalStatus status)
{
    static const char *const names[] = {"Clean", "Offender", "Fugitive"};
    assert(status <= LEGAL_FUGITIVE);
    return names[status];
}

void legal_record_set(Commander *commander, int legal_record)
{
    int least = commander->fugitive_ticks > 0 ? LEGAL_RECORD_FUGITIVE : 0;
    commander->legal_record = (uint8_t)clamp_int(legal_record, least, LEGAL_RECORD_MAX);
}

void legal_record_add_assault(Commander *commander)
{
    legal_record_set(commander, commander->legal_record + ASSAULT_PENALTY);
}

void legal_record_add_murder(Commander *commander)
{
    commander->fugitive_ticks = MURDER_FUGITIVE_TICKS;
    legal_record_set(commander, commander->legal_record);
}

void legal_record_serve_time(Commander *commander, int ticks)
{
    commander->fugitive_ticks = max_int(0, commander->fugitive_ticks - ticks);
}

bool legal_record_inspect(Commander *commander, Government government)
{
    bool lax = government == GOVERNMENT_ANARCHY || government == GOVERNMENT_FEUDAL ||
               government == GOVERNMENT_DICTATORSHIP;
    if (lax || !commander->scrambled || commander->legal_record >= LEGAL_RECORD_SCRAMBLED)
        return false;
    legal_record_set(commander, LEGAL_RECORD_SCRAMBLED);
    return true;
}

void commander_add_points(Commander *commander, uint32_t points_256ths)
{
    uint32_t room = UINT32_MAX - commander->kill_points_256ths;
    commander->kill_points_256ths += points_256ths < room ? points_256ths : room;
}

Rank rank_for_points(int points)
{
    Rank rank = RANK_ELITE;
    while (rank > RANK_HARMLESS && points < RANKS[rank].points)
        rank--;
    return rank;
}

const char *rank_name(Rank rank)
{
    assert(rank < RANK_COUNT);
    return RANKS[rank].name;
}

int rank_points(Rank rank)
{
    assert(rank < RANK_COUNT);
    return RANKS[rank].points;
}

int64_t commander_wealth(const Commander *commander, const DealRules *rules)
{
    int64_t wealth = commander->cash_tenths + shipyard_trade_in(commander, rules);
    for (Good good = 0; good < GOOD_COUNT; good++)
        if (commander->cargo[good] > 0)
            wealth += commander->cargo[good] * deal_sell_price(commander, good);
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++) {
        /* A laser is worth its whole price, which it fetches in exchange for another. */
        int worth = equipment_spec(item)->laser != LASER_NONE
                        ? equipment_price(item, commander->hull)
                        : equipment_resale(item, commander->hull);
        wealth += equipment_aboard(commander, item) * worth;
    }
    return wealth;
}
