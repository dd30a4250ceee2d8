/* What a viewer hears in flight, worked out by comparing each frame's sky with the last. No sound
 * crosses the network, so a pilot, a spectator and a recording are all served alike. */
#pragma once

#include "client/audio/mixer.h"
#include "client/net/sky.h"

enum { SOUNDSCAPE_CUES_MAX = 16, SOUNDSCAPE_BLASTS_MAX = 64 };

typedef struct {
    uint32_t seed;
    double until_s; /* by when it is too old to be heard anyway */
} HeardBlast;

/* Ready when zeroed. */
typedef struct {
    /* The result of the last update. */
    Cue cues[SOUNDSCAPE_CUES_MAX];
    int cue_count;
    Ambience ambience;

    bool following; /* `last` holds a sky */
    Sky last;       /* without its contacts and blasts */
    double last_hit_s;
    double repeat_at_s[SOUND_COUNT];  /* when a standing alarm may sound again */
    double shot_at_s[SLOT_COUNT + 1]; /* and another ship's laser */
    HeardBlast blasts[SOUNDSCAPE_BLASTS_MAX];
} Soundscape;

/* `sky` is NULL when there is none. */
void soundscape_update(Soundscape *scape, const Sky *sky);

/* Only what happens aboard, for a second player whose surroundings are already heard. */
void soundscape_update_aboard(Soundscape *scape, const Sky *sky);
