#include "server/snapshot/viewer.h"

#include <string.h>

/* Finer records are used within these ranges. */
enum { HUGE_WITHIN = 400, NEAR_WITHIN = 1500 };

/* A blip at a wider angle cannot come into view before its next update, so it needs no velocity. */
static const double BLIP_HEADING_COSINE = 0.3;

void viewer_free(Viewer *viewer)
{
    replication_free(&viewer->replication);
    *viewer = (Viewer){0};
}

void viewer_close(Viewer *viewer)
{
    viewer->open = false;
}

static void prepare(Viewer *viewer, const Scene *scene)
{
    if (!viewer->open || viewer->bubble_id != scene->bubble_id ||
        scene->tick < viewer->replication.tick) {
        replication_reset(&viewer->replication);
        viewer->open = true;
        viewer->epoch = (uint8_t)((viewer->epoch + 1) % EPOCH_COUNT);
        viewer->bubble_id = scene->bubble_id;
        viewer->asked = SLOT_NONE;
    }
    replication_begin_snapshot(&viewer->replication, scene);
}

void viewer_prefetch(const Viewer *viewer)
{
    replication_prefetch(&viewer->replication);
    selection_prefetch(&viewer->selection_state, &viewer->replication);
}

void viewer_receive(Viewer *viewer, const InputPacket *packet)
{
    replication_acknowledge(&viewer->replication, packet->ack);
    if (packet->who != SLOT_NONE)
        viewer->asked = packet->who;
}

static bool same_side(const ScenePilot *a, const ScenePilot *b)
{
    return a && b && a->side != NO_SIDE && a->side == b->side;
}

/* Whether to treat `other` as an ally of the ship that the viewer is aboard. Unless it is the
 * viewer's `own` ship they are spectating, and may learn only what is public. */
static bool shown_as_ally(const ScenePilot *aboard, const ScenePilot *other, bool own)
{
    return same_side(aboard, other) && scene_pilot_known_to(other, own ? aboard : NULL);
}

static const ScenePilot *pilot_of(const Scene *scene, const SceneObject *object)
{
    return object->serial == 0 || object->pilot_index == NO_PILOT_INDEX
               ? NULL
               : &scene->pilots[object->pilot_index];
}

/* Without an I.F.F. unit, a pilot learns that a ship is after them only when it fires. */
static bool looks_hostile(const SceneObject *object, const ScenePilot *viewer)
{
    if (object->hostile_to_all || !viewer)
        return object->hostile_to_all || object->quarry != NO_PILOT;
    if (object->type == TYPE_MISSILE)
        return object->quarry == viewer->id;
    for (int i = 0; i < GRUDGES_MAX; i++)
        if (object->grudges[i] == viewer->id)
            return (viewer->cockpit.lamps & LAMP_IFF) || (object->fired_on >> i & 1);
    return false;
}

/* Whether the viewer's weapons cannot hurt it. */
static bool out_of_reach(const Scene *scene, const SceneObject *object, const ScenePilot *viewer,
                         bool own)
{
    if (object->pilot_index != NO_PILOT_INDEX)
        return object->truce || scene->objects[viewer->slot].truce;
    return object->hunter != SLOT_NONE && object->hunter != viewer->slot &&
           !shown_as_ally(viewer, pilot_of(scene, &scene->objects[object->hunter]), own);
}

static uint8_t marks_for(const Scene *scene, const SceneObject *object, const ScenePilot *viewer,
                         bool own)
{
    if (shown_as_ally(viewer, pilot_of(scene, object), own))
        return object->marks | MARK_FRIEND;
    return (uint8_t)(object->marks | (looks_hostile(object, viewer) ? MARK_HOSTILE : 0) |
                     (viewer && out_of_reach(scene, object, viewer, own) ? MARK_PROTECTED : 0));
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
    snapshot->record_count = selection->record_count;
    for (int i = 0; i < selection->record_count; i++) {
        const SceneObject *object = &scene->objects[selection->records[i]];
        ObjectRecord *record = &snapshot->records[i];
        record->slot = selection->records[i];
        record->type = object->type;
        record->marks = marks_for(scene, object, aboard, snapshot->seat >= SEAT_PASSENGER);
        record->fuse_ticks = object->fuse_ticks;
        record->mover = object->mover;
        record->mover.pose = frame_pose_in(eye, &object->mover.pose);
        record->detail = detail_for(object->type, record->mover.pose.position);
    }
}

