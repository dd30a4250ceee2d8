#include "server/instance/recordings.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/base/rate.h"
#include "common/base/util.h"
#include "common/platform/log.h"
#include "common/platform/recording_files.h"
#include "server/host/host.h"
#include "server/instance/clients.h"
#include "server/spectate/spectators.h"
#include "server/store/data_folder.h"

enum { BACKLOG_BYTES_MAX = 32 << 20 };

typedef enum { ERRAND_BEGIN, ERRAND_WRITE, ERRAND_END, ERRAND_LEND } ErrandKind;

typedef struct Errand {
    STAILQ_ENTRY(Errand) link;
    ErrandKind kind;
    int64_t room_bytes; /* BEGIN: what older recordings may take up */
    uint32_t player_id; /* LEND */
    Message message;    /* LEND: the request, or the list that answers it */
    Error report;       /* a line for the log, if there is one */
    bool failed;
    size_t size;
    uint8_t bytes[]; /* WRITE: to be written. LEND: that were read */
} Errand;

typedef STAILQ_HEAD(, Errand) Errands;

struct Recordings {
    Host *host;
    Errands waiting, running, borrowers;
    uv_work_t work;
    bool busy, abandoned;
    size_t backlog_bytes;
    double loans_full_at_s;

    /* The errands' own. */
    char folder[PATH_SIZE];
    const char *mode;
    int delay_s;
    FILE *file;
    char name[RECORDING_NAME_SIZE]; /* of that file */
};

static void delete_oldest(const Recordings *recordings, int64_t room_bytes)
{
    RecordingFolder folder = recording_folder_read(recordings->folder);
    for (int i = 0; i < folder.count; i++) {
        char path[PATH_SIZE];
        room_bytes -= folder.files[i].bytes;
        if (room_bytes < 0 &&
            path_join(path, recordings->folder, folder.files[i].name, &(Error){0}))
            unlink(path);
    }
    free(folder.files);
}

static void close_file(Recordings *recordings)
{
    if (recordings->file)
        fclose(recordings->file);
    recordings->file = NULL;
    recordings->name[0] = '\0';
}

static void begin_file(Recordings *recordings, Errand *errand)
{
    delete_oldest(recordings, errand->room_bytes);
    recordings->file = recording_file_create(recordings->folder, recordings->mode, recordings->name,
                                             sizeof recordings->name, &errand->report);
    errand->failed = !recordings->file;
    if (recordings->file)
        error_set(&errand->report, "recording to %s", recordings->name);
}

static void write_file(Recordings *recordings, Errand *errand)
{
    if (!recordings->file || (fwrite(errand->bytes, errand->size, 1, recordings->file) == 1 &&
                              fflush(recordings->file) == 0))
        return;
    errand->failed = true;
    error_set(&errand->report, "%s ends here: %s", recordings->name, strerror(errno));
    close_file(recordings);
}

/* Nothing is lent that a delayed spectator could not yet have seen. */
static bool may_lend(const Recordings *recordings, const char *name, int64_t changed_s)
{
    return recording_name_is_safe(name) && strcmp(name, recordings->name) != 0 &&
           (recordings->delay_s == 0 || time(NULL) - changed_s > recordings->delay_s);
}

static void list_files(const Recordings *recordings, Errand *errand)
{
    errand->message = (Message){.type = MSG_RECORDINGS};
    MsgRecordings *list = &errand->message.recordings;
    RecordingFolder folder = recording_folder_read(recordings->folder);
    for (int i = 0; i < folder.count && list->count < RECORDINGS_LISTED_MAX; i++) {
        const StoredRecording *file = &folder.files[i];
        if (!may_lend(recordings, file->name, file->changed_s) || file->bytes > UINT32_MAX)
            continue;
        memcpy(list->files[list->count].name, file->name, RECORDING_NAME_SIZE);
        list->files[list->count++].bytes = (uint32_t)file->bytes;
    }
    free(folder.files);
}

