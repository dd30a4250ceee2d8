#include "tests/support/check.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#include "client/audio/audio.h"
#include "client/audio/waltz.h"
#include "common/base/util.h"

enum { BUFFER_FRAMES = 500, A4_PITCH = 69 };

static const Volumes FULL = {VOLUME_MAX, VOLUME_MAX, VOLUME_MAX};

typedef struct {
    double left, right; /* root mean square */
    double peak;
} Levels;

/* Renders a buffer at a time, as a device would. The caller frees the result. */
static StereoFrame *record(Mixer *mixer, int count)
{
    StereoFrame *frames = allocate(count, sizeof *frames);
    for (int at = 0; at < count; at += BUFFER_FRAMES)
        mixer_render(mixer, frames + at, min_int(BUFFER_FRAMES, count - at));
    return frames;
}

static Levels measure(const StereoFrame *frames, int count)
{
    Levels sum = {0};
    for (int i = 0; i < count; i++) {
        sum.left += frames[i].left * frames[i].left;
        sum.right += frames[i].right * frames[i].right;
        sum.peak = fmax(sum.peak, fmaxf(fabsf(frames[i].left), fabsf(frames[i].right)));
    }
    assert_true(isfinite(sum.left + sum.right));
    return (Levels){sqrt(sum.left / count), sqrt(sum.right / count), sum.peak};
}

static Levels listen_for(Mixer *mixer, double seconds)
{
    int count = (int)(seconds * SAMPLE_RATE);
    StereoFrame *frames = record(mixer, count);
    Levels levels = measure(frames, count);
    free(frames);
    return levels;
}

static Levels listen_to(Volumes volumes, Cue cue, Ambience ambience)
{
    Mixer mixer;
    mixer_init(&mixer, volumes);
    mixer.ambience = ambience;
    mixer_play(&mixer, cue);
    return listen_for(&mixer, 1);
}

/* The strength of one MIDI pitch in a stretch of sound, by Goertzel's method under a Hann window.
 */
static double pitch_strength(const StereoFrame *frames, int count, int pitch)
{
    double turn = 2 * PI * 440 * exp2((pitch - A4_PITCH) / 12.0) / SAMPLE_RATE;
    double twice_cosine = 2 * cos(turn), last = 0, before = 0;
    for (int i = 0; i < count; i++) {
        double window = 1 - cos(2 * PI * i / count);
        double next = (frames[i].left + frames[i].right) * window + twice_cosine * last - before;
        before = last;
        last = next;
    }
    return hypot(last - before * cos(turn), before * sin(turn)) / count;
}

static int strongest_pitch(const StereoFrame *frames, int count, int lowest, int highest)
{
    int best = lowest;
    double best_strength = 0;
    for (int pitch = lowest; pitch <= highest; pitch++) {
        double strength = pitch_strength(frames, count, pitch);
        if (strength > best_strength) {
            best_strength = strength;
            best = pitch;
        }
    }
    return best;
}

TEST(every_sound_is_audible_unclipped_and_ends)
{
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        Mixer mixer;
        mixer_init(&mixer, FULL);
        mixer_play(&mixer, (Cue){sound, 0, 1});
        double peak = listen_for(&mixer, 3).peak;
        if (peak < 0.1 || peak > 0.9) /* short of the limiter too */
            fail_msg("sound %d peaks at %g", sound, peak);
        assert_near(listen_for(&mixer, 0.1).peak, 0, 0);
    }
}

enum { PRINT_SLICES = 24, PRINT_BANDS = 24, PRINT_SIZE = PRINT_SLICES * PRINT_BANDS };

