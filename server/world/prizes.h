/* A prize is loose cargo that is worth going after: ore from a site's rocks, or a robbed trader's
 * goods. Unlike classic debris it holds several units, lies still, is not hurt by a laser, and is
 * drawn in by scoops from any side. */
#pragma once

#include "server/world/bubble.h"

static inline bool object_is_prize(const Object *object)
{
    return object->cargo_units > 0 && object_kind(object->type) == KIND_CARGO;
}

/* Gives an object as many units of `good` as are worth about that much. */
void prizes_load(Object *object, Good good, int worth_tenths);

/* Leaves `count` prizes of that type where a loaded object is, each with its load, and empties
 * it. */
void prizes_drop(Bubble *bubble, Object *from, ObjectType type, int count);

/* For a pilot's ship, whenever bubble_survey_due(). */
void prizes_gather(Bubble *bubble, const Object *ship);
