/* Turns a match's scenes and public messages into a recording, and writes it to the RecordingStore.
 */
#pragma once

#include "proto/recording/recording_writer.h"
#include "server/core/game.h"
#include "server/snapshot/scene.h"

/* Starts as all zeros. */
typedef struct {
    RecordingWriter writer;
    RecordingFrame *frame; /* reused, so that explosions carry over from one frame to the next */
    size_t bytes_written;
    char label[RECORDING_LABEL_SIZE];
    char name[RECORDING_NAME_SIZE]; /* of the first file since recorder_begin; empty once it has
                                       ended */
} Recorder;

/* Ends any recording, and begins another. */
void recorder_begin(Recorder *recorder, Game *game, const char *label);
void recorder_end(Recorder *recorder, Game *game);

/* Pass every tick's scene and every public message, even while nothing is being recorded. */
void recorder_add_scene(Recorder *recorder, Game *game, const Scene *scene);
void recorder_add_message(Recorder *recorder, const Game *game, const Message *message);

void recorder_free(Recorder *recorder, Game *game);
