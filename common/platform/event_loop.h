/* Closing a libuv loop. */
#pragma once

#include <uv.h>

#include "common/base/util.h"

/* It may be closing already. This has the form that uv_walk() takes. */
static inline void event_loop_close_handle(uv_handle_t *handle, UNUSED void *context)
{
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

/* Closes every handle, and returns when their memory may be freed. */
static inline void event_loop_close(uv_loop_t *loop)
{
    uv_walk(loop, event_loop_close_handle, NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}
