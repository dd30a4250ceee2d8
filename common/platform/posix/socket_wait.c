#include "common/platform/socket_wait.h"

#include <poll.h>

bool socket_wait(int socket, bool or_write, int timeout_ms)
{
    struct pollfd watched = {.fd = socket, .events = or_write ? POLLIN | POLLOUT : POLLIN};
    return poll(&watched, 1, timeout_ms) != 0;
}
