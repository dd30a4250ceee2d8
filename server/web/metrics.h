/* /metrics for Prometheus, and /health. They are served from the game's own loop, so an answer
 * also shows that the loop is running. */
#pragma once

#include "proto/http/http_server.h"
#include "server/instance/instance.h"

/* Returns null on failure. Close it with http_server_close. */
HttpServer *metrics_open(uv_loop_t *loop, const MetricsSettings *settings, Instance *instance,
                         Error *error);
