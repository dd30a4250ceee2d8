#include "client/replay/download.h"

#include <errno.h>
#include <string.h>

void download_cancel(Download *download)
{
    if (download->file) {
        fclose(download->file);
        file_remove(download->part_path, &(Error){0});
    }
    download->file = NULL;
    download->state = DOWNLOAD_IDLE;
}

static void fail_download(Download *download, const char *why)
{
    error_set(&download->error, "Cannot fetch %s: %s", download->wanted.name, why);
    download_cancel(download);
    download->state = DOWNLOAD_FAILED;
}

void download_start(Download *download, const char *folder, const RecordingFile *wanted)
{
    download_cancel(download);
    *download = (Download){.state = DOWNLOAD_RUNNING, .wanted = *wanted};
    char part_name[RECORDING_NAME_SIZE + sizeof ".part"];
    snprintf(part_name, sizeof part_name, "%s.part", wanted->name);
    if (!recording_name_is_safe(wanted->name))
        fail_download(download, "that is not a recording's name");
    else if (!folder_create(folder, &download->error) ||
             !path_join(download->path, folder, wanted->name, &download->error) ||
             !path_join(download->part_path, folder, part_name, &download->error))
        fail_download(download, download->error.text);
    else if (path_exists(download->path))
        fail_download(download, "you have it already");
    else if (wanted->bytes == 0)
        fail_download(download, "it is empty");
    else
        download->file = file_open(download->part_path, FILE_OPEN_WRITE, &download->error);
    if (download->state == DOWNLOAD_RUNNING && !download->file)
        fail_download(download, download->error.text);
}

static void finish(Download *download)
{
    bool written =
        fclose(download->file) == 0 || error_set(&download->error, "%s", strerror(errno));
    download->file = NULL;
    if (!written || !path_rename(download->part_path, download->path, &download->error)) {
        file_remove(download->part_path, &(Error){0});
        fail_download(download, download->error.text);
        return;
    }
    download->state = DOWNLOAD_DONE;
}

void download_receive(Download *download, const Message *message)
{
    const MsgRecordingPart *part = &message->recording_part;
    if (download->state != DOWNLOAD_RUNNING || message->type != MSG_RECORDING_PART ||
        part->offset != download->got || strcmp(part->name, download->wanted.name) != 0)
        return;
    if (part->size == 0 || part->size > download->wanted.bytes - download->got) {
        fail_download(download, "the server no longer has it");
    } else if (fwrite(part->bytes, part->size, 1, download->file) != 1) {
        fail_download(download, strerror(errno));
    } else {
        download->got += (uint32_t)part->size;
        if (download->got == download->wanted.bytes)
            finish(download);
    }
}

bool download_next_request(Download *download, Message *request)
{
    if (download->state != DOWNLOAD_RUNNING || download->got < download->asked)
        return false;
    *request = (Message){MSG_FETCH_RECORDING, .fetch_recording = {.offset = download->got}};
    memcpy(request->fetch_recording.name, download->wanted.name, RECORDING_NAME_SIZE);
    download->asked = download->got + RECORDING_BATCH_BYTES;
    return true;
}
