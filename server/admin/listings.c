#include "server/admin/listings.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/spectate/spectators.h"

/* A player's radio is no place for a long list, so it gets only the newest lines. */
enum {
    GAME_LINES_MAX = 20,
    JOURNAL_LINES_MAX = 1000,
    KEY_DIGITS_IN_GAME = 8,
    ENTRY_LINE_SIZE = 512
};

typedef struct {
    AclList list;
    bool json;
    char text[LINE_SIZE];
} ListQuery;

static void print_entry(const Request *request, const AclEntry *entry, TextBuffer *out)
{
    Who who = acl_entry_who(entry);
    bool shorten = request_is_from_game(request) && entry->name[0] && who_is_key(&who);
    char line[ENTRY_LINE_SIZE];
    snprintf(line, sizeof line, "%.*s  %s  %s  (by %s at %s%s%s)",
             shorten ? KEY_DIGITS_IN_GAME : PUBLIC_KEY_TEXT_SIZE,
             who_is_name(&who) ? "not yet joined" : who.text, entry->name,
             entry->list == ACL_STAFF ? STAFF_ROLE_NAMES[entry->role % STAFF_ROLE_COUNT]
                                      : entry->reason,
             entry->author, time_format_utc(entry->since_s, TIME_ISO).text,
             entry->until_s ? ", until " : "",
             entry->until_s ? time_format_utc(entry->until_s, TIME_ISO).text : "");
    text_buffer_printf(out, "%s\n", text_make_plain(line, line, sizeof line));
}

static cJSON *entry_json(const AclEntry *entry)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "who", entry->who);
    cJSON_AddStringToObject(json, "name", entry->name);
    if (entry->list == ACL_STAFF)
        cJSON_AddStringToObject(json, "role", STAFF_ROLE_NAMES[entry->role % STAFF_ROLE_COUNT]);
    cJSON_AddStringToObject(json, "reason", entry->reason);
    cJSON_AddStringToObject(json, "author", entry->author);
    cJSON_AddNumberToObject(json, "since", (double)entry->since_s);
    if (entry->until_s)
        cJSON_AddNumberToObject(json, "until", (double)entry->until_s);
    return json;
}

static bool is_wanted(const Request *request, const AclEntry *entry)
{
    const ListQuery *query = request_state(request);
    Who who = acl_entry_who(entry);
    if (who_is_address(&who) && !actor_is_owner(&request->actor))
        return false;
    if (!query->text[0] || strstr(entry->who, query->text) || strstr(entry->reason, query->text))
        return true;
    char part[NAME_SIZE], folded_part[FOLDED_NAME_SIZE], folded[FOLDED_NAME_SIZE];
    if (!name_clean(query->text, part))
        return false;
    name_fold(part, folded_part);
    name_fold(entry->name, folded);
    return strstr(folded, folded_part) != NULL;
}

static void answer_entries(const Request *request, const AclEntry *entries, int count)
{
    if (((const ListQuery *)request_state(request))->json) {
        cJSON *json = cJSON_CreateArray();
        for (int i = 0; i < count; i++)
            cJSON_AddItemToArray(json, entry_json(&entries[i]));
        request_answer_json(request, json);
        cJSON_Delete(json);
        return;
    }
    int left_out = request_is_from_game(request) ? max_int(count - GAME_LINES_MAX, 0) : 0;
    for (int i = left_out; i < count; i++)
        print_entry(request, &entries[i], request->answer);
    if (left_out > 0)
        text_buffer_printf(request->answer, "There are %d more. Add some text to search.\n",
                           left_out);
    if (count == 0)
        text_buffer_puts(request->answer, "There are none.\n");
}

static bool read_list(Database *database, const Request *request, Error *error)
{
    const ListQuery *query = request_state(request);
    int count = 0, kept = 0;
    AclEntry *entries = acl_table_read_list(database, query->list, unix_time_s(), &count, error);
    if (!entries)
        return false;
    for (int i = 0; i < count; i++)
        if (is_wanted(request, &entries[i]))
            entries[kept++] = entries[i];
    answer_entries(request, entries, kept);
    free(entries);
    return true;
}

static bool show_list(const Request *request, AclList list)
{
    ListQuery *query = request_new_state(request, sizeof *query, NULL);
    const char *first = request->operands[0];
    query->list = list;
    query->json = first && strcmp(first, "--json") == 0 && !request_is_from_game(request);
    return request_text(request, query->json, query->text, sizeof query->text) &&
           request_await(request, ACCESS_READ, read_list, NULL);
}

bool run_bans(const Request *request)
{
    return show_list(request, ACL_BANS);
}

bool run_mutes(const Request *request)
{
    return show_list(request, ACL_MUTES);
}

bool run_allowed(const Request *request)
{
    return show_list(request, ACL_ALLOWED);
}

bool run_roles(const Request *request)
{
    return show_list(request, ACL_STAFF);
}

bool run_knocks(const Request *request)
{
    const Visitors *knocks = &request->instance->clients.knocks;
    int first = request_is_from_game(request) ? max_int(knocks->count - GAME_LINES_MAX, 0) : 0;
    for (const Visitor *knock = knocks->items + first; knock < knocks->items + knocks->count;
         knock++)
        text_buffer_printf(request->answer, "%s  %s  %s  %s\n", knock->key.text, knock->name,
                           time_format_utc(knock->time_s, TIME_ISO).text,
                           actor_is_owner(&request->actor) ? knock->address.text : "");
    if (knocks->count == 0)
        text_buffer_puts(request->answer, "Nobody has knocked.\n");
    return true;
}

static bool search_journal(Database *database, const Request *request, Error *error)
{
    int count = 0, limit = request_is_from_game(request) ? GAME_LINES_MAX : JOURNAL_LINES_MAX;
    JournalLine *lines =
        journal_table_search(database, request_state(request), limit, &count, error);
    if (!lines)
        return false;
    for (int i = count - 1; i >= 0; i--)
        text_buffer_printf(request->answer, "%s %s\n",
                           time_format_utc(lines[i].time_s, TIME_ISO).text,
                           text_make_plain(lines[i].text, lines[i].text, sizeof lines[i].text));
    if (count == 0)
        text_buffer_puts(request->answer, "There is nothing.\n");
    free(lines);
    return true;
}

static bool on_journal_written(const Request *request)
{
    return request_await(request, ACCESS_READ, search_journal, NULL);
}

/* Staff in the game must not use the journal to hear what they otherwise could not hear yet. */
static int delay_seconds(const Request *request, bool reports)
{
    const Client *client = request_client(request);
    if (!client || (reports && !client->player->spectator))
        return 0;
    return spectators_delay_seconds(request->instance->options.settings);
}

static bool show_journal(const Request *request, bool reports)
{
    JournalSearch *search = request_new_state(request, sizeof *search, NULL);
    int delay_s = delay_seconds(request, reports);
    *search = (JournalSearch){.reports = reports,
                              .for_owner = actor_is_owner(&request->actor),
                              .oldest_s = journal_oldest_s(request->journal),
                              .newest_s = delay_s ? unix_time_s() - delay_s - 1 : INT64_MAX};
    journal_flush(request->journal);
    return request_text(request, 0, search->text, sizeof search->text) &&
           request_await(request, ACCESS_WRITE, NULL, on_journal_written);
}

bool run_log(const Request *request)
{
    return show_journal(request, false);
}

bool run_reports(const Request *request)
{
    return show_journal(request, true);
}

bool run_feed(const Request *request)
{
    feed_subscribe(request->admin->feed, request_defer(request));
    return true;
}
