#include "client/screens/training/hints.h"

#include "client/net/fighter.h"
#include "common/rules/career/hold.h"

enum {
    LOW_ENERGY = GAUGE_MAX / 3,
    LOW_FUEL_TENTHS = 35, /* half a Cobra's tank */
    SLOT_RANGE = 9000,
    FAR_FROM_STATION = 60000,
};

static const double SHOWN_S = 12, AHEAD_COSINE = 0.8;

static bool hostile_near(const ViewState *view_state)
{
    for (int i = 0; i < view_state->contact_count; i++)
        if (fighter_is_prey(&view_state->contacts[i]) &&
            vec_length(view_state->contacts[i].pose.position) < SCANNER_RANGE)
            return true;
    return false;
}

static bool due_in_flight(Hint hint, const ViewState *view_state, const CareerState *career_state)
{
    const Contact *station = view_state_first_of_kind(view_state, KIND_STATION);
    double range = station ? vec_length(station->pose.position) : 0;
    bool by_hand = station && !view_state->sensors.docking_refused &&
                   !(view_state->cockpit.lamps & LAMP_AUTOPILOT);
    switch (hint) {
    case HINT_MISSILE:
        return view_state->cockpit.lamps & LAMP_INCOMING;
    case HINT_LOW_ENERGY:
        return view_state->cockpit.energy < LOW_ENERGY;
    case HINT_HOSTILE:
        return hostile_near(view_state);
    case HINT_SLOT:
        return by_hand && range < SLOT_RANGE &&
               vec_normalize(station->pose.position).z > AHEAD_COSINE;
    case HINT_LAUNCH:
        return career_state->travelled && career_state->travel == TRAVEL_LAUNCHED &&
               !view_state->has_goal;
    case HINT_FAR_STATION:
        return by_hand && range > FAR_FROM_STATION && !view_state->sensors.mass_locked &&
               !view_state->has_goal;
    default:
        return false;
    }
}

static bool due(Hint hint, const ViewState *view_state, const CareerState *career_state)
{
    const Commander *commander = &career_state->commander;
    if (hint == HINT_CONTRABAND)
        return hold_contraband(commander) > 0;
    if (hint == HINT_LOW_FUEL)
        return commander->docked && commander->fuel_tenths < LOW_FUEL_TENTHS;
    return view_state && view_state_flying(view_state) &&
           due_in_flight(hint, view_state, career_state);
}

static Instruction hint_instruction(Hint hint, const CareerState *career_state)
{
    static const Instruction WORDS[HINT_COUNT] = {
        [HINT_MISSILE] = {.text = "A missile, the X on the scanner! An E.C.M. destroys it: {}. "
                                  "Without one, shoot it or take it on a full shield.",
                          .keys = {ACTION_ECM}},
        [HINT_LOW_ENERGY] = {.text = "When your energy runs out, so does your luck. Break away at "
                                     "full speed with {} and let it recharge.",
                             .keys = {ACTION_FASTER}},
        [HINT_HOSTILE] = {.text = "A hostile ship. Roll until it is above you, climb to face it, "
                                  "and fire with {}",
                          .keys = {ACTION_FIRE}},
        [HINT_SLOT] = {.text = "The slot faces the planet. Fly in slowly through the gates, and "
                               "roll to keep the pointers on the green arcs."},
        [HINT_CONTRABAND] = {.text = "That cargo is illegal. It pays well, but launching with it "
                                     "marks your record and draws the police."},
        [HINT_LAUNCH] = {.text = "Choose a system on the Local chart {} and jump there with {}",
                         .keys = {ACTION_SHORT_CHART, ACTION_HYPERSPACE}},
        [HINT_FAR_STATION] = {.text = "The station is far off. Centre the compass dot, and press "
                                      "{} to leap towards it.",
                              .keys = {ACTION_JUMP}},
        [HINT_LOW_FUEL] = {.text = "Your tank is low, and every jump burns fuel. Fill it on the "
                                   "Equip page: {}",
                           .keys = {ACTION_EQUIP}},
    };
    if (hint == HINT_SLOT && commander_has(&career_state->commander, FITTING_DOCKING_COMPUTER))
        return (Instruction){.text = "Your docking computer will take you in: {}",
                             .keys = {ACTION_DOCKING_ON}};
    if (hint == HINT_LAUNCH && career_state_has_destination(career_state))
        return (Instruction){.text = "Your destination is set. Start the hyperspace drive: {}",
                             .keys = {ACTION_HYPERSPACE}};
    return WORDS[hint];
}

bool hints_update(ActiveHint *active, int *seen, const ViewState *view_state,
                  const CareerState *career_state, double now_s)
{
    if (now_s >= active->until_s || !due(active->hint, view_state, career_state))
        active->instruction = (Instruction){0};
    /* Only the danger hints, which come first in the list, replace a hint that is showing. */
    Hint last = !active->instruction.text  ? HINT_COUNT
                : active->hint < HINT_SLOT ? active->hint
                                           : HINT_SLOT;
    for (Hint hint = 0; hint < last; hint++) {
        if ((*seen >> hint & 1) || !due(hint, view_state, career_state))
            continue;
        *seen |= 1 << hint;
        *active = (ActiveHint){hint, hint_instruction(hint, career_state), now_s + SHOWN_S};
        return true;
    }
    return false;
}
