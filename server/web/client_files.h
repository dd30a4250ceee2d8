/* Serves the browser client: its page at /play and /watch, and its files under /app/. Each is sent
 * compressed if the build left a compressed copy, and not at all if the browser has it already. */
#pragma once

#include "proto/http/http_server.h"

void client_files_add(HttpServer *server);

/* Whether this installation has the browser client. */
bool client_files_exist(void);
