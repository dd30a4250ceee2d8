/* Measures how out of date one simulated client's view of the objects in scanner range becomes. */
#pragma once

#include "tests/support/sim.h"

typedef struct {
    SimClient *client;
    /* The greatest age so far of the client's information on any object in scanner range. An object
     * that the client does not know of counts from when it appeared. */
    Tick oldest_ticks;
    struct {
        uint32_t serial;
        Tick appeared, heard;
    } slots[SLOT_COUNT];
} StalenessMonitor;

/* Takes over the client's tap. */
void staleness_monitor_attach(StalenessMonitor *monitor, SimClient *client);

/* Call it after each tick. */
void staleness_monitor_update(StalenessMonitor *monitor);
