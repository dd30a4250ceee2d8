/* What a view shows, as JSON for scripts. */
#pragma once

#include <cJSON.h>

#include "client/state/view_state.h"

/* Adds the ship, contacts and blasts. `view_state` may be NULL. */
void view_state_describe(const ViewState *view_state, cJSON *json);
