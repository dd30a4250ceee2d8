/* The commands that remove or silence people. target.h explains how they read WHO. */
#pragma once

#include "server/admin/request.h"

bool run_kick(const Request *request);
bool run_ban(const Request *request);
bool run_unban(const Request *request);
bool run_bans(const Request *request);
bool run_mute(const Request *request);
bool run_unmute(const Request *request);
bool run_mutes(const Request *request);
