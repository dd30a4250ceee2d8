#include "tests/support/staleness_monitor.h"

#include <string.h>

#include "tests/support/check.h"

static void on_packet(SimClient *client, const SimPacket *packet)
{
    if (packet->channel != CHANNEL_UNRELIABLE)
        return;
    StalenessMonitor *monitor = client->tap_context;
    Snapshot snapshot;
    assert_true(snapshot_decode(&snapshot, packet->bytes, packet->size));
    Tick tick = tick_expand(snapshot.tick, client->sim->game->tick);
    for (int i = 0; i < snapshot.record_count; i++)
        monitor->slots[snapshot.records[i].slot].heard = tick;
    for (int i = 0; i < snapshot.blip_count; i++)
        monitor->slots[snapshot.blips[i].slot].heard = tick;
}

void staleness_monitor_attach(StalenessMonitor *monitor, SimClient *client)
{
    memset(monitor, 0, sizeof *monitor);
    monitor->client = client;
    client->tap = on_packet;
    client->tap_context = monitor;
}

void staleness_monitor_update(StalenessMonitor *monitor)
{
    const Viewpoint *viewpoint = &monitor->client->player->viewpoint;
    const Rollback *rollback = &monitor->client->timeline.rollback;
    const Scene *scene = viewpoint->scene;
    if (!viewpoint->own)
        return;
    Tick present = tick_expand((uint16_t)rollback->tick, scene->tick);
    for (Slot slot = 0; slot < scene->slot_count; slot++) {
        const SceneObject *object = &scene->objects[slot];
        uint32_t serial = object->wrecked ? 0 : object->serial;
        if (monitor->slots[slot].serial != serial) {
            monitor->slots[slot].serial = serial;
            monitor->slots[slot].appeared = scene->tick;
        }
        Vec3 seen = frame_point_in(&scene->objects[viewpoint->ship].mover.pose,
                                   object->mover.pose.position);
        if (serial == 0 || slot == viewpoint->ship || !vec_in_box(seen, SCANNER_RANGE))
            continue;
        Tick news = monitor->slots[slot].appeared;
        if (remote_objects_find(&rollback->others, slot) && monitor->slots[slot].heard > news)
            news = monitor->slots[slot].heard;
        if (present - news > monitor->oldest_ticks)
            monitor->oldest_ticks = present - news;
    }
}
