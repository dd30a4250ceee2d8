/* A shape is the short description from which model_build() makes a model.
 *
 * The hull is the convex hull of a few corners and their mirror images. A decal is a flat drawing
 * that is projected from one side onto the faces beneath it. */
#pragma once

#include "client/models/model.h"

typedef enum { MIRROR_X = 1 << 0, MIRROR_Y = 1 << 1, MIRROR_Z = 1 << 2 } Mirror;

/* Where a decal is projected from, and the two coordinates that it is drawn in. */
typedef enum {
    FROM_ABOVE,  /* x, z */
    FROM_BELOW,  /* x, z */
    FROM_AHEAD,  /* x, y */
    FROM_ASTERN, /* x, y */
    FROM_RIGHT,  /* z, y */
    FROM_LEFT,   /* z, y */
} DecalSide;

typedef struct {
    double u, v;
} DecalPoint;

typedef struct {
    ModelLineKind kind;
    bool closed; /* the last point joins the first */
    DecalSide side;
    const DecalPoint *vertices;
    int count;
} Decal;

typedef struct {
    const Vec3 *items;
    int count;
} ShapePoints;

typedef struct {
    const Decal *items;
    int count;
} ShapeDecals;

typedef struct {
    int mirrors; /* Mirror bits. Decals take MIRROR_X alone, so that roof and belly can differ. */
    ShapePoints corners;
    ShapePoints spar; /* one run of lines outside the hull */
    ShapePoints gun;  /* a spike from its root to the muzzle */
    ShapeDecals decals;
} Shape;

/* The shape of a type that has a model. */
const Shape *shape_of(ObjectType type);
