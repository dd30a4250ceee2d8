#include "server/world/pursuit.h"

#include "server/world/encounter_spawn.h"
#include "server/world/spawn.h"
#include "server/world/tactics.h"

static bool leaves_with(const Object *object, const Pilot *pilot)
{
    if (object->pilot || object->life != LIFE_ALIVE || object_kind(object->type) != KIND_SHIP ||
        !tactics_hostile_to(object, pilot) || !object_near(object, pilot_ship(pilot), LOCAL_RANGE))
        return false;
    FOR_EACH_OBJECT (other, pilot->bubble)
        if (other->pilot && other->pilot != pilot && object_near(object, other, SCANNER_RANGE))
            return false;
    return true;
}

/* Thargons are left out, since each Thargoid brings its own, and so is a job's cast, which the job
 * spawns again. */
Pursuit pursuit_capture(const Pilot *pilot)
{
    Pursuit pursuit = {.station_hostile = pilot->systems.law.station_hostile};
    int count = 0;
    FOR_EACH_OBJECT (object, pilot->bubble)
        if (count < PURSUERS_MAX && object->type != TYPE_THARGON && object->job_id == 0 &&
            leaves_with(object, pilot))
            pursuit.ships[count++] = (uint8_t)object->type;
    return pursuit;
}

void pursuit_suspend(const Pilot *pilot)
{
    FOR_EACH_OBJECT (object, pilot->bubble)
        if (leaves_with(object, pilot))
            bubble_remove(pilot->bubble, object);
}

void pursuit_resume(Pilot *pilot, const Pursuit *pursuit)
{
    pilot->systems.law.station_hostile = pursuit->station_hostile;
    pilot->systems.ambushed = true;
    ObjectType mission_target = mission_target_here(&pilot->commander);
    for (int i = 0; i < PURSUERS_MAX; i++) {
        ObjectType type = (ObjectType)pursuit->ships[i];
        if (type >= TYPE_COUNT || object_kind(type) != KIND_SHIP)
            continue;
        if (type == mission_target) { /* only types are saved, so the first match is taken for it */
            encounter_spawn_mission_target(pilot->bubble, pilot_ship(pilot), type);
            mission_target = TYPE_NONE;
        } else {
            encounter_spawn_pursuer(pilot->bubble, pilot_ship(pilot), type);
        }
    }
}
