/* The commands that witchspace-ctl carries out itself, on the data folder. All but restore only
 * read it, and so cost a running server no tick. */
#pragma once

#include "server/admin/commands.h"

bool run_commanders(const Request *request);
bool run_commander(const Request *request);
bool run_backup(const Request *request);
bool run_restore(const Request *request);
