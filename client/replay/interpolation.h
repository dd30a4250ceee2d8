/* Interpolates between two recorded frames to make a view state, and converts a view state to a
 * recorded frame. */
#pragma once

#include "client/state/view_state.h"
#include "proto/recording/recording_frame.h"

/* Too large for the stack. */
typedef struct {
    ViewState view_state;
    Contact contacts[SLOT_COUNT];
    Blast blasts[RECORDED_BLASTS_MAX];
    uint16_t later[SLOT_COUNT]; /* by slot: the object's index in the later frame, if it is there */
} Interpolator;

typedef struct {
    const RecordingFrame *before, *after;
    double share;       /* from 0 at `before` to 1 at `after` */
    double ticks_since; /* since `before` */
    double time_s;
} FramePair;

/* The view from `aboard`, which is one of `before`'s objects, or from `camera` if that is NULL. */
const ViewState *interpolate_view_state(Interpolator *interpolator, const FramePair *pair,
                                        const RecordedObject *aboard, const Pose *camera);

/* The viewer must be aboard a ship. Only that ship's dials are recorded. */
void recording_frame_from_view(RecordingFrame *frame, const ViewState *view_state);
