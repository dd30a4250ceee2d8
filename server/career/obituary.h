/* The kill feed of a universe, and what a dead pilot is told of their end. */
#pragma once

#include "server/career/career.h"

/* The victim must still be in their region. */
void obituary_publish(Career *victim, const Blow *blow);
