#include "server/instance/recordings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/list.h"
#include "common/base/rate_limit.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/recording_files.h"
#include "common/platform/worker.h"
#include "server/instance/recording_disk.h"
#include "server/spectate/spectators.h"
#include "server/store/data_folder.h"

enum { BACKLOG_BYTES_MAX = 32 << 20 };

typedef enum { TASK_BEGIN, TASK_WRITE, TASK_END, TASK_REQUEST, TASK_LIST } TaskKind;

typedef struct {
    ListNode node;
    TaskKind kind;
    int64_t keep_bytes;               /* BEGIN: what older recordings may take up */
    int64_t started_s;                /* BEGIN: the date in its name */
    char label[RECORDING_LABEL_SIZE]; /* BEGIN */
    char name[RECORDING_NAME_SIZE];   /* BEGIN: of the file that was made */
    PilotId player;                   /* REQUEST: who asked */
    Message message;                  /* REQUEST: what they asked, or the list that answers it */
    RecordingsHandler *handler;       /* LIST: these three */
    void *context;
    RecordingFolder folder;
    bool failed;
    Error error;
    size_t size;
    uint8_t bytes[]; /* WRITE: to be written. REQUEST: that were read */
} Task;

struct Recordings {
    RecordingsOptions options;
    Worker *worker;
    List requests; /* players' tasks that wait for a share of the fetch rate */
    List queued;   /* tasks that wait for the worker */
    bool working;  /* until the worker's tasks have been collected */
    bool dropping; /* the rest of this recording, because the disk fell behind */
    size_t backlog_bytes;
    double fetch_full_at_s;
    int64_t last_started_s;

    /* These belong to the worker while it is busy. */
    List running;
    RecordingDisk disk;
};

static Task *task_at(const ListNode *node)
{
    return LIST_ITEM(node, Task, node);
}

static void run_task(RecordingDisk *disk, Task *task)
{
    if (task->kind == TASK_BEGIN) {
        task->failed = !recording_disk_begin(disk, task->started_s, task->label, task->keep_bytes,
                                             &task->error);
        memcpy(task->name, disk->name, sizeof task->name);
    } else if (task->kind == TASK_WRITE) {
        task->failed = !recording_disk_write(disk, task->bytes, task->size, &task->error);
    } else if (task->kind == TASK_END) {
        recording_disk_end(disk);
    } else if (task->kind == TASK_LIST) {
        task->folder = recording_disk_offered(disk);
    } else if (task->message.type != MSG_FETCH_RECORDING) {
        bool older = task->message.type == MSG_ASK_OLDER_RECORDINGS;
        uint32_t skip = older ? task->message.ask_older_recordings.skip : 0;
        task->message = (Message){.type = MSG_RECORDINGS};
        recording_disk_list(disk, skip, &task->message.recordings);
    } else {
        task->size = recording_disk_read(disk, &task->message.fetch_recording, task->bytes);
    }
}

static void run_tasks(void *context)
{
    Recordings *recordings = context;
    for (Task *task = task_at(recordings->running.first); task; task = task_at(task->node.next))
        run_task(&recordings->disk, task);
}

/* An empty batch is sent as one empty part, which tells the player that the file has ended. */
static void send_batch(const RecordingsOptions *options, const Task *task)
{
    const MsgFetchRecording *fetch = &task->message.fetch_recording;
    Message message = {.type = MSG_RECORDING_PART};
    MsgRecordingPart *part = &message.recording_part;
    memcpy(part->name, fetch->name, sizeof part->name);
    size_t sent = 0;
    do {
        part->offset = fetch->offset + (uint32_t)sent;
        part->size = (size_t)min_int((int)(task->size - sent), RECORDING_PART_BYTES);
        memcpy(part->bytes, task->bytes + sent, part->size);
        options->send(options->context, task->player, &message);
        sent += part->size;
    } while (sent < task->size);
}

static void send_answer(const RecordingsOptions *options, const Task *task)
{
    if (task->message.type == MSG_RECORDINGS)
        options->send(options->context, task->player, &task->message);
    else
        send_batch(options, task);
}

static void collect_tasks(Recordings *recordings, bool answering)
{
    for (Task *task; (task = task_at(list_pop(&recordings->running))); free(task)) {
        if (task->failed)
            log_warning("not recording: %s", task->error.text);
        else if (task->kind == TASK_BEGIN)
            log_info("recording to %s", task->name);
        if (task->kind == TASK_WRITE)
            recordings->backlog_bytes -= task->size;
        else if (task->kind == TASK_REQUEST && answering)
            send_answer(&recordings->options, task);
        else if (task->kind == TASK_LIST && answering)
            task->handler(task->context, task->folder);
        else
            free(task->folder.files);
    }
    recordings->working = false;
}

