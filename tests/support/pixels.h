/* Reading back what was drawn. Everything is judged in greyscale. */
#pragma once

#include "client/render/renderer.h"
#include "client/state/view_state.h"

enum { PIXEL_LIT = 80 }; /* brighter than any fill or shading; dimmer than any line */

/* Brightness, from 0 to 255. */
int pixel_grey(const Canvas *canvas, int x, int y);

/* The brightest pixel within `reach` of a point. */
int pixels_peak(const Canvas *canvas, Point at, int reach);

int pixels_lit(const Canvas *canvas, Rect area);

/* How many pixels differ clearly between two canvases of one size. */
int pixels_differing(const Canvas *a, const Canvas *b);

/* A cmocka group's setup and teardown, which give each test a Renderer as its state. */
int pixels_setup(void **state);
int pixels_teardown(void **state);

/* An unmarked contact, lined up with the viewer. */
Contact contact_at(ObjectType type, Vec3 position);

/* A healthy Cobra at rest, with no lasers, among the given contacts. */
ViewState view_state_with(const Contact *contacts, int count);
