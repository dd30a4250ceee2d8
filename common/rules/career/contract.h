/* Special Cargo: courier work. A commander pays a fee to take one parcel, which needs no space.
 * Its value is paid on docking at the destination, and halves on docking anywhere else. */
#pragma once

#include "common/rules/career/commander.h"

enum { CONTRACT_OFFERS_MAX = 15 };

typedef struct {
    uint8_t system; /* the destination's index */
    ChartPoint destination;
    uint16_t fee_tenths, value_tenths;
    uint8_t legal_penalty; /* shady work, which only a shady commander is offered */
} ContractOffer;

typedef enum {
    CONTRACT_NO_NEWS,
    CONTRACT_DELIVERED,
    CONTRACT_HALVED,
    CONTRACT_EXPIRED,
} ContractNews;

/* The work at the commander's station. Nothing random goes in, so asking again gives the same
 * list. Returns how many; none while a contract is running. */
int contract_offers(const Commander *commander, ContractOffer offers[CONTRACT_OFFERS_MAX]);

/* Pays or halves the contract, on reaching a station. Only a ship that was flown in can deliver. */
ContractNews contract_settle(Commander *commander, bool flown_in);
