/* Decides which sounds to play in flight, by comparing each frame's view state with the previous
 * one. No sound is sent over the network, so this serves pilots, spectators and replays alike. */
#pragma once

#include "client/audio/mixer.h"
#include "client/state/view_state.h"

enum { TRIGGERED_CUES_MAX = 16, PLAYED_BLASTS_MAX = 64 };

typedef struct {
    uint32_t seed;
    double until_s; /* after this it is too old to be played anyway */
} PlayedBlast;

/* Ready when zeroed. */
typedef struct {
    /* The result of the last update. */
    Cue cues[TRIGGERED_CUES_MAX];
    int cue_count;
    Ambience ambience;

    bool has_last;  /* `last` is valid */
    ViewState last; /* without its contacts and blasts */
    double last_hit_s;
    double repeat_at_s[SOUND_COUNT];  /* when each repeating alarm may next sound */
    double shot_at_s[SLOT_COUNT + 1]; /* when each other ship's laser may next sound */
    PlayedBlast blasts[PLAYED_BLASTS_MAX];
} SoundTriggers;

/* Call it every frame, with NULL when there is no view state. */
void sound_triggers_update(SoundTriggers *triggers, const ViewState *view_state);

/* Triggers only the ship's own sounds. It is for player 2 of a split screen, since player 1's
 * update already covers the surroundings. */
void sound_triggers_update_own_ship(SoundTriggers *triggers, const ViewState *view_state);
