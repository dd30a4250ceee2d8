/* The commands for a universe's news and events. */
#pragma once

#include "server/admin/request.h"

bool run_news(const Request *request);
bool run_events(const Request *request);
bool run_start_event(const Request *request);
bool run_stop_event(const Request *request);
