/* The cup as JSON, for witchspace-ctl and the web page. docs/host/cups.md lists the fields. */
#pragma once

#include <cJSON.h>

#include "server/core/game.h"

/* What is published waits for the spectators' delay. */
typedef enum { CUP_AS_SAVED, CUP_AS_PUBLISHED } CupView;

/* Its "state" is "none" if there is no cup, or the game is not a match. The caller deletes it. */
cJSON *cup_json(const Game *game, CupView view);