/* A coarse spectrogram of unit length, so that loudness alone tells no two sounds apart. */
static void fingerprint(Sound sound, double print[PRINT_SIZE])
{
    enum { SLICE_FRAMES = SAMPLE_RATE / 20, LOWEST_PITCH = 36, BAND_PITCHES = 3 };
    Mixer mixer;
    mixer_init(&mixer, FULL);
    mixer_play(&mixer, (Cue){sound, 0, 1});
    StereoFrame *frames = record(&mixer, PRINT_SLICES * SLICE_FRAMES);
    double total = 0;
    for (int i = 0; i < PRINT_SIZE; i++) {
        const StereoFrame *slice = frames + i / PRINT_BANDS * SLICE_FRAMES;
        print[i] = 0;
        if (measure(slice, SLICE_FRAMES).peak == 0)
            continue;
        for (int step = 0; step < BAND_PITCHES; step++)
            print[i] += pitch_strength(slice, SLICE_FRAMES,
                                       LOWEST_PITCH + i % PRINT_BANDS * BAND_PITCHES + step);
        total += print[i] * print[i];
    }
    for (int i = 0; i < PRINT_SIZE; i++)
        print[i] /= sqrt(total);
    free(frames);
}

TEST(every_sound_differs_from_every_other)
{
    static double prints[SOUND_COUNT][PRINT_SIZE];
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        fingerprint(sound, prints[sound]);
        for (Sound other = 0; other < sound; other++) {
            double likeness = 0;
            for (int i = 0; i < PRINT_SIZE; i++)
                likeness += prints[sound][i] * prints[other][i];
            if (!(likeness < 0.8))
                fail_msg("sounds %d and %d have a likeness of %g", other, sound, likeness);
        }
    }
}

TEST(panning_moves_a_sound_without_changing_its_power)
{
    Levels left = listen_to(FULL, (Cue){SOUND_RADIO, -1, 1}, (Ambience){0});
    Levels middle = listen_to(FULL, (Cue){SOUND_RADIO, 0, 1}, (Ambience){0});
    Levels right = listen_to(FULL, (Cue){SOUND_RADIO, 0.5, 1}, (Ambience){0});
    assert_near(left.right, 0, 1e-6);
    assert_near(middle.left, middle.right, 1e-6);
    assert_true(right.right > 2 * right.left);
    assert_near(hypot(middle.left, middle.right), left.left, 1e-6);
    assert_near(hypot(right.left, right.right), left.left, 1e-6);
}

TEST(each_volume_governs_its_own_part)
{
    Cue beep = {SOUND_RADIO, 0, 1}, nothing = {SOUND_RADIO, 0, 0};
    Ambience engine = {.engine = true}, waltz = {.waltz = true};
    assert_near(listen_to((Volumes){0, 100, 100}, beep, waltz).peak, 0, 0);
    assert_near(listen_to((Volumes){100, 0, 100}, beep, engine).peak, 0, 0);
    assert_near(listen_to((Volumes){100, 100, 0}, nothing, waltz).peak, 0, 0);
    assert_true(listen_to((Volumes){100, 0, 100}, nothing, waltz).peak > 0.1);
    assert_near(listen_to((Volumes){50, 100, 0}, beep, engine).peak,
                listen_to(FULL, beep, engine).peak / 4, 1e-6);
}

TEST(a_crowd_of_sounds_never_clips_and_the_limiter_lets_go)
{
    Mixer mixer;
    mixer_init(&mixer, FULL);
    for (int i = 0; i < 1000; i++)
        mixer_play(&mixer, (Cue){(Sound)(i % SOUND_COUNT), -1, 1});
    assert_near(listen_for(&mixer, 4).peak, 0.95, 1e-3);
    mixer_play(&mixer, (Cue){SOUND_CASH, 0, 1});
    assert_near(listen_for(&mixer, 1).peak,
                listen_to(FULL, (Cue){SOUND_CASH, 0, 1}, (Ambience){0}).peak, 1e-4);
}

