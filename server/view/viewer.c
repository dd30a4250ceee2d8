#include "server/view/viewer.h"

#include <stdlib.h>
#include <string.h>

#include "common/util.h"
#include "server/view/selection.h"

/* Finer records are used within these ranges. */
enum { HUGE_WITHIN = 400, NEAR_WITHIN = 1500 };

void viewer_free(Viewer *viewer)
{
    free(viewer->known);
    free(viewer->pending);
    *viewer = (Viewer){0};
}

void viewer_close(Viewer *viewer)
{
    viewer->open = false;
}

static void prepare(Viewer *viewer, const Scene *scene)
{
    int blocks = blocks_for(scene->slot_count);
    if (viewer->block_count < blocks) {
        viewer->known =
            allocate_more(viewer->known, viewer->block_count, blocks, sizeof(KnownBlock));
        viewer->block_count = blocks;
    }
    if (!viewer->open || viewer->bubble_id != scene->bubble_id || scene->tick < viewer->tick) {
        for (int block = 0; block < viewer->block_count; block++)
            viewer->known[block] = (KnownBlock){0};
        viewer->open = true;
        viewer->epoch = (uint8_t)((viewer->epoch + 1) % EPOCH_COUNT);
        viewer->bubble_id = scene->bubble_id;
        viewer->pending_count = 0;

        viewer->asked = SLOT_NONE;
    }
    viewer->tick = scene->tick;
}

void viewer_hear(Viewer *viewer, uint16_t snapshot_tick, Slot asked)
{
    /* A departure is in every snapshot from its first, so any of those will do. */
    Tick heard = tick_expand(snapshot_tick, viewer->tick);
    int done = 0;
    while (done < viewer->pending_count && viewer->pending[done].sent &&
           viewer->pending[done].first_sent <= heard)
        *viewer_serial(viewer, viewer->pending[done++].departure.slot) = 0;
    if (done > 0) {
        viewer->pending_count -= done;
        memmove(viewer->pending, viewer->pending + done,
                viewer->pending_count * sizeof *viewer->pending);
    }
    if (asked != SLOT_NONE)
        viewer->asked = asked;
}

static void add_departures(Viewer *viewer, Snapshot *snapshot)
{
    snapshot->departure_count = min_int(viewer->pending_count, SNAPSHOT_DEPARTURES_MAX);
    for (int i = 0; i < snapshot->departure_count; i++) {
        PendingDeparture *pending = &viewer->pending[i];
        if (!pending->sent)
            pending->first_sent = viewer->tick;
        pending->sent = true;
        snapshot->departures[i] = pending->departure;
    }
}

static bool same_side(const ScenePilot *a, const ScenePilot *b)
{
    return a && b && a->side != NO_SIDE && a->side == b->side;
}

static const ScenePilot *crew_of(const Scene *scene, const SceneObject *object)
{
    return object->serial == 0 || object->crew == NO_CREW ? NULL : &scene->pilots[object->crew];
}

/* Without an I.F.F. unit, a pilot learns that a ship is after them only when it fires. */
static bool looks_hostile(const SceneObject *object, const ScenePilot *viewer)
{
    if (object->menace || !viewer)
        return object->menace || object->quarry != NO_PILOT;
    if (object->type == TYPE_MISSILE)
        return object->quarry == viewer->id;
    for (int i = 0; i < GRUDGES_MAX; i++)
        if (object->grudges[i] == viewer->id)
            return (viewer->cockpit.lamps & LAMP_IFF) || (object->fired_on >> i & 1);
    return false;
}

static bool out_of_reach(const Scene *scene, const SceneObject *object, const ScenePilot *viewer)
{
    if (object->crew != NO_CREW)
        return object->truce || scene->objects[viewer->slot].truce;
    return object->hunter != SLOT_NONE && object->hunter != viewer->slot &&
           !same_side(viewer, crew_of(scene, &scene->objects[object->hunter]));
}

static uint8_t marks_for(const Scene *scene, const SceneObject *object, const ScenePilot *viewer,
                         bool own)
{
    const ScenePilot *crew = crew_of(scene, object);
    if (same_side(viewer, crew) && (own || !crew->anonymous))
        return object->marks | MARK_FRIEND;
    return (uint8_t)(object->marks | (looks_hostile(object, viewer) ? MARK_HOSTILE : 0) |
                     (viewer && out_of_reach(scene, object, viewer) ? MARK_PROTECTED : 0));
}

