/* Recordings, as tests make and look into them. */
#pragma once

#include <stdio.h>

#include "tests/support/sim.h"

/* Has a simulated match recorded into one file, which is whole once the sim is destroyed. */
void taped_record(Sim *sim, FILE *file);

typedef struct {
    int frames;
    int hits; /* by the attacker who was asked about */
} TapedSummary;

TapedSummary taped_summary(const char *path, const char *attacker);

/* The path of the newest one in a data folder or a profile. */
const char *taped_newest(const char *folder);
