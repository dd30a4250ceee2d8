/* The picture on a chart: stars, fuel circle, route, and marks for the ship, the cursor, the
 * contract and wingmates. */
#pragma once

#include "client/screens/career/chart_map.h"
#include "client/state/server_state.h"
#include "client/ui/ui.h"

/* A `close` chart draws suns to size and names them all. */
void chart_draw(const Ui *ui, const ChartMap *map, const ServerState *server_state, bool close);

/* Red for the lawless, through to green for the safe. */
Ink chart_government_ink(Government government);
