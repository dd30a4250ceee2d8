#include "server/world/countdown.h"

#include "common/base/util.h"
#include "server/world/damage.h"

enum { JUMP_STEP_TICKS = 5 * TICKS_PER_BEAT, JUMP_SPIN_UP_TICKS = 10 * TICKS_PER_BEAT };

/* The first number shows for `extra_ticks` longer than the rest. */
static const struct {
    int from, step_ticks, extra_ticks;
} COUNTS[] = {
    [COUNTDOWN_HYPERSPACE] = {15, JUMP_STEP_TICKS, JUMP_SPIN_UP_TICKS},
    [COUNTDOWN_GALACTIC] = {2, JUMP_STEP_TICKS, JUMP_SPIN_UP_TICKS},
    [COUNTDOWN_SELF_DESTRUCT] = {10, TICKS_PER_SECOND, 0},
};

bool countdown_start(Pilot *pilot, CountdownKind kind, uint8_t destination)
{
    const Object *ship = pilot_ship(pilot);
    Countdown *countdown = &pilot->systems.navigation.countdown;
    if (!ship || ship->life != LIFE_ALIVE || countdown->kind != COUNTDOWN_NONE)
        return false;
    int ticks = COUNTS[kind].from * COUNTS[kind].step_ticks + COUNTS[kind].extra_ticks;
    *countdown = (Countdown){kind, destination, (int16_t)ticks};
    pilot->systems.countdown = (uint8_t)COUNTS[kind].from;
    return true;
}

void countdown_cancel(Pilot *pilot)
{
    pilot->systems.navigation.countdown = (Countdown){0};
    pilot->systems.countdown = 0;
}

void countdown_run(Bubble *bubble, Object *ship)
{
    ShipSystems *systems = &ship->pilot->systems;
    Countdown *countdown = &systems->navigation.countdown;
    if (countdown->kind == COUNTDOWN_NONE)
        return;
    if (--countdown->ticks > 0) {
        int steps = (countdown->ticks - 1) / COUNTS[countdown->kind].step_ticks + 1;
        systems->countdown = (uint8_t)min_int(steps, COUNTS[countdown->kind].from);
        return;
    }

    if (countdown->kind == COUNTDOWN_SELF_DESTRUCT)
        damage_destroy(ship, (Blow){.cause = CAUSE_SELF_DESTRUCT, .by_type = ship->type});
    else
        bubble_add_event(bubble, ship,
                         (Event){.kind = EVENT_COUNTDOWN_OVER, .countdown = *countdown});
    countdown_cancel(ship->pilot);
}
