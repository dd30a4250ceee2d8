/* The commands that only look. Each gathers its facts as JSON, and words them unless asked for it.
 */
#pragma once

#include "server/admin/commands.h"

bool run_status(const Request *request);
bool run_pilots(const Request *request);
