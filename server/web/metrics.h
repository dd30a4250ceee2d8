/* /metrics for Prometheus, and /health. They are served from the game's own loop, so an answer
 * also shows that the loop is running. */
#pragma once

#include <uv.h>

#include "server/instance/instance.h"

typedef struct Metrics Metrics;

/* Returns null on failure. */
Metrics *metrics_open(uv_loop_t *loop, const MetricsSettings *settings, Instance *instance,
                      Error *error);

/* The loop must run again afterwards, to free it. */
void metrics_close(Metrics *metrics);
