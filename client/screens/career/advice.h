/* What an old hand would say: where to trade, and what to do next. */
#pragma once

#include "client/app/career_state.h"
#include "client/app/wording.h"

/* The system within a full tank where lawful goods from this station should gain most, or -1. */
int advice_best_market(const CareerState *career_state);

/* The best known trade for the chosen system. Empty if that is where the ship is. */
Words advice_trade(const CareerState *career_state);

/* How the chosen system is reached. */
Words advice_route(const CareerState *career_state);

/* The next thing worth doing. */
Words advice_lead(const CareerState *career_state);

/* Over every kind of economy. */
int advice_galactic_price(Good good);
