/* The countdown of `witchspace-ctl shutdown`. It warns everybody as the time runs out. */
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef struct {
    void (*announce)(void *context, const char *text);
    void (*stop)(void *context);
    void *context;
} ShutdownHandlers;

typedef struct {
    ShutdownHandlers handlers;
    uv_timer_t timer;
    int seconds_left;
} ShutdownTimer;

void shutdown_timer_init(ShutdownTimer *shutdown, uv_loop_t *loop, ShutdownHandlers handlers);

/* Replaces any earlier countdown. */
void shutdown_timer_start(ShutdownTimer *shutdown, int seconds);

/* Ends any countdown silently, because the server is stopping anyway. */
void shutdown_timer_stop(ShutdownTimer *shutdown);

/* Tells everybody that it is called off. Returns false if there was no countdown. */
bool shutdown_timer_cancel(ShutdownTimer *shutdown);
