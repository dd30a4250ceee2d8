/* The commands for a universe that runs on several nodes. */
#pragma once

#include "server/admin/request.h"

bool run_nodes(const Request *request);
bool run_drain(const Request *request);