static void read_batch(const Recordings *recordings, Errand *errand)
{
    const MsgFetchRecording *fetch = &errand->message.fetch_recording;
    char path[PATH_SIZE];
    struct stat status;
    ssize_t got = 0;
    int file = path_join(path, recordings->folder, fetch->name, &(Error){0})
                   ? open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
                   : -1;
    if (file >= 0 && fstat(file, &status) == 0 &&
        may_lend(recordings, fetch->name, status.st_mtime))
        got = pread(file, errand->bytes, RECORDING_BATCH_BYTES, fetch->offset);
    if (file >= 0)
        close(file);
    errand->size = got > 0 ? (size_t)got : 0;
}

static void run_errands(uv_work_t *work)
{
    Recordings *recordings = work->data;
    Errand *errand;
    STAILQ_FOREACH(errand, &recordings->running, link)
    {
        if (errand->kind == ERRAND_BEGIN)
            begin_file(recordings, errand);
        else if (errand->kind == ERRAND_WRITE)
            write_file(recordings, errand);
        else if (errand->kind == ERRAND_END)
            close_file(recordings);
        else if (errand->message.type == MSG_ASK_RECORDINGS)
            list_files(recordings, errand);
        else
            read_batch(recordings, errand);
    }
}

static void send_batch(Player *player, const Errand *errand)
{
    const MsgFetchRecording *fetch = &errand->message.fetch_recording;
    Message message = {.type = MSG_RECORDING_PART};
    MsgRecordingPart *part = &message.recording_part;
    memcpy(part->name, fetch->name, sizeof part->name);
    size_t sent = 0;
    do {
        part->offset = fetch->offset + (uint32_t)sent;
        part->size = (size_t)min_int((int)(errand->size - sent), RECORDING_PART_BYTES);
        memcpy(part->bytes, errand->bytes + sent, part->size);
        player_send_now(player, &message);
        sent += part->size;
    } while (sent < errand->size);
}

static void answer(const Host *host, const Errand *errand)
{
    for (Client *client = clients_first(host); client; client = client_next(client)) {
        if (!client->player || client->player->id != errand->player_id)
            continue;
        if (errand->message.type == MSG_RECORDINGS)
            player_send_now(client->player, &errand->message);
        else
            send_batch(client->player, errand);
    }
}

static void clear_up(Recordings *recordings, Errands *errands)
{
    while (!STAILQ_EMPTY(errands)) {
        Errand *errand = STAILQ_FIRST(errands);
        STAILQ_REMOVE_HEAD(errands, link);
        if (errand->failed)
            log_warning("not recording: %s", errand->report.text);
        else if (errand->report.text[0])
            log_info("%s", errand->report.text);
        if (errand->kind == ERRAND_WRITE)
            recordings->backlog_bytes -= errand->size;
        else if (errand->kind == ERRAND_LEND && recordings->host)
            answer(recordings->host, errand);
        free(errand);
    }
}

static void on_errands_done(uv_work_t *work, int status);

static void start_errands(Recordings *recordings)
{
    if (recordings->busy || STAILQ_EMPTY(&recordings->waiting))
        return;
    recordings->busy = true;
    STAILQ_CONCAT(&recordings->running, &recordings->waiting);
    uv_queue_work(&recordings->host->loop, &recordings->work, run_errands, on_errands_done);
}

static void on_errands_done(uv_work_t *work, int status UNUSED)
{
    Recordings *recordings = work->data;
    clear_up(recordings, &recordings->running);
    recordings->busy = false;
    start_errands(recordings);
}

static Errand *add_errand(Errands *errands, ErrandKind kind, size_t size)
{
    Errand *errand = allocate(1, sizeof *errand + size);
    errand->kind = kind;
    errand->size = size;
    STAILQ_INSERT_TAIL(errands, errand, link);
    return errand;
}

