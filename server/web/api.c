#include "server/web/api.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "server/instance/json_writing.h"
#include "server/spectate/spectators.h"
#include "server/store/data_folder.h"
#include "server/web/api_documents.h"
#include "server/web/content.h"

#define GALAXY_PATH "/api/galaxy/"
#define RECORDINGS_PATH "/recordings/"

static const double FRESH_S = 1;
static const double DOWNLOAD_BURST_S = 120; /* of the fetch rate, which may be taken at once */

typedef struct {
    const char *path;
    LiveDocument *live; /* one of these two */
    StoredDocument *stored;
    bool for_strangers; /* it is served even if the game is private */
} DocumentKind;

static const DocumentKind DOCUMENTS[] = {
    {"/api/status", .live = api_status, .for_strangers = true},
    {"/api/news", .live = api_news},
    {"/api/events", .live = api_events},
    {"/api/cup", .live = api_cup},
    {"/api/records", .stored = api_records},
    {"/api/leaderboard", .stored = api_leaderboard},
    {"/api/results", .stored = api_results},
};

/* The last text that was made of a document. */
typedef struct {
    char *text; /* NULL if that failed */
    double fresh_until_s;
    bool being_made;
} Cached;

typedef struct {
    StoreRequest request;
    const DocumentKind *kind;
    Cached cached;
    bool made_private; /* whether the game was, when the text was made */
    /* These belong to the store while it is reading. */
    ApiScope scope;
    cJSON *json;
} Document;

struct Api {
    ApiOptions options;
    Document documents[COUNT_OF(DOCUMENTS)];
    Cached galaxies[GALAXY_COUNT];
    Cached recording_list;
    RecordingFolder recordings;
    double downloads_paid_at_s; /* when the fetch rate will have covered all that was sent */
    Sightings sightings;
};

static const Settings *settings_of(const Api *api)
{
    return api->options.instance->options.settings;
}

static bool admit(const Api *api, HttpResponse *response)
{
    return !api_is_private(&settings_of(api)->server) ||
           http_refuse(response, HTTP_FORBIDDEN, "This game is private.");
}

/* Caching */

/* Frees `json`, which is NULL after a failure. */
static void cache_set(Cached *cached, cJSON *json)
{
    cJSON_free(cached->text);
    *cached = (Cached){.text = json ? cJSON_PrintUnformatted(json) : NULL,
                       .fresh_until_s = monotonic_s() + FRESH_S};
    cJSON_Delete(json);
}

static bool cache_needs_making(const Cached *cached)
{
    return !cached->being_made && monotonic_s() >= cached->fresh_until_s;
}

static void cache_serve(const Cached *cached, HttpResponse *response)
{
    if (cached->being_made) {
        response->postponed = true;
    } else if (!cached->text) {
        http_refuse(response, HTTP_UNAVAILABLE, "The server cannot read that just now.");
    } else {
        response->content_type = "application/json";
        text_buffer_puts(&response->body, cached->text);
    }
}

static void resume_requests(const Api *api)
{
    if (api->options.server)
        http_server_resume(api->options.server);
}

/* Documents */

static bool read_document(Database *database, void *request, Error *error)
{
    Document *document = request;
    return document->kind->stored(database, document->scope, document->json, error);
}

static void on_document_read(StoreRequest *request)
{
    Document *document = (Document *)request;
    if (!request->ok) {
        log_warning("cannot read %s: %s", document->kind->path, request->error.text);
        cJSON_Delete(document->json);
    }
    cache_set(&document->cached, request->ok ? document->json : NULL);
    resume_requests(request->owner);
}

static void make_document(Api *api, Document *document)
{
    const Settings *settings = settings_of(api);
    int delay_s = spectators_delay_seconds(settings);
    /* Times are stored in whole seconds, so one more is needed to be sure of the delay. */
    document->scope =
        (ApiScope){game_mode(api->options.instance->game), unix_time_s() - delay_s - (delay_s > 0)};
    document->json = cJSON_CreateObject();
    document->made_private = api_is_private(&settings->server);
    if (document->kind->live) {
        document->kind->live(&(LiveView){document->scope, api->options.instance, &api->sightings},
                             document->json);
        cache_set(&document->cached, document->json);
    } else {
        document->cached.being_made = true;
        store_submit(api->options.instance->store, ACCESS_READ, read_document, &document->request);
    }
}

static void serve_document(void *context, UNUSED const HttpRequest *request, HttpResponse *response)
{
    Document *document = context;
    Api *api = document->request.owner;
    if (!document->kind->for_strangers && !admit(api, response))
        return;
    if (document->made_private != api_is_private(&settings_of(api)->server))
        document->cached.fresh_until_s = 0;
    if (cache_needs_making(&document->cached))
        make_document(api, document);
    http_response_header(response, "cache-control", "no-store");
    cache_serve(&document->cached, response);
}

