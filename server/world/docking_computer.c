#include "server/world/docking_computer.h"

#include "common/rules/flight/autopilot.h"
#include "server/world/jump.h"
#include "server/world/law.h"
#include "server/world/star_system.h"

static Notice refusal(const Bubble *bubble, const Pilot *pilot)
{
    if (!commander_has(&pilot->commander, FITTING_DOCKING_COMPUTER))
        return NOTICE_NO_DOCKING_COMPUTER;
    if (!bubble_station(bubble))
        return NOTICE_NO_STATION;
    return law_station_hostile(bubble, pilot) ? NOTICE_DOCKING_REFUSED : NOTICE_NONE;
}

void docking_computer_operate(Bubble *bubble, Object *ship)
{
    bool *on = &ship->pilot->systems.navigation.autopilot;
    uint16_t pressed = ship->mover.input.pressed;
    if (!*on && !(pressed & PRESS_DOCKING_ON))
        return;
    Notice refused =
        pressed & PRESS_DOCKING_OFF ? NOTICE_DOCKING_COMPUTER_OFF : refusal(bubble, ship->pilot);
    if (refused != NOTICE_NONE)
        bubble_notify(bubble, ship, refused);
    else if (!*on)
        bubble_notify(bubble, ship, NOTICE_DOCKING_COMPUTER_ON);
    *on = refused == NOTICE_NONE;
}

static AutopilotView autopilot_view_of(const Bubble *bubble, const Object *ship)
{
    const Pose *own = &ship->mover.pose;
    return (AutopilotView){
        .station = frame_pose_in(own, &bubble_station(bubble)->mover.pose),
        .planet = frame_point_in(own, object_position(bubble_find(bubble, bubble->place.planet))),
        .sun = frame_point_in(own, object_position(bubble_find(bubble, bubble->place.sun))),
        .spin_rad = station_spin_rad(bubble_station(bubble)->mover.motion.roll),
        .motion = ship->mover.motion,
        .handling = helm_handling(ship->mover.helm),
    };
}

Input docking_computer_input(const Bubble *bubble, const Object *ship)
{
    const Pilot *pilot = ship->pilot;
    if (!pilot->systems.navigation.autopilot)
        return pilot->input;
    AutopilotView view = autopilot_view_of(bubble, ship);
    Input input = autopilot_steer(&view);
    /* Ask for a jump only if it would succeed, so that the pilot sees no refusals. Checking that
     * searches the bubble, so it is not done on every tick. */
    if (input.pressed &&
        (!bubble_search_due(bubble, ship) || jump_refusal(bubble, ship) != NOTICE_NONE))
        input.pressed = 0;
    input.held |= pilot->input.held & HELD_FIRE;
    input.pressed |= pilot->input.pressed;
    input.view = pilot->input.view;
    return input;
}
