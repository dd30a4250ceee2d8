#include "client/screens/watch/director.h"

#include <stdio.h>

static const double COOLING_S = 2.5, FIRING_HEAT_PER_S = 1, STRUCK_HEAT_PER_S = 2;
static const double HOTTER_TIMES = 1.5, WARM = 0.3;
static const double SHOT_MIN_S = 4, ANGLE_S = 7, EXPLOSION_S = 2, QUIET_S = 15, EMPTY_S = 4;

static double update_heat(Director *director, Slot slot, bool firing, bool struck, double elapsed_s)
{
    double heat = director->heat[slot] * exp(-elapsed_s / COOLING_S) +
                  (firing * FIRING_HEAT_PER_S + struck * STRUCK_HEAT_PER_S) * elapsed_s;
    director->heat[slot] = (float)heat;
    return heat;
}

static const Contact *hottest_other(Director *director, const ViewState *view_state,
                                    double elapsed_s)
{
    const Contact *hottest = NULL;
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        if (!(contact->marks & MARK_PILOT) || !contact->name[0])
            continue;
        double heat = update_heat(director, contact->slot, contact->marks & MARK_FIRING,
                                  contact->marks & MARK_STRUCK, elapsed_s);
        if (!hottest || heat > director->heat[hottest->slot])
            hottest = contact;
    }
    return hottest;
}

static bool cut(Director *director, const Contact *to, Message *request)
{
    director->shot_s = director->quiet_s = director->wrecked_s = 0;
    director->angle = ANGLE_SHOULDER;
    *request = (Message){MSG_WATCH, .watch = {1}};
    if (to) {
        *request = (Message){.type = MSG_WATCH_PILOT};
        snprintf(request->watch_pilot.name, NAME_SIZE, "%s", to->name);
    }
    return true;
}

bool director_update(Director *director, const ViewState *view_state, double elapsed_s,
                     Message *request)
{
    director->shot_s += elapsed_s;
    director->quiet_s += elapsed_s;
    const Contact *other = view_state ? hottest_other(director, view_state, elapsed_s) : NULL;
    if (!view_state || !view_state->aboard)
        return director->shot_s > EMPTY_S && cut(director, other, request);
    if (view_state->cockpit.lamps & LAMP_WRECKED) {
        director->wrecked_s += elapsed_s;
        return director->wrecked_s > EXPLOSION_S && cut(director, other, request);
    }

    double own = update_heat(director, view_state->slot, view_state->firing,
                             view_state->cockpit.hits != 0, elapsed_s);
    double theirs = other ? director->heat[other->slot] : 0;
    if (own > WARM)
        director->quiet_s = 0;
    if (director->shot_s > SHOT_MIN_S && theirs > HOTTER_TIMES * own + WARM)
        return cut(director, other, request);
    if (director->quiet_s > QUIET_S)
        return cut(director, NULL, request);
    if (director->shot_s > ANGLE_S) {
        director->shot_s = 0;
        director->angle = (director->angle + 1) % ANGLE_COUNT;
        if (director->angle == ANGLE_COCKPIT && own < WARM)
            director->angle = ANGLE_CHASE;
    }
    return false;
}
