/* Every number that a server reports about itself, listed once for `status --json` and for
 * Prometheus. By Prometheus's convention, a name ends with its unit, and a counter's with _total.
 */
#pragma once

#include "server/instance/instance.h"

typedef struct {
    const char *name;
    double value;
    const char *help;
} Stat;

typedef void StatVisitor(void *context, const Stat *stat);

void stats_visit(const Instance *instance, StatVisitor *visit, void *context);
