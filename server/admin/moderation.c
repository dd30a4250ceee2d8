#include "server/admin/moderation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/admin/duration.h"
#include "server/admin/target_search.h"
#include "server/instance/client_access.h"

/* How long the allow-list keeps a name that no key has used. */
enum { UNUSED_NAME_KEPT_S = 7 * 24 * 60 * 60 };

static bool may_act_on(const Request *request, const Who *who)
{
    return !request->instance ||
           actor_may_act_on(&request->actor, &request->instance->clients, who, request->error);
}

/* All the words are tried as a name first, since a name may have spaces in it. */
static int find_connected(const Request *request, Target *target)
{
    TargetList list = {0};
    target_list_add_connected(&list, request);
    int words = target_find(target, request->operands, TARGET_LISTED, &list, "", request->error);
    if (!words)
        words = target_find(target, request->operands, TARGET_LISTED_THEN_TEXT, &list,
                            "not connected", request->error);
    free(list.items);
    return words;
}

static bool is_meant(const PeopleCursor *person, const Who *who)
{
    Who key = who_of_key(&person->summary.key);
    return person->client ? client_matches(person->client, who)
                          : who_equal(&key, who) || who_covers(who, person->summary.ip);
}

static void kick(const Request *request, const PeopleCursor *person, const char *reason)
{
    Clients *clients = &request->instance->clients;
    const ClientSummary *summary = &person->summary;
    Who key = who_of_key(&summary->key);
    if (!actor_may_act_on(&request->actor, clients, &key, &(Error){0}))
        return;
    text_buffer_printf(request->answer, "Kicked %s.\n", summary->name);
    request_record(request, summary->scrambled, "kicked %s (%s)%s%s", summary->name, key.text,
                   *reason ? ": " : "", reason);
    if (person->client) {
        client_explain_dismissal(person->client, reason, 0);
        clients_kick(clients, clients_find_player(clients, person->id), REFUSAL_KICKED);
        return;
    }
    NodeMessage message = {NODE_KICK, .to = summary->key};
    snprintf(message.text, sizeof message.text, "%s", reason);
    node_tell(clients->node, &message);
}

bool run_kick(const Request *request)
{
    Clients *clients = &request->instance->clients;
    Target target;
    char reason[LINE_SIZE];
    int words = find_connected(request, &target);
    if (!words || !request_text(request, words, reason, sizeof reason) ||
        !may_act_on(request, &target.who))
        return false;
    /* The cursor moves on first, because a kick frees the client. */
    PeopleCursor next = {0};
    for (bool more = people_next(clients, &next); more;) {
        PeopleCursor person = next;
        more = people_next(clients, &next);
        if (is_meant(&person, &target.who))
            kick(request, &person, reason);
    }
    return true;
}

/* One entry on its way into a list, or out of it. */
typedef struct {
    TargetSearch search;
    bool removes;
    const char *outcome; /* completes "Jameson is ..." */
    int64_t duration_s;  /* 0 for no end */
    StaffRole role;
    AclEntry entry;
} Change;

static Change *begin_change(const Request *request, AclList list, const char *outcome)
{
    Change *change = request_new_state(request, sizeof *change, target_search_release);
    change->search = (TargetSearch){.words = request->operands, .syntax = TARGET_ANY, .list = list};
    change->outcome = outcome;
    return change;
}

static void name_those_covered(const Request *request, const Target *target)
{
    int named = 0;
    const Instance *instance = request->instance;
    for (PeopleCursor at = {0}; instance && people_next(&instance->clients, &at);) {
        Who key = who_of_key(&at.summary.key);
        if (is_meant(&at, &target->who) && clients_role_of(&instance->clients, &key) == STAFF_NONE)
            text_buffer_printf(request->answer, "%s %s (%s).\n",
                               named++ ? "It also covers" : "That covers", at.summary.name,
                               key.text);
    }
    if (named == 0 && target->name[0])
        text_buffer_printf(request->answer, "It was listed for %s.\n", target->name);
}

