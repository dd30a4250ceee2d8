#include "server/modes/universe/markers.h"

static MsgMarkers collect(const Object *ship)
{
    MsgMarkers found = {0};
    FOR_EACH_OBJECT (object, ship->pilot->bubble) {
        if (object->marker == MARKER_NONE || found.count == MARKERS_MAX ||
            !object_near(ship, object, SCANNER_RANGE))
            continue;
        found.markers[found.count++] =
            (Marker){object->self.slot, object->marker, object->name_seed};
    }
    return found;
}

void markers_send(Career *career)
{
    const Object *ship = career_live_ship(career);
    if (!ship)
        career->work.markers_digest = 0; /* the client forgets them whenever it travels */
    else if (bubble_survey_due(career->pilot.bubble, ship))
        career_send_if_changed(career, &(Message){MSG_MARKERS, .markers = collect(ship)},
                               &career->work.markers_digest);
}
