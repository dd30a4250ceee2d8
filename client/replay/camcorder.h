/* Records what one player sees, in the server's recording format. Time spent outside a ship is left
 * out. */
#pragma once

#include <stdio.h>

#include "client/net/sky.h"
#include "common/program/recording_files.h"
#include "proto/recording/tape.h"

/* Starts as all zeros. */
typedef struct {
    Tape tape;
    FILE *file; /* NULL unless it is recording */
    char name[RECORDING_NAME_SIZE];
    Still *still;
    double ticks; /* the recording's clock */
    Tick next_still;
    bool failed; /* it has stopped by itself, for the reason in `problem` */
    Problem problem;
} Camcorder;

bool camcorder_start(Camcorder *camcorder, const char *folder, Problem *problem);
void camcorder_stop(Camcorder *camcorder);
void camcorder_free(Camcorder *camcorder);

/* Pass in every message and every frame, even when not recording. The view state may be NULL. */
void camcorder_hear(Camcorder *camcorder, const Message *message);
void camcorder_see(Camcorder *camcorder, const Sky *sky, double elapsed_s);
