#include "server/admin/shutdown_timer.h"

#include <stdio.h>

enum { SECOND_MS = 1000, WARNING_SIZE = 64 };

void shutdown_timer_init(ShutdownTimer *shutdown, uv_loop_t *loop, ShutdownHandlers handlers)
{
    *shutdown = (ShutdownTimer){.handlers = handlers};
    uv_timer_init(loop, &shutdown->timer);
    shutdown->timer.data = shutdown;
}

static void announce_time_left(const ShutdownTimer *shutdown)
{
    char warning[WARNING_SIZE];
    snprintf(warning, sizeof warning, "The server shuts down in %d s.", shutdown->seconds_left);
    shutdown->handlers.announce(shutdown->handlers.context, warning);
}

static void on_second(uv_timer_t *timer)
{
    ShutdownTimer *shutdown = timer->data;
    int left = --shutdown->seconds_left;
    if (left <= 0) {
        uv_timer_stop(timer);
        shutdown->handlers.stop(shutdown->handlers.context);
    } else if (left % 60 == 0 || left == 30 || left == 10 || left <= 3) {
        announce_time_left(shutdown);
    }
}

void shutdown_timer_start(ShutdownTimer *shutdown, int seconds)
{
    shutdown->seconds_left = seconds;
    if (seconds > 0)
        announce_time_left(shutdown);
    uv_timer_start(&shutdown->timer, on_second, seconds > 0 ? SECOND_MS : 0, SECOND_MS);
}

void shutdown_timer_stop(ShutdownTimer *shutdown)
{
    uv_timer_stop(&shutdown->timer);
}

bool shutdown_timer_cancel(ShutdownTimer *shutdown)
{
    if (!uv_is_active((uv_handle_t *)&shutdown->timer))
        return false;
    uv_timer_stop(&shutdown->timer);
    shutdown->handlers.announce(shutdown->handlers.context, "The shutdown is called off.");
    return true;
}
