#include "client/state/view_state.h"

#include "common/base/util.h"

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
