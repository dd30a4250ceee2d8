#include "server/admin/community.h"

#include <cJSON.h>
#include <string.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "server/instance/community_json.h"
#include "server/modes/universe/galaxy_events.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/universe.h"

enum { START_ATTEMPTS_MAX = 8 };

static const double HOUR_S = 3600;

/* A command that is waiting for the shared state to be committed and read back. */
typedef struct {
    RequestStep *next;
    uint64_t batch; /* the number of the one that it waits for */
    GalaxyEventKind kind;
    SystemId system;
    uint32_t id;
    int attempts;
} EventOrder;

static Universe *universe_of(const Request *request)
{
    return request->instance->game->state;
}

static bool await_batch(const Request *request)
{
    const SaveQueue *queue = &universe_of(request)->save_queue;
    const EventOrder *order = request_state(request);
    if (queue->batches_answered < order->batch && !queue->failing)
        return request_await_tick(request, await_batch);
    return order->next(request);
}

static bool commit(const Request *request, RequestStep *next)
{
    const SaveQueue *queue = &universe_of(request)->save_queue;
    EventOrder *order = request_state(request);
    order->next = next;
    order->batch = queue->batches_answered + queue->batch_out + 1;
    save_queue_refresh(universe_of(request));
    return await_batch(request);
}

static bool check_saved(const Request *request)
{
    return !universe_of(request)->save_queue.failing ||
           error_set(request->error, "the server cannot save just now: see its log");
}

/* An empty server runs no ticks, so it may have events that are overdue. */
static bool catch_up(const Request *request, RequestStep *next)
{
    if (!universe_shared(request->instance->game))
        return error_set(request->error, "only a universe has news and events");
    request_new_state(request, sizeof(EventOrder), NULL);
    galaxy_events_settle_due(universe_of(request));
    return commit(request, next);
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
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, name, list(game));
    return request_answer_either(request, json, print);
}

static bool answer_news(const Request *request)
{
    return answer_list(request, "news", community_json_news, print_news);
}

static bool answer_events(const Request *request)
{
    return answer_list(request, "events", community_json_events, print_events);
}

/* If the server cannot save, the list is still worth having. */
static bool list_after_catching_up(const Request *request, RequestStep *answer)
{
    return universe_shared(request->instance->game) ? catch_up(request, answer) : answer(request);
}

bool run_news(const Request *request)
{
    return list_after_catching_up(request, answer_news);
}

bool run_events(const Request *request)
{
    return list_after_catching_up(request, answer_events);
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
    int index = galaxy_find_exact(&galaxy, name);
    system->index = (uint8_t)index;
    return index >= 0 ||
           error_set(error, "galaxy %d has no system called '%.64s'", system->galaxy + 1, name);
}

static bool start_event(const Request *request);

static bool on_started(const Request *request)
{
    EventOrder *order = request_state(request);
    const GalaxyEventSpec *spec = galaxy_event_spec(order->kind);
    StarSystem system = system_at(order->system);
    if (!check_saved(request))
        return false;
    const GalaxyEvent *event = galaxy_events_running_at(universe_of(request), order->system);
    /* An event that broke out elsewhere at the same moment has taken its number. */
    if (!event && ++order->attempts < START_ATTEMPTS_MAX)
        return start_event(request);
    if (!event || event->id != order->id)
        return error_set(request->error, "%s has an event already", system.name);
    log_info("event %u started: %s at %s", (unsigned)order->id, spec->word, system.name);
    text_buffer_printf(request->answer, "Event %u has started: %s at %s, for %d %s.\n",
                       (unsigned)order->id, spec->word, system.name,
                       event->target_points / EVENT_POINTS_PER_UNIT, spec->units);
    return true;
}

static bool start_event(const Request *request)
{
    char *const *operands = request->operands;
    Error *error = request->error;
    EventOrder *order = request_state(request);
    Universe *universe = universe_of(request);
    int pilots = 0;
    if (!check_saved(request) || !parse_kind(operands[0], &order->kind, error) ||
        !parse_system(operands[1], &order->system, error) ||
        (operands[2] && !parse_integer(operands[2], 1, PILOTS_MAX, &pilots, error)))
        return false;
    if (!universe->community_rules.events)
        return error_set(error, "events are off: see rules.events");
    if (!galaxy_event_spec(order->kind)->is_relief && !universe->rules.house.encounters)
        return error_set(error, "nothing would turn up for it: see rules.encounters");
    order->id = galaxy_events_start(universe, order->kind, order->system, pilots);
    return commit(request, on_started);
}

bool run_start_event(const Request *request)
{
    return catch_up(request, start_event);
}

static bool on_stopped(const Request *request)
{
    unsigned id = ((const EventOrder *)request_state(request))->id;
    if (!check_saved(request))
        return false;
    log_info("event %u stopped", id);
    text_buffer_printf(request->answer, "Event %u has stopped, and its work is paid for.\n", id);
    return true;
}

static bool stop_event(const Request *request)
{
    int id = 0;
    Universe *universe = universe_of(request);
    if (!check_saved(request) ||
        !parse_integer(request->operands[0], 1, INT32_MAX, &id, request->error))
        return false;
    const EventRow *row = shared_cache_event(&universe->shared, (uint32_t)id);
    if (!row || row->event.state != GALAXY_EVENT_OPEN)
        return error_set(request->error, "no open event has the number %d: see `events`", id);
    ((EventOrder *)request_state(request))->id = (uint32_t)id;
    galaxy_events_stop(universe, (uint32_t)id);
    return commit(request, on_stopped);
}

bool run_stop_event(const Request *request)
{
    return catch_up(request, stop_event);
}
