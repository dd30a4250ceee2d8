#include "client/audio/sound.h"

#include <assert.h>

// clang-format off
static const Tone SOUND_TONES[SOUND_COUNT][SOUND_TONES_MAX] = {
    /*   wave        start length attack  from     to  level wobble depth */
    [SOUND_PULSE_LASER] = {
        {WAVE_SQUARE,   0.00,  0.20,  0.00,  1900,   240,  0.20,    0, 0.00},
        {WAVE_SINE,   0.00,  0.12,  0.00,   420,    90,  0.20,    0, 0.00},
    },
    [SOUND_BEAM_LASER] = {
        {WAVE_SAW, 0.00,  0.12,  0.15,   980,   700,  0.15,   55, 0.06},
        {WAVE_SINE,   0.00,  0.12,  0.15,   245,   220,  0.10,    0, 0.00},
    },
    [SOUND_MILITARY_LASER] = {
        {WAVE_SQUARE,   0.00,  0.11,  0.00,  2500,  1100,  0.09,    0, 0.00},
        {WAVE_SAW, 0.00,  0.13,  0.10,   165,   110,  0.24,   70, 0.15},
    },
    [SOUND_MINING_LASER] = {
        {WAVE_SAW, 0.00,  0.55,  0.00,   520,    48,  0.36,   32, 0.20},
        {WAVE_NOISE,  0.00,  0.30,  0.00,  1400,   200,  0.16,    0, 0.00},
    },
    [SOUND_OTHER_LASER] = {
        {WAVE_SAW, 0.00,  0.22,  0.00,   760,   330,  0.22,   38, 0.14},
    },
    [SOUND_HIT_LANDED] = {
        {WAVE_NOISE,  0.00,  0.07,  0.00,  7000,  3000,  0.14,    0, 0.00},
        {WAVE_SINE,   0.00,  0.09,  0.00,  2640,  2500,  0.14,    0, 0.00},
    },
    [SOUND_SHIELD_HIT] = {
        {WAVE_SINE,   0.00,  0.30,  0.00,   300,   560,  0.30,   45, 0.25},
        {WAVE_NOISE,  0.00,  0.20,  0.00,  3500,   900,  0.16,    0, 0.00},
    },
    [SOUND_HULL_HIT] = {
        {WAVE_NOISE,  0.00,  0.14,  0.00,  3200,   500,  0.26,    0, 0.00},
        {WAVE_SQUARE,   0.00,  0.25,  0.00,   147,   131,  0.24,    0, 0.00},
        {WAVE_SINE,   0.00,  0.35,  0.00,   415,   408,  0.22,    0, 0.00},
        {WAVE_SINE,   0.00,  0.25,  0.00,  1145,  1120,  0.14,    0, 0.00},
    },
    [SOUND_SMALL_EXPLOSION] = {
        {WAVE_NOISE,  0.00,  0.60,  0.00,  3000,   200,  0.30,    0, 0.00},
        {WAVE_SINE,   0.00,  0.25,  0.00,   170,    60,  0.22,    0, 0.00},
    },
    [SOUND_EXPLOSION] = {
        {WAVE_NOISE,  0.00,  1.90,  0.00,  1900,    50,  0.36,    0, 0.00},
        {WAVE_SINE,   0.00,  0.80,  0.00,    95,    30,  0.30,    0, 0.00},
        {WAVE_NOISE,  0.12,  0.90,  0.00,  4000,   500,  0.08,   17, 0.80},
    },
    [SOUND_MISSILE_ARMED] = {
        {WAVE_SQUARE,   0.00,  0.05,  0.00,   440,   440,  0.16,    0, 0.00},
        {WAVE_SQUARE,   0.06,  0.07,  0.00,   554,   554,  0.16,    0, 0.00},
    },
    [SOUND_MISSILE_LOCK] = {
        {WAVE_SINE,   0.00,  0.08,  0.20,  1568,  1568,  0.24,    0, 0.00},
        {WAVE_SINE,   0.09,  0.08,  0.20,  1568,  1568,  0.24,    0, 0.00},
        {WAVE_SINE,   0.18,  0.30,  0.10,  2093,  2093,  0.24,    0, 0.00},
    },
    [SOUND_MISSILE_LAUNCH] = {
        {WAVE_SINE,   0.00,  0.14,  0.00,   150,    55,  0.34,    0, 0.00},
        {WAVE_NOISE,  0.00,  1.10,  0.08,  5000,   600,  0.22,    0, 0.00},
        {WAVE_SAW, 0.04,  0.90,  0.10,   220,   660,  0.05,    0, 0.00},
    },
    [SOUND_MISSILE_WARNING] = {
        {WAVE_SQUARE,   0.00,  0.17,  0.40,   880,  1245,  0.20,    0, 0.00},
        {WAVE_SQUARE,   0.19,  0.17,  0.40,   880,  1245,  0.20,    0, 0.00},
    },
    [SOUND_ECM] = {
        {WAVE_SQUARE,   0.00,  0.70,  0.40,   700,  1000,  0.12,   14, 0.45},
        {WAVE_SINE,   0.00,  0.70,  0.40,  1900,  1300,  0.08,   21, 0.30},
    },
    [SOUND_ENERGY_BOMB] = {
        {WAVE_SINE,   0.00,  0.30,  0.90,   200,  3200,  0.20,    0, 0.00},
        {WAVE_NOISE,  0.28,  2.60,  0.00,  8000,    60,  0.34,    0, 0.00},
        {WAVE_SAW, 0.28,  2.40,  0.00,   140,    24,  0.28,    9, 0.20},
    },
    [SOUND_LOW_ENERGY] = {
        {WAVE_SQUARE,   0.00,  0.24,  0.10,   392,   392,  0.18,    0, 0.00},
        {WAVE_SQUARE,   0.26,  0.36,  0.10,   311,   294,  0.18,    0, 0.00},
    },
    [SOUND_COUNTDOWN] = {
        {WAVE_SINE,   0.00,  0.11,  0.00,   784,   784,  0.22,    0, 0.00},
    },
    [SOUND_RADIO] = {
        {WAVE_NOISE,  0.00,  0.05,  0.00,  5000,  5000,  0.05,    0, 0.00},
        {WAVE_SINE,   0.04,  0.16,  0.10,  1319,  1319,  0.22,    0, 0.00},
    },
    [SOUND_MENU_MOVE] = {
        {WAVE_SINE,   0.00,  0.04,  0.00,  1050,  1000,  0.16,    0, 0.00},
    },
    [SOUND_MENU_ACCEPT] = {
        {WAVE_SINE,   0.00,  0.08,  0.00,   659,   659,  0.20,    0, 0.00},
        {WAVE_SINE,   0.06,  0.16,  0.00,   988,   988,  0.20,    0, 0.00},
    },
    [SOUND_MENU_REFUSE] = {
        {WAVE_SQUARE,   0.00,  0.10,  0.00,   196,   185,  0.18,    0, 0.00},
        {WAVE_SQUARE,   0.11,  0.18,  0.00,   147,   139,  0.18,    0, 0.00},
    },
    [SOUND_CASH] = {
        {WAVE_SINE,   0.00,  0.12,  0.00,  1976,  1976,  0.15,    0, 0.00},
        {WAVE_SINE,   0.07,  0.45,  0.00,  2637,  2637,  0.15,    0, 0.00},
        {WAVE_SINE,   0.07,  0.30,  0.00,  3951,  3951,  0.06,    0, 0.00},
    },
    [SOUND_SCOOP] = {
        {WAVE_NOISE,  0.00,  0.25,  0.80,   300,  2500,  0.12,    0, 0.00},
        {WAVE_SINE,   0.00,  0.25,  0.70,   220,   880,  0.18,    0, 0.00},
        {WAVE_SQUARE,   0.25,  0.12,  0.00,   130,    98,  0.26,    0, 0.00},
    },
    [SOUND_LAUNCH] = {
        {WAVE_SQUARE,   0.00,  0.18,  0.00,    90,    55,  0.26,    0, 0.00},
        {WAVE_NOISE,  0.05,  1.60,  0.50,   150,  3200,  0.26,    0, 0.00},
        {WAVE_SAW, 0.05,  1.60,  0.50,    55,   220,  0.16,   12, 0.08},
    },
    [SOUND_DOCK] = {
        {WAVE_NOISE,  0.00,  1.10,  0.15,  2600,   120,  0.22,    0, 0.00},
        {WAVE_SAW, 0.00,  1.10,  0.15,   220,    55,  0.14,   12, 0.08},
        {WAVE_SINE,   1.00,  0.70,  0.00,   587,   587,  0.18,    0, 0.00},
        {WAVE_SINE,   1.20,  0.80,  0.00,   880,   880,  0.16,    0, 0.00},
    },
    [SOUND_JUMP] = {
        {WAVE_SINE,   0.00,  0.50,  0.60,   110,  1300,  0.24,    0, 0.00},
        {WAVE_NOISE,  0.00,  0.70,  0.45,   400,  5000,  0.14,    0, 0.00},
    },
    [SOUND_HYPERSPACE] = {
        {WAVE_SAW, 0.00,  1.50,  0.80,    60,  1500,  0.16,    8, 0.06},
        {WAVE_SAW, 0.00,  1.50,  0.80,    91,  2250,  0.10,   11, 0.06},
        {WAVE_NOISE,  0.00,  2.40,  0.50,  6000,   150,  0.20,    0, 0.00},
        {WAVE_SINE,   1.20,  1.30,  0.00,   180,    35,  0.32,    0, 0.00},
    },
};
// clang-format on

int sound_tones(Sound sound, Tone tones[SOUND_TONES_MAX])
{
    assert(sound < SOUND_COUNT);
    int count = 0;
    for (; count < SOUND_TONES_MAX && SOUND_TONES[sound][count].length_s > 0; count++)
        tones[count] = SOUND_TONES[sound][count];
    return count;
}
