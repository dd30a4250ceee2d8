#include "client/replay/interpolation.h"

#include <stdio.h>

#include "common/base/util.h"

/* An object that moves or turns more than this between two frames has jumped, or its slot has been
 * reused. It is not interpolated. */
static const double TELEPORT_UNITS = 400, TELEPORT_COSINE = 0.5;

static Pose pose_at(const Interpolator *interpolator, const FramePair *pair,
                    const RecordedObject *object)
{
    int place = interpolator->later[object->slot];
    const RecordedObject *later = &pair->after->objects[place];
    const Pose *from = &object->pose, *to = &later->pose;
    if (place >= pair->after->object_count || later->slot != object->slot ||
        later->type != object->type || !vec_within(from->position, to->position, TELEPORT_UNITS) ||
        vec_dot(from->nose, to->nose) < TELEPORT_COSINE ||
        vec_dot(from->roof, to->roof) < TELEPORT_COSINE)
        return *from;
    return pose_mix(from, to, pair->share);
}

/* The pose is left out, because it depends on the viewer. */
static Contact contact_of(const RecordedObject *object)
{
    return (Contact){.slot = object->slot,
                     .type = object->type,
                     .speed = (double)object->motion.speed * BEATS_PER_SECOND / SPEED_STEPS,
                     .roll = object->motion.roll,
                     .marks = object->marks,
                     .view = object->view,
                     .name = object->name};
}

static void go_aboard(ViewState *view_state, const RecordedObject *ship)
{
    Contact contact = contact_of(ship);
    view_state_board(view_state, &contact);
    view_state->handling = ship->handling;
    view_state->motion = ship->motion;
    view_state->cockpit = ship->cockpit;
}

static uint8_t marks_from(const RecordedObject *object, const RecordedObject *aboard)
{
    bool friend = aboard && aboard->side != 0 && aboard->side == object->side;
    return friend ? (object->marks & ~MARK_HOSTILE) | MARK_FRIEND : object->marks;
}

const ViewState *interpolate_view_state(Interpolator *interpolator, const FramePair *pair,
                                        const RecordedObject *aboard, const Pose *camera)
{
    for (int i = 0; i < pair->after->object_count; i++)
        interpolator->later[pair->after->objects[i].slot] = (uint16_t)i;
    ViewState *view_state = &interpolator->view_state;
    *view_state = (ViewState){.time_s = pair->time_s,
                              .viewer = aboard ? pose_at(interpolator, pair, aboard) : *camera,
                              .slot = SLOT_NONE,
                              .name = "",
                              .contacts = interpolator->contacts,
                              .blasts = interpolator->blasts};
    if (aboard)
        go_aboard(view_state, aboard);

    for (int i = 0; i < pair->before->object_count; i++) {
        const RecordedObject *object = &pair->before->objects[i];
        if (object == aboard || object->cockpit.lamps & LAMP_WRECKED)
            continue;
        Pose pose = pose_at(interpolator, pair, object);
        Contact *contact = &interpolator->contacts[view_state->contact_count++];
        *contact = contact_of(object);
        contact->pose = frame_pose_in(&view_state->viewer, &pose);
        contact->marks = marks_from(object, aboard);
    }
    for (int i = 0; i < pair->before->blast_count; i++) {
        const RecordedBlast *blast = &pair->before->blasts[i];
        double age_s = (blast->age_ticks + pair->ticks_since) / TICKS_PER_SECOND;
        if (age_s < BLAST_SECONDS)
            interpolator->blasts[view_state->blast_count++] = (Blast){
                blast->type, frame_pose_in(&view_state->viewer, &blast->pose), age_s, blast->seed};
    }
    return view_state;
}

static void add_object(RecordingFrame *frame, RecordedObject object, const char *name)
{
    snprintf(object.name, sizeof object.name, "%s", name);
    frame->objects[frame->object_count++] = object;
}

void recording_frame_from_view(RecordingFrame *frame, const ViewState *view_state)
{
    frame->object_count = frame->blast_count = 0;
    add_object(frame,
               (RecordedObject){.slot = view_state->slot,
                                .type = view_state->type,
                                .marks = MARK_PILOT | (view_state->firing ? MARK_FIRING : 0),
                                .view = view_state->view,
                                .pose = view_state->viewer,
                                .motion = view_state->motion,
                                .has_dials = true,
                                .handling = view_state->handling,
                                .cockpit = view_state->cockpit},
               view_state->name);
    for (int i = 0; i < min_int(view_state->contact_count, SLOT_COUNT - 1); i++) {
        const Contact *contact = &view_state->contacts[i];
        Motion motion = {.speed = (int16_t)lround(contact->speed * SPEED_STEPS / BEATS_PER_SECOND)};
        add_object(frame,
                   (RecordedObject){.slot = contact->slot,
                                    .type = contact->type,
                                    .marks = contact->marks,
                                    .view = contact->view,
                                    .pose = frame_pose_out(&view_state->viewer, &contact->pose),
                                    .motion = motion},
                   contact->name);
    }
    for (int i = 0; i < min_int(view_state->blast_count, RECORDED_BLASTS_MAX); i++) {
        const Blast *blast = &view_state->blasts[i];
        frame->blasts[frame->blast_count++] =
            (RecordedBlast){blast->type, frame_pose_out(&view_state->viewer, &blast->pose),
                            (uint8_t)(blast->age_s * TICKS_PER_SECOND), blast->seed};
    }
}
