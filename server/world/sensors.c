#include "server/world/sensors.h"

#include "common/base/util.h"
#include "common/rules/career/standing.h"
#include "server/world/jump.h"
#include "server/world/law.h"
#include "server/world/privacy.h"

static ShipStanding standing_of(const Object *ship, const Pilot *viewer)
{
    const Pilot *pilot = ship->pilot;
    bool readable =
        commander_has(&viewer->commander, FITTING_IFF) || (pilot && pilots_allied(pilot, viewer));
    bool alien = ship->type == TYPE_THARGOID || ship->type == TYPE_THARGON;
    if (viewer->bubble->rules.match || !readable || alien)
        return STANDING_UNKNOWN;
    if (pilot && !privacy_known_to(pilot, viewer))
        return STANDING_SCRAMBLED;
    if (pilot)
        return (ShipStanding)(STANDING_CLEAN + legal_status(pilot->commander.legal_record));
    if (ship->brain.roles & ROLE_COP)
        return STANDING_POLICE;
    return ship->brain.roles & ROLE_PIRATE ? STANDING_FUGITIVE : STANDING_CLEAN;
}

/* Rounds up, so that only an empty gauge reads 0. */
static uint8_t in_steps(int amount, int full)
{
    return (uint8_t)clamp_int((amount * READING_STEPS + full - 1) / max_int(full, 1), 0,
                              READING_STEPS);
}

static ShipReading read_ship(const Object *ship, const Object *own)
{
    ShipReading reading = {ship->self.slot, ship->type, standing_of(ship, own->pilot), 0,
                           in_steps(ship->energy, object_max_energy(ship))};
    if (ship->pilot) {
        const ShipSystems *systems = &ship->pilot->systems;
        bool ahead = frame_point_in(&ship->mover.pose, object_position(own)).z >= 0;
        reading.shield = in_steps(ahead ? systems->fore_shield : systems->aft_shield, GAUGE_MAX);
    }
    return reading;
}

typedef struct {
    const Object *ship;
    double interest; /* the cosine of its angle from the sights, or more if it is locked */
} Candidate;

/* Keeps the best few, best first. `best` has room for one more than that. */
static int insert_candidate(Candidate *best, int count, Candidate candidate)
{
    int place = count;
    for (; place > 0 && best[place - 1].interest < candidate.interest; place--)
        best[place] = best[place - 1];
    best[place] = candidate;
    return min_int(count + 1, SHIP_READINGS_MAX);
}

static void read_ships(Sensors *sensors, const Bubble *bubble, const Object *own)
{
    const double locked_interest = 2;
    const ShipSystems *systems = &own->pilot->systems;
    Vec3 sights = frame_direction_out(&own->mover.pose, frame_of_view(own->mover.input.view).nose);
    Candidate best[SHIP_READINGS_MAX + 1];
    int count = 0;
    FOR_EACH_OBJECT (ship, bubble) {
        /* A Cougar is cloaked. */
        if (ship == own || object_kind(ship->type) != KIND_SHIP || ship->type == TYPE_COUGAR ||
            !object_near(ship, own, SCANNER_RANGE))
            continue;
        bool locked =
            systems->missile_state == MISSILE_LOCKED && ref_equal(systems->lock, ship->self);
        Vec3 way = vec_normalize(vec_sub(object_position(ship), object_position(own)));
        count = insert_candidate(
            best, count, (Candidate){ship, locked ? locked_interest : vec_dot(way, sights)});
    }
    for (int i = 0; i < count; i++)
        sensors->readings[sensors->reading_count++] = read_ship(best[i].ship, own);
}

Sensors sensors_read(const Pilot *pilot)
{
    const Object *ship = pilot_ship(pilot);
    if (!ship || !object_present(ship))
        return (Sensors){0};
    const Bubble *bubble = pilot->bubble;
    Vec3 from = vec_scale(pilot->systems.hit_from, HIT_BEARING_STEPS);
    Sensors sensors = {
        .mass_locked = !bubble->rules.match && jump_refusal(bubble, ship) != NOTICE_NONE,
        .docking_refused = law_station_hostile(bubble, pilot),
        .hits_taken = pilot->systems.hits_taken,
        .hit_from = {(int8_t)lround(from.x), (int8_t)lround(from.y), (int8_t)lround(from.z)},
    };
    read_ships(&sensors, bubble, ship);
    return sensors;
}
