#include "server/admin/community.h"

#include <cJSON.h>
#include <string.h>
#include <strings.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "server/instance/community_json.h"
#include "server/modes/universe/galaxy_events.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/universe.h"

static const double HOUR_S = 3600;

static bool commit(const Request *request, Universe *universe)
{
    return save_queue_flush(universe) ||
           error_set(request->error, "the server cannot save just now: see its log");
}

/* An empty server runs no ticks, so it may have events that are overdue. */
static Universe *catch_up(const Request *request)
{
    Game *game = request->instance->game;
    if (!universe_shared(game)) {
        error_set(request->error, "only a universe has news and events");
        return NULL;
    }
    galaxy_events_settle_due(game->state);
    return commit(request, game->state) ? game->state : NULL;
}

static void print_news(const cJSON *json, TextBuffer *out)
{
    const cJSON *news = json->child;
    for (const cJSON *item = news->child; item; item = item->next)
        text_buffer_printf(out, "%6.1f h ago  %s\n",
                           ((double)unix_time_s() - member_number(item, "time")) / HOUR_S,
                           member_text(item, "text"));
    if (!news->child)
        text_buffer_puts(out, "There is no news.\n");
}

static void print_events(const cJSON *json, TextBuffer *out)
{
    const cJSON *events = json->child;
    for (const cJSON *item = events->child; item; item = item->next) {
        double hours = (member_number(item, "ends") - (double)unix_time_s()) / HOUR_S;
        text_buffer_printf(
            out, "%4.0f  %-9s  %.0f/%-8s  %-7s  %.0f of %.0f %s by %.0f; %.1f h %s\n",
            member_number(item, "id"), member_text(item, "kind"), member_number(item, "galaxy"),
            member_text(item, "system"), member_text(item, "state"),
            floor(member_number(item, "progress")), member_number(item, "target"),
            member_text(item, "units"), member_number(item, "contributors"), fabs(hours),
            hours > 0 ? "left" : "ago");
    }
    if (!events->child)
        text_buffer_puts(out, "There are none.\n");
}

static bool answer_list(const Request *request, const char *name, cJSON *(*list)(const Game *),
                        void (*print)(const cJSON *, TextBuffer *))
{
    Game *game = request->instance->game;
    if (universe_shared(game))
        catch_up(request); /* if it cannot save, the list is still worth having */
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, name, list(game));
    return request_answer_either(request, json, print);
}

bool run_news(const Request *request)
{
    return answer_list(request, "news", community_json_news, print_news);
}

bool run_events(const Request *request)
{
    return answer_list(request, "events", community_json_events, print_events);
}

static bool parse_kind(const char *word, GalaxyEventKind *kind, Error *error)
{
    for (*kind = 0; *kind < GALAXY_EVENT_KINDS; ++*kind)
        if (strcmp(word, galaxy_event_spec(*kind)->word) == 0)
            return true;
    return error_set(error, "'%.64s' is none of famine, plague, siege, incursion and rush", word);
}

/* "Lave", or "2/Name" for another galaxy than the first. */
static bool parse_system(const char *word, SystemId *system, Error *error)
{
    bool numbered = word[0] >= '1' && word[0] < '1' + GALAXY_COUNT && word[1] == '/';
    const char *name = numbered ? word + 2 : word;
    system->galaxy = (uint8_t)(numbered ? word[0] - '1' : 0);
    Galaxy galaxy;
    galaxy_generate(&galaxy, system->galaxy);
    int index = galaxy_find(&galaxy, name);
    system->index = (uint8_t)index;
    return (index >= 0 && strcasecmp(galaxy.systems[index].name, name) == 0) ||
           error_set(error, "galaxy %d has no system called '%.64s'", system->galaxy + 1, name);
}

bool run_start_event(const Request *request)
{
    char *const *operands = request->operands;
    Error *error = request->error;
    GalaxyEventKind kind = 0;
    SystemId system = {0};
    int pilots = 0;
    Universe *universe = catch_up(request);
    if (!universe || !parse_kind(operands[0], &kind, error) ||
        !parse_system(operands[1], &system, error) ||
        (operands[2] && !parse_integer(operands[2], 1, PILOTS_MAX, &pilots, error)))
        return false;
    const GalaxyEventSpec *spec = galaxy_event_spec(kind);
    if (!universe->community_rules.events)
        return error_set(error, "events are off: see rules.events");
    if (!spec->is_relief && !universe->rules.house.encounters)
        return error_set(error, "nothing would turn up for it: see rules.encounters");

    uint32_t id = galaxy_events_start(universe, kind, system, pilots);
    if (!commit(request, universe))
        return false;
    const GalaxyEvent *event = galaxy_events_running_at(universe, system);
    if (!event || event->id != id)
        return error_set(error, "%s has an event already", system_at(system).name);
    log_info("event %u started: %s at %s", (unsigned)id, spec->word, system_at(system).name);
    text_buffer_printf(request->answer, "Event %u has started: %s at %s, for %d %s.\n",
                       (unsigned)id, spec->word, system_at(system).name,
                       event->target_points / EVENT_POINTS_PER_UNIT, spec->units);
    return true;
}

bool run_stop_event(const Request *request)
{
    int id = 0;
    Universe *universe = catch_up(request);
    if (!universe || !parse_integer(request->operands[0], 1, INT32_MAX, &id, request->error))
        return false;
    const EventRow *row = shared_cache_event(&universe->shared, (uint32_t)id);
    if (!row || row->event.state != GALAXY_EVENT_OPEN)
        return error_set(request->error, "no open event has the number %d: see `events`", id);
    galaxy_events_stop(universe, (uint32_t)id);
    if (!commit(request, universe))
        return false;
    log_info("event %d stopped", id);
    text_buffer_printf(request->answer, "Event %d has stopped, and its work is paid for.\n", id);
    return true;
}
