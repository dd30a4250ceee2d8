#include "client/net/sky.h"

#include "common/util.h"

const Contact *sky_nearest_ship(const Sky *sky, unsigned marks)
{
    const Contact *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < sky->contact_count; i++) {
        const Contact *contact = &sky->contacts[i];
        double distance = vec_length(contact->pose.position);
        if (object_kind(contact->type) == KIND_SHIP && contact_scans(contact) &&
            (contact->marks & marks) == marks && distance < least) {
            nearest = contact;
            least = distance;
        }
    }
    return nearest;
}

const Contact *sky_first_of_kind(const Sky *sky, ObjectKind kind)
{
    for (int i = 0; i < sky->contact_count; i++)
        if (object_kind(sky->contacts[i].type) == kind)
            return &sky->contacts[i];
    return NULL;
}

double sky_speed(const Sky *sky)
{
    return sky->aboard ? (double)sky->motion.speed / SPEED_STEPS * BEATS_PER_SECOND : 0;
}

double sky_throttle(const Sky *sky)
{
    return (double)sky->motion.speed / max_int(sky->handling.top_speed * SPEED_STEPS, 1);
}

Harm harm_between(const Cockpit *was, const Cockpit *now)
{
    /* What lasers, E.C.M. and recharging shields can draw from the banks between two frames. */
    enum { DRAIN_MAX = 3 };
    bool hull = was->energy - now->energy > DRAIN_MAX;
    /* A shield that is down already shows no loss, though it may have begun to recharge. */
    return (Harm){
        .fore = now->fore_shield < was->fore_shield || (hull && now->fore_shield <= DRAIN_MAX),
        .aft = now->aft_shield < was->aft_shield || (hull && now->aft_shield <= DRAIN_MAX),
        .hull = hull,
    };
}
