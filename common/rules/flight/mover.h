/* A mover is the state needed to advance an object on its last known controls. The server keeps one
 * for each object, a snapshot copies it, and a client steps it up to the present. */
#pragma once

#include "common/rules/flight/flight.h"
#include "common/rules/flight/hull.h"

/* Whose handling figures a ship flies by: a HullId, or one of these. */
typedef uint8_t Helm;
enum { HELM_CLASSIC = HULL_COUNT, HELM_UNPILOTED };

typedef struct {
    Pose pose;
    Motion motion;
    Helm helm;
    Input input; /* the last one applied; an unpiloted object has only a view */
} Mover;

/* An unpiloted object gets the classic figures, so that a spectator's dials have a scale. */
Handling helm_handling(Helm helm);

void mover_step(Mover *mover, Tick tick);

/* Units per second, along its nose. */
static inline double mover_speed(const Mover *mover)
{
    return (double)mover->motion.speed * BEATS_PER_SECOND / SPEED_STEPS;
}
