#include "tests/load/snapshot_thinner.h"

typedef struct KeptObject KeptObject;

_Static_assert(THINNER_OBJECTS_MAX + SNAPSHOT_RECORDS_MAX <= SNAPSHOT_DEPARTURES_MAX,
               "every object that is dropped in one snapshot can have a departure");

static KeptObject *find(SnapshotThinner *thinner, Slot slot)
{
    for (int i = 0; i < thinner->count; i++)
        if (thinner->kept[i].slot == slot)
            return &thinner->kept[i];
    return NULL;
}

static void drop(SnapshotThinner *thinner, Snapshot *snapshot, Departure departure)
{
    KeptObject *object = find(thinner, departure.slot);
    if (!object)
        return;
    *object = thinner->kept[--thinner->count];
    snapshot->departures[snapshot->departure_count++] = departure;
}

/* A new object takes the place of the furthest one, if it is nearer. */
static void consider(SnapshotThinner *thinner, Snapshot *snapshot, const ObjectRecord *record)
{
    Vec3 position = record->mover.pose.position;
    KeptObject seen = {record->slot,
                       object_is_landmark(record->type) ? 0 : vec_dot(position, position)};
    KeptObject *known = find(thinner, record->slot);
    if (known) {
        *known = seen;
        return;
    }
    if (thinner->count == thinner->limit) {
        const KeptObject *furthest = thinner->kept;
        for (int i = 1; i < thinner->count; i++)
            if (thinner->kept[i].distance_squared > furthest->distance_squared)
                furthest = &thinner->kept[i];
        if (furthest->distance_squared <= seen.distance_squared)
            return;
        drop(thinner, snapshot, (Departure){.slot = furthest->slot});
    }
    thinner->kept[thinner->count++] = seen;
}

void snapshot_thin(void *context, Snapshot *snapshot)
{
    SnapshotThinner *thinner = context;
    if (thinner->limit == 0)
        return;
    if (snapshot->epoch != thinner->epoch)
        *thinner = (SnapshotThinner){.limit = thinner->limit, .epoch = snapshot->epoch};

    int departures = snapshot->departure_count;
    snapshot->departure_count = 0;
    for (int i = 0; i < departures; i++)
        drop(thinner, snapshot, snapshot->departures[i]);
    for (int i = 0; i < snapshot->blip_count; i++)
        drop(thinner, snapshot, (Departure){.slot = snapshot->blips[i].slot});
    snapshot->blip_count = 0;

    int records = snapshot->record_count;
    for (int i = 0; i < records; i++)
        consider(thinner, snapshot, &snapshot->records[i]);
    snapshot->record_count = 0;
    for (int i = 0; i < records; i++)
        if (find(thinner, snapshot->records[i].slot))
            snapshot->records[snapshot->record_count++] = snapshot->records[i];
}