static void describe_change(const Request *request, const Change *change)
{
    const Target *target = &change->search.found;
    const AclEntry *entry = &change->entry;
    char outcome[LINE_SIZE];
    snprintf(outcome, sizeof outcome, "%s%s%s", change->outcome, entry->until_s ? " until " : "",
             entry->until_s ? time_format_utc(entry->until_s, TIME_ISO).text : "");
    bool is_address = who_is_address(&target->who), in_game = request_is_from_game(request);
    request_record(request, is_address, "%s is %s%s%s", target_describe(target).text, outcome,
                   *entry->reason ? ": " : "", entry->reason);

    TargetText subject = target_describe(target);
    if (!who_is_key(&target->who) || !target->name[0])
        subject.text[0] = 'T'; /* it starts with "the" */
    else if (in_game)
        snprintf(subject.text, sizeof subject.text, "%s", target->name);
    text_buffer_printf(request->answer, "%s is %s.\n", subject.text, outcome);
    if (is_address)
        name_those_covered(request, target);
    if (*entry->reason && !in_game)
        text_buffer_printf(request->answer, "Reason: %s\n", entry->reason);
    if (who_is_name(&target->who) && !change->removes)
        text_buffer_puts(
            request->answer,
            "The first key to join under it takes its place, so keep the name private.\n");
}

static void note_settings(const Request *request, const Change *change)
{
    const Clients *clients = &request->instance->clients;
    const Who *who = &change->search.found.who;
    AclList list = change->entry.list;
    if (list == ACL_ALLOWED && !server_is_private(clients->settings))
        text_buffer_puts(request->answer, "Anybody may join, until server.private is set.\n");
    if (list == ACL_STAFF && clients_role_of(clients, who) != change->role)
        text_buffer_puts(request->answer, "They stay an owner while server.owners lists them.\n");
}

static bool on_committed(const Request *request)
{
    const Change *change = request_state(request);
    describe_change(request, change);
    if (!request->instance)
        return true;
    Clients *clients = &request->instance->clients;
    const Who *who = &change->search.found.who;
    if (change->removes)
        acl_remove(&clients->acl, change->entry.list, who);
    else
        acl_put(&clients->acl, &change->entry);
    visitors_remove(&clients->knocks, who);
    node_tell(clients->node, &(NodeMessage){.kind = NODE_ACCESS_CHANGED});
    note_settings(request, change);
    clients_enforce(clients, who);
    return true;
}

static bool commit(Database *database, const Request *request, Error *error)
{
    const Change *change = request_state(request);
    const AclEntry *entry = &change->entry;
    if (change->removes)
        return acl_table_delete(database, entry, error);
    AclEntry earlier = *entry;
    LoadResult result = acl_table_find(database, &earlier, entry->since_s, error);
    if (result == LOAD_FOUND && earlier.until_s == 0 && earlier.role == entry->role)
        return error_set(error, "%s is on the list already",
                         target_describe(&change->search.found).text);
    return result != LOAD_FAILED &&
           (result == LOAD_FOUND ||
            acl_table_make_room(database, entry->list, entry->since_s, error)) &&
           acl_table_put(database, entry, error);
}

/* An address is listed with the name of the first person there, as a reminder. */
static void name_address(const Request *request, Target *target)
{
    PeopleCursor at = {0};
    while (request->instance && !target->name[0] && people_next(&request->instance->clients, &at))
        if (is_meant(&at, &target->who))
            memcpy(target->name, at.summary.name, NAME_SIZE);
}

