/* The picture on a chart: suns, jump links, fuel circle, route, the ship, the cursor and the marks
 * of chart_marks.h. */
#pragma once

#include "client/screens/career/chart_map.h"
#include "client/state/server_state.h"
#include "client/ui/ui.h"

/* A `close` chart draws suns to size and names them all. */
void chart_draw(const Ui *ui, const ChartMap *map, const ServerState *server_state, bool close);

/* The whole galaxy with its marks, to illustrate another page. Nothing, if the box is too small. */
void chart_draw_inset(const Ui *ui, Rect box, const ServerState *server_state);

/* What the suns' colours mean, in a row. Returns the width that it took. */
int chart_draw_legend(const Ui *ui, Rect row, const CareerState *career_state);

/* Red for the lawless, through to green for the safe. */
Ink chart_government_ink(Government government);
