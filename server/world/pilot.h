/* A pilot in the simulation. The game mode owns the struct. A bubble points to it from launch until
 * the ship leaves or its wreck is cleared. */
#pragma once

#include "common/rules/career/commander.h"
#include "server/world/law_state.h"
#include "server/world/navigation_state.h"
#include "server/world/object.h"

/* Team-mates and wingmates cannot hurt each other. */
typedef uint32_t Side;
enum { NO_SIDE = 0 };

/* How well an AI pilot fights. */
typedef enum { SKILL_LOW, SKILL_MIDDLE, SKILL_HIGH, SKILL_COUNT } Skill;

/* The state of a ship's systems. Each launch starts it afresh. */
typedef struct {
    Gun gun;
    uint8_t fore_shield, aft_shield;
    MissileState missile_state;
    ObjectRef lock;
    ObjectRef missile; /* the last one launched */
    uint8_t lamps;
    uint8_t countdown;
    uint32_t hits; /* bit n: the laser hit something n ticks ago */
    uint8_t hits_taken;
    Vec3 hit_from; /* the direction of the last, along the anchor's axes */
    int16_t protected_ticks;
    int16_t no_collision_ticks;
    int16_t notice_cooldown_ticks; /* until the next "your shot did nothing" notice */
    int16_t pilot_hit_ticks;       /* the in-system drive is blocked after a pilot's hit */
    bool identifying;              /* the I.F.F. unit will read the next thing in the sights */
    int64_t flown_beats;
    int16_t beats_since_encounter_check; /* for an encounter */
    uint8_t quiet_checks;                /* encounter checks to skip after an attack */
    bool ambushed;                       /* this witchspace has spawned its Thargoids */
    int16_t steered_beats, fought_beats; /* see participation.h */
    int raided_surveys;                  /* at which their job's raiders were about */
    bool fought_raiders;                 /* any of those */
    int16_t lull_beats;                  /* until a job or a site may send more enemies */
    uint8_t haunt_waves;
    bool incident_due; /* see incidents.h */
    LawState law;
    NavigationState navigation;
} ShipSystems;

struct Pilot {
    PilotId id;
    Commander commander;
    Side side;
    bool bot;        /* flown by the enemy tactics, not by `input` */
    Skill skill;     /* a bot's */
    bool unrewarded; /* their kills earn nothing */
    Site course;     /* see course.h */
    Input input;     /* set by the mode before each tick */

    struct Bubble *bubble; /* NULL when not in flight */
    ObjectRef ship;
    uint32_t arrival; /* the lowest in a bubble is player 1 */
    ShipSystems systems;
};

static inline bool pilots_allied(const Pilot *a, const Pilot *b)
{
    return a->side != NO_SIDE && a->side == b->side;
}
