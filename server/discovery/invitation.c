#include "server/discovery/invitation.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/platform/log.h"

_Static_assert((int)INVITE_WAY_COUNT <= (int)INVITATION_LINES_MAX, "each way in needs a line");

static const char *const SUBJECTS[INVITE_WAY_COUNT] = {
    [INVITE_LAN] = "friends on this network",
    [INVITE_INTERNET] = "friends on the internet",
    [INVITE_DIRECTORY] = "friends who use the directory",
};

/* Returns whether the sentence has changed. */
__attribute__((format(printf, 3, 0))) static bool set_line(Invitation *invitation, InviteWay way,
                                                           const char *format, va_list arguments)
{
    Error rest;
    error_set_list(&rest, format, arguments);
    char line[INVITATION_LINE_SIZE];
    snprintf(line, sizeof line, "%s %s", SUBJECTS[way], rest.text);
    bool changed = strcmp(line, invitation->lines[way]) != 0;
    memcpy(invitation->lines[way], line, sizeof line);
    return changed;
}

void invitation_set(Invitation *invitation, InviteWay way, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool changed = set_line(invitation, way, format, arguments);
    va_end(arguments);
    if (changed)
        log_info("%s", invitation->lines[way]);
}

void invitation_warn(Invitation *invitation, InviteWay way, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool changed = set_line(invitation, way, format, arguments);
    va_end(arguments);
    if (changed)
        log_warning("%s", invitation->lines[way]);
}
