#include "server/admin/target_search.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/store/commander_table.h"
#include "server/store/match_tables.h"

enum { RATINGS_LOOKED_AT = 2 * MODE_COUNT };

void target_list_add_connected(TargetList *list, const Request *request)
{
    for (PeopleCursor at = {0}; people_next(&request->instance->clients, &at);) {
        if (actor_sees(&request->actor, &at))
            target_list_add(list, who_of_key(&at.summary.key).text, at.summary.name);
        if (actor_is_owner(&request->actor))
            target_list_add(list, who_of_address(at.summary.ip).text, "");
    }
}

static void add_visitors(TargetList *list, const Visitors *visitors)
{
    for (int i = 0; i < visitors->count; i++)
        target_list_add(list, visitors->items[i].key.text, visitors->items[i].name);
}

static void add_stored(TargetList *list, const PublicKey *key, const char *name)
{
    target_list_add(list, who_of_key(key).text, name);
}

static bool has_name(const TargetList *list, const char *name)
{
    for (int i = 0; i < list->count; i++)
        if (name_equal(list->items[i].name, name))
            return true;
    return false;
}

/* A match reserves no names, so those who have left count only if nobody here has the name, and
 * its ratings only if none of those has. */
static bool add_stored_name(Database *database, TargetSearch *search, const char *name,
                            Error *error)
{
    TargetList *list = &search->candidates;
    CommanderSummary commander;
    LoadResult result = commander_table_find_name(database, name, &commander, error);
    if (result == LOAD_FOUND)
        add_stored(list, &commander.key, commander.name);
    if (result != LOAD_ABSENT || has_name(list, name))
        return result != LOAD_FAILED;
    const TargetList *departed = &search->departed;
    for (int i = 0; i < departed->count; i++)
        if (name_equal(departed->items[i].name, name))
            target_list_add(list, departed->items[i].who.text, departed->items[i].name);
    if (has_name(list, name))
        return true;
    RatingRow ratings[RATINGS_LOOKED_AT];
    int count = rating_table_of_name(database, name, ratings, COUNT_OF(ratings), error);
    for (int i = 0; i < count; i++)
        add_stored(list, &ratings[i].key, ratings[i].name);
    return count >= 0;
}

/* Adds whoever is stored under a key or a name that the words start with. */
static bool add_stored_meanings(Database *database, TargetSearch *search, Error *error)
{
    char *const *words = search->words;
    words += words[1] && strcmp(words[0], "--name") == 0;
    CommanderSummary commander;
    if (public_key_from_text(&commander.key, words[0])) {
        PublicKey key = commander.key;
        LoadResult result = commander_table_find_key(database, &key, &commander, error);
        if (result == LOAD_FOUND)
            add_stored(&search->candidates, &key, commander.name);
        return result != LOAD_FAILED;
    }
    TextBuffer typed = {0};
    bool ok = true;
    char name[NAME_SIZE];
    for (int i = 0; ok && words[i] && i < NAME_CHARACTERS_MAX; i++) {
        text_buffer_printf(&typed, "%s ", words[i]);
        if (!name_clean(text_buffer_text(&typed), name))
            continue;
        ok = add_stored_name(database, search, name, error);
        bool is_address = words == search->words && who_parse(&(Who){0}, words[0], &(Error){0});
        if (search->scope == SEARCH_NEWCOMERS && !words[i + 1] && !is_address &&
            !has_name(&search->candidates, name))
            target_list_add(&search->candidates, who_of_name(name).text, name);
    }
    text_buffer_free(&typed);
    return ok;
}

static bool add_list(Database *database, const Request *request, Error *error)
{
    TargetSearch *search = request_state(request);
    int count = 0;
    AclEntry *entries = acl_table_read_list(database, search->list, unix_time_s(), &count, error);
    if (!entries)
        return false;
    for (int i = 0; i < count; i++) {
        Who who = acl_entry_who(&entries[i]);
        if (actor_is_owner(&request->actor) || !who_is_address(&who))
            target_list_add(&search->candidates, who.text, entries[i].name);
    }
    free(entries);
    return true;
}

static bool search_store(Database *database, const Request *request, Error *error)
{
    TargetSearch *search = request_state(request);
    bool in_list = search->scope == SEARCH_LIST;
    if (!(in_list ? add_list(database, request, error)
                  : add_stored_meanings(database, search, error)))
        return false;
    search->words_taken =
        target_find(&search->found, search->words, search->syntax, &search->candidates,
                    in_list ? "not on the list"
                            : "neither a key (64 hex digits), an IP address nor a range of /8 or "
                              "narrower, nor the name of anybody known here",
                    error);
    return search->words_taken > 0;
}

bool target_search(const Request *request, RequestStep *next)
{
    TargetSearch *search = request_state(request);
    if (!search->words[0])
        return error_set(request->error, "say whom you mean");
    if (request->instance && search->scope != SEARCH_LIST) {
        const Clients *clients = &request->instance->clients;
        target_list_add_connected(&search->candidates, request);
        add_visitors(&search->departed, &clients->departed);
        if (search->scope == SEARCH_NEWCOMERS)
            add_visitors(&search->candidates, &clients->knocks);
    }
    return request_await(request, ACCESS_READ, search_store, next);
}

void target_search_release(void *search)
{
    free(((TargetSearch *)search)->candidates.items);
    free(((TargetSearch *)search)->departed.items);
}
