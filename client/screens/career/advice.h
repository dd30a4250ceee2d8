/* Advice for the player on where to trade and what to do next. */
#pragma once

#include "client/state/career_state.h"
#include "client/state/format.h"

/* The system within a full tank where lawful goods from this station should gain most, or -1. */
int advice_best_market(const CareerState *career_state);

/* The best known trade for the chosen system. Empty if that is where the ship is. */
ShortText advice_trade(const CareerState *career_state);

/* How the chosen system is reached. */
ShortText advice_route(const CareerState *career_state);

/* The next thing worth doing. */
ShortText advice_next_step(const CareerState *career_state);

/* A good's average price over every kind of economy. */
int advice_galactic_price(Good good);
