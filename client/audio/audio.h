/* The audio device. This is the only audio code that uses SDL.
 *
 * Screens play single sounds with audio_play(). The sounds of flight (lasers, hits, explosions,
 * missiles, E.C.M., warnings, jumps, the engine and the docking waltz) are triggered by passing
 * each frame's view state to audio_update(). */
#pragma once

#include "client/audio/mixer.h"
#include "client/state/view_state.h"

typedef struct Audio Audio;

/* Never fails: with no device it says why on standard error, and the other calls do nothing. */
Audio *audio_open(Volumes volumes);
void audio_close(Audio *audio);

void audio_set_volumes(Audio *audio, Volumes volumes);

void audio_play(Audio *audio, Sound sound);

/* Call it every frame, with NULL when there is no view state. */
void audio_update(Audio *audio, const ViewState *view_state);

/* The same for the second player of a split screen. */
void audio_update_second(Audio *audio, const ViewState *view_state);
