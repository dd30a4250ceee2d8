/* A player's report about another. It goes into the journal, with the server's own copy of the last
 * lines of chat that the reporter received. */
#pragma once

#include "server/admin/request.h"

bool run_report(const Request *request);
