#include "common/rules/career/contract.h"

#include <math.h>

#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "common/rules/career/standing.h"

/* The systems considered are start, start + stride and so on, until `count` have been offered. */
typedef struct {
    int start, stride, count;
} Sampling;

/* Reproduces a chain of 6502 additions and subtractions, each of which takes in the carry of the
 * one before. */
static Sampling sampling(const Commander *commander, ChartPoint here)
{
    ChartPoint previous = commander->contract.destination;
    int start = commander->market.byte ^ here.x ^ here.y ^ commander->legal_record ^
                (uint8_t)commander_points(commander);
    int sum = commander->legal_record + commander->station.galaxy + 1;
    sum = sum % 256 + (int)commander->hull + sum / 256;
    int stride = sum % 256;
    sum = stride + start + sum / 256;
    sum = sum % 256 - previous.x - 1 + sum / 256;
    sum = (uint8_t)sum - previous.y - (sum < 0);
    return (Sampling){start, stride, (uint8_t)sum % (CONTRACT_OFFERS_MAX + 1)};
}

static ContractOffer offer_to(const StarSystem *system, ChartPoint here, int stride,
                              int legal_record)
{
    ChartPoint there = system->place;
    int salt = seed_high_byte(system->seed, 2) ^ stride;
    int shadiness = (there.x ^ salt) < legal_record ? there.x ^ salt : 0;
    int across = there.x - here.x, down = (there.y - here.y) / 2;
    int distance = (int)sqrt((uint16_t)(across * across + down * down));
    int worth = max_int(distance, (there.y ^ salt) / 8) | shadiness;
    int fee = 257 * worth / 8;
    return (ContractOffer){
        .system = system->id.index,
        .destination = there,
        .fee_tenths = (uint16_t)fee,
        .value_tenths = (uint16_t)(256 * worth + fee % 256),
        .legal_penalty = (uint8_t)shadiness,
    };
}

int contract_offers(const Commander *commander, ContractOffer offers[CONTRACT_OFFERS_MAX])
{
    ChartPoint here = system_at(commander->station).place;
    Sampling sample = sampling(commander, here);
    if (commander->contract.value_tenths > 0 || sample.start == 0)
        return 0;
    int step = sample.stride > 0 ? sample.stride : GALAXY_SYSTEMS;
    int count = 0;
    for (int i = sample.start; i < GALAXY_SYSTEMS && count < sample.count; i += step) {
        StarSystem system = system_at((SystemId){commander->station.galaxy, (uint8_t)i});
        if (!chart_point_equal(system.place, here))
            offers[count++] = offer_to(&system, here, sample.stride, commander->legal_record);
    }
    return count;
}

ContractNews contract_settle(Commander *commander, bool flown_in)
{
    Contract *contract = &commander->contract;
    if (contract->value_tenths == 0)
        return CONTRACT_NO_NEWS;
    if (flown_in && chart_point_equal(system_at(commander->station).place, contract->destination)) {
        commander_earn(commander, contract->value_tenths);
        contract->value_tenths = 0;
        return CONTRACT_DELIVERED;
    }
    contract->value_tenths /= 2;
    return contract->value_tenths > 0 ? CONTRACT_HALVED : CONTRACT_EXPIRED;
}
