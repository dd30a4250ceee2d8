/* The commands that change stored commanders, with or without a running server. */
#pragma once

#include "server/admin/request.h"

bool run_rename(const Request *request);
bool run_delete(const Request *request);
bool run_give(const Request *request);

/* Its first operand is the file's bytes in hex: the server may not be able to see the file. */
bool run_import(const Request *request);
