/* Every number that a server reports about itself, listed once for `status --json` and for
 * Prometheus. As there, a name ends with its unit, and with _total if it only ever grows. */
#pragma once

typedef struct Host Host;

typedef struct {
    const char *name;
    double value;
    const char *help;
} Stat;

typedef void StatVisitor(void *context, const Stat *stat);

void stats_visit(const Host *host, StatVisitor *visit, void *context);
