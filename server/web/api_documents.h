/* The documents under /api/. To add one, write a function of either kind below, and give it a row
 * in DOCUMENTS in api.c. It must tell no more than a delayed spectator knows, and must ask
 * server/world/privacy.h before it names a pilot who is online. */
#pragma once

#include <cJSON.h>

#include "server/instance/instance.h"
#include "server/web/sightings.h"

typedef struct {
    ServerMode mode;
    int64_t public_until_s; /* since 1970; what happened later is within the spectators' delay */
} ApiScope;

typedef struct {
    ApiScope scope;
    const Instance *instance;
    Sightings *sightings;
} LiveView;

/* Adds members to `json` from what is in memory. It runs between ticks, so it must be quick. */
typedef void LiveDocument(const LiveView *view, cJSON *json);

/* Adds members to `json` from the store. It runs on the store's reading thread. */
typedef bool StoredDocument(Database *database, ApiScope scope, cJSON *json, Error *error);

LiveDocument api_status, api_news, api_events, api_cup;
StoredDocument api_leaderboard, api_results, api_records;

/* The systems of one galaxy, counted from 0. */
void api_galaxy(int number, cJSON *json);

/* Whether it has a password or an allow-list. Strangers then get only a short status. */
static inline bool api_is_private(const ServerSettings *settings)
{
    return settings->password[0] || server_is_private(settings);
}

/* For text that a host typed or could have edited, which need not be UTF-8. */
static inline void api_add_text(cJSON *json, const char *name, const char *text)
{
    char plain[SETTING_TEXT_SIZE];
    text_make_plain(text, plain, sizeof plain);
    cJSON_AddStringToObject(json, name, plain);
}
