#include "client/screens/watch/cameras.h"

#include "client/render/space.h"
#include "common/base/util.h"

static const double BOOM_LAG_S = 0.25, BOOM_SNAP_S = 0.5, BOOM_SNAP_COSINE = 0.3;
static const double CHASE_DIP = 0.11; /* keeps the ship in the picture as the boom lags */
static const double SHOULDER_BACK_RADII = 6.5, SHOULDER_ASIDE_RADII = 1.9, SHOULDER_UP_RADII = 0.9;
static const double FLY_UNITS_PER_S = 1500, FLY_RADIANS_PER_S = 1.1, TETHER_UNITS = 20000;

static Pose contact_from_pose(const ViewState *view_state, const Pose *camera, const Pose *pose)
{
    Pose anchored = frame_pose_out(&view_state->viewer, pose);
    return frame_pose_in(camera, &anchored);
}

static ViewState *move_to(DerivedView *derived, const ViewState *view_state, const Pose *camera,
                          Slot left_out)
{
    ViewState *moved = &derived->view_state;
    *moved = (ViewState){.time_s = view_state->time_s,
                         .viewer = *camera,
                         .system = view_state->system,
                         .slot = SLOT_NONE,
                         .name = "",
                         .contacts = derived->contacts,
                         .blasts = derived->blasts,
                         .blast_count = view_state->blast_count};
    if (view_state_flying(view_state)) {
        Contact *own = &derived->contacts[moved->contact_count++];
        *own = space_own_ship(view_state);
        own->pose = frame_pose_in(camera, &view_state->viewer);
        own->marks |= MARK_PILOT;
        own->name = view_state->name;
    }
    for (int i = 0; i < view_state->contact_count; i++) {
        if (view_state->contacts[i].slot == left_out)
            continue;
        Contact *contact = &derived->contacts[moved->contact_count++];
        *contact = view_state->contacts[i];
        contact->pose = contact_from_pose(view_state, camera, &contact->pose);
    }
    for (int i = 0; i < view_state->blast_count; i++) {
        derived->blasts[i] = view_state->blasts[i];
        derived->blasts[i].pose =
            contact_from_pose(view_state, camera, &view_state->blasts[i].pose);
    }
    return moved;
}

const ViewState *view_from_camera(DerivedView *derived, const ViewState *view_state,
                                  const Pose *camera)
{
    return move_to(derived, view_state, camera, SLOT_NONE);
}

const ViewState *view_from_ship(DerivedView *derived, const ViewState *view_state,
                                const MsgSecondShip *ship)
{
    const Contact *found = NULL;
    for (int i = 0; i < view_state->contact_count; i++)
        if (view_state->contacts[i].slot == ship->slot &&
            !object_is_body(view_state->contacts[i].type))
            found = &view_state->contacts[i];
    if (!found)
        return NULL;
    Pose pose = frame_pose_out(&view_state->viewer, &found->pose);
    ViewState *moved = move_to(derived, view_state, &pose, ship->slot);
    view_state_board(moved, found);
    moved->handling = ship->handling;
    moved->motion = ship->motion;
    moved->cockpit = ship->cockpit;

    /* The first pilot and their friends get the same friend or enemy mark that the second pilot had
     * in the original view. */
    uint8_t allegiance = found->marks & (MARK_HOSTILE | MARK_FRIEND);
    for (int i = 0; i < moved->contact_count; i++) {
        Contact *contact = &derived->contacts[i];
        if (contact->slot == view_state->slot || contact->marks & MARK_FRIEND)
            contact->marks = (contact->marks & ~MARK_FRIEND) | allegiance;
    }
    return moved;
}

const Contact *view_nearest_enemy(const ViewState *view_state)
{
    const Contact *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        double range = vec_length(contact->pose.position);
        if (contact->marks & MARK_FRIEND)
            range += SIGHT_RANGE;
        if (object_kind(contact->type) == KIND_SHIP &&
            contact->marks & (MARK_PILOT | MARK_HOSTILE) && range < least) {
            least = range;
            nearest = contact;
        }
    }
    return nearest;
}

static Pose smooth_axes(ChaseCamera *chase, const ViewState *view_state, const Pose *towards)
{
    double elapsed_s = view_state->time_s - chase->time_s;
    bool cut = chase->slot != view_state->slot || fabs(elapsed_s) > BOOM_SNAP_S ||
               vec_dot(chase->pose.nose, towards->nose) < BOOM_SNAP_COSINE ||
               vec_dot(chase->pose.roof, towards->roof) < BOOM_SNAP_COSINE;
    chase->pose =
        cut ? *towards : pose_mix(&chase->pose, towards, 1 - exp(-fabs(elapsed_s) / BOOM_LAG_S));
    chase->pose.position = towards->position;
    chase->slot = view_state->slot;
    chase->time_s = view_state->time_s;
    return chase->pose;
}

Pose chase_camera_pose(ChaseCamera *chase, const Renderer *renderer, const ViewState *view_state)
{
    Pose arm = smooth_axes(chase, view_state, &view_state->viewer),
         eye = space_chase_eye(renderer, view_state->type);
    eye = pose_facing(eye.position, vec_normalize((Vec3){0, -CHASE_DIP, 1}), eye.roof);
    return frame_pose_out(&arm, &eye);
}

Pose shoulder_camera_pose(ChaseCamera *chase, const Renderer *renderer, const ViewState *view_state,
                          const Contact *enemy)
{
    Vec3 ship = view_state->viewer.position,
         other = frame_point_out(&view_state->viewer, enemy->pose.position);
    Vec3 up = chase->slot == view_state->slot && vec_length(chase->pose.roof) > 0
                  ? chase->pose.roof
                  : view_state->viewer.roof;
    Pose line = pose_facing(ship, vec_normalize(vec_sub(other, ship)), up);
    Pose arm = smooth_axes(chase, view_state, &line);
    Vec3 offset = {SHOULDER_ASIDE_RADII, SHOULDER_UP_RADII, -SHOULDER_BACK_RADII};
    Vec3 eye = frame_point_out(&arm, vec_scale(offset, renderer->models[view_state->type].radius));
    Vec3 between = vec_add(vec_normalize(vec_sub(ship, eye)), vec_normalize(vec_sub(other, eye)));
    return pose_facing(eye, vec_normalize(between), arm.roof);
}

void free_camera_move(Pose *camera, const ViewState *view_state, CameraInput input,
                      double elapsed_s)
{
    double turn = FLY_RADIANS_PER_S * elapsed_s;
    Vec3 nose = frame_direction_out(camera, (Vec3){input.right * turn, input.up * turn, 1});
    Vec3 at = vec_along(camera->position, camera->nose, input.ahead * FLY_UNITS_PER_S * elapsed_s);
    Vec3 away = vec_sub(at, view_state->viewer.position);
    if (vec_length(away) > TETHER_UNITS)
        at = vec_along(view_state->viewer.position, vec_normalize(away), TETHER_UNITS);
    *camera = pose_facing(at, vec_normalize(nose), camera->roof);
}
