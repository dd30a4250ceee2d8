/* A universe's news and events as JSON, for witchspace-ctl and the web. All of it is public. */
#pragma once

#include "server/core/game.h"

typedef struct cJSON cJSON;

/* The caller owns each result. The arrays are newest first, and empty unless the game is a
 * universe. Events are those that are open, or that ended in the last three days. */
cJSON *community_json_headline(const Headline *headline);
cJSON *community_json_news(const Game *game);
cJSON *community_json_events(const Game *game);

/* Adds the members that say where something is. */
void community_json_add_place(cJSON *json, SystemId system);
