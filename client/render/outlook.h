/* The layers that space_draw() puts together, and what they share: a sky seen through one eye. */
#pragma once

#include "client/render/camera.h"
#include "client/render/space.h"

typedef struct {
    Camera camera;
    const Renderer *renderer;
    const Sky *sky;
    Pose eye; /* in the viewer's frame */
} Outlook;

static inline Colour outlook_ink(const Outlook *outlook, Ink ink)
{
    return renderer_ink(outlook->renderer, ink);
}

/* For whatever flickers: a number that changes every beat, or never with reduced flashing. */
static inline uint64_t outlook_flicker(const Outlook *outlook)
{
    if (outlook->renderer->look.reduced_flashing)
        return 0;
    return (uint64_t)llround(outlook->sky->time_s * BEATS_PER_SECOND);
}

static inline Ink laser_ink(LaserKind laser)
{
    return laser == LASER_NONE ? INK_PULSE_LASER : INK_PULSE_LASER + (laser - LASER_PULSE);
}

enum { DUST_RANGE = 700 }; /* from the eye, within which motes show */

#define SIGHTS_RADIANS 0.042 /* from the middle to the tip of an arm */

void stars_draw(const Outlook *outlook);
void stars_draw_dust(const Outlook *outlook);

/* Every `pose` below is in the eye's frame. */

/* A planet or a sun. */
void globe_draw(const Outlook *outlook, ObjectType type, const Pose *pose);

/* Anything that has a model. */
void wireframe_draw(const Outlook *outlook, const Contact *contact, const Pose *pose);

void blast_draw(const Outlook *outlook, const Blast *blast, const Pose *pose);

/* A beam that leaves `muzzle` along `direction`. */
void beam_draw(const Outlook *outlook, Vec3 muzzle, Vec3 direction, Ink ink);

/* The viewer's own beam, from inside the cockpit. */
void beam_draw_own(const Outlook *outlook);

/* Names, allegiances, the missile lock, and an arrow to the nearest threat. */
void tags_draw(const Outlook *outlook, int covered_top);

void visor_draw_sights(const Outlook *outlook);
void visor_draw_damage(const Outlook *outlook, DamageFlash *flash);
void visor_draw_ecm(const Outlook *outlook);