static Detail detail_for(ObjectType type, Vec3 seen)
{
    double range_squared = vec_dot(seen, seen);
    if (object_is_landmark(type) || range_squared < HUGE_WITHIN * HUGE_WITHIN)
        return DETAIL_HUGE;
    return range_squared < NEAR_WITHIN * NEAR_WITHIN ? DETAIL_NEAR : DETAIL_FAR;
}

static void add_records(const Scene *scene, const Selection *selection, const Pose *eye,
                        const ScenePilot *aboard, Snapshot *snapshot)
{
    snapshot->record_count = selection->count;
    for (int i = 0; i < selection->count; i++) {
        const SceneObject *object = &scene->objects[selection->slots[i]];
        Record *record = &snapshot->records[i];
        record->slot = selection->slots[i];
        record->type = object->type;
        record->marks = marks_for(scene, object, aboard, snapshot->seat >= SEAT_PASSENGER);
        record->fuse_ticks = object->fuse_ticks;
        Vec3 seen = frame_point_in(eye, object->mover.pose.position);
        record->detail = detail_for(object->type, seen);
        if (i < selection->blip_count && record->detail != DETAIL_HUGE) {
            record->detail = DETAIL_BLIP;
            record->mover.pose.position = seen;
        } else {
            record->mover = object->mover;
            record->mover.pose = frame_pose_in(eye, &object->mover.pose);
        }
    }
}

static void answer_name(Viewer *viewer, const Viewpoint *viewpoint, const ScenePilot *aboard,
                        Snapshot *snapshot)
{
    const Scene *scene = viewpoint->scene;
    Slot slot = viewer->asked;
    viewer->asked = SLOT_NONE;
    if (slot >= scene->slot_count ||
        (slot != viewpoint->ship && *viewer_serial(viewer, slot) != scene->objects[slot].serial))
        return;
    const ScenePilot *crew = crew_of(scene, &scene->objects[slot]);
    if (!crew)
        return;
    snapshot->named = slot;
    if (!crew->anonymous || (viewpoint->own && (crew == aboard || same_side(crew, aboard))))
        memcpy(snapshot->name, crew->name, sizeof snapshot->name);
}

static Seat seat_in(const Viewpoint *viewpoint, const SceneObject *ship, const Cockpit *cockpit)
{
    if (!viewpoint->own)
        return SEAT_WATCHER;
    bool steering = ship->mover.helm != HELM_UNPILOTED && !(cockpit->lamps & LAMP_AUTOPILOT);
    return steering ? SEAT_PILOT : SEAT_PASSENGER;
}

void viewer_build(Viewer *viewer, const Viewpoint *viewpoint, int thrift, Snapshot *snapshot)
{
    const Scene *scene = viewpoint->scene;
    prepare(viewer, scene);
    snapshot_clear(snapshot);
    snapshot->tick = (uint16_t)scene->tick;
    snapshot->epoch = viewer->epoch;
    snapshot->paused = scene->paused;

    const ScenePilot *aboard = NULL;
    if (viewpoint->ship == SLOT_NONE) {
        snapshot->viewer = (Mover){.pose = frame_pose_out(&scene->anchor, &viewpoint->camera),
                                   .helm = HELM_UNPILOTED};
    } else {
        const SceneObject *ship = &scene->objects[viewpoint->ship];
        aboard = &scene->pilots[ship->crew];
        snapshot->viewer = ship->mover;
        snapshot->seat = seat_in(viewpoint, ship, &aboard->cockpit);
        snapshot->ship = (Aboard){viewpoint->ship, ship->type, ship->marks & MARK_FIRING,
                                  aboard->cockpit, ship->fuse_ticks};
    }
    Pose eye = snapshot->viewer.pose;
    snapshot->viewer.pose = frame_pose_in(&scene->anchor, &eye);

    Gaze gaze = {.position = eye.position,
                 .direction =
                     frame_direction_out(&eye, frame_of_view(snapshot->viewer.input.view).nose),
                 .ship = viewpoint->ship,
                 .side = aboard ? aboard->side : NO_SIDE};
    Selection selection;
    selection_make(&selection, viewer, scene, &gaze, thrift);
    add_departures(viewer, snapshot);
    add_records(scene, &selection, &eye, aboard, snapshot);
    answer_name(viewer, viewpoint, aboard, snapshot);
}
