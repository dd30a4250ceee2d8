/* Waiting on a socket that a library has opened. Only POSIX systems have it. */
#pragma once

#include <stdbool.h>

/* Blocks until the socket can be read or has failed or, with `or_write`, can be written. Returns
 * false if the time ran out first. */
bool socket_wait(int socket, bool or_write, int timeout_ms);
