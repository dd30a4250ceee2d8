#include "server/admin/moderation.h"

#include "proto/text.h"
#include "server/log.h"
#include "server/visitors.h"

static Visitor *find_visitor(const Request *request)
{
    for (Visitor *visitor = visitors_first(request->host); visitor; visitor = visitor_next(visitor))
        if (visitor_is_called(visitor, request->operands[0]))
            return visitor;
    return NULL;
}

bool run_kick(const Request *request)
{
    Visitor *visitor = find_visitor(request);
    if (!visitor)
        return problem_set(request->problem, "'%.80s' is not connected", request->operands[0]);
    for (; visitor; visitor = find_visitor(request)) {
        fprintf(request->answer, "Kicked %s.\n", visitor->login.name);
        visitor_dismiss(request->host, visitor, REFUSAL_KICKED);
    }
    return true;
}

static bool impose(const Request *request, Sanctions *list, const char *done)
{
    const Visitor *visitor = find_visitor(request);
    Who who;
    if (!who_parse(&who, request->operands[0], request->problem)) {
        if (!visitor)
            return problem_set(request->problem, "%s, nor the name of anybody connected",
                               request->problem->text);
        who = visitor->key;
    }
    char reason[SETTING_TEXT_SIZE];
    if (!request_text(request, 1, reason, sizeof reason) ||
        !sanctions_add(list, &who, visitor ? visitor->login.name : "", reason, request->problem))
        return false;
    log_info("%s %s%s%s", done, who.text, *reason ? ": " : "", reason);
    fprintf(request->answer, "%s is %s.\n", who.text, done);
    visitors_enforce(request->host);
    return true;
}

static bool lift(const Request *request, Sanctions *list, const char *done)
{
    if (!sanctions_lift(list, request->operands[0], request->problem))
        return false;
    log_info("%s %s", done, request->operands[0]);
    fprintf(request->answer, "They are %s.\n", done);
    visitors_enforce(request->host);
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
