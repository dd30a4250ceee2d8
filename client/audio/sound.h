/* The game's sounds, each a handful of tones. */
#pragma once

#include "client/audio/synth.h"

typedef enum {
    SOUND_PULSE_LASER,
    SOUND_BEAM_LASER,
    SOUND_MILITARY_LASER,
    SOUND_MINING_LASER,
    SOUND_OTHER_LASER,
    SOUND_HIT_LANDED,
    SOUND_SHIELD_HIT,
    SOUND_HULL_HIT,
    SOUND_SMALL_EXPLOSION,
    SOUND_EXPLOSION,
    SOUND_MISSILE_ARMED,
    SOUND_MISSILE_LOCK,
    SOUND_MISSILE_LAUNCH,
    SOUND_MISSILE_WARNING,
    SOUND_ECM,
    SOUND_ENERGY_BOMB,
    SOUND_LOW_ENERGY,
    SOUND_COUNTDOWN,
    SOUND_RADIO,
    SOUND_MENU_MOVE,
    SOUND_MENU_ACCEPT,
    SOUND_MENU_REFUSE,
    SOUND_CASH,
    SOUND_SCOOP,
    SOUND_LAUNCH,
    SOUND_DOCK,
    SOUND_JUMP,
    SOUND_HYPERSPACE,
    SOUND_COUNT,
} Sound;

enum { SOUND_TONES_MAX = 4 };

/* Writes a sound's tones and says how many there are. */
int sound_tones(Sound sound, Tone tones[SOUND_TONES_MAX]);
