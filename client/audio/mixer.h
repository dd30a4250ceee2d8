/* The mixer renders sounds, the engine and the waltz into a stereo buffer. It has no device, clock
 * or thread of its own. A limiter turns the whole mix down rather than let it clip. */
#pragma once

#include "client/audio/sound.h"

enum { VOLUME_MAX = 100, MIXER_CHANNELS = 64 };

/* Each from 0 to VOLUME_MAX. */
typedef struct {
    int master, effects, music;
} Volumes;

typedef struct {
    Sound sound;
    double pan;  /* -1 is left, 1 is right */
    double gain; /* 0 to 1 */
} Cue;

/* The continuous sounds, which play for as long as they are switched on. */
typedef struct {
    bool engine;
    double throttle; /* 0 to 1 */
    bool waltz;
} Ambience;

typedef struct {
    float left, right;
} StereoFrame;

typedef struct {
    Voice voice;
    double left, right; /* gains */
    bool music;
} MixerChannel;

typedef struct {
    Volumes volumes; /* these two may be changed between renders */
    Ambience ambience;

    MixerChannel channels[MIXER_CHANNELS];
    Rng seeds;
    Oscillator drone, rumble;
    double engine_level, throttle; /* easing towards the ambience */
    int waltz_beat, waltz_wait;    /* the next beat, and the samples until it */
    double peak;                   /* the loudest recent sample, for the limiter */
} Mixer;

void mixer_init(Mixer *mixer, Volumes volumes);

/* If every channel is busy, the quietest tones are replaced. */
void mixer_play(Mixer *mixer, Cue cue);

void mixer_render(Mixer *mixer, StereoFrame *frames, int count);
