/* The commands that remove people, and those that change the access control lists. target.h
 * explains how they read WHO. All but kick also work with no server running. */
#pragma once

#include "server/admin/request.h"

bool run_kick(const Request *request);
bool run_ban(const Request *request);
bool run_unban(const Request *request);
bool run_mute(const Request *request);
bool run_unmute(const Request *request);
bool run_allow(const Request *request);
bool run_disallow(const Request *request);
bool run_role(const Request *request);