static void recording_store_begin(void *context)
{
    Recordings *recordings = context;
    int64_t limit = (int64_t)recordings->host->settings.match.record_limit_mb << 20;
    recordings->abandoned = false;
    add_errand(&recordings->waiting, ERRAND_BEGIN, 0)->room_bytes =
        limit - limit / RECORDINGS_IN_LIMIT;
}

static void recording_store_write(void *context, const uint8_t *bytes, size_t size)
{
    Recordings *recordings = context;
    if (!recordings->abandoned && recordings->backlog_bytes > BACKLOG_BYTES_MAX) {
        log_warning("not recording: the disk cannot keep up");
        recordings->abandoned = true;
    }
    if (recordings->abandoned)
        return;
    recordings->backlog_bytes += size;
    memcpy(add_errand(&recordings->waiting, ERRAND_WRITE, size)->bytes, bytes, size);
}

static void recording_store_end(void *context)
{
    add_errand(&((Recordings *)context)->waiting, ERRAND_END, 0);
}

static Errand *find_borrower(const Recordings *recordings, uint32_t player_id)
{
    Errand *errand = STAILQ_FIRST(&recordings->borrowers);
    while (errand && errand->player_id != player_id)
        errand = STAILQ_NEXT(errand, link);
    return errand;
}

void recordings_forget(Recordings *recordings, uint32_t player_id)
{
    Errand *errand = find_borrower(recordings, player_id);
    if (errand)
        STAILQ_REMOVE(&recordings->borrowers, errand, Errand, link);
    free(errand);
}

/* A player has one place in the queue, and their latest request takes it. */
static void recording_store_lend(void *context, uint32_t player_id, const Message *request)
{
    Recordings *recordings = context;
    Errand *errand = find_borrower(recordings, player_id);
    if (!errand)
        errand = add_errand(&recordings->borrowers, ERRAND_LEND, RECORDING_BATCH_BYTES);
    errand->player_id = player_id;
    errand->message = *request;
}

Recordings *recordings_open(Host *host)
{
    Recordings *recordings = allocate(1, sizeof *recordings);
    recordings->host = host;
    recordings->work.data = recordings;
    recordings->mode = server_mode_name(host->settings.server.mode);
    recordings->delay_s = spectators_delay_seconds(&host->settings);
    path_join(recordings->folder, host->options->folder, DATA_RECORDINGS_FOLDER, &(Error){0});
    STAILQ_INIT(&recordings->waiting);
    STAILQ_INIT(&recordings->running);
    STAILQ_INIT(&recordings->borrowers);
    return recordings;
}

RecordingStore recordings_recording_store(Recordings *recordings)
{
    return (RecordingStore){recording_store_begin, recording_store_write, recording_store_end,
                            recording_store_lend, recordings};
}

/* Players share one allowance, so that fetching leaves the host's line to those in flight. */
static bool take_allowance(Recordings *recordings, double now_s)
{
    double bytes_per_s = recordings->host->settings.match.fetch_kb_per_second * 1024.0;
    Rate batches = {.per_s = bytes_per_s / RECORDING_BATCH_BYTES, .burst = 2};
    return rate_take(batches, &recordings->loans_full_at_s, now_s);
}

void recordings_tick(Recordings *recordings, double now_s)
{
    Errand *borrower = STAILQ_FIRST(&recordings->borrowers);
    if (borrower && !recordings->busy && take_allowance(recordings, now_s)) {
        STAILQ_REMOVE_HEAD(&recordings->borrowers, link);
        STAILQ_INSERT_TAIL(&recordings->waiting, borrower, link);
    }
    start_errands(recordings);
}

void recordings_close(Recordings *recordings)
{
    recordings->host = NULL;
    STAILQ_CONCAT(&recordings->running, &recordings->waiting);
    run_errands(&recordings->work);
    close_file(recordings);
    clear_up(recordings, &recordings->running);
    clear_up(recordings, &recordings->borrowers);
    free(recordings);
}
