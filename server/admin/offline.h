/* The commands that witchspace-ctl carries out itself, on the data folder. All but restore only
 * read the folder, so they are safe beside a running server and do not slow it. */
#pragma once

#include "server/admin/request.h"

bool run_commanders(const Request *request);
bool run_commander(const Request *request);
bool run_backup(const Request *request);
bool run_restore(const Request *request);
