/* The commands that export results and ratings as JSON. The store's reading thread builds the
 * answer, so the game does not wait for it. */
#pragma once

#include "server/admin/request.h"

bool run_results(const Request *request);
bool run_ratings(const Request *request);
bool run_records(const Request *request);
