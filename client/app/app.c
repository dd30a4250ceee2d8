#include "client/app/app.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "proto/codec/text.h"

void *app_push(App *app, const Screen *screen)
{
    assert(app->layer_count < LAYERS_MAX);
    void *state = screen->state_size ? allocate(1, screen->state_size) : NULL;
    app->layers[app->layer_count++] = (OpenScreen){.screen = screen, .state = state};
    if (screen->open)
        screen->open(app, state);
    return state;
}

OpenScreen *app_layer(App *app, int depth)
{
    for (int i = app->layer_count - 1; i >= 0; i--)
        if (!app->layers[i].closed && depth-- == 0)
            return &app->layers[i];
    return NULL;
}

void app_pop(App *app)
{
    OpenScreen *top = app_layer(app, 0);
    top->closed = true;
    if (top->screen->close)
        top->screen->close(app, top->state);
}

void app_pop_to(App *app, int kept)
{
    while (app_layer(app, kept))
        app_pop(app);
}

void app_sweep(App *app)
{
    int kept = 0;
    for (int i = 0; i < app->layer_count; i++) {
        if (app->layers[i].closed)
            free(app->layers[i].state);
        else
            app->layers[kept++] = app->layers[i];
    }
    app->layer_count = kept;
}

void app_toast(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    timed_text_vset(&app->toast, app->now_s, format, arguments);
    va_end(arguments);
}

void app_apply_preferences(App *app)
{
    const Preferences *preferences = &app->profile.preferences;
    preferences_apply_to_keys(preferences, BINDING_SET_MAIN, &app->keys);
    split_apply_preferences(app->split, preferences);
    app->renderer->style = preferences->style;
    font_choose(app->renderer->font, preferences->style.face);
    audio_set_volumes(app->audio, preferences->volumes);
    window_set_full_screen(&app->window, preferences->full_screen);
}

void app_save_preferences(App *app)
{
    Error error;
    const char *spoilt = app->profile.backup_path.text;
    if (!profile_save(&app->profile, &error))
        app_toast(app, "%s", error.text);
    else if (*spoilt)
        app_toast(app, "The file with the mistake is kept as %s", strrchr(spoilt, '/') + 1);
    app_apply_preferences(app);
}

bool app_rename(App *app, const char *typed, Error *error)
{
    char name[NAME_SIZE];
    if (!name_clean(typed, name))
        return error_set(error, "A name has 1 to %d characters.", NAME_CHARACTERS_MAX);
    if (strcmp(name, app->name) != 0)
        memcpy(app->profile.preferences.name, name, sizeof name);
    memcpy(app->name, name, sizeof name);
    app_save_preferences(app);
    return true;
}
