/* The symbols that stand for contacts, on the scanner and over ships. Each differs from the rest in
 * shape as well as in colour. */
#pragma once

#include "client/render/palette.h"
#include "client/state/view_state.h"

typedef enum {
    BLIP_TRAFFIC,    /* the classic one-sided head */
    BLIP_HOSTILE,    /* a triangle */
    BLIP_IDENTIFIED, /* a T: a hostile, as an I.F.F. unit shows it */
    BLIP_PILOT,      /* a diamond */
    BLIP_FRIEND,     /* a ring */
    BLIP_MISSILE,    /* an X */
    BLIP_STATION,    /* a hollow square */
    BLIP_DEBRIS,     /* a dot */
    BLIP_COUNT,
} Blip;

Blip blip_for(const Contact *contact, bool with_iff);
Ink blip_ink(Blip blip);

/* The symbol extends about `size` pixels from `at`. */
void blip_draw(const Canvas *canvas, Blip blip, Point at, double size, Colour colour);
