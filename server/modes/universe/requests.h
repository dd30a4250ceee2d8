/* What pilots ask for. Requests are served in order, and one that changes a docked commander holds
 * up the next until it has been committed or taken back. */
#pragma once

#include "server/modes/universe/career.h"

/* Queues a request. It is ignored if it is not a career request, or if the queue is full. */
void requests_take(Career *career, const Message *message);

/* Once a tick. */
void requests_serve(Career *career);
