/* The progress of one pilot's drill. */
#pragma once

#include "proto/messages/training.h"
#include "server/world/object.h"

enum { DEMO_SHIPS = 3 };

typedef struct {
    bool asked; /* `request` is waiting to be started */
    bool begun; /* a request has been started */
    MsgDrill request;
    MsgDrillReport report, last_sent;

    ObjectRef prop;  /* what a lesson is about */
    int wrong_ticks; /* since it went wrong */

    ObjectRef ships[DEMO_SHIPS];
    int demo_ticks; /* since the first of them came */
} DrillState;
