/* What the benchmarks share: clocks, percentiles and the one way to print a result.
 *
 * A result is a line of tab-separated fields: the measure, the figure, its unit and the goal.
 * tests/bench/table.awk gathers the lines into a table, and judges each against its goal. */
#pragma once

#include <stddef.h>

#include "common/base/error.h"

/* The processor time that this thread has used, and the time on the wall. */
double measure_cpu_ms(void);
double measure_wall_ms(void);

/* Sorts the values. 50 gives the median, and 100 the greatest. */
double measure_percentile(double *values, size_t count, int percent);

/* `goal` is such as "<= 8" or ">= 97", in the same unit, or "" for none. */
void measure_row(double figure, const char *unit, const char *goal, const char *measure, ...)
    PRINTF_LIKE(4);

enum { GROWTH = 10 };

/* The cost of a job at a usual size, and at GROWTH times that. It should grow no faster. */
void measure_growth(double usual, double large, const char *unit, const char *measure, ...)
    PRINTF_LIKE(4);
