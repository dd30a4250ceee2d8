#include "server/game/watch.h"

/* Somebody who comes to watch would rather see a person than an AI pilot. */
static const ScenePilot *first_choice(const Scene *scene)
{
    const ScenePilot *best = NULL;
    for (int i = 0; i < scene->pilot_count; i++) {
        const ScenePilot *pilot = &scene->pilots[i];
        if (pilot->anonymous)
            continue;
        if (!best || (pilot->robot == best->robot ? pilot->id < best->id : best->robot))
            best = pilot;
    }
    return best;
}

void watch_follow(Guest *guest, const Scene *scene)
{
    const ScenePilot *pilot = scene_find_pilot(scene, guest->watched);
    if (!pilot || pilot->anonymous)
        pilot = first_choice(scene);
    guest->watched = pilot ? pilot->id : NO_PILOT;
    guest->viewpoint = (Viewpoint){scene, pilot ? pilot->slot : SLOT_NONE, false, POSE_ORIGIN};
}

void watch_step(Guest *guest, const Scene *scene, int step)
{
    /* Ids go round a circle, so the nearest one in that direction is never missing. */
    PilotId from = guest->watched;
    uint32_t nearest = UINT32_MAX;
    for (int i = 0; i < scene->pilot_count; i++) {
        const ScenePilot *pilot = &scene->pilots[i];
        uint32_t gap = (step > 0 ? pilot->id - from : from - pilot->id) - 1;
        if (!pilot->anonymous && gap < nearest) {
            nearest = gap;
            guest->watched = pilot->id;
        }
    }
}
