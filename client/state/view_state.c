#include "client/state/view_state.h"

#include "common/base/util.h"
#include "common/rules/flight/frame.h"

const Contact *view_state_nearest_ship(const ViewState *view_state, unsigned marks)
{
    const Contact *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        double distance = vec_length(contact->pose.position);
        if (object_kind(contact->type) == KIND_SHIP && contact_scans(contact) &&
            (contact->marks & marks) == marks && distance < least) {
            nearest = contact;
            least = distance;
        }
    }
    return nearest;
}

const Contact *view_state_first_of_kind(const ViewState *view_state, ObjectKind kind)
{
    for (int i = 0; i < view_state->contact_count; i++)
        if (object_kind(view_state->contacts[i].type) == kind)
            return &view_state->contacts[i];
    return NULL;
}

const char *view_state_name_of(const ViewState *view_state, const Contact *contact)
{
    for (int i = 0; i < view_state->marked_count; i++)
        if (view_state->marked[i].slot == contact->slot)
            return view_state->marked[i].name.text;
    return contact->name ? contact->name : "";
}

bool view_state_compass_target(const ViewState *view_state, Vec3 *position)
{
    if (view_state->has_goal) {
        *position = view_state->goal;
        return true;
    }
    const Contact *target = view_state_first_of_kind(view_state, KIND_STATION);
    if (!target)
        target = view_state_nearest_ship(view_state, MARK_PILOT | MARK_HOSTILE);
    if (!target)
        target = view_state_first_of_kind(view_state, KIND_PLANET);
    if (target)
        *position = target->pose.position;
    return target;
}

const Contact *view_state_contact(const ViewState *view_state, Slot slot)
{
    for (int i = 0; i < view_state->contact_count; i++)
        if (view_state->contacts[i].slot == slot)
            return &view_state->contacts[i];
    return NULL;
}

const Contact *view_state_target(const ViewState *view_state)
{
    const double reach_rad = 0.1; /* from the sights to the edge of a hull */
    Pose window = frame_of_view(view_state->view);
    const Contact *target = NULL;
    double least_rad = reach_rad;
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *ship = &view_state->contacts[i];
        if (object_kind(ship->type) != KIND_SHIP || !contact_scans(ship))
            continue;
        if (view_state->cockpit.missile_state == MISSILE_LOCKED &&
            ship->slot == view_state->cockpit.lock)
            return ship;
        Vec3 at = frame_point_in(&window, ship->pose.position);
        if (at.z <= 0 || vec_length(at) > SCANNER_RANGE)
            continue;
        double off_rad = (hypot(at.x, at.y) - object_spec(ship->type)->target_radius) / at.z;
        if (off_rad < least_rad) {
            target = ship;
            least_rad = off_rad;
        }
    }
    return target;
}

double view_state_hull_share(const ViewState *view_state, const Contact *ship)
{
    if (view_state->aboard && ship->slot == view_state->slot)
        return (double)view_state->cockpit.energy / GAUGE_MAX;
    const ShipReading *reading = sensors_find(&view_state->sensors, ship->slot, ship->type);
    return reading ? (double)reading->hull / READING_STEPS : 1;
}

double view_state_speed(const ViewState *view_state)
{
    return view_state->aboard ? (double)view_state->motion.speed / SPEED_STEPS * BEATS_PER_SECOND
                              : 0;
}

double view_state_throttle(const ViewState *view_state)
{
    return (double)view_state->motion.speed /
           max_int(view_state->handling.top_speed * SPEED_STEPS, 1);
}

ShipHit ship_hit_between(const Cockpit *was, const Cockpit *now)
{
    /* The most energy that lasers, E.C.M. and recharging shields can use between two frames. */
    enum { DRAIN_MAX = 3 };
    bool hull = was->energy - now->energy > DRAIN_MAX;
    /* A shield that is already down cannot fall further, though it may have begun to recharge. */
    return (ShipHit){
        .fore = now->fore_shield < was->fore_shield || (hull && now->fore_shield <= DRAIN_MAX),
        .aft = now->aft_shield < was->aft_shield || (hull && now->aft_shield <= DRAIN_MAX),
        .hull = hull,
    };
}
