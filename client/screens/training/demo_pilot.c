#include "client/screens/training/demo_pilot.h"

enum { ECM_RANGE = 3000 };

static void press_keys(KeyLog *keys, Input input)
{
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const ActionSpec *spec = action_spec(action);
        Control key = keys->bindings.of[action][0].control;
        if (spec->held)
            keylog_set(keys, key, input.held & spec->held);
        if (input.pressed & spec->press) {
            keylog_set(keys, key, true);
            keylog_set(keys, key, false);
        }
    }
}

static bool missile_close(const ViewState *view_state)
{
    for (int i = 0; i < view_state->contact_count && (view_state->cockpit.lamps & LAMP_INCOMING);
         i++)
        if (view_state->contacts[i].type == TYPE_MISSILE &&
            vec_length(view_state->contacts[i].pose.position) < ECM_RANGE)
            return true;
    return false;
}

void demo_pilot_fly(DemoPilot *pilot, const ViewState *view_state, KeyLog *keys)
{
    if (view_state->time_s < pilot->next_look_s)
        return;
    Fighter *fighter = &pilot->fighter;
    fighter_look(fighter, view_state);
    pilot->next_look_s = view_state->time_s + (double)fighter->ticks_left / TICKS_PER_SECOND;
    /* Missiles cost a minute each, and are dull to watch. */
    press_keys(keys, (Input){.held = fighter->input.held,
                             .pressed = missile_close(view_state) ? PRESS_ECM : 0});
}

void demo_pilot_release_keys(KeyLog *keys)
{
    press_keys(keys, (Input){0});
}
