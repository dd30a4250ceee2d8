/* The sound device: the only part of the sound that knows SDL.
 *
 * Screens play single sounds. Whatever can be told from the sky (lasers, hits, explosions,
 * missiles, E.C.M., warnings, jumps, the engine and the docking waltz) comes of showing it to
 * audio_follow. */
#pragma once

#include "client/audio/mixer.h"
#include "client/net/sky.h"

typedef struct Audio Audio;

/* Never fails: with no device it says why on standard error, and the other calls do nothing. */
Audio *audio_open(Volumes volumes);
void audio_close(Audio *audio);

void audio_set_volumes(Audio *audio, Volumes volumes);

void audio_play(Audio *audio, Sound sound);

/* Call it every frame, with NULL when there is no sky. */
void audio_follow(Audio *audio, const Sky *sky);

/* The same for the second player of a split screen. */
void audio_follow_second(Audio *audio, const Sky *sky);
