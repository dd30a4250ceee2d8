/* The documents that are made from what the server has in memory. */
#include "common/platform/clock.h"
#include "server/instance/community_json.h"
#include "server/instance/cup_json.h"
#include "server/instance/json_writing.h"
#include "server/modes/universe/universe.h"
#include "server/spectate/spectators.h"
#include "server/web/api_documents.h"
#include "server/web/client_files.h"

enum { HEADLINES_MAX = 20 };

static const char *const ACTIVITIES[ACTIVITY_COUNT] = {
    [ACTIVITY_FLYING] = "flying", [ACTIVITY_DOCKED] = "docked", [ACTIVITY_WAITING] = "waiting"};

static void add_pilots(const LiveView *view, cJSON *pilots)
{
    SightingRound shown;
    sightings_take(view->sightings, view->instance->game, monotonic_s(), &shown);
    for (const Sighting *sighting = shown.pilots; sighting < shown.pilots + shown.count;
         sighting++) {
        cJSON *row = json_add_row(pilots);
        cJSON_AddStringToObject(row, "name", sighting->pilot.name);
        if (sighting->located)
            cJSON_AddStringToObject(row, "doing", ACTIVITIES[sighting->pilot.doing]);
        if (sighting->located && view->scope.mode == MODE_UNIVERSE)
            community_json_add_place(row, sighting->pilot.system);
    }
}

void api_status(const LiveView *view, cJSON *json)
{
    const Instance *instance = view->instance;
    const ServerSettings *settings = &instance->options.settings->server;
    char key[PUBLIC_KEY_TEXT_SIZE];
    api_add_text(json, "name", settings->name);
    cJSON_AddStringToObject(json, "key", public_key_to_text(&instance->identity.public_key, key));
    cJSON_AddBoolToObject(json, "browser_client", client_files_exist());
    cJSON_AddBoolToObject(json, "password", settings->password[0]);
    cJSON_AddBoolToObject(json, "private", api_is_private(settings));
    if (api_is_private(settings))
        return;
    GameStats stats = game_stats(instance->game);
    api_add_text(json, "greeting", settings->greeting);
    cJSON_AddStringToObject(json, "mode", MODE_KEYS[game_mode(instance->game)]);
    cJSON_AddStringToObject(json, "mode_title", MODE_TITLES[game_mode(instance->game)]);
    cJSON_AddStringToObject(json, "version", WITCHSPACE_VERSION);
    cJSON_AddNumberToObject(json, "delay_seconds",
                            spectators_delay_seconds(instance->options.settings));
    cJSON_AddNumberToObject(json, "pilot_count", stats.listed_pilots);
    cJSON_AddNumberToObject(json, "max_pilots", stats.listed_places);
    cJSON_AddNumberToObject(json, "spectator_count", stats.spectators);
    cJSON_AddNumberToObject(json, "max_spectators", settings->max_spectators);
    add_pilots(view, cJSON_AddArrayToObject(json, "pilots"));
}

void api_news(const LiveView *view, cJSON *json)
{
    const SharedCache *cache = universe_shared(view->instance->game);
    cJSON *news = cJSON_AddArrayToObject(json, "news");
    for (int i = 0, count = 0; cache && i < cache->headline_count && count < HEADLINES_MAX; i++)
        if (cache->headlines[i].time_s <= view->scope.public_until_s)
            count += cJSON_AddItemToArray(news, community_json_headline(&cache->headlines[i]));
}

void api_events(const LiveView *view, cJSON *json)
{
    cJSON_AddItemToObject(json, "events", community_json_events(view->instance->game));
}

void api_galaxy(int number, cJSON *json)
{
    Galaxy galaxy;
    galaxy_generate(&galaxy, number);
    cJSON *systems = cJSON_AddArrayToObject(json, "systems");
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        const StarSystem *system = &galaxy.systems[i];
        cJSON *row = json_add_row(systems);
        cJSON_AddStringToObject(row, "name", system->name);
        cJSON_AddNumberToObject(row, "x", system->place.x);
        cJSON_AddNumberToObject(row, "y", system->place.y);
        cJSON_AddStringToObject(row, "government", government_name(system->government));
        cJSON_AddStringToObject(row, "economy", economy_name(system->economy));
        cJSON_AddNumberToObject(row, "tech_level", system->tech_level);
    }
}

void api_cup(const LiveView *view, cJSON *json)
{
    cJSON_AddItemToObject(json, "cup", cup_json(view->instance->game, CUP_AS_PUBLISHED));
}
