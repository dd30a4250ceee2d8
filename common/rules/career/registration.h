/* Registrations: "JS-042" for a ship, "C1-007" for a station, "??-???" for one that is hidden. */
#pragma once

#include "common/base/rng.h"
#include "common/rules/galaxy/galaxy.h"

enum { REGISTRATION_TEXT_SIZE = 7 };

/* All zeros is the hidden registration, so a masked one has nothing left in it to leak. */
typedef struct {
    char letters[2];
    uint8_t number;
} Registration;

#define REGISTRATION_HIDDEN ((Registration){{0, 0}, 0})
#define REGISTRATION_FIRST ((Registration){{'J', 'S'}, 42})

/* Hands out the registrations of one bubble's AI ships. */
typedef struct {
    uint8_t state;
    uint8_t galaxy, market_byte;
    ChartPoint place;
} RegistrationSequence;

bool registration_equal(Registration a, Registration b);

/* Two capitals and a number from 1 up: what a ship may carry. */
bool registration_valid(Registration registration);

/* A pilot's. Whoever keeps the commanders draws again if it is taken. */
Registration registration_draw(Rng *rng);

Registration registration_of_station(const StarSystem *system);

/* An AI ship's as one viewer sees it: a pirate's is hidden, and so is a twin of the viewer's. */
Registration registration_masked(Registration ship, bool pirate, Registration viewer);

void registration_print(Registration registration, char text[REGISTRATION_TEXT_SIZE]);

/* Reads a ship's, in either case. */
bool registration_parse(const char *text, Registration *registration);

RegistrationSequence registration_sequence_start(const StarSystem *system, uint8_t market_byte);

/* Every new object takes one. All 255 numbers come up before any repeats. */
Registration registration_sequence_next(RegistrationSequence *registrations);
