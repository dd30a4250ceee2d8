/* Asks the CPU to start fetching memory that will soon be needed. It never faults. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

enum {
    CACHE_LINE_BYTES = 64,
    OPAQUE_PREFETCH_BYTES = 3 * CACHE_LINE_BYTES, /* behind an opaque pointer that is handed back */
};

/* `start` may be NULL. */
static inline void prefetch(const void *start, size_t size)
{
    if (!start || size == 0)
        return;
    const char *bytes = start;
    for (size_t at = 0; at < size; at += CACHE_LINE_BYTES)
        __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + size - 1); /* it may not start on a line */
    /* GCC takes a function that only prefetches for one with no effect, and deletes its calls. */
    atomic_signal_fence(memory_order_acquire);
}
