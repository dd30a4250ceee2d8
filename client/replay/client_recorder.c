#include "client/replay/client_recorder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "client/replay/interpolation.h"
#include "common/base/util.h"
#include "common/platform/clock.h"

bool client_recorder_start(ClientRecorder *recorder, const char *folder, Error *error)
{
    recorder->file = recording_file_create(folder, unix_time_s(), "my-view", recorder->name,
                                           sizeof recorder->name, error);
    if (!recorder->file)
        return false;
    recorder->frame = allocate(1, sizeof(RecordingFrame));
    recorder->next_frame = 0;
    recording_writer_start(&recorder->writer, (Tick)recorder->ticks);
    return true;
}

static void store(ClientRecorder *recorder)
{
    RecordingWriter *writer = &recorder->writer;
    if (fwrite(writer->bytes, 1, writer->size, recorder->file) != writer->size ||
        fflush(recorder->file) != 0) {
        recorder->failed = true;
        error_set(&recorder->error, "The recording has stopped: %s", strerror(errno));
    }
    writer->size = 0;
}

void client_recorder_stop(ClientRecorder *recorder)
{
    if (!recorder->file)
        return;
    store(recorder);
    fclose(recorder->file);
    free(recorder->frame);
    recorder->file = NULL;
    recorder->frame = NULL;
    recorder->writer.started = false;
}

void client_recorder_free(ClientRecorder *recorder)
{
    client_recorder_stop(recorder);
    recording_writer_free(&recorder->writer);
}

void client_recorder_add_message(ClientRecorder *recorder, const Message *message)
{
    recording_writer_add_message(&recorder->writer, (Tick)recorder->ticks, message);
}

void client_recorder_add_view(ClientRecorder *recorder, const ViewState *view_state,
                              double elapsed_s)
{
    if (!view_state || !view_state->aboard)
        return;
    recorder->ticks += elapsed_s * TICKS_PER_SECOND;
    Tick tick = (Tick)recorder->ticks;
    if (!recorder->file || tick < recorder->next_frame)
        return;
    recorder->next_frame = tick + TICKS_PER_RECORDING_FRAME;
    recording_frame_from_view(recorder->frame, view_state);
    recording_writer_add_frame(&recorder->writer, tick, recorder->frame);
    store(recorder);
    if (recorder->failed)
        client_recorder_stop(recorder);
}
