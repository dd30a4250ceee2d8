#include "server/spectate/spectator_frame.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

/* Their place in the index, or the empty one that would be theirs. */
static WatchedPilot *place_for(const SpectatorFrame *spectator_frame, PilotId id)
{
    const uint32_t golden_ratio = 2654435769U; /* scatters ids, which come in runs */
    int place = (int)((uint64_t)(id * golden_ratio) * spectator_frame->index_size >> 32);
    while (spectator_frame->index[place].id != id && spectator_frame->index[place].id != NO_PILOT)
        place = (place + 1) % spectator_frame->index_size;
    return &spectator_frame->index[place];
}

static WatchedPilot *list_pilot(SpectatorFrame *spectator_frame, PilotId id)
{
    WatchedPilot *sighted = place_for(spectator_frame, id);
    sighted->id = id;
    return sighted;
}

void spectator_frame_index(SpectatorFrame *spectator_frame)
{
    int listings = spectator_frame->list.count;
    for (int i = 0; i < spectator_frame->scene_count; i++)
        listings += spectator_frame->scenes[i]->pilot_count;
    free(spectator_frame->index);
    spectator_frame->index_size = 2 * listings + 1;
    spectator_frame->index = allocate(spectator_frame->index_size, sizeof(WatchedPilot));

    for (int i = 0; i < spectator_frame->list.count; i++)
        list_pilot(spectator_frame, spectator_frame->list.entries[i].id)->entry =
            &spectator_frame->list.entries[i];
    for (int place = 0; place < spectator_frame->scene_count; place++) {
        const Scene *scene = spectator_frame->scenes[place];
        for (int i = 0; i < scene->pilot_count; i++) {
            if (scene->pilots[i].anonymous)
                continue;
            WatchedPilot *sighted = list_pilot(spectator_frame, scene->pilots[i].id);
            *sighted = (WatchedPilot){sighted->id, sighted->entry, &scene->pilots[i], scene, place};
        }
    }
}

WatchedPilot spectator_frame_find(const SpectatorFrame *spectator_frame, PilotId id)
{
    return spectator_frame->index && id != NO_PILOT ? *place_for(spectator_frame, id)
                                                    : (WatchedPilot){0};
}

PilotId watch_list_find(const WatchList *list, const char *name)
{
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->entries[i].pilot.name, name) == 0)
            return list->entries[i].id;
    return NO_PILOT;
}
