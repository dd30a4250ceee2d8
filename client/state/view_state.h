/* One moment of a bubble as one viewer sees it. The renderer, the instruments, the sound and the
 * load program's pilots read nothing else. A live session and a recording both produce one. */
#pragma once

#include "common/rules/career/nickname.h"
#include "common/rules/flight/marker.h"
#include "common/rules/flight/sensors.h"
#include "common/rules/galaxy/galaxy.h"

typedef struct {
    Slot slot;
    ObjectType type;
    Pose pose;        /* in the viewer's frame */
    double speed;     /* units per second, along its nose */
    int16_t roll;     /* as in Motion */
    uint8_t marks;    /* Mark bits */
    View view;        /* the window that it fires from */
    const char *name; /* a pilot's, once known; otherwise "" */
} Contact;

/* A contact that is not a pilot's, but has a name. See marker.h. */
typedef struct {
    Slot slot;
    Nickname name;
} Marked;

enum { BLAST_SECONDS = 4 };

/* An explosion. */
typedef struct {
    ObjectType type; /* what blew up */
    Pose pose;       /* in the viewer's frame */
    double age_s;
    uint32_t seed; /* constant over its life */
} Blast;

typedef struct {
    double time_s;   /* game time, for animation */
    Pose viewer;     /* in the anchor's frame, in which planet, sun and stardust stand still */
    SystemId system; /* whose planet and sun are shown */

    bool aboard; /* false for a free camera, which has none of the fields in this group */
    Slot slot;
    ObjectType type;
    const char *name; /* its pilot's, once known; otherwise "" */
    Handling handling;
    Motion motion;
    Cockpit cockpit;
    Sensors sensors; /* all zeros for a spectator and in a replay */
    View view;
    bool firing; /* the ship's own beam should show */

    const Contact *contacts; /* everything but the viewer's own ship; planet and sun too */
    int contact_count;
    const Blast *blasts;
    int blast_count;

    Marked marked[MARKERS_MAX];
    int marked_count;
    bool has_goal;       /* the compass is set to a place */
    bool goal_is_object; /* and, being there, to what the place is about */
    Vec3 goal;           /* in the viewer's frame */
} ViewState;

/* Makes a free camera's view into the view from `ship`. The caller sets `viewer` and `cockpit`. */
static inline void view_state_board(ViewState *view_state, const Contact *ship)
{
    view_state->aboard = true;
    view_state->slot = ship->slot;
    view_state->type = ship->type;
    view_state->name = ship->name;
    view_state->view = ship->view;
    view_state->firing = ship->marks & MARK_FIRING;
}

/* Whether the viewer is aboard a ship that has not been destroyed. */
static inline bool view_state_flying(const ViewState *view_state)
{
    return view_state->aboard && !(view_state->cockpit.lamps & LAMP_WRECKED);
}

/* The viewer's speed: in units per second, and as a share of the ship's best. */
double view_state_speed(const ViewState *view_state);
double view_state_throttle(const ViewState *view_state);

/* Whether instruments pick it up as an object. A Cougar is cloaked. */
static inline bool contact_scans(const Contact *contact)
{
    return !object_is_body(contact->type) && contact->type != TYPE_COUGAR;
}

/* The nearest ship that is on the scanner and has all the given marks, or NULL. */
const Contact *view_state_nearest_ship(const ViewState *view_state, unsigned marks);

/* A pilot's name or a marked object's; otherwise "". */
const char *view_state_name_of(const ViewState *view_state, const Contact *contact);

/* Finds the planet, the sun or the station. NULL if the view has none. */
const Contact *view_state_first_of_kind(const ViewState *view_state, ObjectKind kind);

/* Where the compass points: to the station, or else to the nearest hostile pilot, or else to the
 * planet. False if there is none of them. */
bool view_state_compass_target(const ViewState *view_state, Vec3 *position);

/* The ship that a missile is locked on, or else the one in or close to the sights; or NULL. */
const Contact *view_state_target(const ViewState *view_state);

/* NULL if the view has nothing in that slot. */
const Contact *view_state_contact(const ViewState *view_state, Slot slot);

/* What is left of a ship's energy, from 0 to 1. It is 1 if that is not known. */
double view_state_hull_share(const ViewState *view_state, const Contact *ship);

/* Which shield was hit is worked out by comparing the gauges of two frames. */
typedef struct {
    bool fore, aft; /* where it was hit */
    bool hull;      /* and whether that got through the shield */
} ShipHit;

ShipHit ship_hit_between(const Cockpit *was, const Cockpit *now);
