/* The tour that follows an unattended demo: a purchase, a jump, a docking, a sale and a death. It
 * is a list of key presses, each of which waits for the game to be ready for it. */
#pragma once

#include "client/screens/core/context.h"
#include "client/screens/training/instruction.h"

/* Starts as all zeros, with a new commander on their way to a berth at Lave. */
typedef struct {
    int step;
    bool ready;     /* what the step waits for has happened */
    double since_s; /* when it did, or when the step began; 0 before the first */
} Tour;

/* Call it before the screens run, so that they hear its keys. False once the tour is over, or has
 * been stuck for too long. */
bool tour_run(Tour *tour, ScreenContext *context);

/* What the viewer is told about the present step. */
InstructionPanel tour_panel(const Tour *tour);
