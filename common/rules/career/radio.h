/* The fixed radio calls that AI ships and stations make. The server sends the sender, the recipient
 * and a code, and the client chooses the text. */
#pragma once

#include "common/rules/career/registration.h"
#include "common/rules/flight/object_type.h"

enum { RADIO_LINES = 3 }; /* that each group has to choose from */

/* Codes go on the wire, so new ones go at the end. A group's code is that of its first line. */
typedef enum {
    RADIO_TRADER,                                 /* greetings */
    RADIO_PIRATE = RADIO_TRADER + RADIO_LINES,    /* threats */
    RADIO_HUNTER = RADIO_PIRATE + RADIO_LINES,    /* threats */
    RADIO_POLICE = RADIO_HUNTER + RADIO_LINES,    /* orders to give up */
    RADIO_SCRAMBLED = RADIO_POLICE + RADIO_LINES, /* a station takes the ship for a pirate */
    RADIO_DOCK_OR_LEAVE = RADIO_SCRAMBLED + RADIO_LINES,
    RADIO_CODE_COUNT,
} RadioCode;

/* Both registrations are already masked for the one who hears it. */
typedef struct {
    Registration sender, recipient;
    RadioCode code;
} RadioCall;

/* What an I.F.F. unit reads, masked for its owner. */
typedef struct {
    ObjectType type;
    Registration registration;
} IffReading;
