#include "server/instance/recordings.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/list.h"
#include "common/base/rate_limit.h"
#include "common/base/util.h"
#include "common/platform/log.h"
#include "common/platform/worker.h"
#include "server/instance/recording_disk.h"
#include "server/spectate/spectators.h"
#include "server/store/data_folder.h"

enum { BACKLOG_BYTES_MAX = 32 << 20 };

typedef enum { JOB_BEGIN, JOB_WRITE, JOB_END, JOB_REQUEST } JobKind;

typedef struct {
    ListNode node;
    JobKind kind;
    int64_t keep_bytes; /* BEGIN: what older recordings may take up */
    PilotId player;     /* REQUEST: who asked */
    Message message;    /* REQUEST: what they asked, or the list that answers it */
    bool failed;
    Error log_line; /* empty if there is nothing to log */
    size_t size;
    uint8_t bytes[]; /* WRITE: to be written. REQUEST: that were read */
} Job;

struct Recordings {
    RecordingsOptions options;
    Worker *worker;
    List requests; /* players' jobs that wait for a share of the fetch rate */
    List queued;   /* jobs that wait for the worker */
    bool working;  /* until the worker's jobs have been collected */
    bool dropping; /* the rest of this recording, because the disk fell behind */
    size_t backlog_bytes;
    double fetch_full_at_s;

    /* These belong to the worker while it is busy. */
    List running;
    RecordingDisk disk;
};

static Job *job_of(const ListNode *node)
{
    return LIST_ITEM(node, Job, node);
}

static void run_job(RecordingDisk *disk, Job *job)
{
    if (job->kind == JOB_BEGIN) {
        job->failed = !recording_disk_begin(disk, job->keep_bytes, &job->log_line);
        if (!job->failed)
            error_set(&job->log_line, "recording to %s", disk->name);
    } else if (job->kind == JOB_WRITE) {
        job->failed = !recording_disk_write(disk, job->bytes, job->size, &job->log_line);
    } else if (job->kind == JOB_END) {
        recording_disk_end(disk);
    } else if (job->message.type == MSG_ASK_RECORDINGS) {
        job->message = (Message){.type = MSG_RECORDINGS};
        recording_disk_list(disk, &job->message.recordings);
    } else {
        job->size = recording_disk_read(disk, &job->message.fetch_recording, job->bytes);
    }
}

static void run_jobs(void *context)
{
    Recordings *recordings = context;
    for (Job *job = job_of(recordings->running.first); job; job = job_of(job->node.next))
        run_job(&recordings->disk, job);
}

/* An empty batch is sent as one empty part, which tells the player that the file has ended. */
static void send_batch(const RecordingsOptions *options, const Job *job)
{
    const MsgFetchRecording *fetch = &job->message.fetch_recording;
    Message message = {.type = MSG_RECORDING_PART};
    MsgRecordingPart *part = &message.recording_part;
    memcpy(part->name, fetch->name, sizeof part->name);
    size_t sent = 0;
    do {
        part->offset = fetch->offset + (uint32_t)sent;
        part->size = (size_t)min_int((int)(job->size - sent), RECORDING_PART_BYTES);
        memcpy(part->bytes, job->bytes + sent, part->size);
        options->send(options->context, job->player, &message);
        sent += part->size;
    } while (sent < job->size);
}

static void send_answer(const RecordingsOptions *options, const Job *job)
{
    if (job->message.type == MSG_RECORDINGS)
        options->send(options->context, job->player, &job->message);
    else
        send_batch(options, job);
}

static void collect_jobs(Recordings *recordings, bool answering)
{
    for (Job *job; (job = job_of(list_pop(&recordings->running))); free(job)) {
        if (job->failed)
            log_warning("not recording: %s", job->log_line.text);
        else if (job->log_line.text[0])
            log_info("%s", job->log_line.text);
        if (job->kind == JOB_WRITE)
            recordings->backlog_bytes -= job->size;
        else if (job->kind == JOB_REQUEST && answering)
            send_answer(&recordings->options, job);
    }
    recordings->working = false;
}

static Job *add_job(List *list, JobKind kind, size_t size)
{
    Job *job = allocate(1, sizeof *job + size);
    job->kind = kind;
    job->size = size;
    list_append(list, &job->node);
    return job;
}

static void queue_begin(void *context)
{
    Recordings *recordings = context;
    int64_t limit = (int64_t)recordings->options.settings->match.record_limit_mb << 20;
    recordings->dropping = false;
    add_job(&recordings->queued, JOB_BEGIN, 0)->keep_bytes = limit - limit / RECORDINGS_IN_LIMIT;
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
    memcpy(add_job(&recordings->queued, JOB_WRITE, size)->bytes, bytes, size);
}

static void queue_end(void *context)
{
    Recordings *recordings = context;
    add_job(&recordings->queued, JOB_END, 0);
}

static Job *find_request(const Recordings *recordings, PilotId player)
{
    Job *job = job_of(recordings->requests.first);
    while (job && job->player != player)
        job = job_of(job->node.next);
    return job;
}

/* A player has one place in the queue, and their latest request takes it. */
static void queue_request(void *context, PilotId player, const Message *request)
{
    Recordings *recordings = context;
    Job *job = find_request(recordings, player);
    if (!job)
        job = add_job(&recordings->requests, JOB_REQUEST, RECORDING_BATCH_BYTES);
    job->player = player;
    job->message = *request;
}

void recordings_cancel_request(Recordings *recordings, PilotId player)
{
    Job *job = find_request(recordings, player);
    if (job)
        list_remove(&recordings->requests, &job->node);
    free(job);
}

Recordings *recordings_open(const RecordingsOptions *options, Error *error)
{
    Recordings *recordings = allocate(1, sizeof *recordings);
    recordings->options = *options;
    recordings->disk.label = MODE_KEYS[options->settings->server.mode];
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
    collect_jobs(recordings, true);
    if (recordings->requests.first && take_fetch_allowance(recordings, now_s))
        list_append(&recordings->queued, list_pop(&recordings->requests));
    if (!recordings->queued.first)
        return;
    list_append_all(&recordings->running, &recordings->queued);
    recordings->working = true;
    worker_run(recordings->worker, run_jobs, recordings);
}

bool recordings_busy(const Recordings *recordings)
{
    return recordings->working || recordings->queued.first;
}

void recordings_close(Recordings *recordings)
{
    worker_close(recordings->worker);
    collect_jobs(recordings, false);
    list_append_all(&recordings->running, &recordings->queued);
    run_jobs(recordings);
    recording_disk_close(&recordings->disk);
    list_append_all(&recordings->running, &recordings->requests);
    collect_jobs(recordings, false);
    free(recordings);
}
