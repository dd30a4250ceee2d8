#include "client/audio/synth.h"

#include "common/base/util.h"

enum { HARMONICS = 7 };

/* The shortest attack that does not click. */
static const double ATTACK_MIN_S = 0.002;

/* Summing a few harmonics keeps every wave well below the sample rate, so nothing aliases. */
static double harmonic_step(Oscillator *oscillator, Wave wave, double hz)
{
    static const double strengths[][HARMONICS] = {
        [WAVE_SINE] = {1},
        [WAVE_SQUARE] = {1, 0, 0.33, 0, 0.18, 0, 0.1},
        [WAVE_SAW] = {0.7, 0.33, 0.2, 0.12, 0.08, 0.05, 0.03},
    };
    oscillator->phase += hz / SAMPLE_RATE;
    oscillator->phase -= floor(oscillator->phase);

    /* sin (n+1)a = 2 cos a sin na - sin (n-1)a */
    double angle = 2 * PI * oscillator->phase, twice_cosine = 2 * cos(angle);
    double harmonic = sin(angle), lower = 0, sum = 0;
    for (int n = 0; n < HARMONICS; n++) {
        sum += strengths[wave][n] * harmonic;
        double higher = twice_cosine * harmonic - lower;
        lower = harmonic;
        harmonic = higher;
    }
    return sum;
}

/* White noise through two low-pass stages, scaled to be equally loud at any cut-off. */
static double noise_step(Oscillator *oscillator, double hz)
{
    double turn = 2 * PI * hz / SAMPLE_RATE, follow = turn / (1 + turn);
    double *filtered = oscillator->filtered;
    filtered[0] += follow * (rng_real(&oscillator->noise, -1, 1) - filtered[0]);
    filtered[1] += follow * (filtered[0] - filtered[1]);
    return filtered[1] * sqrt(2 / follow);
}

double oscillator_step(Oscillator *oscillator, Wave wave, double hz)
{
    return wave == WAVE_NOISE ? noise_step(oscillator, hz) : harmonic_step(oscillator, wave, hz);
}

Voice voice_start(const Tone *tone, uint64_t seed)
{
    int length = (int)(tone->length_s * SAMPLE_RATE);
    return (Voice){
        .tone = *tone,
        .oscillator.noise = {seed},
        .age = -(int)(tone->start_s * SAMPLE_RATE),
        .length = length,
        .hz = tone->from_hz,
        .glide = pow(tone->to_hz / tone->from_hz, 1.0 / length),
    };
}

static double envelope(const Tone *tone, double age_s)
{
    double attack_s = fmax(tone->attack * tone->length_s, ATTACK_MIN_S);
    if (age_s < attack_s)
        return age_s / attack_s;
    double left = (tone->length_s - age_s) / (tone->length_s - attack_s);
    return left * sqrt(left);
}

double voice_step(Voice *voice)
{
    if (voice->age >= voice->length || voice->age++ < 0)
        return 0;
    const Tone *tone = &voice->tone;
    double age_s = (double)(voice->age - 1) / SAMPLE_RATE;
    double vibrato = 1 + tone->vibrato_depth * sin(2 * PI * tone->vibrato_hz * age_s);
    voice->hz *= voice->glide;
    return tone->level * envelope(tone, age_s) *
           oscillator_step(&voice->oscillator, tone->wave, voice->hz * vibrato);
}

double voice_remaining(const Voice *voice)
{
    return voice->age >= voice->length ? 0 : 1 - (double)max_int(voice->age, 0) / voice->length;
}
