/* Turns what happens in the page into the SDL events that a desktop would give. */
#include "client/browser/exports.h"

static SDL_Point pointer; /* a button's event carries the place too */

static void push(SDL_Event event)
{
    if (browser_app())
        SDL_PushEvent(&event);
}

void browser_key(const char *name, bool down)
{
    SDL_Scancode scancode = SDL_GetScancodeFromName(name);
    push((SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = scancode}});
}

/* A frame takes no more than UI_TEXT_SIZE, so the rest of a huge paste is not queued. */
void browser_text(const char *text)
{
    for (size_t done = 0, size = 1; size > 0 && done < UI_TEXT_SIZE; done += size) {
        SDL_Event event = {.type = SDL_TEXTINPUT};
        size = SDL_utf8strlcpy(event.text.text, text + done, sizeof event.text.text);
        push(event);
    }
}

void browser_composing(const char *text)
{
    SDL_Event event = {.type = SDL_TEXTEDITING};
    SDL_utf8strlcpy(event.edit.text, text, sizeof event.edit.text);
    push(event);
}

void browser_pointer(double across, double down, int moved_x, int moved_y)
{
    if (!browser_app())
        return;
    const Canvas *canvas = &browser_app()->window.canvas;
    pointer = (SDL_Point){(int)(across * canvas->width), (int)(down * canvas->height)};
    push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                .x = pointer.x,
                                .y = pointer.y,
                                .xrel = moved_x,
                                .yrel = moved_y}});
}

void browser_button(int button, bool down)
{
    push((SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                .button = (Uint8)button,
                                .x = pointer.x,
                                .y = pointer.y}});
}

void browser_wheel(int notches_up)
{
    push((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = notches_up}});
}

void browser_focus_lost(void)
{
    push((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
}

/* The browser has the last word: it leaves full screen on Escape, and may refuse to enter it. */
void browser_full_screen_changed(bool on)
{
    App *app = browser_app();
    if (app)
        app->profile.preferences.full_screen = app->window.wants_full_screen =
            app->window.full_screen = on;
}

void browser_toast(const char *text)
{
    if (browser_app())
        toast_show(&browser_app()->router.toast, "%s", text);
}

void browser_replay(const char *path)
{
    App *app = browser_app();
    Error error;
    if (app && app->connection.state != CONNECTION_IDLE && !app->connection.replay)
        browser_toast("Leave this game first, to play a recording.");
    else if (app && !connection_replay(&app->connection, path, &error))
        browser_toast(error.text);
}
