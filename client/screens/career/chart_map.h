/* Converts between places in the galaxy and pixels on a chart. A map is made each frame from its
 * box, and both drawing and clicking use it, so they agree at any window size. A light year has the
 * same length down the chart as across it. */
#pragma once

#include "client/render/canvas.h"
#include "common/rules/galaxy/galaxy.h"

enum { TENTHS_PER_STEP = 4 }; /* of a light year, in one step of a ChartPoint's x */

typedef struct {
    Rect box;
    Point origin; /* where the galaxy's top left corner falls */
    double scale; /* pixels for one step of a ChartPoint's x */
} ChartMap;

ChartMap chart_map_of_galaxy(Rect box);

/* The galaxy magnified `zoom` times, with `centre` as near the middle as its edges allow. */
ChartMap chart_map_zoomed(Rect box, double zoom, Point centre);

/* With at least `reach_tenths` of a light year showing on every side of `centre`. */
ChartMap chart_map_around(Rect box, ChartPoint centre, int reach_tenths);

Point chart_map_point(const ChartMap *map, ChartPoint place);
double chart_map_pixels(const ChartMap *map, int distance_tenths);
bool chart_map_shows(const ChartMap *map, ChartPoint place);

/* The index of the showing system nearest to a pixel, or -1. */
int chart_map_pick(const ChartMap *map, const Galaxy *galaxy, Point pixel);

/* The showing system that lies next from system `from` in a direction, or `from` if none does. */
int chart_map_step(const ChartMap *map, const Galaxy *galaxy, int from, int right, int down);
