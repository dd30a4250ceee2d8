/* Tells players about the cup, as far as it has been saved. */
#pragma once

#include "server/modes/match/cup.h"

/* The bracket, for a player who has just logged in. */
void cup_news_greet(const Match *match, Player *player);

/* Call it each tick. It sends the bracket to everybody after a change, at a limited rate. */
void cup_news_broadcast(Match *match);

/* Announces whatever differs, in words that any client can show. */
void cup_news_announce(Match *match, const CupRecord *before, const CupRecord *after);
