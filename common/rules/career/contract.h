/* Special Cargo: courier work. A commander pays a fee to take one parcel, which needs no space.
 * Its value is paid on docking at the destination, and halves on docking anywhere else. */
#pragma once

#include "common/rules/career/commander.h"

enum { CONTRACT_OFFERS_MAX = 15 };

typedef struct {
    uint8_t system; /* the destination's index */
    ChartPoint destination;
    uint16_t fee_tenths, value_tenths;
    uint8_t legal_penalty; /* added to the legal record; 0 for a Clean commander */
} ContractOffer;

typedef enum {
    CONTRACT_NO_NEWS,
    CONTRACT_DELIVERED,
    CONTRACT_HALVED,
    CONTRACT_EXPIRED,
} ContractNews;

/* Lists the jobs at the commander's station and returns how many there are, which is none while a
 * contract is running. Nothing random goes in, so asking again gives the same list. */
int contract_offers(const Commander *commander, ContractOffer offers[CONTRACT_OFFERS_MAX]);

/* Pays or halves the contract, on reaching a station. Only a ship that was flown in can deliver. */
ContractNews contract_settle(Commander *commander, bool flown_in);
