#include "client/audio/mixer.h"

#include <string.h>

#include "client/audio/waltz.h"
#include "common/base/util.h"

static const double LIMITER_CEILING = 0.95;
static const double LIMITER_RELEASE_S = 0.4;
static const double ENGINE_EASE_S = 0.15;

void mixer_init(Mixer *mixer, Volumes volumes)
{
    *mixer = (Mixer){.volumes = volumes};
}

static double channel_strength(const MixerChannel *channel)
{
    return voice_remaining(&channel->voice) * channel->voice.tone.level *
           (channel->left + channel->right);
}

static void start_tone(Mixer *mixer, const Tone *tone, double pan, double gain, bool music)
{
    MixerChannel *quietest = &mixer->channels[0];
    for (int i = 1; i < MIXER_CHANNELS; i++)
        if (channel_strength(&mixer->channels[i]) < channel_strength(quietest))
            quietest = &mixer->channels[i];

    /* Constant-power panning. */
    double angle = (clamp(pan, -1, 1) + 1) * PI / 4;
    *quietest = (MixerChannel){voice_start(tone, rng_next(&mixer->seeds)), gain * cos(angle),
                               gain * sin(angle), music};
}

void mixer_play(Mixer *mixer, Cue cue)
{
    Tone tones[SOUND_TONES_MAX];
    int count = sound_tones(cue.sound, tones);
    for (int i = 0; i < count; i++)
        start_tone(mixer, &tones[i], cue.pan, cue.gain, false);
}

/* The gain is squared so that half volume sounds about half as loud. */
static double volume_gain(int volume)
{
    double share = clamp((double)volume / VOLUME_MAX, 0, 1);
    return share * share;
}

static void render_channel(MixerChannel *channel, double gain, StereoFrame *frames, int count)
{
    if (voice_remaining(&channel->voice) == 0)
        return;
    for (int i = 0; i < count; i++) {
        double sample = gain * voice_step(&channel->voice);
        frames[i].left += (float)(sample * channel->left);
        frames[i].right += (float)(sample * channel->right);
    }
}

/* A drone and a rumble, which both rise and swell with speed. */
static void render_engine(Mixer *mixer, double gain, StereoFrame *frames, int count)
{
    static const double idle_level = 0.008, full_level = 0.025, inaudible = 1e-6;
    static const double idle_hz = 55, full_hz = 110, rumble_ratio = 3;
    const double ease = 1 / (ENGINE_EASE_S * SAMPLE_RATE);
    double throttle = clamp(mixer->ambience.throttle, 0, 1);
    double level = mixer->ambience.engine ? idle_level + (full_level - idle_level) * throttle : 0;

    for (int i = 0; i < count && fmax(level, mixer->engine_level) > inaudible; i++) {
        mixer->engine_level += ease * (level - mixer->engine_level);
        mixer->throttle += ease * (throttle - mixer->throttle);
        double hz = idle_hz + (full_hz - idle_hz) * mixer->throttle;
        double sample = oscillator_step(&mixer->drone, WAVE_SAW, hz) +
                        oscillator_step(&mixer->rumble, WAVE_NOISE, hz * rumble_ratio);
        frames[i].left += (float)(sample * gain * mixer->engine_level);
        frames[i].right += (float)(sample * gain * mixer->engine_level);
    }
}

/* Starts the notes that fall in the next `count` samples, each delayed to its place among them. */
static void schedule_waltz_notes(Mixer *mixer, int count)
{
    if (!mixer->ambience.waltz) {
        mixer->waltz_beat = mixer->waltz_wait = 0;
        return;
    }
    for (; mixer->waltz_wait < count; mixer->waltz_wait += WALTZ_BEAT_SAMPLES) {
        WaltzNote notes[WALTZ_NOTES_MAX];
        int note_count = waltz_notes(mixer->waltz_beat++, notes);
        for (int i = 0; i < note_count; i++) {
            notes[i].tone.start_s = (double)mixer->waltz_wait / SAMPLE_RATE;
            start_tone(mixer, &notes[i].tone, notes[i].pan, 1, true);
        }
    }
    mixer->waltz_wait -= count;
}

/* The tracked peak is never below the current sample, so no sample can exceed the ceiling. */
static void limit(Mixer *mixer, StereoFrame *frames, int count)
{
    const double release = 1 - 1 / (LIMITER_RELEASE_S * SAMPLE_RATE);
    for (int i = 0; i < count; i++) {
        double size = fmaxf(fabsf(frames[i].left), fabsf(frames[i].right));
        mixer->peak = fmax(fmax(size, mixer->peak * release), LIMITER_CEILING);
        frames[i].left *= (float)(LIMITER_CEILING / mixer->peak);
        frames[i].right *= (float)(LIMITER_CEILING / mixer->peak);
    }
}

void mixer_render(Mixer *mixer, StereoFrame *frames, int count)
{
    double master = volume_gain(mixer->volumes.master);
    double effects = master * volume_gain(mixer->volumes.effects);
    double music = master * volume_gain(mixer->volumes.music);

    memset(frames, 0, count * sizeof *frames);
    schedule_waltz_notes(mixer, count);
    for (int i = 0; i < MIXER_CHANNELS; i++) {
        MixerChannel *channel = &mixer->channels[i];
        render_channel(channel, channel->music ? music : effects, frames, count);
    }
    render_engine(mixer, effects, frames, count);
    limit(mixer, frames, count);
}
