#include "tests/support/lookout.h"

#include <string.h>

#include "tests/support/check.h"

static void overhear(SimClient *client, const SimPacket *packet)
{
    if (packet->channel != CHANNEL_UNRELIABLE)
        return;
    Lookout *lookout = client->tap_context;
    Snapshot snapshot;
    assert_true(snapshot_decode(&snapshot, packet->bytes, packet->size));
    Tick tick = tick_expand(snapshot.tick, client->sim->game->tick);
    for (int i = 0; i < snapshot.record_count; i++)
        lookout->slots[snapshot.records[i].slot].heard = tick;
    for (int i = 0; i < snapshot.blip_count; i++)
        lookout->slots[snapshot.blips[i].slot].heard = tick;
}

void lookout_post(Lookout *lookout, SimClient *client)
{
    memset(lookout, 0, sizeof *lookout);
    lookout->client = client;
    client->tap = overhear;
    client->tap_context = lookout;
}

void lookout_check(Lookout *lookout)
{
    const Viewpoint *viewpoint = &lookout->client->player->viewpoint;
    const Rollback *rollback = &lookout->client->timeline.rollback;
    const Scene *scene = viewpoint->scene;
    if (!viewpoint->own)
        return;
    Tick present = tick_expand((uint16_t)rollback->tick, scene->tick);
    for (Slot slot = 0; slot < scene->slot_count; slot++) {
        const SceneObject *object = &scene->objects[slot];
        uint32_t serial = object->wrecked ? 0 : object->serial;
        if (lookout->slots[slot].serial != serial) {
            lookout->slots[slot].serial = serial;
            lookout->slots[slot].appeared = scene->tick;
        }
        Vec3 seen = frame_point_in(&scene->objects[viewpoint->ship].mover.pose,
                                   object->mover.pose.position);
        if (serial == 0 || slot == viewpoint->ship || !vec_in_box(seen, SCANNER_RANGE))
            continue;
        Tick news = lookout->slots[slot].appeared;
        if (others_find(&rollback->others, slot) && lookout->slots[slot].heard > news)
            news = lookout->slots[slot].heard;
        if (present - news > lookout->oldest_ticks)
            lookout->oldest_ticks = present - news;
    }
}
