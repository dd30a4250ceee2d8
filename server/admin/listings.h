/* The commands that show the access control lists, those who have knocked, and the journal. A
 * moderator is shown no address and nothing about a scrambled commander. */
#pragma once

#include "server/admin/request.h"

bool run_bans(const Request *request);
bool run_mutes(const Request *request);
bool run_allowed(const Request *request);
bool run_roles(const Request *request);
bool run_knocks(const Request *request);
bool run_log(const Request *request);
bool run_reports(const Request *request);

/* Only for the admin socket. */
bool run_feed(const Request *request);
