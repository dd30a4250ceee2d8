/* Where a ray meets a sphere. */
#pragma once

#include "common/base/vec.h"

/* How far a ship flies along its nose before it enters a sphere, whose centre is given in the
 * ship's frame. 0 if it is inside and closing on the centre; INFINITY if it misses or is leaving.
 */
static inline double sphere_entry_distance(Vec3 centre, double radius)
{
    double half_chord_squared = radius * radius - centre.x * centre.x - centre.y * centre.y;
    if (centre.z <= 0 || half_chord_squared <= 0)
        return INFINITY;
    return fmax(centre.z - sqrt(half_chord_squared), 0);
}
