/* cmocka, and the assertions that it lacks. Every test includes this. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/rules/flight/frame.h"

/* Declares a test that has no use for cmocka's state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance) \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_vec_near(actual, expected, tolerance) \
    check_near(vec_distance(actual, expected), 0, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
