#include "server/world/loot.h"

bool loot_jettison(Pilot *pilot, Good good)
{
    Object *ship = pilot_ship(pilot);
    if (!ship || ship->life != LIFE_ALIVE || !voyage_can_jettison(&pilot->commander, good))
        return false;
    Pose pose = ship->mover.pose;
    pose.position = vec_along(pose.position, pose.nose, -96);
    return bubble_add(pilot->bubble, TYPE_CANISTER, &pose) &&
           voyage_jettison(&pilot->commander, good, false);
}
