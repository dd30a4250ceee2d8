#include "server/world/corridor.h"

#include "server/world/star_system.h"

enum { CORRIDOR_START = 160, CORRIDOR_END = 2400, CORRIDOR_RADIUS = 200 };

bool corridor_contains(Vec3 place)
{
    return place.z >= CORRIDOR_START && place.z < CORRIDOR_END &&
           hypot(place.x, place.y) <= CORRIDOR_RADIUS;
}

const Object *corridor_first_blocker(const Bubble *bubble)
{
    const Object *station = bubble_station(bubble), *traffic = NULL;
    if (!station)
        return NULL;
    FOR_EACH_OBJECT (ship, bubble) {
        if (object_kind(ship->type) != KIND_SHIP || ship->type == TYPE_ROCK_HERMIT ||
            !corridor_contains(frame_point_in(&station->mover.pose, object_position(ship))))
            continue;
        if (ship->pilot)
            return ship;
        traffic = traffic ? traffic : ship;
    }
    return traffic;
}
