/* Small helpers that C leaves out. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* For a parameter that a callback must take and has no use for. */
#define UNUSED __attribute__((unused))

#define PI 3.14159265358979323846

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

static inline int sign_int(int value)
{
    return (value > 0) - (value < 0);
}

static inline double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

/* For qsort's callbacks: -1, 0 or 1, as `a` is less than, equal to or more than `b`. */
static inline int compare_doubles(double a, double b)
{
    return (a > b) - (a < b);
}

/* Zeroed memory for `count` items. Running out is fatal(), so none of these returns null. */
void *allocate(size_t count, size_t size);

/* Grows an array from `old_count` items to `new_count`, zeroing the new ones. */
void *array_grow(void *items, size_t old_count, size_t new_count, size_t size);

/* The same array or a bigger one, with room for an item after the first `count`. */
void *array_reserve(void *items, int count, int *capacity, size_t size);
