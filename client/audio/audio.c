#include "client/audio/audio.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/audio/sound_triggers.h"
#include "common/base/util.h"
#include "common/platform/target.h"

/* 11 ms, or 43 ms in a browser, where the buffer is filled between two frames. */
enum { BUFFER_FRAMES = IN_BROWSER ? 2048 : 512 };

static const double SECOND_PAN = 0.7; /* player 2's dials are on the right */

struct Audio {
    SDL_AudioDeviceID device; /* 0 when there is none, which SDL's calls ignore */
    Mixer mixer;              /* shared with SDL's thread, under the device's lock */
    SoundTriggers triggers, second;
};

static void fill_buffer(void *mixer, Uint8 *buffer, int bytes)
{
    mixer_render(mixer, (StereoFrame *)buffer, bytes / (int)sizeof(StereoFrame));
}

Audio *audio_open(Volumes volumes)
{
    Audio *audio = allocate(1, sizeof *audio);
    mixer_init(&audio->mixer, volumes);
    SDL_AudioSpec format = {
        .freq = SAMPLE_RATE,
        .format = AUDIO_F32SYS,
        .channels = 2,
        .samples = BUFFER_FRAMES,
        .callback = fill_buffer,
        .userdata = &audio->mixer,
    };
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        audio->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (!audio->device)
        fprintf(stderr, "witchspace: playing without sound: %s\n", SDL_GetError());
    SDL_PauseAudioDevice(audio->device, 0);
    return audio;
}

void audio_close(Audio *audio)
{
    SDL_CloseAudioDevice(audio->device);
    if (SDL_WasInit(SDL_INIT_AUDIO))
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(audio);
}

void audio_set_volumes(Audio *audio, Volumes volumes)
{
    SDL_LockAudioDevice(audio->device);
    audio->mixer.volumes = volumes;
    SDL_UnlockAudioDevice(audio->device);
}

static void play(Audio *audio, Cue cue)
{
    SDL_LockAudioDevice(audio->device);
    mixer_play(&audio->mixer, cue);
    SDL_UnlockAudioDevice(audio->device);
}

void audio_play(Audio *audio, Sound sound)
{
    play(audio, (Cue){sound, 0, 1});
}

void audio_update(Audio *audio, const ViewState *view_state)
{
    SoundTriggers *triggers = &audio->triggers;
    sound_triggers_update(triggers, view_state);

    SDL_LockAudioDevice(audio->device);
    for (int i = 0; i < triggers->cue_count; i++)
        mixer_play(&audio->mixer, triggers->cues[i]);
    audio->mixer.ambience = triggers->ambience;
    SDL_UnlockAudioDevice(audio->device);
}

void audio_update_second(Audio *audio, const ViewState *view_state)
{
    sound_triggers_update_own_ship(&audio->second, view_state);
    for (int i = 0; i < audio->second.cue_count; i++)
        play(audio, (Cue){audio->second.cues[i].sound, SECOND_PAN, 1});
}
