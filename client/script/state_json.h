/* What the client is showing, as JSON for scripts. A screen adds fields of its own through
 * Screen.describe, and what the server has told us adds them through server_state_describe. */
#pragma once

#include "client/app/app.h"

/* The caller deletes it. */
cJSON *state_describe(App *app);

/* Adds the ship, contacts and blasts. `view_state` may be NULL. */
void view_state_describe(const ViewState *view_state, cJSON *json);

/* Adds a new object to an array, and returns it. */
cJSON *json_add_item(cJSON *array);
