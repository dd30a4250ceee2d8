/* A wing whose members are on different nodes. Each node that has a member keeps the whole roster,
 * and tells the others when it changes. An invitation is settled by the inviter's node. */
#pragma once

#include "server/modes/universe/wing.h"

/* Invites a pilot on another node. False if the inviter knows of none with that name. */
bool wing_remote_invite(Career *inviter, const char *name);

/* The pilot on another node whose invitation is open to them, or NULL. */
const Presence *wing_remote_inviter(const Career *career);

/* Their name, or "" if it is hidden from this career. */
const char *wing_remote_name(const Presence *pilot, const Career *career);

void wing_remote_answer(Career *career, const Presence *inviter, bool accepted);

/* A pilot on another node has come online, or gone. */
void wing_remote_signed(Universe *universe, const Presence *pilot, bool on);

/* Ignores a message that is not about wings. */
void wing_remote_receive(Universe *universe, const NodeMessage *message);
