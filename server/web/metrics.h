/* /metrics for Prometheus, and /health. They are served from the game's own loop, so an answer
 * also shows that the loop is turning. */
#pragma once

#include "common/base/error.h"

typedef struct Host Host;
typedef struct Metrics Metrics;

/* Listens where the host's settings say. Returns null on failure. */
Metrics *metrics_open(Host *host, Error *error);

/* The loop must run again afterwards, to free it. */
void metrics_close(Metrics *metrics);
