#include "server/instance/community_json.h"

#include <cJSON.h>

#include "server/modes/universe/universe.h"

void community_json_add_place(cJSON *json, SystemId system)
{
    cJSON_AddStringToObject(json, "system", system_at(system).name);
    cJSON_AddNumberToObject(json, "galaxy", system.galaxy + 1);
    cJSON_AddNumberToObject(json, "system_index", system.index);
}

cJSON *community_json_headline(const Headline *headline)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "id", (double)headline->id);
    cJSON_AddStringToObject(json, "kind", headline_kind_word(headline->kind));
    cJSON_AddNumberToObject(json, "time", (double)headline->time_s);
    community_json_add_place(json, headline->system);
    cJSON_AddStringToObject(json, "text", headline->text);
    return json;
}

static cJSON *event_json(const GalaxyEvent *event)
{
    const GalaxyEventSpec *spec = galaxy_event_spec(event->kind);
    char text[EVENT_TEXT_SIZE];
    galaxy_event_describe(event, text);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "id", event->id);
    cJSON_AddStringToObject(json, "kind", spec->word);
    cJSON_AddStringToObject(json, "title", spec->title);
    community_json_add_place(json, event->system);
    cJSON_AddStringToObject(json, "state", galaxy_event_state_word(event->state));
    cJSON_AddNumberToObject(json, "progress",
                            (double)event->progress_points / EVENT_POINTS_PER_UNIT);
    cJSON_AddNumberToObject(json, "target", (double)event->target_points / EVENT_POINTS_PER_UNIT);
    cJSON_AddStringToObject(json, "units", spec->units);
    cJSON_AddNumberToObject(json, "contributors", event->contributors);
    cJSON_AddNumberToObject(json, "ends", (double)event->ends_s);
    cJSON *leaders = cJSON_AddArrayToObject(json, "leaders");
    for (int i = 0; i < EVENT_LEADERS_MAX && *event->leaders[i]; i++)
        cJSON_AddItemToArray(leaders, cJSON_CreateString(event->leaders[i]));
    cJSON_AddStringToObject(json, "text", text);
    return json;
}

cJSON *community_json_news(const Game *game)
{
    const SharedCache *cache = universe_shared(game);
    cJSON *news = cJSON_CreateArray();
    for (int i = 0; cache && i < cache->headline_count; i++)
        cJSON_AddItemToArray(news, community_json_headline(&cache->headlines[i]));
    return news;
}

cJSON *community_json_events(const Game *game)
{
    const SharedCache *cache = universe_shared(game);
    cJSON *events = cJSON_CreateArray();
    for (int i = cache ? cache->event_count - 1 : -1; i >= 0; i--)
        cJSON_AddItemToArray(events, event_json(&cache->events[i].event));
    return events;
}
