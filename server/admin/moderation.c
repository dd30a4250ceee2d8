#include "server/admin/moderation.h"

#include <stdlib.h>
#include <string.h>

#include "common/platform/log.h"
#include "server/admin/target.h"
#include "server/store/admin_edit.h"

static int find_connected(Target *target, const Request *request, TargetSyntax syntax,
                          const char *not_found)
{
    TargetList list = {0};
    for (const Client *client = clients_first(&request->instance->clients); client;
         client = client_next(client)) {
        target_list_add(&list, client->key.text, client->login.name);
        target_list_add(&list, client->address.text, "");
    }
    int words = target_find(target, request->operands, syntax, &list, not_found, request->error);
    free(list.items);
    return words;
}

bool run_kick(const Request *request)
{
    Clients *clients = &request->instance->clients;
    Target target;
    if (!find_connected(&target, request, TARGET_LISTED, "not connected"))
        return false;
    for (Client *client = clients_first(clients), *next = NULL; client; client = next) {
        next = client_next(client);
        if (!client_matches(client, &target.who))
            continue;
        text_buffer_printf(request->answer, "Kicked %s.\n", client->login.name);
        clients_kick(clients, client, REFUSAL_KICKED);
    }
    return true;
}

/* The name to keep with a sanction: that of the first client it covers, or of a saved player. */
static void find_name(Target *target, const Request *request)
{
    const Client *client = clients_first(&request->instance->clients);
    while (client && !client_matches(client, &target->who))
        client = client_next(client);
    CommanderSummary stored;
    if (client)
        memcpy(target->name, client->login.name, NAME_SIZE);
    else if (who_is_key(&target->who) &&
             admin_edit_find_now(request->store, target->who.text, &stored))
        memcpy(target->name, stored.name, NAME_SIZE);
}

/* `outcome` is "banned", "unmuted" and so on. For an address, it also names everybody there. */
static void report(const Request *request, const Target *target, const char *outcome,
                   const char *reason)
{
    log_info("%s %s%s%s", outcome, target->who.text, *reason ? ": " : "", reason);
    bool is_key = who_is_key(&target->who);
    if (is_key && target->name[0])
        text_buffer_printf(request->answer, "%s is %s.\n", target_describe(target).text, outcome);
    else
        text_buffer_printf(request->answer, "The %s %s is %s.\n", is_key ? "key" : "address",
                           target->who.text, outcome);
    int named = 0;
    for (const Client *client = clients_first(&request->instance->clients); client && !is_key;
         client = client_next(client))
        if (client_matches(client, &target->who))
            text_buffer_printf(request->answer, "%s %s (%s).\n",
                               named++ ? "It also covers" : "That covers", client->login.name,
                               client->key.text);
    if (!is_key && named == 0 && target->name[0])
        text_buffer_printf(request->answer, "It was listed for %s.\n", target->name);
    if (*reason)
        text_buffer_printf(request->answer, "Reason: %s\n", reason);
}

static bool add_sanction(const Request *request, Sanctions *list, const char *outcome)
{
    Target target;
    char reason[SETTING_TEXT_SIZE];
    int words = find_connected(&target, request, TARGET_ANY_THEN_TEXT,
                               "neither a key (64 hex digits) nor an IPv4 address, nor the name of "
                               "anybody connected");
    if (!words || !request_text(request, words, reason, sizeof reason))
        return false;
    find_name(&target, request);
    if (sanctions_include(list, &target.who))
        return error_set(request->error, "%s is on the list already",
                         target_describe(&target).text);
    if (!sanctions_add(list, &target.who, target.name, reason, request->error))
        return false;
    report(request, &target, outcome, reason);
    clients_enforce(&request->instance->clients);
    return true;
}

static bool remove_sanction(const Request *request, Sanctions *list, const char *outcome)
{
    TargetList listed = {0};
    for (const cJSON *entry = list->entries->child; entry; entry = entry->next)
        target_list_add(&listed, sanction_field(entry, "who"), sanction_field(entry, "name"));
    Target target;
    bool found = target_find(&target, request->operands, TARGET_LISTED, &listed, "not on the list",
                             request->error);
    free(listed.items);
    if (!found || !sanctions_remove(list, &target.who, request->error))
        return false;
    report(request, &target, outcome, "");
    clients_enforce(&request->instance->clients);
    return true;
}

static bool list_sanctions(const Sanctions *list, TextBuffer *answer)
{
    if (!list->entries->child)
        text_buffer_puts(answer, "There are none.\n");
    for (const cJSON *entry = list->entries->child; entry; entry = entry->next) {
        char line[PUBLIC_KEY_TEXT_SIZE + NAME_SIZE + SETTING_TEXT_SIZE + 4];
        snprintf(line, sizeof line, "%s  %s  %s", sanction_field(entry, "who"),
                 sanction_field(entry, "name"), sanction_field(entry, "reason"));
        text_buffer_printf(answer, "%s\n", text_make_plain(line, line, sizeof line));
    }
    return true;
}

bool run_ban(const Request *request)
{
    return add_sanction(request, &request->instance->clients.bans, "banned");
}

bool run_unban(const Request *request)
{
    return remove_sanction(request, &request->instance->clients.bans, "unbanned");
}

bool run_bans(const Request *request)
{
    return list_sanctions(&request->instance->clients.bans, request->answer);
}

bool run_mute(const Request *request)
{
    return add_sanction(request, &request->instance->clients.mutes, "muted");
}

bool run_unmute(const Request *request)
{
    return remove_sanction(request, &request->instance->clients.mutes, "unmuted");
}

bool run_mutes(const Request *request)
{
    return list_sanctions(&request->instance->clients.mutes, request->answer);
}
