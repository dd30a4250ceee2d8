#include "client/screens/watch/rig.h"

#include "client/render/space.h"
#include "common/util.h"

static const double BOOM_LAG_S = 0.25, BOOM_SNAP_S = 0.5, BOOM_SNAP_COSINE = 0.3;
static const double CHASE_DIP = 0.11; /* keeps the ship in the picture as the boom lags */
static const double SHOULDER_BACK_RADII = 6.5, SHOULDER_ASIDE_RADII = 1.9, SHOULDER_UP_RADII = 0.9;
static const double FLY_UNITS_PER_S = 1500, FLY_RADIANS_PER_S = 1.1, TETHER_UNITS = 20000;

static Pose reseen(const Sky *sky, const Pose *camera, const Pose *pose)
{
    Pose anchored = frame_pose_out(&sky->viewer, pose);
    return frame_pose_in(camera, &anchored);
}

static Sky *move_to(Vantage *vantage, const Sky *sky, const Pose *camera, Slot left_out)
{
    Sky *moved = &vantage->sky;
    *moved = (Sky){.time_s = sky->time_s,
                   .viewer = *camera,
                   .slot = SLOT_NONE,
                   .name = "",
                   .contacts = vantage->contacts,
                   .blasts = vantage->blasts,
                   .blast_count = sky->blast_count};
    if (sky_flying(sky)) {
        Contact *own = &vantage->contacts[moved->contact_count++];
        *own = space_own_ship(sky);
        own->pose = frame_pose_in(camera, &sky->viewer);
        own->marks |= MARK_PILOT;
        own->name = sky->name;
    }
    for (int i = 0; i < sky->contact_count; i++) {
        if (sky->contacts[i].slot == left_out)
            continue;
        Contact *contact = &vantage->contacts[moved->contact_count++];
        *contact = sky->contacts[i];
        contact->pose = reseen(sky, camera, &contact->pose);
    }
    for (int i = 0; i < sky->blast_count; i++) {
        vantage->blasts[i] = sky->blasts[i];
        vantage->blasts[i].pose = reseen(sky, camera, &sky->blasts[i].pose);
    }
    return moved;
}

const Sky *vantage_from_camera(Vantage *vantage, const Sky *sky, const Pose *camera)
{
    return move_to(vantage, sky, camera, SLOT_NONE);
}

const Sky *vantage_from_ship(Vantage *vantage, const Sky *sky, const MsgSecondShip *ship)
{
    const Contact *found = NULL;
    for (int i = 0; i < sky->contact_count; i++)
        if (sky->contacts[i].slot == ship->slot && !object_is_body(sky->contacts[i].type))
            found = &sky->contacts[i];
    if (!found)
        return NULL;
    Pose pose = frame_pose_out(&sky->viewer, &found->pose);
    Sky *moved = move_to(vantage, sky, &pose, ship->slot);
    sky_board(moved, found);
    moved->handling = ship->handling;
    moved->motion = ship->motion;
    moved->cockpit = ship->cockpit;

    /* The first pilot and their friends are to the second what the second was to them. */
    uint8_t allegiance = found->marks & (MARK_HOSTILE | MARK_FRIEND);
    for (int i = 0; i < moved->contact_count; i++) {
        Contact *contact = &vantage->contacts[i];
        if (contact->slot == sky->slot || contact->marks & MARK_FRIEND)
            contact->marks = (contact->marks & ~MARK_FRIEND) | allegiance;
    }
    return moved;
}

const Contact *rig_nearest_rival(const Sky *sky)
{
    const Contact *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < sky->contact_count; i++) {
        const Contact *contact = &sky->contacts[i];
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

static Pose swing(Boom *boom, const Sky *sky, const Pose *towards)
{
    double elapsed_s = sky->time_s - boom->time_s;
    bool cut = boom->slot != sky->slot || fabs(elapsed_s) > BOOM_SNAP_S ||
               vec_dot(boom->pose.nose, towards->nose) < BOOM_SNAP_COSINE ||
               vec_dot(boom->pose.roof, towards->roof) < BOOM_SNAP_COSINE;
    boom->pose =
        cut ? *towards : pose_mix(&boom->pose, towards, 1 - exp(-fabs(elapsed_s) / BOOM_LAG_S));
    boom->pose.position = towards->position;
    boom->slot = sky->slot;
    boom->time_s = sky->time_s;
    return boom->pose;
}

Pose rig_chase(Boom *boom, const Renderer *renderer, const Sky *sky)
{
    Pose arm = swing(boom, sky, &sky->viewer), eye = space_chase_eye(renderer, sky->type);
    eye = pose_facing(eye.position, vec_unit((Vec3){0, -CHASE_DIP, 1}), eye.roof);
    return frame_pose_out(&arm, &eye);
}

Pose rig_two_shot(Boom *boom, const Renderer *renderer, const Sky *sky, const Contact *rival)
{
    Vec3 ship = sky->viewer.position, other = frame_point_out(&sky->viewer, rival->pose.position);
    Vec3 up = boom->slot == sky->slot && vec_length(boom->pose.roof) > 0 ? boom->pose.roof
                                                                         : sky->viewer.roof;
    Pose line = pose_facing(ship, vec_unit(vec_sub(other, ship)), up);
    Pose arm = swing(boom, sky, &line);
    Vec3 offset = {SHOULDER_ASIDE_RADII, SHOULDER_UP_RADII, -SHOULDER_BACK_RADII};
    Vec3 eye = frame_point_out(&arm, vec_scale(offset, renderer->models[sky->type].radius));
    Vec3 between = vec_add(vec_unit(vec_sub(ship, eye)), vec_unit(vec_sub(other, eye)));
    return pose_facing(eye, vec_unit(between), arm.roof);
}

void rig_fly(Pose *camera, const Sky *sky, Nudge nudge, double elapsed_s)
{
    double turn = FLY_RADIANS_PER_S * elapsed_s;
    Vec3 nose = frame_direction_out(camera, (Vec3){nudge.right * turn, nudge.up * turn, 1});
    Vec3 at = vec_along(camera->position, camera->nose, nudge.ahead * FLY_UNITS_PER_S * elapsed_s);
    Vec3 away = vec_sub(at, sky->viewer.position);
    if (vec_length(away) > TETHER_UNITS)
        at = vec_along(sky->viewer.position, vec_unit(away), TETHER_UNITS);
    *camera = pose_facing(at, vec_unit(nose), camera->roof);
}
