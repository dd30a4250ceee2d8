/* What one ship's own instruments know, and what its sensors can tell about other objects. */
#pragma once

#include "common/rules/flight/flight.h"
#include "common/rules/flight/hull.h"
#include "common/rules/flight/laser.h"

/* An object's place in its bubble. Slots are reused. */
typedef uint16_t Slot;
enum { SLOT_BITS = 12, SLOT_COUNT = (1 << SLOT_BITS) - 1, SLOT_NONE = SLOT_COUNT };

/* How an object looks to one particular viewer. */
typedef enum {
    MARK_PILOT = 1 << 0,     /* flown by a pilot, human or AI, rather than part of the traffic */
    MARK_HOSTILE = 1 << 1,   /* out to get the viewer */
    MARK_FRIEND = 1 << 2,    /* a wingmate or team-mate */
    MARK_PROTECTED = 1 << 3, /* cannot be hurt just now */
    MARK_FIRING = 1 << 4,
    MARK_STRUCK = 1 << 5, /* a laser is hitting it */
} Mark;
enum { MARK_BITS = 6 };

typedef enum { MISSILE_STOWED, MISSILE_SEEKING, MISSILE_LOCKED } MissileState;

typedef enum {
    LAMP_ECM = 1 << 0, /* somebody's E.C.M. is running within scanner range */
    LAMP_SAFE_ZONE = 1 << 1,
    LAMP_PROTECTED = 1 << 2,
    LAMP_INCOMING = 1 << 3,  /* a missile is after this ship */
    LAMP_AUTOPILOT = 1 << 4, /* the docking computer has the controls */
    LAMP_WRECKED = 1 << 5,
    LAMP_IFF = 1 << 6, /* an I.F.F. unit is fitted */
    LAMP_WITCHSPACE = 1 << 7,
} Lamp;
enum { LAMP_BITS = 8 };

/* A ship that takes a fatal hit burns for this long before it blows up, still flying and firing.
 * That is longer than a client predicts ahead, so every client shows the explosion on the right
 * tick. Nobody shoots at a ship that has already gone, or from one. In a match a pilot's burns a
 * little longer, to keep fights between pilots fair over the slowest links. */
enum { FUSE_TICKS = 24, PILOT_FUSE_TICKS = 36 };

enum { GAUGE_MAX = 255, HIT_HISTORY_TICKS = 12 };

typedef struct {
    Gun gun;
    LaserKind lasers[VIEW_COUNT];
    uint8_t fore_shield, aft_shield, energy;
    uint8_t missiles;
    MissileState missile_state;
    Slot lock; /* the missile's target when it is locked, else SLOT_NONE */
    uint8_t fuel_tenths, tank_tenths;
    uint8_t lamps;
    uint8_t countdown; /* the hyperspace or self-destruct count; 0 when there is none */
    uint32_t hits; /* bit n: this ship's laser hit something n ticks ago, up to HIT_HISTORY_TICKS */
} Cockpit;
