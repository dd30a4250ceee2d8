#include "server/spectate/spectator_frame.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

/* The pilot's bucket in the index, or the empty bucket where they would go. */
static WatchedPilot *find_bucket(const SpectatorFrame *frame, PilotId id)
{
    const uint32_t golden_ratio = 2654435769U; /* scatters ids, which come in runs */
    int at = (int)((uint64_t)(id * golden_ratio) * frame->index_size >> 32);
    while (frame->index[at].id != id && frame->index[at].id != NO_PILOT)
        at = (at + 1) % frame->index_size;
    return &frame->index[at];
}

static WatchedPilot *list_pilot(SpectatorFrame *frame, PilotId id)
{
    WatchedPilot *watched = find_bucket(frame, id);
    watched->id = id;
    return watched;
}

void spectator_frame_index(SpectatorFrame *frame)
{
    int listings = frame->list.count;
    for (int i = 0; i < frame->scene_count; i++)
        listings += frame->scenes[i]->pilot_count;
    free(frame->index);
    frame->index_size = 2 * listings + 1;
    frame->index = allocate(frame->index_size, sizeof(WatchedPilot));

    for (int i = 0; i < frame->list.count; i++)
        list_pilot(frame, frame->list.entries[i].id)->entry = &frame->list.entries[i];
    for (int at = 0; at < frame->scene_count; at++) {
        const Scene *scene = frame->scenes[at];
        for (int i = 0; i < scene->pilot_count; i++) {
            if (!scene_pilot_known_to(&scene->pilots[i], NULL))
                continue;
            WatchedPilot *watched = list_pilot(frame, scene->pilots[i].id);
            *watched = (WatchedPilot){watched->id, watched->entry, &scene->pilots[i], scene, at};
        }
    }
}

WatchedPilot spectator_frame_find(const SpectatorFrame *frame, PilotId id)
{
    return frame->index && id != NO_PILOT ? *find_bucket(frame, id) : (WatchedPilot){0};
}

PilotId watch_list_find(const WatchList *list, const char *name)
{
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->entries[i].pilot.name, name) == 0)
            return list->entries[i].id;
    return NO_PILOT;
}
