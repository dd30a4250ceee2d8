/* Registrations: "JS-042" for a ship, "C1-007" for a station, "??-???" for one that is hidden. */
#pragma once

#include "common/base/rng.h"
#include "common/rules/galaxy/galaxy.h"

enum { REGISTRATION_TEXT_SIZE = 7 };

/* All zeros means hidden, so masking a registration leaves nothing of it to send by mistake. */
typedef struct {
    char letters[2];
    uint8_t number;
} Registration;

#define REGISTRATION_HIDDEN ((Registration){{0, 0}, 0})
#define REGISTRATION_FIRST ((Registration){{'J', 'S'}, 42})

/* Generates the registrations of one bubble's AI ships. */
typedef struct {
    uint8_t state;
    uint8_t galaxy, market_byte;
    ChartPoint place;
} RegistrationSequence;

bool registration_equal(Registration a, Registration b);

/* Whether it is valid for a ship: two capitals, and a number from 1 up. */
bool registration_valid(Registration registration);

/* A random registration for a pilot. The caller must check that it is not taken. */
Registration registration_draw(Rng *rng);

Registration registration_of_station(const StarSystem *system);

/* An AI ship's registration as one viewer sees it. It is hidden if the ship is a pirate, or if it
 * equals the viewer's own. */
Registration registration_masked(Registration ship, bool pirate, Registration viewer);

void registration_print(Registration registration, char text[REGISTRATION_TEXT_SIZE]);

/* Parses a ship's registration, in upper or lower case. */
bool registration_parse(const char *text, Registration *registration);

RegistrationSequence registration_sequence_start(const StarSystem *system, uint8_t market_byte);

/* Called for every new object. All 255 numbers come up before any repeats. */
Registration registration_sequence_next(RegistrationSequence *registrations);
