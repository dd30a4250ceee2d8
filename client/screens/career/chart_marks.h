/* What the charts point out: the contract, wingmates and so on. Each kind has one function in the
 * table in chart_marks.c, which adds its marks. */
#pragma once

#include "client/render/palette.h"
#include "client/state/server_state.h"

/* Each kind of mark has its own shape, so that none depends on colour. */
typedef enum {
    CHART_RING, /* small and quiet, for something that many systems have */
    CHART_TRIANGLE,
    CHART_DIAMOND,
    CHART_SQUARE,
    CHART_HEXAGON,
    CHART_STAR,
    CHART_SHAPE_COUNT,
} ChartShape;

enum { CHART_MARKS_MAX = 2 * GALAXY_SYSTEMS, CHART_LABEL_SIZE = 64 };

typedef struct {
    SystemId system; /* a mark in another galaxy is not drawn */
    ChartShape shape;
    Ink ink;
    char label[CHART_LABEL_SIZE]; /* may be empty */
} ChartMark;

typedef struct {
    ChartMark marks[CHART_MARKS_MAX];
    int count;
} ChartMarks;

/* Marks past the limit are dropped. */
void chart_marks_add(ChartMarks *marks, SystemId system, ChartShape shape, Ink ink,
                     const char *label);

/* Replaces `marks` with every mark that the server's state calls for, most important first. */
void chart_marks_collect(ChartMarks *marks, const ServerState *server_state);
