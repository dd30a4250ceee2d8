/* A column of labelled gauges, filled from the top. Each call below takes the next row. */
#pragma once

#include "client/render/renderer.h"
#include "common/rules/flight/cockpit.h"

enum { GAUGE_ROWS = 7 };

typedef struct {
    Canvas canvas;
    const Renderer *renderer;
    bool labels_right; /* labels go on the side away from the scanner */
    Ink ink;           /* the colour of a gauge that is not in alarm */
    int row;
} Gauges;

/* `share` is from 0 to 1. An alarm also inverts the label, so that it can be seen without colour
 * vision. */
void gauges_bar(Gauges *gauges, const char *label, double share, bool alarm);

/* A marker either side of the middle; `share` is from -1 to 1. */
void gauges_marker(Gauges *gauges, const char *label, double share);

/* Two markers in one row. */
void gauges_markers(Gauges *gauges, const char *label, double upper_share, double lower_share);

void gauges_missiles(Gauges *gauges, const Cockpit *cockpit);
