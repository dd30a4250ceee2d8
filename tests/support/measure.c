#include "tests/support/measure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double clock_ms(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

double measure_cpu_ms(void)
{
    return clock_ms(CLOCK_THREAD_CPUTIME_ID);
}

double measure_wall_ms(void)
{
    return clock_ms(CLOCK_MONOTONIC);
}

static int ascending(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double measure_percentile(double *values, size_t count, int percent)
{
    qsort(values, count, sizeof *values, ascending);
    return values[(count - 1) * percent / 100];
}

void measure_row(double figure, const char *unit, const char *goal, const char *measure, ...)
{
    va_list arguments;
    va_start(arguments, measure);
    vprintf(measure, arguments);
    va_end(arguments);
    printf("\t%g\t%s\t%s\n", figure, unit, goal);
    fflush(stdout);
}

void measure_growth(double usual, double large, const char *unit, const char *measure, ...)
{
    va_list arguments;
    va_start(arguments, measure);
    vprintf(measure, arguments);
    va_end(arguments);
    printf("\t%g %g\t%s\n", usual, large, unit);
    fflush(stdout);
}
