/* The command `cup`, with which an organiser starts, reads and corrects a tournament. */
#pragma once

#include "server/admin/request.h"

bool run_cup(const Request *request);
