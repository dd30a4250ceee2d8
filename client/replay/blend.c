#include "client/replay/blend.h"

#include <stdio.h>

#include "common/util.h"

/* An object that moves or turns more than this between two frames has jumped, or its slot has been
 * reused. It is not interpolated. */
static const double LEAP_UNITS = 400, LEAP_COSINE = 0.5;

static Pose pose_at(const Blend *blend, const Moment *moment, const StillObject *object)
{
    int place = blend->later[object->slot];
    const StillObject *later = &moment->after->objects[place];
    const Pose *from = &object->pose, *to = &later->pose;
    if (place >= moment->after->object_count || later->slot != object->slot ||
        later->type != object->type || !vec_within(from->position, to->position, LEAP_UNITS) ||
        vec_dot(from->nose, to->nose) < LEAP_COSINE || vec_dot(from->roof, to->roof) < LEAP_COSINE)
        return *from;
    return pose_mix(from, to, moment->share);
}

/* The pose is left out, because it depends on the viewer. */
static Contact contact_of(const StillObject *object)
{
    return (Contact){.slot = object->slot,
                     .type = object->type,
                     .speed = (double)object->motion.speed * BEATS_PER_SECOND / SPEED_STEPS,
                     .marks = object->marks,
                     .view = object->view,
                     .name = object->name};
}

static void go_aboard(Sky *sky, const StillObject *ship)
{
    Contact contact = contact_of(ship);
    sky_board(sky, &contact);
    sky->handling = ship->handling;
    sky->motion = ship->motion;
    sky->cockpit = ship->cockpit;
}

static uint8_t marks_from(const StillObject *object, const StillObject *aboard)
{
    bool friend = aboard && aboard->side != 0 && aboard->side == object->side;
    return friend ? (object->marks & ~MARK_HOSTILE) | MARK_FRIEND : object->marks;
}

const Sky *blend_sky(Blend *blend, const Moment *moment, const StillObject *aboard,
                     const Pose *camera)
{
    for (int i = 0; i < moment->after->object_count; i++)
        blend->later[moment->after->objects[i].slot] = (uint16_t)i;
    Sky *sky = &blend->sky;
    *sky = (Sky){.time_s = moment->time_s,
                 .viewer = aboard ? pose_at(blend, moment, aboard) : *camera,
                 .slot = SLOT_NONE,
                 .name = "",
                 .contacts = blend->contacts,
                 .blasts = blend->blasts};
    if (aboard)
        go_aboard(sky, aboard);

    for (int i = 0; i < moment->before->object_count; i++) {
        const StillObject *object = &moment->before->objects[i];
        if (object == aboard || object->cockpit.lamps & LAMP_WRECKED)
            continue;
        Pose pose = pose_at(blend, moment, object);
        Contact *contact = &blend->contacts[sky->contact_count++];
        *contact = contact_of(object);
        contact->pose = frame_pose_in(&sky->viewer, &pose);
        contact->marks = marks_from(object, aboard);
    }
    for (int i = 0; i < moment->before->blast_count; i++) {
        const StillBlast *blast = &moment->before->blasts[i];
        double age_s = (blast->age_ticks + moment->ticks_since) / TICKS_PER_SECOND;
        if (age_s < BLAST_SECONDS)
            blend->blasts[sky->blast_count++] =
                (Blast){blast->type, frame_pose_in(&sky->viewer, &blast->pose), age_s, blast->seed};
    }
    return sky;
}

static void add_object(Still *still, StillObject object, const char *name)
{
    snprintf(object.name, sizeof object.name, "%s", name);
    still->objects[still->object_count++] = object;
}

void still_from_sky(Still *still, const Sky *sky)
{
    still->object_count = still->blast_count = 0;
    add_object(still,
               (StillObject){.slot = sky->slot,
                             .type = sky->type,
                             .marks = MARK_PILOT | (sky->firing ? MARK_FIRING : 0),
                             .view = sky->view,
                             .pose = sky->viewer,
                             .motion = sky->motion,
                             .has_dials = true,
                             .handling = sky->handling,
                             .cockpit = sky->cockpit},
               sky->name);
    for (int i = 0; i < min_int(sky->contact_count, SLOT_COUNT - 1); i++) {
        const Contact *contact = &sky->contacts[i];
        Motion motion = {.speed = (int16_t)lround(contact->speed * SPEED_STEPS / BEATS_PER_SECOND)};
        add_object(still,
                   (StillObject){.slot = contact->slot,
                                 .type = contact->type,
                                 .marks = contact->marks,
                                 .view = contact->view,
                                 .pose = frame_pose_out(&sky->viewer, &contact->pose),
                                 .motion = motion},
                   contact->name);
    }
    for (int i = 0; i < min_int(sky->blast_count, STILL_BLASTS_MAX); i++) {
        const Blast *blast = &sky->blasts[i];
        still->blasts[still->blast_count++] =
            (StillBlast){blast->type, frame_pose_out(&sky->viewer, &blast->pose),
                         (uint8_t)(blast->age_s * TICKS_PER_SECOND), blast->seed};
    }
}
