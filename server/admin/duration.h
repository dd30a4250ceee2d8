/* A length of time as staff type it: a whole number, and then s, m, h, d or w. */
#pragma once

#include <stdint.h>

#include "common/base/error.h"

bool duration_parse(const char *text, int64_t *seconds, Error *error);
