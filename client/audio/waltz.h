/* The first waltz of The Blue Danube (Johann Strauss II, 1866), arranged for the docking computer:
 * a melody over a bass note and two chords to the bar. It repeats for as long as it is asked. */
#pragma once

#include "client/audio/synth.h"

enum {
    WALTZ_BEATS_PER_MINUTE = 180,
    WALTZ_BEAT_SAMPLES = SAMPLE_RATE * 60 / WALTZ_BEATS_PER_MINUTE,
    WALTZ_NOTES_MAX = 5,
};

typedef struct {
    Tone tone;
    double pan;
} WaltzNote;

/* Writes the notes that begin on a beat, counted from 0, and says how many there are. */
int waltz_notes(int beat, WaltzNote notes[WALTZ_NOTES_MAX]);
