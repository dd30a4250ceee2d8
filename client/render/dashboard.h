/* The instruments under the view: gauges left and right, and the scanner between them.
 *
 * A dashboard paints the whole of its canvas. It keeps its proportions, in the middle of a canvas
 * that is too wide for it. */
#pragma once

#include "client/render/renderer.h"
#include "client/state/view_state.h"

/* How much of the bottom of a window of this size a dashboard should get. */
int dashboard_height(int window_width, int window_height);

/* If the viewer is not aboard a ship, only the scanner and compass are drawn. */
void dashboard_draw(const Canvas *canvas, const Renderer *renderer, const ViewState *view_state);

/* For a split screen: player 1's dials on the left, player 2's on the right, and one scanner. */
void dashboard_draw_twin(const Canvas *canvas, const Renderer *renderer, const ViewState *first,
                         const ViewState *second);
