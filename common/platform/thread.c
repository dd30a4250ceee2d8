#include "common/platform/thread.h"

#include <stdlib.h>

#include "common/base/fatal.h"
#include "common/base/util.h"
#include "common/platform/os.h"

/* The default of 8 MB would use up a small limit on address space in a few threads. */
enum { STACK_BYTES = 1 << 20 };

struct Thread {
    uv_thread_t handle;
};

struct Mutex {
    uv_mutex_t handle;
};

struct Condition {
    uv_cond_t handle;
};

Thread *thread_start(ThreadFunction *function, void *context, Error *error)
{
    Thread *thread = allocate(1, sizeof *thread);
    uv_thread_options_t options = {.flags = UV_THREAD_HAS_STACK_SIZE, .stack_size = STACK_BYTES};
    int code = uv_thread_create_ex(&thread->handle, &options, function, context);
    if (!code)
        return thread;
    free(thread);
    error_set(error, "cannot start a thread: %s; is memory or the number of processes limited?",
              os_error_text(code));
    return NULL;
}

void thread_join(Thread *thread)
{
    uv_thread_join(&thread->handle);
    free(thread);
}

void thread_detach(Thread *thread)
{
    os_detach_thread(&thread->handle);
    free(thread);
}

Mutex *mutex_create(void)
{
    Mutex *mutex = allocate(1, sizeof *mutex);
    if (uv_mutex_init(&mutex->handle) != 0)
        fatal("out of memory for a mutex");
    return mutex;
}

void mutex_destroy(Mutex *mutex)
{
    uv_mutex_destroy(&mutex->handle);
    free(mutex);
}

void mutex_lock(Mutex *mutex)
{
    uv_mutex_lock(&mutex->handle);
}

void mutex_unlock(Mutex *mutex)
{
    uv_mutex_unlock(&mutex->handle);
}

Condition *condition_create(void)
{
    Condition *condition = allocate(1, sizeof *condition);
    if (uv_cond_init(&condition->handle) != 0)
        fatal("out of memory for a condition variable");
    return condition;
}

void condition_destroy(Condition *condition)
{
    uv_cond_destroy(&condition->handle);
    free(condition);
}

void condition_broadcast(Condition *condition)
{
    uv_cond_broadcast(&condition->handle);
}

void condition_wait(Condition *condition, Mutex *mutex)
{
    uv_cond_wait(&condition->handle, &mutex->handle);
}

bool condition_wait_ms(Condition *condition, Mutex *mutex, int milliseconds)
{
    uint64_t timeout_ns = (uint64_t)milliseconds * 1000000;
    return uv_cond_timedwait(&condition->handle, &mutex->handle, timeout_ns) == 0;
}
