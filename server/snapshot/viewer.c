#include "server/snapshot/viewer.h"

#include <string.h>

#include "common/base/vectors.h"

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
        viewer->selection_state = (SelectionState){0};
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
static bool shows_grudge(const SceneObject *object, const ScenePilot *viewer)
{
    for (int i = 0; i < GRUDGES_MAX; i++)
        if (object->grudges[i] == viewer->id)
            return (viewer->cockpit.lamps & LAMP_IFF) || (object->fired_on >> i & 1);
    return false;
}

/* Who the marks are for. */
typedef struct {
    const Scene *scene;
    const ScenePilot *aboard; /* NULL for a camera */
    bool own;
    bool truce; /* of the ship that they are aboard */
} Observer;

/* Whether only somebody else may hurt it. */
static bool reserved_for_another(const SceneObject *object, const Observer *viewer)
{
    const Scene *scene = viewer->scene;
    return object->hunter != SLOT_NONE && object->pilot_index == NO_PILOT_INDEX &&
           object->hunter != viewer->aboard->slot &&
           !shown_as_ally(viewer->aboard, pilot_of(scene, &scene->objects[object->hunter]),
                          viewer->own);
}

/* Ships and missiles are mixed at random in a crowd, so this branches only on what is rare. */
static inline uint8_t marks_for(const SceneObject *object, const Observer *viewer)
{
    const ScenePilot *aboard = viewer->aboard;
    if (!aboard)
        return object->marks |
               (object->hostile_to_all || object->quarry != NO_PILOT ? MARK_HOSTILE : 0);
    if (aboard->side != NO_SIDE &&
        shown_as_ally(aboard, pilot_of(viewer->scene, object), viewer->own))
        return object->marks | MARK_FRIEND;
    bool missile = object->type == TYPE_MISSILE, piloted = object->pilot_index != NO_PILOT_INDEX;
    bool hostile = object->hostile_to_all | (missile & (object->quarry == aboard->id));
    if (!hostile & !missile & object->holds_grudge)
        hostile = shows_grudge(object, aboard);
    bool out_of_reach =
        (piloted & (object->truce | viewer->truce)) | reserved_for_another(object, viewer);
    return (uint8_t)(object->marks | hostile * MARK_HOSTILE | out_of_reach * MARK_PROTECTED);
}

static Detail detail_for(ObjectType type, Vec3 seen)
{
    double range_squared = vec_dot(seen, seen);
    if (object_is_landmark(type) || range_squared < HUGE_WITHIN * HUGE_WITHIN)
        return DETAIL_HUGE;
    return range_squared < NEAR_WITHIN * NEAR_WITHIN ? DETAIL_NEAR : DETAIL_FAR;
}

static void add_records(const Observer *observer, const Selection *selection, const Pose *pose,
                        Snapshot *snapshot)
{
    snapshot->record_count = selection->record_count;
    for (int i = 0; i < selection->record_count; i++) {
        const SceneObject *object = &observer->scene->objects[selection->records[i]];
        ObjectRecord *record = &snapshot->records[i];
        record->slot = selection->records[i];
        record->type = object->type;
        record->marks = marks_for(object, observer);
        record->fuse_ticks = object->fuse_ticks;
        record->mover = object->mover;
        record->mover.pose = frame_pose_in(pose, &object->mover.pose);
        record->detail = detail_for(object->type, record->mover.pose.position);
    }
}

/* Adds blips that carry the marks in `shown_marks`, and are at rest. */
static void add_blips(const Observer *observer, const BlipSlots *chosen, uint8_t shown_marks,
                      const Pose *window, Snapshot *snapshot)
{
    const Pose frame = *window;
    const Observer viewer = *observer;
    BlipRecord *blip = &snapshot->blips[snapshot->blip_count];
    snapshot->blip_count += chosen->count;
    for (int i = 0; i < chosen->count; i++, blip++) {
        const SceneObject *object = &viewer.scene->objects[chosen->slots[i]];
        blip->slot = chosen->slots[i];
        blip->type = object->type;
        blip->marks = marks_for(object, &viewer) & shown_marks;
        blip->speed = 0;
        blip->position = frame_point_in(&frame, object->mover.pose.position);
    }
}

static void set_in_motion(BlipRecord *blip, const Scene *scene, const Pose *window)
{
    const Mover *mover = &scene->objects[blip->slot].mover;
    blip->speed = mover->motion.speed;
    blip->heading = frame_direction_in(window, mover->pose.nose);
}

static void add_plain_blips(const Observer *observer, const Selection *selection, const Pose *pose,
                            Snapshot *snapshot)
{
    add_blips(observer, &selection->blips, LASTING_MARKS, pose, snapshot);
    Vec3 ahead = frame_of_view(snapshot->viewer.input.view).nose;
    for (int i = 0; i < snapshot->blip_count; i++) {
        BlipRecord *blip = &snapshot->blips[i];
        if (vec_dot(blip->position, ahead) > BLIP_HEADING_COSINE * vec_length(blip->position))
            set_in_motion(blip, observer->scene, pose);
    }
}

WIDEST_VECTORS __attribute__((flatten)) static void add_compact_blips(const Observer *observer,
                                                                      const Selection *selection,
                                                                      const Pose *window,
                                                                      Snapshot *snapshot)
{
    snapshot->compact_blips = true;
    snapshot->blip_view = snapshot->viewer.input.view;
    snapshot->fine_blip_count = selection->fine_blips.count;
    add_blips(observer, &selection->fine_blips, LASTING_MARKS | MARK_FIRING, window, snapshot);
    for (int i = 0; i < snapshot->fine_blip_count; i++)
        set_in_motion(&snapshot->blips[i], observer->scene, window);
    add_blips(observer, &selection->blips, LASTING_MARKS, window, snapshot);
}

/* Version 1 allows only a short fuse, so it hears of a longer one when that has burnt down. */
static void hide_long_fuses(Snapshot *snapshot)
{
    if (snapshot->ship.fuse_ticks > VERSION_1_FUSE_TICKS_MAX)
        snapshot->ship.fuse_ticks = 0;
    for (int i = 0; i < snapshot->record_count; i++)
        if (snapshot->records[i].fuse_ticks > VERSION_1_FUSE_TICKS_MAX)
            snapshot->records[i].fuse_ticks = 0;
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

void viewer_build(Viewer *viewer, const Viewpoint *viewpoint, Extensions extensions,
                  Snapshot *snapshot)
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
    Pose pose = snapshot->viewer.pose;
    snapshot->viewer.pose = frame_pose_in(&scene->anchor, &pose);

    Pose window = frame_window(&pose, snapshot->viewer.input.view);
    bool tracking = extensions & EXTENSION_TRACKING;
    Eye eye = eye_make(&window, viewpoint->ship, aboard ? aboard->side : NO_SIDE, !viewpoint->own,
                       scene->tick);
    Selection selection;
    selection_make(&selection, &viewer->selection_state, &viewer->replication, scene, &eye,
                   tracking);
    replication_list_departures(&viewer->replication, selection.compact, snapshot);
    Observer observer = {scene, aboard, viewpoint->own,
                         aboard && scene->objects[aboard->slot].truce};
    add_records(&observer, &selection, &pose, snapshot);
    if (selection.compact)
        add_compact_blips(&observer, &selection, &window, snapshot);
    else
        add_plain_blips(&observer, &selection, &pose, snapshot);
    if (!tracking)
        hide_long_fuses(snapshot);
    answer_name(viewer, viewpoint, aboard, snapshot);
}
