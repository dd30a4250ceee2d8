/* Tells a pilot which of the objects on their scanner are marked (see marker.h). */
#pragma once

#include "server/modes/universe/career.h"

/* Once a tick. */
void markers_send(Career *career);
