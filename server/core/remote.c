#include "server/core/remote.h"

#include <string.h>

#include "common/base/util.h"
#include "server/world/privacy.h"

void remote_tell(const OtherNodes *others, const NodeMessage *message)
{
    if (others)
        others->tell(others->context, message);
}

/* Where the key is, or where it would go. */
static int place_of(const OtherNodes *others, const PublicKey *key)
{
    int low = 0, high = others->pilot_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (memcmp(&others->pilots[middle].presence.key, key, sizeof *key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_at(const OtherNodes *others, int place, const PublicKey *key)
{
    return place < others->pilot_count &&
           public_key_equal(&others->pilots[place].presence.key, key);
}

const RemotePilot *remote_find(const OtherNodes *others, const PublicKey *key)
{
    int place = others ? place_of(others, key) : 0;
    return others && is_at(others, place, key) ? &others->pilots[place] : NULL;
}

RemotePilot *remote_put(OtherNodes *others, const PublicKey *key)
{
    int place = place_of(others, key);
    if (!is_at(others, place, key)) {
        others->pilots = array_reserve(others->pilots, others->pilot_count, &others->pilot_capacity,
                                       sizeof(RemotePilot));
        RemotePilot *gap = &others->pilots[place];
        memmove(gap + 1, gap, (size_t)(others->pilot_count++ - place) * sizeof *gap);
        *gap = (RemotePilot){.presence.key = *key};
    }
    return &others->pilots[place];
}

void remote_remove(OtherNodes *others, const RemotePilot *pilot)
{
    RemotePilot *gap = others->pilots + (pilot - others->pilots);
    memmove(gap, gap + 1, (size_t)(others->pilots + --others->pilot_count - gap) * sizeof *gap);
}

bool remote_known_to(const Presence *pilot, int64_t wing)
{
    return privacy_reveals_across_nodes(pilot->scrambled, pilot->wing, wing);
}

const RemotePilot *remote_find_named(const OtherNodes *others, const char *typed, int64_t wing)
{
    char name[NAME_SIZE], folded[FOLDED_NAME_SIZE];
    if (!others || !name_clean(typed, name))
        return NULL;
    name_fold(name, folded);
    Registration registration;
    bool registered = registration_parse(name, &registration);
    const RemotePilot *named = NULL;
    for (int i = 0; i < others->pilot_count; i++) {
        const RemotePilot *pilot = &others->pilots[i];
        if (!remote_known_to(&pilot->presence, wing))
            continue;
        if (registered && registration_equal(pilot->presence.registration, registration))
            return pilot;
        if (strcmp(pilot->folded_name, folded) == 0)
            named = pilot;
    }
    return named;
}

Presence presence_of(const PublicKey *key, const Commander *commander, int64_t wing)
{
    Presence presence;
    memset(&presence, 0, sizeof presence); /* its padding too, so that two can be compared */
    presence.key = *key;
    memcpy(presence.name, commander->name, NAME_SIZE);
    presence.online = true;
    presence.registration = commander->registration;
    presence.scrambled = commander->scrambled;
    presence.docked = commander->docked;
    presence.in_witchspace = commander->in_witchspace;
    presence.system = commander->system;
    presence.station = commander->station;
    presence.fuel_tenths = commander->fuel_tenths;
    presence.legal = legal_status(commander->legal_record);
    presence.points = (uint32_t)commander_points(commander);
    presence.wing = wing;
    return presence;
}
