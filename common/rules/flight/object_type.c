#include "common/rules/flight/object_type.h"

#include <assert.h>

enum {
    CIVILIAN = ROLE_INNOCENT | ROLE_HAS_POD,
    RAIDER = ROLE_HOSTILE | ROLE_PIRATE,
};

/* name, kind, size, speed, energy, laser, missiles, radius, canisters, roles, bounty, points */
static const ObjectSpec SPECS[TYPE_COUNT] = {
    [TYPE_NONE] = {.name = "Nothing"},
    [TYPE_MISSILE] = {"Missile", KIND_MISSILE, SIZE_DEBRIS, 44, 2, 0, 0, 40, 0, 0, 0, 149},
    [TYPE_CORIOLIS] = {"Coriolis station", KIND_STATION, SIZE_LARGE, 0, 240, 0, 6, 160, 0, 0, 0, 0},
    [TYPE_ESCAPE_POD] = {"Escape pod", KIND_CARGO, SIZE_VERY_SMALL, 8, 17, 0, 0, 16, 0, ROLE_TRADER,
                         0, 16},
    [TYPE_ALLOY_PLATE] = {"Alloy plate", KIND_CARGO, SIZE_DEBRIS, 16, 16, 0, 0, 10, 0, 0, 0, 10},
    [TYPE_CANISTER] = {"Cargo canister", KIND_CARGO, SIZE_DEBRIS, 15, 17, 0, 0, 20, 0, 0, 0, 10},
    [TYPE_BOULDER] = {"Boulder", KIND_ROCK, SIZE_SMALL, 30, 20, 0, 0, 30, 0, 0, 1, 6},
    [TYPE_ASTEROID] = {"Asteroid", KIND_ROCK, SIZE_LARGE, 30, 60, 0, 0, 80, 0, 0, 5, 8},
    [TYPE_SPLINTER] = {"Splinter", KIND_CARGO, SIZE_DEBRIS, 10, 20, 0, 0, 16, 0, 0, 0, 10},
    [TYPE_SHUTTLE] = {"Shuttle", KIND_SHIP, SIZE_SMALL, 8, 32, 0, 0, 50, 15,
                      ROLE_TRADER | ROLE_INNOCENT, 0, 16},
    [TYPE_TRANSPORTER] = {"Transporter", KIND_SHIP, SIZE_MEDIUM, 10, 32, 0, 0, 50, 0,
                          ROLE_TRADER | ROLE_INNOCENT | ROLE_COP, 0, 17},
    [TYPE_COBRA_MK3] = {"Cobra Mk III", KIND_SHIP, SIZE_MEDIUM, 28, 150, 9, 3, 95, 3, CIVILIAN, 0,
                        234},
    [TYPE_PYTHON] = {"Python", KIND_SHIP, SIZE_LARGE, 20, 250, 13, 3, 80, 5, CIVILIAN, 0, 170},
    [TYPE_BOA] = {"Boa", KIND_SHIP, SIZE_LARGE, 24, 250, 15, 4, 70, 5, CIVILIAN, 0, 213},
    [TYPE_ANACONDA] = {"Anaconda", KIND_SHIP, SIZE_LARGE, 14, 252, 31, 7, 100, 7,
                       CIVILIAN | ROLE_TRADER, 0, 256},
    [TYPE_ROCK_HERMIT] = {"Rock hermit", KIND_ROCK, SIZE_LARGE, 30, 180, 0, 2, 80, 7,
                          CIVILIAN | ROLE_TRADER, 0, 85},
    [TYPE_VIPER] = {"Viper", KIND_SHIP, SIZE_MEDIUM, 32, 140, 8, 1, 75, 0,
                    ROLE_HUNTER | ROLE_COP | ROLE_HAS_POD, 0, 26},
    [TYPE_SIDEWINDER] = {"Sidewinder", KIND_SHIP, SIZE_VERY_SMALL, 37, 70, 9, 0, 65, 0, RAIDER, 50,
                         85},
    [TYPE_MAMBA] = {"Mamba", KIND_SHIP, SIZE_SMALL, 30, 90, 10, 2, 70, 1, RAIDER | ROLE_HAS_POD,
                    150, 128},
    [TYPE_KRAIT] = {"Krait", KIND_SHIP, SIZE_SMALL, 30, 80, 9, 0, 60, 1, RAIDER | ROLE_HAS_POD, 100,
                    85},
    [TYPE_ADDER] = {"Adder", KIND_SHIP, SIZE_SMALL, 24, 85, 9, 0, 50, 0, RAIDER | ROLE_HAS_POD, 40,
                    90},
    [TYPE_GECKO] = {"Gecko", KIND_SHIP, SIZE_SMALL, 30, 70, 9, 0, 99, 0, RAIDER, 55, 85},
    [TYPE_COBRA_MK1] = {"Cobra Mk I", KIND_SHIP, SIZE_MEDIUM, 26, 90, 10, 2, 99, 3,
                        RAIDER | ROLE_HAS_POD, 75, 170},
    [TYPE_WORM] = {"Worm", KIND_SHIP, SIZE_SMALL, 23, 30, 5, 0, 99, 0, ROLE_TRADER | ROLE_HOSTILE,
                   0, 50},
    [TYPE_PIRATE_COBRA] = {"Cobra Mk III", KIND_SHIP, SIZE_MEDIUM, 28, 150, 10, 2, 95, 1,
                           RAIDER | ROLE_HAS_POD, 175, 298},
    [TYPE_ASP] = {"Asp Mk II", KIND_SHIP, SIZE_MEDIUM, 40, 150, 20, 1, 60, 0, RAIDER | ROLE_HAS_POD,
                  200, 277},
    [TYPE_PIRATE_PYTHON] = {"Python", KIND_SHIP, SIZE_LARGE, 20, 250, 13, 3, 80, 2,
                            RAIDER | ROLE_HAS_POD, 200, 298},
    [TYPE_FER_DE_LANCE] = {"Fer-de-Lance", KIND_SHIP, SIZE_MEDIUM, 30, 160, 10, 2, 40, 0,
                           ROLE_HUNTER | ROLE_HAS_POD, 0, 320},
    [TYPE_MORAY] = {"Moray", KIND_SHIP, SIZE_MEDIUM, 25, 100, 9, 0, 30, 1, RAIDER, 50, 192},
    [TYPE_THARGOID] = {"Thargoid", KIND_SHIP, SIZE_LARGE, 39, 240, 12, 6, 99, 0, RAIDER, 500, 682},
    [TYPE_THARGON] = {"Thargon", KIND_SHIP, SIZE_VERY_SMALL, 30, 20, 9, 0, 40, 0, ROLE_HOSTILE, 50,
                      33},
    [TYPE_CONSTRICTOR] = {"Constrictor", KIND_SHIP, SIZE_MEDIUM, 36, 252, 27, 4, 65, 3,
                          ROLE_HOSTILE, 0, 1365},
    [TYPE_COUGAR] = {"Cougar", KIND_SHIP, SIZE_MEDIUM, 40, 252, 27, 4, 70, 3, ROLE_INNOCENT, 0,
                     1365},
    [TYPE_DODO] = {"Dodo station", KIND_STATION, SIZE_LARGE, 0, 240, 0, 0, 180, 0, 0, 0, 0},
    [TYPE_PLANET_MERIDIANS] = {.name = "Planet", .kind = KIND_PLANET},
    [TYPE_PLANET_CRATER] = {.name = "Planet", .kind = KIND_PLANET},
    [TYPE_SUN] = {.name = "Sun", .kind = KIND_SUN},
};

const ObjectSpec *object_spec(ObjectType type)
{
    assert(type < TYPE_COUNT);
    return &SPECS[type];
}
