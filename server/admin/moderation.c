#include "server/admin/moderation.h"

#include "common/platform/log.h"
#include "proto/codec/text.h"
#include "server/instance/clients.h"

static Client *find_client(const Request *request)
{
    for (Client *client = clients_first(request->host); client; client = client_next(client))
        if (client_is_called(client, request->operands[0]))
            return client;
    return NULL;
}

bool run_kick(const Request *request)
{
    Client *client = find_client(request);
    if (!client)
        return error_set(request->error, "'%.80s' is not connected", request->operands[0]);
    for (; client; client = find_client(request)) {
        fprintf(request->answer, "Kicked %s.\n", client->login.name);
        client_dismiss(request->host, client, REFUSAL_KICKED);
    }
    return true;
}

static bool impose(const Request *request, Sanctions *list, const char *done)
{
    const Client *client = find_client(request);
    Who who;
    if (!who_parse(&who, request->operands[0], request->error)) {
        if (!client)
            return error_set(request->error, "%s, nor the name of anybody connected",
                             request->error->text);
        who = client->key;
    }
    char reason[SETTING_TEXT_SIZE];
    if (!request_text(request, 1, reason, sizeof reason) ||
        !sanctions_add(list, &who, client ? client->login.name : "", reason, request->error))
        return false;
    log_info("%s %s%s%s", done, who.text, *reason ? ": " : "", reason);
    fprintf(request->answer, "%s is %s.\n", who.text, done);
    clients_enforce(request->host);
    return true;
}

static bool lift(const Request *request, Sanctions *list, const char *done)
{
    if (!sanctions_lift(list, request->operands[0], request->error))
        return false;
    log_info("%s %s", done, request->operands[0]);
    fprintf(request->answer, "They are %s.\n", done);
    clients_enforce(request->host);
    return true;
}

static bool show(const Request *request, const Sanctions *list)
{
    if (!list->entries->child)
        fputs("There are none.\n", request->answer);
    for (const cJSON *entry = list->entries->child; entry; entry = entry->next) {
        char line[PUBLIC_KEY_TEXT_SIZE + NAME_SIZE + SETTING_TEXT_SIZE + 4];
        snprintf(line, sizeof line, "%s  %s  %s", sanction_field(entry, "who"),
                 sanction_field(entry, "name"), sanction_field(entry, "reason"));
        fprintf(request->answer, "%s\n", text_make_plain(line, line, sizeof line));
    }
    return true;
}

bool run_ban(const Request *request)
{
    return impose(request, &request->host->bans, "banned");
}

bool run_unban(const Request *request)
{
    return lift(request, &request->host->bans, "unbanned");
}

bool run_bans(const Request *request)
{
    return show(request, &request->host->bans);
}

bool run_mute(const Request *request)
{
    return impose(request, &request->host->mutes, "muted");
}

bool run_unmute(const Request *request)
{
    return lift(request, &request->host->mutes, "unmuted");
}

bool run_mutes(const Request *request)
{
    return show(request, &request->host->mutes);
}
