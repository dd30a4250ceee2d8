/* The synthesiser. Everything that the game sounds is built of tones: one wave that swells, glides
 * from one pitch to another, and dies away. */
#pragma once

#include "common/rng.h"

enum { SAMPLE_RATE = 48000 };

typedef enum {
    WAVE_SINE,
    WAVE_REED,   /* odd harmonics: a square wave with its edges taken off */
    WAVE_STRING, /* every harmonic */
    WAVE_NOISE,  /* its pitch is where the hiss is cut off */
} Wave;

typedef struct {
    Wave wave;
    double start_s, length_s;
    double attack; /* the share of its length that it swells for */
    double from_hz, to_hz;
    double level;
    double wobble_hz, wobble_depth; /* vibrato, as a share of the pitch */
} Tone;

/* Ready when zeroed. */
typedef struct {
    double phase; /* in turns */
    Rng hiss;
    double filtered[2];
} Oscillator;

/* The next sample, of about unit size. */
double oscillator_step(Oscillator *oscillator, Wave wave, double hz);

/* A tone being played. Zeroed, it is one that has finished. */
typedef struct {
    Tone tone;
    Oscillator oscillator;
    int age, length; /* in samples; the age is negative until it starts */
    double hz, glide;
} Voice;

Voice voice_start(const Tone *tone, uint64_t seed);
double voice_step(Voice *voice);

/* The share of it that is still to be heard; 0 when it has finished. */
double voice_remaining(const Voice *voice);
