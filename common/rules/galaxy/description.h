/* What the pilots' guide has to say about a system. */
#pragma once

#include "common/rules/galaxy/galaxy.h"

enum { DESCRIPTION_SIZE = 320 };

/* A few sentences of ASCII on one line, the same every time. */
void system_describe(const StarSystem *system, char text[DESCRIPTION_SIZE]);
