/* The calls that the rest of common/platform makes and Emscripten lacks. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <uv.h>

#include "common/base/util.h"
#include "common/platform/browser/js.h"

int getrusage(UNUSED int who, struct rusage *usage)
{
    int64_t busy_us = (int64_t)(js_busy_ms() * 1000);
    *usage = (struct rusage){
        .ru_utime = {(time_t)(busy_us / 1000000), (suseconds_t)(busy_us % 1000000)}};
    return 0;
}

int uv_exepath(char *buffer, size_t *size)
{
    *size = (size_t)snprintf(buffer, *size, "/witchspace");
    return 0;
}

/* The rest cannot work in a page, and their callers allow for that. */

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
int sigaltstack(UNUSED const stack_t *stack, UNUSED stack_t *previous)
{
    return -1;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
int uv_interface_addresses(UNUSED uv_interface_address_t **addresses, UNUSED int *count)
{
    return UV_ENOSYS;
}

void uv_free_interface_addresses(UNUSED uv_interface_address_t *addresses, UNUSED int count)
{
}

int uv_async_send(UNUSED uv_async_t *async)
{
    return UV_ENOSYS;
}
