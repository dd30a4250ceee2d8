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
} Lookout;

/* Takes over the client's tap. */
void lookout_post(Lookout *lookout, SimClient *client);

/* Call it after each tick. */
void lookout_check(Lookout *lookout);
