#include "server/discovery/inviter.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/platform/log.h"

_Static_assert((int)JOIN_WAY_COUNT <= (int)ADVICE_LINES_MAX, "each way in needs a line");

static const char *const SUBJECTS[JOIN_WAY_COUNT] = {
    [JOIN_BY_LAN] = "friends on this network",
    [JOIN_BY_ROUTER] = "friends on the internet",
    [JOIN_BY_DIRECTORY] = "friends who use the directory",
    [JOIN_BY_RELAY] = "friends who cannot reach this machine",
    [JOIN_BY_OPEN_PORT] = "a check from outside",
};

static void add_if_known(Invitation *invitation, const ServerAddress *address)
{
    if (address->port)
        invitation_add_address(invitation, address);
}

/* A browser can only go where the link starts, so that is the likeliest place to answer by TCP. A
 * relay comes before any address that may change, because a browser keeps its keys by address. */
static Invitation invitation_of(const Routes *routes)
{
    Invitation invitation = {.relay = routes->relay,
                             .page_at_relay = routes->relay.port && !routes->published.port,
                             .has_key = true,
                             .key = routes->key};
    if (!server_address_equal(&routes->directory, &routes->relay))
        invitation.directory = routes->directory;
    add_if_known(&invitation, &routes->published);
    add_if_known(&invitation, &routes->checked);
    add_if_known(&invitation, &routes->mapped);
    add_if_known(&invitation, &routes->own[0]);
    add_if_known(&invitation, &routes->seen);
    for (int i = 1; i < routes->own_count; i++)
        invitation_add_address(&invitation, &routes->own[i]);
    return invitation;
}

void inviter_update(Inviter *inviter)
{
    Invitation invitation = invitation_of(&inviter->routes);
    char link[INVITATION_TEXT_SIZE] = "";
    if (strcmp(invitation_to_text(&invitation, link), inviter->advice.link) == 0)
        return;
    memcpy(inviter->advice.link, link, sizeof link);
    log_info("invitation: %s", link);
}

/* Returns whether the sentence has changed. */
__attribute__((format(printf, 3, 0))) static bool set_line(JoinAdvice *advice, JoinWay way,
                                                           const char *format, va_list arguments)
{
    Error rest;
    error_set_list(&rest, format, arguments);
    char line[ADVICE_LINE_SIZE];
    snprintf(line, sizeof line, "%s %s", SUBJECTS[way], rest.text);
    bool changed = strcmp(line, advice->lines[way]) != 0;
    memcpy(advice->lines[way], line, sizeof line);
    return changed;
}

void inviter_advise(Inviter *inviter, JoinWay way, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool changed = set_line(&inviter->advice, way, format, arguments);
    va_end(arguments);
    if (changed)
        log_info("%s", inviter->advice.lines[way]);
}

void inviter_warn(Inviter *inviter, JoinWay way, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool changed = set_line(&inviter->advice, way, format, arguments);
    va_end(arguments);
    if (changed)
        log_warning("%s", inviter->advice.lines[way]);
}
