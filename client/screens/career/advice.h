/* What an old hand would say: where to trade, and what to do next. */
#pragma once

#include "client/app/logbook.h"
#include "client/app/wording.h"

/* The system within a full tank where lawful goods from this station should gain most, or -1. */
int advice_best_market(const Logbook *logbook);

/* The best known trade for the chosen system. Empty if that is where the ship is. */
Words advice_trade(const Logbook *logbook);

/* How the chosen system is reached. */
Words advice_route(const Logbook *logbook);

/* The next thing worth doing. */
Words advice_lead(const Logbook *logbook);

/* Over every kind of economy. */
int advice_galactic_price(Good good);
