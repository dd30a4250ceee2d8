/* The broad phase for collisions and aiming (sort and sweep). It keeps all positions in one array,
 * sorted along the anchor's x axis, so that a query need not visit every object. That axis is the
 * same whoever is player 1. */
#pragma once

#include "server/world/bubble.h"

/* Once a tick, after everything has moved. */
void sweep_sort(Bubble *bubble);

/* The objects that may be in the sights of `window`; the exact test is the caller's. */
typedef struct {
    const Bubble *bubble;
    Vec3 from, direction;
    Vec3 across;   /* a unit vector at right angles to both the beam and the x axis */
    int next, end; /* the part of the sweep that the beam spans */
} Ray;

Ray sweep_ray(const Bubble *bubble, const Pose *window);

/* NULL when there are no more. */
Object *ray_next(Ray *ray);
