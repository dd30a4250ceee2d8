/* Guidance for docking by hand: a lane of gates leading to the station's slot, a dial round the
 * sights that compares the slot's angle with the ship's wings, and a line of advice. All three use
 * the same checks as the server. */
#pragma once

#include "client/render/render_view.h"

void docking_aid_draw(const RenderView *render_view);

/* Reserves the dial and the advice, while they show. */
void docking_aid_reserve(const RenderView *render_view, Occupancy *taken);

/* The advice, such as "ROLL LEFT", or "" if there is none. */
const char *docking_aid_advice(const ViewState *view_state);
