/* The synthesiser. Every sound is made of tones. A tone is one waveform that fades in, glides from
 * one pitch to another, and fades out. */
#pragma once

#include "common/base/rng.h"

enum { SAMPLE_RATE = 48000 };

typedef enum {
    WAVE_SINE,
    WAVE_SQUARE, /* odd harmonics, low-pass filtered */
    WAVE_SAW,    /* every harmonic, low-pass filtered */
    WAVE_NOISE,  /* its pitch is the cut-off frequency */
} Wave;

typedef struct {
    Wave wave;
    double start_s, length_s;
    double attack; /* the share of its length spent fading in */
    double from_hz, to_hz;
    double level;
    double vibrato_hz, vibrato_depth; /* vibrato, as a share of the pitch */
} Tone;

/* Ready when zeroed. */
typedef struct {
    double phase; /* in turns */
    Rng noise;
    double filtered[2];
} Oscillator;

/* Returns the next sample, roughly from -1 to 1. */
double oscillator_step(Oscillator *oscillator, Wave wave, double hz);

/* A tone being played. A zeroed voice has finished. */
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