static bool on_found(const Request *request)
{
    Change *change = request_state(request);
    Target *target = &change->search.found;
    if (!may_act_on(request, &target->who))
        return false;
    if (change->search.list == ACL_STAFF && !who_is_key(&target->who))
        return error_set(request->error, "a role goes to a key or a name, and never to an address");
    if (who_is_address(&target->who))
        name_address(request, target);
    if (who_is_name(&target->who) && !change->removes)
        change->duration_s = UNUSED_NAME_KEPT_S;
    const Actor *actor = &request->actor;
    AclEntry *entry = &change->entry;
    *entry = acl_entry_new(change->search.list, &target->who, target->name,
                           privacy_reveals(actor->privacy, PRIVACY_PUBLIC) ? actor->name : "staff");
    entry->until_s = change->duration_s ? entry->since_s + change->duration_s : 0;
    entry->role = change->role;
    return request_text(request, change->search.words_taken, entry->reason, sizeof entry->reason) &&
           request_await(request, ACCESS_WRITE, commit, on_committed);
}

/* Takes "--for 2h" or "--for=2h" out of the operands, wherever it is. */
static bool take_duration(const Request *request, int64_t *seconds)
{
    static const char JOINED[] = "--for=";
    for (int i = 0; request->operands[i]; i++) {
        const char *word = request->operands[i];
        bool is_joined = strncmp(word, JOINED, strlen(JOINED)) == 0;
        if (!is_joined && strcmp(word, "--for") != 0)
            continue;
        const char *length = is_joined ? word + strlen(JOINED) : request->operands[i + 1];
        if (!duration_parse(length ? length : "", seconds, request->error))
            return false;
        request_drop_operand(request, i);
        if (!is_joined)
            request_drop_operand(request, i);
        break;
    }
    return true;
}

static bool add_sanction(const Request *request, AclList list, const char *outcome)
{
    Change *change = begin_change(request, list, outcome);
    change->search.syntax = TARGET_ANY_THEN_TEXT;
    return take_duration(request, &change->duration_s) && target_search(request, on_found);
}

static bool remove_entry(const Request *request, AclList list, const char *outcome)
{
    Change *change = begin_change(request, list, outcome);
    change->removes = true;
    change->search.syntax = TARGET_LISTED;
    change->search.scope = SEARCH_LIST;
    return target_search(request, on_found);
}

bool run_ban(const Request *request)
{
    return add_sanction(request, ACL_BANS, "banned");
}

bool run_unban(const Request *request)
{
    return remove_entry(request, ACL_BANS, "unbanned");
}

bool run_mute(const Request *request)
{
    return add_sanction(request, ACL_MUTES, "muted");
}

bool run_unmute(const Request *request)
{
    return remove_entry(request, ACL_MUTES, "unmuted");
}

bool run_allow(const Request *request)
{
    begin_change(request, ACL_ALLOWED, "on the allow-list")->search.scope = SEARCH_NEWCOMERS;
    return target_search(request, on_found);
}

bool run_disallow(const Request *request)
{
    return remove_entry(request, ACL_ALLOWED, "off the allow-list");
}

bool run_role(const Request *request)
{
    static const char *const OUTCOMES[STAFF_ROLE_COUNT] = {"now an ordinary player",
                                                           "now a moderator", "now an owner"};
    int last = 0;
    while (request->operands[last + 1])
        last++;
    StaffRole role = 0;
    while (role < STAFF_ROLE_COUNT && strcmp(request->operands[last], STAFF_ROLE_NAMES[role]) != 0)
        role++;
    if (role == STAFF_ROLE_COUNT)
        return error_set(request->error, "a role is owner, moderator or player");
    if (role == STAFF_OWNER && !request->actor.is_host)
        return error_set(request->error, "only witchspace-ctl makes owners");
    request_drop_operand(request, last);
    Change *change = begin_change(request, ACL_STAFF, OUTCOMES[role]);
    change->role = role;
    change->removes = role == STAFF_NONE;
    if (change->removes) { /* they may have been given the role by a name that is now forgotten */
        change->search.syntax = TARGET_LISTED;
        change->search.scope = SEARCH_LIST;
    }
    return target_search(request, on_found);
}
