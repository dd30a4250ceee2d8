/* A Trumble: a ball of fur with eyes. */
#pragma once

#include "client/render/canvas.h"

void trumble_draw(const Canvas *canvas, Point at, double radius, double time_s, Colour fur);
