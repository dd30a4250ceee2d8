#include "client/app/devices.h"

#include "client/screens/start/start.h"

enum { WHEEL_ROWS = 3 };

/* Small movements of a stick do not count, because a stick at rest still jitters. */
static bool is_player_input(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEWHEEL:
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYHATMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
        return true;
    case SDL_CONTROLLERAXISMOTION:
        return abs(event->caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2;
    default:
        return false;
    }
}

static void add_ui_event(UiEvents *events, const Window *window, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_TEXTINPUT:
        SDL_strlcat(events->typed, event->text.text, sizeof events->typed);
        events->composing[0] = '\0';
        break;
    case SDL_TEXTEDITING:
        SDL_utf8strlcpy(events->composing, event->edit.text, sizeof events->composing);
        break;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
        SDL_utf8strlcpy(events->composing, event->editExt.text, sizeof events->composing);
        SDL_free(event->editExt.text);
        break;
#endif
    case SDL_MOUSEMOTION:
        events->pointer = window_to_canvas(window, event->motion.x, event->motion.y);
        /* A window that opens under a resting pointer must not have its focus moved. */
        events->moved |= event->motion.xrel || event->motion.yrel;
        break;
    case SDL_MOUSEBUTTONDOWN:
        events->pointer = window_to_canvas(window, event->button.x, event->button.y);
        events->clicked |= event->button.button == SDL_BUTTON_LEFT;
        break;
    case SDL_MOUSEWHEEL:
        events->wheel -= event->wheel.y * WHEEL_ROWS;
        break;
    default:
        break;
    }
}

void devices_poll(ScreenContext *context, Joysticks *sticks, const Window *window, UiEvents *events,
                  double elapsed_s)
{
    keylog_begin_frame(context->keys, elapsed_s);
    split_begin_frame(context->split, elapsed_s);
    UiEvents next = {.pointer = events->pointer};
    if (context->keys->typing)
        SDL_strlcpy(next.composing, events->composing, sizeof next.composing);
    *events = next;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        /* While an input method is composing, Enter, Backspace and the arrows are its own. */
        if (event.type == SDL_KEYDOWN && events->composing[0])
            continue;
        if (is_player_input(&event))
            context->last_input_s = context->now_s;
        context->quitting |= event.type == SDL_QUIT;
        if (event.type == SDL_DROPFILE)
            start_import_file(context, event.drop.file);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
            SDL_free(event.drop.file);
        keylog_event(context->keys, &event);
        split_event(context->split, &event);
        if (joysticks_event(sticks, &context->profile->preferences.sticks, context->keys, &event))
            profile_commit(context->profile);
        add_ui_event(events, window, &event);
    }
}

void devices_suit_screen(KeyLog *keys, unsigned contexts, bool typing, const ViewState *view_state)
{
    keylog_set_contexts(keys, contexts);
    keys->typing = typing;
    bool flying_by_hand = view_state && !(view_state->cockpit.lamps & LAMP_AUTOPILOT);
    keys->analog_input.speed = flying_by_hand ? view_state->motion.speed : 0;
    keys->analog_input.top_speed =
        flying_by_hand ? view_state->handling.top_speed * SPEED_STEPS : 0;
    if (keys->typing != (SDL_IsTextInputActive() == SDL_TRUE))
        (keys->typing ? SDL_StartTextInput : SDL_StopTextInput)();
    SDL_bool steering = keylog_steers_by_mouse(keys);
    if (steering != SDL_GetRelativeMouseMode())
        SDL_SetRelativeMouseMode(steering);
}
