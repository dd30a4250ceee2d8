/* Votes to change a match's mode, or to kick somebody. One is open at a time, and it passes as soon
 * as more than half of those with a say have said yes. It then runs the command that staff would.
 */
#pragma once

#include "server/admin/request.h"

bool run_vote(const Request *request);
bool run_yes(const Request *request);
bool run_no(const Request *request);

/* Closes a vote whose time is up. */
void vote_update(Admin *admin);

/* Takes part in a vote that was called on another node. */
void vote_receive(Admin *admin, const NodeMessage *message);
