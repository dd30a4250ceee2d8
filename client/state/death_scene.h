/* The wreckage that a pilot sees after dying. It is a little bubble of the client's own: each piece
 * and the camera is a Mover, advanced tick by tick by the step that the server's object stage and
 * the client's prediction use, and the result is an ordinary view state. */
#pragma once

#include "client/state/view_state.h"
#include "common/base/rng.h"
#include "common/rules/flight/mover.h"

enum { WRECKAGE_PIECES = 7 };

typedef struct {
    ObjectType type;
    Mover mover;
    bool explodes;
    Tick fuse_tick; /* when it does */
} WreckagePiece;

typedef struct {
    Tick tick;
    Mover camera;
    WreckagePiece pieces[WRECKAGE_PIECES + 1]; /* the last is the ship itself */
    Contact contacts[WRECKAGE_PIECES + 1];
    Blast blasts[WRECKAGE_PIECES + 1];
} DeathScene;

void death_scene_begin(DeathScene *scene, ObjectType ship, Rng rng);

/* Runs the scene on to that age. The view points into the scene. */
ViewState death_scene_view(DeathScene *scene, double age_s);
