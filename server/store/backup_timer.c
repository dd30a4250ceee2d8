#include "server/store/backup_timer.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/thread.h"
#include "server/store/backup_rotation.h"

enum { SECONDS_PER_MINUTE = 60, WAIT_SECONDS_MAX = 3600 };

struct BackupTimer {
    const char *data;
    Thread *thread;
    double last_s; /* when the last backup was started, on the monotonic clock */

    Mutex *mutex; /* guards what follows */
    Condition *changed;
    BackupSettings settings;
    bool stopping;
};

static void back_up(const char *data, int keep)
{
    char path[PATH_SIZE];
    Error error;
    if (backup_rotate(data, keep, unix_time_s(), path, &error))
        log_info("backed up to %s", path);
    else
        log_warning("the automatic backup failed: %s", error.text);
}

static void run(void *context)
{
    BackupTimer *timer = context;
    mutex_lock(timer->mutex);
    while (!timer->stopping) {
        BackupSettings settings = timer->settings;
        double interval_s = (double)settings.minutes * SECONDS_PER_MINUTE;
        double wait_s = interval_s > 0 ? timer->last_s + interval_s - monotonic_s() : INFINITY;
        if (wait_s > 0) {
            condition_wait_ms(timer->changed, timer->mutex,
                              (int)ceil(fmin(wait_s, WAIT_SECONDS_MAX) * 1000));
            continue;
        }
        timer->last_s = monotonic_s();
        mutex_unlock(timer->mutex);
        back_up(timer->data, settings.keep);
        mutex_lock(timer->mutex);
    }
    mutex_unlock(timer->mutex);
}

BackupTimer *backup_timer_start(const char *data, BackupSettings settings, bool is_new,
                                Error *error)
{
    int64_t age_s = is_new ? 0 : backup_newest_age_s(data, unix_time_s());
    BackupTimer *timer = allocate(1, sizeof *timer);
    *timer = (BackupTimer){
        .data = data,
        .last_s = age_s == BACKUP_AGE_UNKNOWN ? -INFINITY : monotonic_s() - (double)age_s,
        .mutex = mutex_create(),
        .changed = condition_create(),
        .settings = settings,
    };
    timer->thread = thread_start(run, timer, error);
    if (timer->thread)
        return timer;
    backup_timer_stop(timer);
    return NULL;
}

void backup_timer_change_settings(BackupTimer *timer, BackupSettings settings)
{
    mutex_lock(timer->mutex);
    timer->settings = settings;
    mutex_unlock(timer->mutex);
    condition_broadcast(timer->changed);
}

void backup_timer_stop(BackupTimer *timer)
{
    if (!timer)
        return;
    mutex_lock(timer->mutex);
    timer->stopping = true;
    mutex_unlock(timer->mutex);
    condition_broadcast(timer->changed);
    if (timer->thread)
        thread_join(timer->thread);
    condition_destroy(timer->changed);
    mutex_destroy(timer->mutex);
    free(timer);
}
