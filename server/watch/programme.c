#include "server/watch/programme.h"

#include <stdlib.h>
#include <string.h>

#include "common/util.h"

/* Their place in the index, or the empty one that would be theirs. */
static Sighted *place_for(const Programme *programme, PilotId id)
{
    const uint32_t golden_ratio = 2654435769U; /* scatters ids, which come in runs */
    int place = (int)((uint64_t)(id * golden_ratio) * programme->index_size >> 32);
    while (programme->index[place].id != id && programme->index[place].id != NO_PILOT)
        place = (place + 1) % programme->index_size;
    return &programme->index[place];
}

static Sighted *list_pilot(Programme *programme, PilotId id)
{
    Sighted *sighted = place_for(programme, id);
    sighted->id = id;
    return sighted;
}

void programme_index(Programme *programme)
{
    int listings = programme->roll.count;
    for (int i = 0; i < programme->scene_count; i++)
        listings += programme->scenes[i]->pilot_count;
    free(programme->index);
    programme->index_size = 2 * listings + 1;
    programme->index = allocate(programme->index_size, sizeof(Sighted));

    for (int i = 0; i < programme->roll.count; i++)
        list_pilot(programme, programme->roll.entries[i].id)->entry = &programme->roll.entries[i];
    for (int place = 0; place < programme->scene_count; place++) {
        const Scene *scene = programme->scenes[place];
        for (int i = 0; i < scene->pilot_count; i++) {
            if (scene->pilots[i].anonymous)
                continue;
            Sighted *sighted = list_pilot(programme, scene->pilots[i].id);
            *sighted = (Sighted){sighted->id, sighted->entry, &scene->pilots[i], scene, place};
        }
    }
}

Sighted programme_find(const Programme *programme, PilotId id)
{
    return programme->index && id != NO_PILOT ? *place_for(programme, id) : (Sighted){0};
}

PilotId roll_id_of(const Roll *roll, const char *name)
{
    for (int i = 0; i < roll->count; i++)
        if (strcmp(roll->entries[i].pilot.name, name) == 0)
            return roll->entries[i].id;
    return NO_PILOT;
}
