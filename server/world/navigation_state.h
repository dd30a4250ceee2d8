/* The state of a ship's drives and docking computer. Each launch and arrival resets it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/flight/notice.h"

typedef enum {
    COUNTDOWN_NONE,
    COUNTDOWN_HYPERSPACE,
    COUNTDOWN_GALACTIC,
    COUNTDOWN_SELF_DESTRUCT,
} CountdownKind;

typedef struct {
    CountdownKind kind;
    uint8_t destination; /* of a hyperspace jump: a system's index in this galaxy */
    int16_t ticks;
} Countdown;

typedef struct {
    Countdown countdown;
    bool autopilot;     /* the docking computer is on */
    int16_t jump_ticks; /* until the in-system drive is ready again */
    Notice warning;     /* the last one about the approach to the slot */
    int16_t warning_ticks;
} NavigationState;
