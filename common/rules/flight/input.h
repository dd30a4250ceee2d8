/* One tick of the key logger, which is the state of a pilot's controls. Flight code has no other
 * input. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/flight/frame.h"

/* Controls that act for as long as they are held. */
typedef enum {
    HELD_ROLL_LEFT = 1 << 0,
    HELD_ROLL_RIGHT = 1 << 1,
    HELD_CLIMB = 1 << 2,
    HELD_DIVE = 1 << 3,
    HELD_FASTER = 1 << 4,
    HELD_SLOWER = 1 << 5,
    HELD_FIRE = 1 << 6,
    HELD_STICK = 1 << 7, /* the analogue axes set the turn rates, on any axis with no key held */
    HELD_NO_DAMPING = 1 << 8,
    HELD_NO_RECENTRE = 1 << 9,
} Held;

/* Controls that act once for each press. */
typedef enum {
    PRESS_ARM_MISSILE = 1 << 0,
    PRESS_UNARM_MISSILE = 1 << 1,
    PRESS_FIRE_MISSILE = 1 << 2,
    PRESS_ECM = 1 << 3,
    PRESS_ENERGY_BOMB = 1 << 4,
    PRESS_ESCAPE_POD = 1 << 5,
    PRESS_JUMP = 1 << 6,
    PRESS_DOCKING_ON = 1 << 7,
    PRESS_DOCKING_OFF = 1 << 8,
    PRESS_IDENTIFY = 1 << 9,
    PRESS_FOLLOW_LEADER = 1 << 10,
} Press;

enum { HELD_BITS = 10, PRESS_BITS = 11, AXIS_MAX = 127 };

typedef struct {
    uint16_t held;
    uint16_t pressed;
    int8_t roll_axis;  /* positive rolls right; 0 without HELD_STICK */
    int8_t pitch_axis; /* positive dives; 0 without HELD_STICK */
    View view;
} Input;

static inline bool input_equal(const Input *a, const Input *b)
{
    return a->held == b->held && a->pressed == b->pressed && a->roll_axis == b->roll_axis &&
           a->pitch_axis == b->pitch_axis && a->view == b->view;
}
