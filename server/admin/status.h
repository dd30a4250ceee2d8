/* The commands that report on a running server. Each builds JSON, and prints it as text unless
 * --json is given. */
#pragma once

#include "server/admin/request.h"

bool run_status(const Request *request);
bool run_invite(const Request *request);
bool run_pilots(const Request *request);
