#include "server/store/backup_timer.h"

#include "common/base/util.h"
#include "common/platform/log.h"
#include "server/store/backup.h"

enum { MINUTE_SECONDS = 60, GLANCE_INTERVAL_MS = 60 * 1000 };

static void make(uv_work_t *work)
{
    BackupTimer *backups = work->data;
    backups->made = backup_choose_path(backups->path, backups->data, BACKUP_AUTOMATIC,
                                       backups->last, &backups->error) &&
                    backup_make(backups->data, backups->path, &backups->error);
    if (backups->made)
        backup_rotate(backups->data, backups->keep);
}

static void on_made(uv_work_t *work, int status UNUSED)
{
    BackupTimer *backups = work->data;
    backups->working = false;
    if (backups->made)
        log_info("backed up to %s", backups->path);
    else
        log_warning("the automatic backup failed: %s", backups->error.text);
}

static void on_glance(uv_timer_t *timer)
{
    BackupTimer *backups = timer->data;
    time_t now = time(NULL), interval = (time_t)backups->settings->minutes * MINUTE_SECONDS;
    if (backups->working || interval == 0)
        return;
    if (backups->last > now) /* the clock has been put back */
        backups->last = now;
    if (now - backups->last < interval)
        return;
    backups->last = now;
    backups->keep = backups->settings->keep;
    backups->working = true;
    uv_queue_work(timer->loop, &backups->work, make, on_made);
}

void backup_timer_start(BackupTimer *backups, uv_loop_t *loop, const char *data,
                        const BackupSettings *settings, bool is_new)
{
    *backups = (BackupTimer){
        .data = data,
        .settings = settings,
        .last = is_new ? time(NULL) : backup_newest_time(data),
    };
    uv_timer_init(loop, &backups->timer);
    backups->timer.data = backups->work.data = backups;
    uv_timer_start(&backups->timer, on_glance, 0, GLANCE_INTERVAL_MS);
}
