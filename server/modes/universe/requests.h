/* What pilots ask for. Requests are served in order, and one that changes a docked commander holds
 * up the next until it has been committed or taken back. */
#pragma once

#include "server/modes/universe/career.h"

/* Ignores whatever is no career request, or would make too long a queue. */
void requests_take(Career *career, const Message *message);

/* Once a tick. */
void requests_serve(Career *career);
