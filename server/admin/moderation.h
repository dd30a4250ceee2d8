/* The commands that remove or silence people. WHO is a key, an IPv4 address, or the name of
 * somebody connected, which stands for their key. */
#pragma once

#include "server/admin/commands.h"

bool run_kick(const Request *request);
bool run_ban(const Request *request);
bool run_unban(const Request *request);
bool run_bans(const Request *request);
bool run_mute(const Request *request);
bool run_unmute(const Request *request);
bool run_mutes(const Request *request);