static Task *add_task(List *list, TaskKind kind, size_t size)
{
    Task *task = allocate(1, sizeof *task + size);
    task->kind = kind;
    task->size = size;
    list_append(list, &task->node);
    return task;
}

/* No two get the same date, so the name is known before the disk has been asked. */
static void queue_begin(void *context, const char *label, char name[RECORDING_NAME_SIZE])
{
    Recordings *recordings = context;
    int64_t limit = (int64_t)recordings->options.settings->match.record_limit_mb << 20;
    recordings->dropping = false;
    int64_t now_s = unix_time_s(), last_s = recordings->last_started_s;
    Task *task = add_task(&recordings->queued, TASK_BEGIN, 0);
    task->keep_bytes = limit - limit / RECORDINGS_IN_LIMIT;
    task->started_s = recordings->last_started_s = now_s > last_s ? now_s : last_s + 1;
    snprintf(task->label, sizeof task->label, "%s", label);
    recording_file_name(task->started_s, task->label, name, RECORDING_NAME_SIZE);
}

static void queue_write(void *context, const uint8_t *bytes, size_t size)
{
    Recordings *recordings = context;
    if (!recordings->dropping && recordings->backlog_bytes > BACKLOG_BYTES_MAX) {
        log_warning("not recording: the disk cannot keep up");
        recordings->dropping = true;
    }
    if (recordings->dropping)
        return;
    recordings->backlog_bytes += size;
    memcpy(add_task(&recordings->queued, TASK_WRITE, size)->bytes, bytes, size);
}

static void queue_end(void *context)
{
    Recordings *recordings = context;
    add_task(&recordings->queued, TASK_END, 0);
}

static Task *find_request(const Recordings *recordings, PilotId player)
{
    Task *task = task_at(recordings->requests.first);
    while (task && task->player != player)
        task = task_at(task->node.next);
    return task;
}

/* A player has one place in the queue, and their latest request takes it. */
static void queue_request(void *context, PilotId player, const Message *request)
{
    Recordings *recordings = context;
    Task *task = find_request(recordings, player);
    if (!task)
        task = add_task(&recordings->requests, TASK_REQUEST, RECORDING_BATCH_BYTES);
    task->player = player;
    task->message = *request;
}

void recordings_list(Recordings *recordings, RecordingsHandler *handler, void *context)
{
    Task *task = add_task(&recordings->queued, TASK_LIST, 0);
    task->handler = handler;
    task->context = context;
}

void recordings_cancel_request(Recordings *recordings, PilotId player)
{
    Task *task = find_request(recordings, player);
    if (task)
        list_remove(&recordings->requests, &task->node);
    free(task);
}

Recordings *recordings_open(const RecordingsOptions *options, Error *error)
{
    Recordings *recordings = allocate(1, sizeof *recordings);
    recordings->options = *options;
    recordings->disk.delay_s = spectators_delay_seconds(options->settings);
    if (path_join(recordings->disk.folder, options->data_folder, DATA_RECORDINGS_FOLDER, error))
        recordings->worker = worker_open(error);
    if (recordings->worker)
        return recordings;
    free(recordings);
    return NULL;
}

RecordingStore recordings_store(Recordings *recordings)
{
    return (RecordingStore){queue_begin, queue_write, queue_end, queue_request, recordings};
}

/* All players share one rate, so that fetching leaves room on the host's line for those who fly. */
static bool take_fetch_allowance(Recordings *recordings, double now_s)
{
    double bytes_per_s = recordings->options.settings->match.fetch_kb_per_second * 1024.0;
    RateLimit batches = {.per_s = bytes_per_s / RECORDING_BATCH_BYTES, .burst = 2};
    return rate_take(batches, &recordings->fetch_full_at_s, now_s);
}

void recordings_update(Recordings *recordings, double now_s)
{
    if (recordings->working && worker_busy(recordings->worker))
        return;
    collect_tasks(recordings, true);
    if (recordings->requests.first && take_fetch_allowance(recordings, now_s))
        list_append(&recordings->queued, list_pop(&recordings->requests));
    if (!recordings->queued.first)
        return;
    list_append_all(&recordings->running, &recordings->queued);
    recordings->working = true;
    worker_run(recordings->worker, run_tasks, recordings);
}

bool recordings_busy(const Recordings *recordings)
{
    return recordings->working || recordings->queued.first;
}

void recordings_close(Recordings *recordings)
{
    worker_close(recordings->worker);
    collect_tasks(recordings, false);
    list_append_all(&recordings->running, &recordings->queued);
    run_tasks(recordings);
    recording_disk_close(&recordings->disk);
    list_append_all(&recordings->running, &recordings->requests);
    collect_tasks(recordings, false);
    free(recordings);
}