TEST(the_engine_is_quiet_and_rises_with_speed)
{
    Mixer mixer;
    mixer_init(&mixer, FULL);
    int pitches[2];
    Levels levels[2];
    for (int throttle = 0; throttle < 2; throttle++) {
        mixer.ambience = (Ambience){.engine = true, .throttle = throttle};
        listen_for(&mixer, 1);
        StereoFrame *frames = record(&mixer, SAMPLE_RATE);
        pitches[throttle] = strongest_pitch(frames, SAMPLE_RATE, 24, 60);
        levels[throttle] = measure(frames, SAMPLE_RATE);
        free(frames);
    }
    assert_int_equal(pitches[1], pitches[0] + 12);
    assert_true(levels[1].left > 2 * levels[0].left && levels[1].peak < 0.1);
    mixer.ambience.engine = false;
    listen_for(&mixer, 2);
    assert_near(listen_for(&mixer, 0.1).peak, 0, 0);
}

/* The tune as semitones above its first D, a beat each; a dot is a rest or a held note. */
TEST(the_waltz_plays_the_blue_danube_over_a_bass)
{
    enum { D3_PITCH = 50, D4_PITCH = 62, BEATS = 99, LISTEN_FRAMES = WALTZ_BEAT_SAMPLES / 2 };
    const char *tune = ". . 0  0 4 7  7 . 19  19 . 16  16 . 0  0 4 7  7 . 19  19 . 17  17 . -1 "
                       "-1 2 9  9 . 21  21 . 17  17 . -1  -1 2 9  9 . 21  21 . 16  16 . 0 "
                       "0 4 7  12 . 24  24 . 19  19 . 0  0 4 7  12 . 24  24 . 21  21 . 2 "
                       "2 5 9  9 . .  . 6 7  16 . .  . 12 4  4 . 2  9 . 7  0 . .";
    Mixer mixer;
    mixer_init(&mixer, FULL);
    mixer.ambience.waltz = true;
    for (int beat = 0; beat < 2 * BEATS; beat++) {
        const char *note = tune;
        for (int i = 0; i < beat % BEATS; i++) {
            note += strcspn(note, " ");
            note += strspn(note, " ");
        }
        StereoFrame *frames = record(&mixer, WALTZ_BEAT_SAMPLES);
        assert_true(measure(frames, WALTZ_BEAT_SAMPLES).peak < 0.9);
        if (*note != '.')
            assert_int_equal(strongest_pitch(frames, LISTEN_FRAMES, D4_PITCH - 3, D4_PITCH + 30),
                             D4_PITCH + strtol(note, NULL, 10));
        if (beat == 6)
            assert_int_equal(strongest_pitch(frames, LISTEN_FRAMES, 36, 58), D3_PITCH);
        free(frames);
    }
    mixer.ambience.waltz = false;
    listen_for(&mixer, 2);
    assert_near(listen_for(&mixer, 1).peak, 0, 0);
}

TEST(the_game_plays_on_with_or_without_a_device)
{
    const char *drivers[] = {"absent", "dummy"};
    for (int has_device = 0; has_device < 2; has_device++) {
        SDL_setenv("SDL_AUDIODRIVER", drivers[has_device], 1);
        Audio *audio = audio_open(FULL);
        assert_int_equal(SDL_WasInit(SDL_INIT_AUDIO) != 0, has_device);
        audio_set_volumes(audio, (Volumes){50, 50, 50});
        audio_play(audio, SOUND_LAUNCH);
        audio_update(audio, &(ViewState){.aboard = true});
        audio_update(audio, NULL);
        audio_close(audio);
        assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    }
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_is_audible_unclipped_and_ends),
        cmocka_unit_test(every_sound_differs_from_every_other),
        cmocka_unit_test(panning_moves_a_sound_without_changing_its_power),
        cmocka_unit_test(each_volume_governs_its_own_part),
        cmocka_unit_test(a_crowd_of_sounds_never_clips_and_the_limiter_lets_go),
        cmocka_unit_test(the_engine_is_quiet_and_rises_with_speed),
        cmocka_unit_test(the_waltz_plays_the_blue_danube_over_a_bass),
        cmocka_unit_test(the_game_plays_on_with_or_without_a_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
