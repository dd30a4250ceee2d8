/* Everything that can be in a bubble, with the classic game's figures for it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The first 33 keep their numbers from the Commodore 64 game. Recordings and the store hold these
 * numbers, so new types go at the end. */
typedef enum {
    TYPE_NONE,
    TYPE_MISSILE,
    TYPE_CORIOLIS,
    TYPE_ESCAPE_POD,
    TYPE_ALLOY_PLATE,
    TYPE_CANISTER,
    TYPE_BOULDER,
    TYPE_ASTEROID,
    TYPE_SPLINTER,
    TYPE_SHUTTLE,
    TYPE_TRANSPORTER,
    TYPE_COBRA_MK3,
    TYPE_PYTHON,
    TYPE_BOA,
    TYPE_ANACONDA,
    TYPE_ROCK_HERMIT,
    TYPE_VIPER,
    TYPE_SIDEWINDER,
    TYPE_MAMBA,
    TYPE_KRAIT,
    TYPE_ADDER,
    TYPE_GECKO,
    TYPE_COBRA_MK1,
    TYPE_WORM,
    TYPE_PIRATE_COBRA,
    TYPE_ASP,
    TYPE_PIRATE_PYTHON,
    TYPE_FER_DE_LANCE,
    TYPE_MORAY,
    TYPE_THARGOID,
    TYPE_THARGON,
    TYPE_CONSTRICTOR,
    TYPE_COUGAR,
    TYPE_DODO,
    TYPE_PLANET_MERIDIANS,
    TYPE_PLANET_CRATER,
    TYPE_SUN,
    TYPE_COUNT,
} ObjectType;

typedef enum {
    KIND_NONE,
    KIND_MISSILE,
    KIND_STATION,
    KIND_CARGO, /* can be scooped */
    KIND_ROCK,
    KIND_SHIP,
    KIND_PLANET,
    KIND_SUN,
} ObjectKind;

typedef enum { SIZE_DEBRIS, SIZE_VERY_SMALL, SIZE_SMALL, SIZE_MEDIUM, SIZE_LARGE } SizeClass;

typedef enum {
    ROLE_TRADER = 1 << 0,   /* skips most of its tactics turns */
    ROLE_HUNTER = 1 << 1,   /* turns on pilots with a bad record */
    ROLE_HOSTILE = 1 << 2,  /* attacks unprovoked */
    ROLE_PIRATE = 1 << 3,   /* stops attacking in the safe zone */
    ROLE_DOCKING = 1 << 4,  /* heads for the station */
    ROLE_INNOCENT = 1 << 5, /* attacking it angers the station */
    ROLE_COP = 1 << 6,      /* killing it makes a Fugitive */
    ROLE_HAS_POD = 1 << 7,
} Role;

typedef enum {
    ARMOUR_NONE,
    ARMOUR_BOMB_PROOF, /* survives an energy bomb */
    ARMOUR_HEAVY,      /* that too, and of all lasers only a military one harms it */
} Armour;

enum {
    BODY_RADIUS = 24576,   /* of every planet and sun */
    SCANNER_RANGE = 16384, /* half the width of the scanner's box */
    SIGHT_RANGE = 49152,   /* only planet and sun show from further */
};

typedef struct {
    const char *name;
    ObjectKind kind;
    SizeClass size;
    uint8_t max_speed; /* as listed: an AI ship covers 1.5 times this in a beat */
    uint8_t max_energy;
    uint8_t laser_damage;
    uint8_t missiles;
    uint8_t target_radius; /* a laser hits within this distance of the centre */
    uint8_t max_canisters;
    uint8_t roles;
    uint16_t bounty_tenths;
    uint16_t kill_points_256ths;
    Armour armour;
} ObjectSpec;

const ObjectSpec *object_spec(ObjectType type);

static inline ObjectKind object_kind(ObjectType type)
{
    return object_spec(type)->kind;
}

/* Planet or sun. */
static inline bool object_is_body(ObjectType type)
{
    return type == TYPE_PLANET_MERIDIANS || type == TYPE_PLANET_CRATER || type == TYPE_SUN;
}

/* Everything else is drawn from a wireframe. */
static inline bool object_has_model(ObjectType type)
{
    return type != TYPE_NONE && !object_is_body(type);
}

/* Planet, sun or station: the instruments need these at any range. */
static inline bool object_is_landmark(ObjectType type)
{
    return object_is_body(type) || type == TYPE_CORIOLIS || type == TYPE_DODO;
}
