/* Records what one player sees, in the server's recording format. Time spent outside a ship is left
 * out. */
#pragma once

#include <stdio.h>

#include "client/state/view_state.h"
#include "common/platform/recording_files.h"
#include "proto/recording/recording_writer.h"

/* Starts as all zeros. */
typedef struct {
    RecordingWriter writer;
    FILE *file; /* NULL unless it is recording */
    char name[RECORDING_NAME_SIZE];
    RecordingFrame *frame;
    double ticks; /* the recording's clock */
    Tick next_frame;
    bool failed; /* it has stopped by itself, for the reason in `error` */
    Error error;
} ClientRecorder;

bool client_recorder_start(ClientRecorder *recorder, const char *folder, Error *error);
void client_recorder_stop(ClientRecorder *recorder);
void client_recorder_free(ClientRecorder *recorder);

/* Pass in every message and every frame, even when not recording. The view state may be NULL. */
void client_recorder_add_message(ClientRecorder *recorder, const Message *message);
void client_recorder_add_view(ClientRecorder *recorder, const ViewState *view_state,
                              double elapsed_s);
