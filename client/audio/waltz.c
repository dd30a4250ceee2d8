#include "client/audio/waltz.h"

#include "common/base/util.h"

enum { BAR_BEATS = 3, OCTAVE = 12 };

// clang-format off
/* MIDI note numbers; an s is a sharp. TIE holds the note before. */
enum {
    REST, TIE,
    Fs2 = 42, G2, A2 = 45, D3 = 50, E3 = 52, Fs3 = 54, G3, A3 = 57, B3 = 59,
    Cs4 = 61, D4, E4 = 64, Fs4 = 66, G4, Gs4, A4, B4 = 71,
    D5 = 74, Fs5 = 78, G5, A5 = 81, B5 = 83, D6 = 86,
};

typedef enum { TACET, D, D_ON_Fs, A7, A7_ON_E, Em_ON_G } Harmony;

static const struct {
    uint8_t bass, chord[3];
} HARMONIES[] = {
    [D]       = {D3,  {Fs3, A3, D4}},
    [D_ON_Fs] = {Fs2, {Fs3, A3, D4}},
    [A7]      = {A2,  {G3, A3, Cs4}},
    [A7_ON_E] = {E3,  {G3, A3, Cs4}},
    [Em_ON_G] = {G2,  {G3, B3, E4}},
};

static const struct {
    uint8_t melody[BAR_BEATS];
    Harmony harmony;
} BARS[] = {
    {{REST, REST, D4}, TACET},
    {{D4, Fs4, A4}, TACET},   {{A4, TIE, A5}, D},        {{A5, REST, Fs5}, D},      {{Fs5, REST, D4}, D},
    {{D4, Fs4, A4}, D},       {{A4, TIE, A5}, A7_ON_E},  {{A5, REST, G5}, A7_ON_E}, {{G5, REST, Cs4}, A7},
    {{Cs4, E4, B4}, A7},      {{B4, TIE, B5}, A7_ON_E},  {{B5, REST, G5}, A7},      {{G5, REST, Cs4}, A7_ON_E},
    {{Cs4, E4, B4}, A7},      {{B4, TIE, B5}, D},        {{B5, REST, Fs5}, D},      {{Fs5, REST, D4}, D},
    {{D4, Fs4, A4}, D},       {{D5, TIE, D6}, D_ON_Fs},  {{D6, REST, A5}, D_ON_Fs}, {{A5, REST, D4}, D_ON_Fs},
    {{D4, Fs4, A4}, D_ON_Fs}, {{D5, TIE, D6}, Em_ON_G},  {{D6, REST, B5}, Em_ON_G}, {{B5, REST, E4}, Em_ON_G},
    {{E4, G4, B4}, Em_ON_G},  {{B4, TIE, TIE}, A7},      {{TIE, Gs4, A4}, A7},      {{Fs5, TIE, TIE}, D},
    {{TIE, D5, Fs4}, D_ON_Fs}, {{Fs4, TIE, E4}, Em_ON_G}, {{B4, TIE, A4}, A7},      {{D4, TIE, TIE}, D},
};
// clang-format on

enum { SCORE_BEATS = COUNT_OF(BARS) * BAR_BEATS };

static const double BEAT_S = 60.0 / WALTZ_BEATS_PER_MINUTE;

static const WaltzNote VIOLIN = {
    {.wave = WAVE_SAW, .attack = 0.07, .level = 0.26, .vibrato_hz = 5.5, .vibrato_depth = 0.004},
    -0.2,
};
static const WaltzNote FLUTE = {{.wave = WAVE_SINE, .attack = 0.1, .level = 0.08}, 0.2};
static const WaltzNote BASS = {{.wave = WAVE_SAW, .attack = 0.02, .level = 0.2}, 0.1};
static const WaltzNote HORN = {{.wave = WAVE_SQUARE, .attack = 0.06, .level = 0.04}, 0.45};

static WaltzNote note_on(WaltzNote instrument, int pitch, double beats)
{
    static const double a4_hz = 440;
    instrument.tone.from_hz = instrument.tone.to_hz = a4_hz * exp2((double)(pitch - A4) / OCTAVE);
    instrument.tone.length_s = beats * BEAT_S;
    return instrument;
}

static int melody_at(int beat)
{
    return BARS[beat % SCORE_BEATS / BAR_BEATS].melody[beat % BAR_BEATS];
}

/* A flute joins an octave up on every second time through. */
static int melody_notes(int beat, WaltzNote *notes)
{
    static const double legato = 1.35; /* each note rings on under the next */
    int pitch = melody_at(beat), beats = 1, count = 0;
    if (pitch == REST || pitch == TIE)
        return 0;
    while (melody_at(beat + beats) == TIE)
        beats++;
    notes[count++] = note_on(VIOLIN, pitch, beats * legato);
    if (beat / SCORE_BEATS % 2 == 1)
        notes[count++] = note_on(FLUTE, pitch + OCTAVE, beats * legato);
    return count;
}

int waltz_notes(int beat, WaltzNote notes[WALTZ_NOTES_MAX])
{
    int count = melody_notes(beat, notes);
    Harmony harmony = BARS[beat % SCORE_BEATS / BAR_BEATS].harmony;
    if (harmony == TACET)
        return count;
    if (beat % BAR_BEATS == 0)
        notes[count++] = note_on(BASS, HARMONIES[harmony].bass, 1.6);
    else
        for (int i = 0; i < COUNT_OF(HARMONIES[harmony].chord); i++)
            notes[count++] = note_on(HORN, HARMONIES[harmony].chord[i], 0.7);
    return count;
}
