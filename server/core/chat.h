/* Chat between players, in every mode.
 *
 * Spectators overhear what is said to everyone, and what is said openly in a match. Nothing that
 * they say reaches a pilot. Outside their wing, a scrambled commander's lines carry no name, and
 * they cannot be sent a private line. */
#pragma once

#include "server/core/player.h"

void chat_say(Player *speaker, const MsgSay *say);

/* Delivers a NODE_CHAT to those here who should hear it. */
void chat_hear_remote(Game *game, const NodeMessage *message);

/* Counts one line against the speaker's rate limit. If they are muted or over it, tells them so and
 * returns false. Anything else that shows their name to another player, such as a wing invitation,
 * counts as a line too. */
bool chat_rate_limit(Player *speaker);

static inline bool audience_is_private(Audience audience)
{
    return audience == AUDIENCE_ONE || audience == AUDIENCE_SIDE;
}

/* The player whom `caller` reaches by typing this name or registration. It is NULL for somebody
 * hidden from the caller, just as for somebody who is offline. */
Player *chat_find(const Player *caller, const char *typed);

/* The player's name, or "" if it is hidden from `listener`. */
const char *chat_name_for(const Player *player, const Player *listener);
