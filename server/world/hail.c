#include "server/world/hail.h"

#include <assert.h>

#include "server/world/star_system.h"

enum { CALL_IN_256 = 128 };

Registration hail_registration(const Bubble *bubble, const Object *object, const Pilot *viewer)
{
    if (object_kind(object->type) == KIND_STATION)
        return registration_of_station(&bubble->place.system);
    if (object->pilot)
        return commander_shown_registration(&object->pilot->commander);
    return registration_masked(object->registration, object->brain.roles & ROLE_PIRATE,
                               viewer->commander.registration);
}

static void deliver(Bubble *bubble, const Object *hearer, const Object *sender,
                    const Object *recipient, RadioCode code)
{
    assert(hearer->pilot);
    RadioCall call = {hail_registration(bubble, sender, hearer->pilot),
                      hail_registration(bubble, recipient, hearer->pilot), code};
    bubble_add_event(bubble, hearer, (Event){.kind = EVENT_RADIO, .call = call});
}

RadioCode hail_any_line(Bubble *bubble, RadioCode group)
{
    return (RadioCode)(group + rng_below(&bubble->rng, RADIO_LINES));
}

void hail_maybe(Bubble *bubble, const Object *sender, const Object *ship, RadioCode group)
{
    if (rng_chance(&bubble->rng, CALL_IN_256))
        deliver(bubble, ship, sender, ship, hail_any_line(bubble, group));
}

void hail_from_station(Bubble *bubble, const Object *recipient, RadioCode code)
{
    const Object *station = bubble_station(bubble);
    assert(station);
    FOR_EACH_OBJECT (hearer, bubble)
        if (hearer->pilot && in_safe_zone(bubble, hearer))
            deliver(bubble, hearer, station, recipient, code);
}