static void add_blips(const Scene *scene, const Selection *selection, const Pose *eye,
                      const ScenePilot *aboard, Snapshot *snapshot)
{
    Vec3 window = frame_of_view(snapshot->viewer.input.view).nose;
    snapshot->blip_count = selection->blip_count;
    for (int i = 0; i < selection->blip_count; i++) {
        const SceneObject *object = &scene->objects[selection->blips[i]];
        Vec3 seen = frame_point_in(eye, object->mover.pose.position);
        bool ahead = vec_dot(seen, window) > BLIP_HEADING_COSINE * vec_length(seen);
        snapshot->blips[i] = (BlipRecord){
            .slot = selection->blips[i],
            .type = object->type,
            .marks =
                marks_for(scene, object, aboard, snapshot->seat >= SEAT_PASSENGER) & LASTING_MARKS,
            .speed = (int16_t)(ahead * object->mover.motion.speed),
            .position = seen,
            .heading = frame_direction_in(eye, object->mover.pose.nose),
        };
    }
}

static void answer_name(Viewer *viewer, const Viewpoint *viewpoint, const ScenePilot *aboard,
                        Snapshot *snapshot)
{
    const Scene *scene = viewpoint->scene;
    Slot slot = viewer->asked;
    viewer->asked = SLOT_NONE;
    if (slot == SLOT_NONE ||
        (slot != viewpoint->ship && !replication_client_has(&viewer->replication, scene, slot)))
        return;
    const ScenePilot *pilot = pilot_of(scene, &scene->objects[slot]);
    if (!pilot)
        return;
    snapshot->named = slot;
    if (scene_pilot_known_to(pilot, viewpoint->own ? aboard : NULL))
        memcpy(snapshot->name, pilot->name, sizeof snapshot->name);
}

static Seat seat_in(const Viewpoint *viewpoint, const SceneObject *ship, const Cockpit *cockpit)
{
    if (!viewpoint->own)
        return SEAT_WATCHER;
    bool steering = ship->mover.helm != HELM_UNPILOTED && !(cockpit->lamps & LAMP_AUTOPILOT);
    return steering ? SEAT_PILOT : SEAT_PASSENGER;
}

void viewer_build(Viewer *viewer, const Viewpoint *viewpoint, Snapshot *snapshot)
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
        aboard = &scene->pilots[ship->pilot_index];
        snapshot->viewer = ship->mover;
        snapshot->seat = seat_in(viewpoint, ship, &aboard->cockpit);
        snapshot->ship = (ViewerShip){viewpoint->ship, ship->type, ship->marks & MARK_FIRING,
                                      aboard->cockpit, ship->fuse_ticks};
    }
    Pose eye = snapshot->viewer.pose;
    snapshot->viewer.pose = frame_pose_in(&scene->anchor, &eye);

    ViewRay ray = {.position = eye.position,
                   .direction =
                       frame_direction_out(&eye, frame_of_view(snapshot->viewer.input.view).nose),
                   .ship = viewpoint->ship,
                   .side = aboard ? aboard->side : NO_SIDE,
                   .spectator = !viewpoint->own};
    Selection selection;
    selection_make(&selection, &viewer->selection_state, &viewer->replication, scene, &ray);
    replication_list_departures(&viewer->replication, snapshot);
    add_records(scene, &selection, &eye, aboard, snapshot);
    add_blips(scene, &selection, &eye, aboard, snapshot);
    answer_name(viewer, viewpoint, aboard, snapshot);
}
