/* Watches one simulated pilot's scanner against the truth, from the client's end of the link. */
#pragma once

#include "tests/support/sim.h"

typedef struct {
    SimClient *client;
    /* The most, so far, that the client's present has been ahead of its news of anything in scanner
     * range. What it does not show at all is as old as its time in the sky. */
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
