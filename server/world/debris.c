#include "server/world/debris.h"

enum {
    DEBRIS_LIFE_BEATS = 15 * 60 * BEATS_PER_SECOND,
    EMPTY_HULL_LIFE_BEATS = 60 * BEATS_PER_SECOND,
};

static bool is_debris(const Object *object)
{
    ObjectKind kind = object_kind(object->type);
    bool abandoned = kind == KIND_SHIP && !object->brain.on && !object->brain.dormant;
    return !object->pilot && object->life == LIFE_ALIVE && (kind == KIND_CARGO || abandoned);
}

bool debris_expired(const Bubble *bubble, const Object *object)
{
    if (!is_debris(object))
        return false;
    if (object->reserved_for.serial == 0)
        return object->age_beats > DEBRIS_LIFE_BEATS;
    if (object_kind(object->type) == KIND_SHIP)
        return object->age_beats > EMPTY_HULL_LIFE_BEATS;
    return object->age_beats > DEBRIS_LIFE_BEATS || !bubble_find(bubble, object->reserved_for);
}

/* What cost nothing goes first: a novice's canister or an insured hull. Next comes the owner's own,
 * so that a flood from one pilot leaves other pilots' cargo alone. */
static int expendability(const Object *piece, PilotId owner)
{
    return piece->reserved_for.serial != 0 ? 2 : piece->owner == owner;
}

static bool goes_before(const Object *a, const Object *b, PilotId owner)
{
    int difference = expendability(a, owner) - expendability(b, owner);
    return difference != 0 ? difference > 0 : a->self.serial < b->self.serial;
}

void debris_make_room(Bubble *bubble, PilotId owner)
{
    if (bubble->slot_count < DEBRIS_MAX)
        return;
    int count = 0;
    Object *first = NULL;
    FOR_EACH_OBJECT (piece, bubble) {
        if (!is_debris(piece))
            continue;
        count++;
        if (!first || goes_before(piece, first, owner))
            first = piece;
    }
    if (count >= DEBRIS_MAX)
        bubble_remove(bubble, first);
}