static void serve_galaxy(void *context, const HttpRequest *request, HttpResponse *response)
{
    Api *api = context;
    int number;
    if (!parse_integer(request->path + strlen(GALAXY_PATH), 1, GALAXY_COUNT, &number,
                       &(Error){0})) {
        http_refuse(response, HTTP_NOT_FOUND, "The galaxies are 1 to %d.", GALAXY_COUNT);
        return;
    }
    Cached *cached = &api->galaxies[number - 1];
    if (!cached->text) {
        cJSON *json = cJSON_CreateObject();
        api_galaxy(number - 1, json);
        cache_set(cached, json);
    }
    if (content_is_wanted(WITCHSPACE_VERSION, request, response))
        cache_serve(cached, response);
}

/* Recordings */

static void on_recordings_listed(void *context, RecordingFolder folder)
{
    Api *api = context;
    free(api->recordings.files);
    api->recordings = folder;
    cJSON *json = cJSON_CreateObject(), *rows = cJSON_AddArrayToObject(json, "recordings");
    for (int i = 0; i < min_int(folder.count, RECORDINGS_LISTED_MAX); i++) {
        cJSON *row = json_add_row(rows);
        cJSON_AddStringToObject(row, "name", folder.files[i].name);
        cJSON_AddNumberToObject(row, "time", (double)folder.files[i].changed_s);
        cJSON_AddNumberToObject(row, "bytes", (double)folder.files[i].bytes);
    }
    cache_set(&api->recording_list, json);
    resume_requests(api);
}

/* Returns false if the request has been refused or postponed. */
static bool await_recordings(Api *api, HttpResponse *response)
{
    if (!admit(api, response))
        return false;
    if (cache_needs_making(&api->recording_list)) {
        api->recording_list.being_made = true;
        recordings_list(api->options.instance->recordings, on_recordings_listed, api);
        api->options.wake(api->options.context);
    }
    response->postponed = api->recording_list.being_made;
    return !response->postponed;
}

static void serve_recording_list(void *api, UNUSED const HttpRequest *request,
                                 HttpResponse *response)
{
    if (await_recordings(api, response))
        cache_serve(&((Api *)api)->recording_list, response);
}

/* A file goes out at full speed, so the host's limit is kept by spacing the downloads. */
static bool take_download_allowance(Api *api, int64_t bytes, HttpResponse *response)
{
    double now_s = monotonic_s(), wait_s = api->downloads_paid_at_s - DOWNLOAD_BURST_S - now_s;
    if (wait_s > 0)
        return http_refuse(response, HTTP_TOO_MANY_REQUESTS,
                           "Many recordings have just been fetched. Try again in %.0f seconds.",
                           ceil(wait_s));
    api->downloads_paid_at_s = fmax(api->downloads_paid_at_s, now_s) +
                               (double)bytes / 1024 / settings_of(api)->match.fetch_kb_per_second;
    return true;
}

/* Only a name that is on the list becomes a path. */
static void serve_recording(void *context, const HttpRequest *request, HttpResponse *response)
{
    Api *api = context;
    if (!await_recordings(api, response))
        return;
    const StoredRecording *file = NULL;
    for (int i = 0; i < api->recordings.count && !file; i++)
        if (strcmp(api->recordings.files[i].name, request->path + strlen(RECORDINGS_PATH)) == 0)
            file = &api->recordings.files[i];
    if (!file) {
        http_refuse(response, HTTP_NOT_FOUND, "There is no such recording.");
    } else if (take_download_allowance(api, request->is_head ? 0 : file->bytes, response)) {
        response->content_type = "application/octet-stream";
        text_buffer_printf(&response->file, "%s/" DATA_RECORDINGS_FOLDER "/%s",
                           api->options.instance->options.folder, file->name);
    }
}

Api *api_open(const ApiOptions *options)
{
    Api *api = allocate(1, sizeof *api);
    api->options = *options;
    HttpServer *server = options->server;
    for (int i = 0; i < COUNT_OF(DOCUMENTS); i++) {
        Document *document = &api->documents[i];
        document->kind = &DOCUMENTS[i];
        document->request = (StoreRequest){.on_done = on_document_read, .owner = api};
        http_server_add_route(server,
                              (HttpRoute){DOCUMENTS[i].path, serve_document, NULL, document});
    }
    http_server_add_route(server, (HttpRoute){GALAXY_PATH "*", serve_galaxy, NULL, api});
    http_server_add_route(server, (HttpRoute){"/api/recordings", serve_recording_list, NULL, api});
    http_server_add_route(server, (HttpRoute){RECORDINGS_PATH "*", serve_recording, NULL, api});
    return api;
}

void api_close(Api *api)
{
    if (!api)
        return;
    api->options.server = NULL;
    store_poll(api->options.instance->store, true);
    for (int i = 0; i < COUNT_OF(DOCUMENTS); i++)
        cJSON_free(api->documents[i].cached.text);
    for (int i = 0; i < GALAXY_COUNT; i++)
        cJSON_free(api->galaxies[i].text);
    cJSON_free(api->recording_list.text);
    free(api->recordings.files);
    free(api);
}
