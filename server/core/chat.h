/* What pilots and spectators say to each other, in every mode.
 *
 * Spectators overhear what is said to everyone, and what is said openly in a match. Nothing that
 * they say reaches a pilot. To anybody outside their wing a scrambled commander is a voice without
 * a name, who cannot be called. */
#pragma once

#include "server/core/player.h"

void chat_say(Player *speaker, const MsgSay *say);

/* Uses up one turn to speak, or says why there is none. Whatever else puts a player's name before
 * another player, such as an invitation, takes a turn too. */
bool chat_rate_limit(Player *speaker);

/* Whom `caller` reaches by typing this name or registration. NULL for somebody hidden from them,
 * just as for somebody who is offline. */
Player *chat_find(const Player *caller, const char *typed);

/* Their name, or "" if it is hidden from `listener`. */
const char *chat_name_for(const Player *player, const Player *listener);
