/* Wireframe models. A hull is closed and convex, so hidden-line removal is simple: a line is
 * visible exactly when a face that it borders, or is painted on, points towards the eye. */
#pragma once

#include "common/base/vec.h"
#include "common/rules/flight/object_type.h"

enum {
    MODEL_VERTICES_MAX = 64,
    MODEL_FACES_MAX = 32,
    MODEL_LINES_MAX = 96,
    MODEL_FACE_CORNERS_MAX = 10,
    MODEL_NO_FACE = 255,
};

typedef struct {
    Vec3 normal;                             /* unit length, outward */
    double offset;                           /* normal . point, for any point on the face */
    uint8_t corners[MODEL_FACE_CORNERS_MAX]; /* points, in order around the face */
    uint8_t corner_count;
} ModelFace;

/* The signed distance of a point from a face's plane. It is positive where the face can be seen. */
static inline double model_face_height(const ModelFace *face, Vec3 point)
{
    return vec_dot(face->normal, point) - face->offset;
}

typedef enum {
    LINE_EDGE,    /* between two faces */
    LINE_MARKING, /* painted on one face: windows, a station's slot */
    LINE_EXHAUST, /* a marking that glows */
    LINE_SPAR,    /* sticks out of the hull: guns, prongs, fins */
} ModelLineKind;

typedef struct {
    uint8_t from, to; /* points */
    uint8_t faces[2]; /* visible when either face is; MODEL_NO_FACE for a spar */
    ModelLineKind kind;
} ModelLine;

typedef struct {
    Vec3 vertices[MODEL_VERTICES_MAX];
    ModelFace faces[MODEL_FACES_MAX];
    ModelLine lines[MODEL_LINES_MAX];
    int vertex_count, face_count, line_count;
    double radius; /* of the sphere about the origin that holds every point */
    Vec3 muzzle;   /* where its laser leaves */
} Model;

/* Builds the faces and lines from the type's shape. The type must have a model. */
void model_build(Model *model, ObjectType type);

/* Part of a line, in fractions of the way along it. It is empty unless `start` < `end`. */
typedef struct {
    double start, end;
} ModelInterval;

/* The part of a spar that the hull may hide from `eye`, which is in the model's frame. Drawing that
 * part before the faces, and the rest after them, hides exactly what should be hidden. */
ModelInterval model_spar_behind(const Model *model, const ModelLine *spar, Vec3 eye);
