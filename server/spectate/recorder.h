/* Turns a match's scenes and public messages into a recording, and hands it to the library. */
#pragma once

#include "proto/recording/recording_writer.h"
#include "server/core/game.h"
#include "server/snapshot/scene.h"

/* Starts as all zeros. */
typedef struct {
    RecordingWriter writer;
    RecordingFrame *frame; /* its blasts carry over from one to the next */
    size_t bytes_written;
} Recorder;

/* Ends any recording, and begins another if the settings ask for it. */
void recorder_begin(Recorder *recorder, Game *game);
void recorder_end(Recorder *recorder, Game *game);

/* Every tick's scene, and every public message, whether it is recording or not. */
void recorder_add_scene(Recorder *recorder, Game *game, const Scene *scene);
void recorder_add_message(Recorder *recorder, const Game *game, const Message *message);

void recorder_free(Recorder *recorder, Game *game);
