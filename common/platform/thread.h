/* Threads, and the locks between them. */
#pragma once

#include "common/base/error.h"

typedef struct Thread Thread;
typedef struct Mutex Mutex;
typedef struct Condition Condition;

typedef void ThreadFunction(void *context);

/* Returns null if the system refuses another thread. Either join it or detach it. */
Thread *thread_start(ThreadFunction *function, void *context, Error *error);

/* Waits for the thread to end, and frees it. */
void thread_join(Thread *thread);

/* Lets the thread run on by itself. The program can exit without waiting for it. */
void thread_detach(Thread *thread);

Mutex *mutex_create(void);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

Condition *condition_create(void);
void condition_destroy(Condition *condition);
void condition_broadcast(Condition *condition);

/* Both may wake without a broadcast, so call them in a loop. The second returns false if the time
 * ran out. */
void condition_wait(Condition *condition, Mutex *mutex);
bool condition_wait_ms(Condition *condition, Mutex *mutex, int milliseconds);
