/* What a career remembers of its drill. It starts as all zeros, which is no drill at all. */
#pragma once

#include "proto/messages/training.h"
#include "server/world/object.h"

enum { DEMO_SHIPS = 3 };

typedef struct {
    bool asked, begun; /* a request is waiting; one has been taken up */
    MsgDrill request;
    MsgDrillReport report, last_sent;

    ObjectRef prop;  /* what a lesson is about */
    int wrong_ticks; /* since it went wrong */

    ObjectRef ships[DEMO_SHIPS];
    int demo_ticks; /* since the first of them came */
} DrillState;
