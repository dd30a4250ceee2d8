#include "client/replay/fetch.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void fetch_cancel(Fetch *fetch)
{
    if (fetch->file) {
        fclose(fetch->file);
        unlink(fetch->part_path);
    }
    fetch->file = NULL;
    fetch->state = FETCH_IDLE;
}

static void give_up(Fetch *fetch, const char *why)
{
    error_set(&fetch->error, "Cannot fetch %s: %s", fetch->wanted.name, why);
    fetch_cancel(fetch);
    fetch->state = FETCH_FAILED;
}

void fetch_start(Fetch *fetch, const char *folder, const RecordingFile *wanted)
{
    fetch_cancel(fetch);
    *fetch = (Fetch){.state = FETCH_RUNNING, .wanted = *wanted};
    char part_name[RECORDING_NAME_SIZE + sizeof ".part"];
    snprintf(part_name, sizeof part_name, "%s.part", wanted->name);
    if (!recording_name_is_safe(wanted->name))
        give_up(fetch, "that is not a recording's name");
    else if (!folder_create(folder, &fetch->error) ||
             !path_join(fetch->path, folder, wanted->name, &fetch->error) ||
             !path_join(fetch->part_path, folder, part_name, &fetch->error))
        give_up(fetch, fetch->error.text);
    else if (path_exists(fetch->path))
        give_up(fetch, "you have it already");
    else if (wanted->bytes == 0)
        give_up(fetch, "it is empty");
    else
        fetch->file = fopen(fetch->part_path, "wbe");
    if (fetch->state == FETCH_RUNNING && !fetch->file)
        give_up(fetch, strerror(errno));
}

static void finish(Fetch *fetch)
{
    if (fflush(fetch->file) != 0 || rename(fetch->part_path, fetch->path) != 0) {
        give_up(fetch, strerror(errno));
        return;
    }
    fclose(fetch->file);
    fetch->file = NULL;
    fetch->state = FETCH_DONE;
}

void fetch_hear(Fetch *fetch, const Message *message)
{
    const MsgRecordingPart *part = &message->recording_part;
    if (fetch->state != FETCH_RUNNING || message->type != MSG_RECORDING_PART ||
        part->offset != fetch->got || strcmp(part->name, fetch->wanted.name) != 0)
        return;
    if (part->size == 0 || part->size > fetch->wanted.bytes - fetch->got) {
        give_up(fetch, "the server no longer has it");
    } else if (fwrite(part->bytes, part->size, 1, fetch->file) != 1) {
        give_up(fetch, strerror(errno));
    } else {
        fetch->got += (uint32_t)part->size;
        if (fetch->got == fetch->wanted.bytes)
            finish(fetch);
    }
}

bool fetch_next_request(Fetch *fetch, Message *request)
{
    if (fetch->state != FETCH_RUNNING || fetch->got < fetch->asked)
        return false;
    *request = (Message){MSG_FETCH_RECORDING, .fetch_recording = {.offset = fetch->got}};
    memcpy(request->fetch_recording.name, fetch->wanted.name, RECORDING_NAME_SIZE);
    fetch->asked = fetch->got + RECORDING_BATCH_BYTES;
    return true;
}
