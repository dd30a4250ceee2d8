/* Keeps each pilot's client up to date with their wing. */
#pragma once

#include "server/modes/universe/wing.h"

/* Sends each of the wing's messages that differs from the last one. */
void wing_report(Career *career);
