/* Helpers for tests that make recordings and inspect them. */
#pragma once

#include <stdio.h>

#include "tests/support/sim.h"

/* Arguments for a real server. */
#define RECORDED_MATCH \
    "--set", "server.mode=deathmatch", "--set", "match.record=true", "--set", "match.fill=16"

/* Records a simulated match into one file, which is complete once the sim is destroyed. */
void sim_record_to_file(Sim *sim, FILE *file);

typedef struct {
    int frames;
    int hits; /* by the attacker who was asked about */
} RecordingSummary;

RecordingSummary summarise_recording(const char *path, const char *attacker);

/* The path of the newest one in a data folder or a profile. */
const char *newest_recording(const char *folder);
