/* What the client is showing, as the JSON that a script's `state` step prints. Each open screen
 * adds fields of its own through Screen.describe. */
#pragma once

#include "client/screens/core/context.h"

/* The caller deletes it. */
cJSON *state_describe(const ScreenContext *context, const Canvas *canvas);
