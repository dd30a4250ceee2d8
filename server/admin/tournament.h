/* The commands that referee a match. */
#pragma once

#include "server/admin/request.h"
#include "server/modes/match/match.h"

/* NULL, with the reason, on a server that runs a universe. */
Match *request_match(const Request *request);

bool run_mode(const Request *request);
bool run_pause(const Request *request);
bool run_resume(const Request *request);
bool run_restart_round(const Request *request);
bool run_void_round(const Request *request);
bool run_void_result(const Request *request);
bool run_lock(const Request *request);
bool run_unlock(const Request *request);
bool run_seat(const Request *request);
bool run_best_of(const Request *request);
