/* Serves the browser client: its page at /play and /watch, and its files under /app/. */
#pragma once

#include "proto/http/http_server.h"

void client_files_add(HttpServer *server);
