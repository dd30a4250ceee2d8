#include "server/world/participation.h"

#include "server/world/lasers.h"

enum { MEMORY_BEATS = 90 * BEATS_PER_SECOND };

static const double NEAR_SIGHTS_COSINE = 0.96;

static bool aiming_at_a_ship(const Bubble *bubble, const Object *ship)
{
    Pose window = lasers_window(ship);
    FOR_EACH_OBJECT (other, bubble) {
        if (other == ship || object_kind(other->type) != KIND_SHIP ||
            !object_near(ship, other, SCANNER_RANGE) ||
            (other->pilot && pilots_allied(ship->pilot, other->pilot)))
            continue;
        if (vec_normalize(frame_point_in(&window, object_position(other))).z > NEAR_SIGHTS_COSINE)
            return true;
    }
    return false;
}

void participation_beat(const Bubble *bubble, const Object *ship)
{
    ShipSystems *systems = &ship->pilot->systems;
    if (systems->steered_beats > 0)
        systems->steered_beats--;
    if (systems->fought_beats > 0)
        systems->fought_beats--;
    /* Looking is a search of the bubble, so one success is good for a second. */
    bool worth_looking = ship->pilot->side != NO_SIDE && ship->firing_ticks > 0 &&
                         systems->fought_beats < MEMORY_BEATS - BEATS_PER_SECOND;
    if (worth_looking && aiming_at_a_ship(bubble, ship))
        systems->fought_beats = MEMORY_BEATS;
}

void participation_note_controls(Pilot *pilot)
{
    pilot->systems.steered_beats = MEMORY_BEATS;
}

bool participation_steering(const Pilot *pilot)
{
    return pilot->systems.steered_beats > 0;
}

bool participation_active(const Pilot *pilot)
{
    return participation_steering(pilot) && pilot->systems.fought_beats > 0;
}
