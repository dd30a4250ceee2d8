#include "server/discovery/invitation.h"

#include <stdarg.h>
#include <string.h>

#include "common/platform/log.h"

/* Returns whether the sentence is news. */
__attribute__((format(printf, 3, 0))) static bool reword(Invitation *invitation, Friends friends,
                                                         const char *format, va_list arguments)
{
    Error fresh;
    error_set_list(&fresh, format, arguments);
    error_set(&fresh, "%s %s", friends_called(friends), fresh.text);
    bool changed = strcmp(fresh.text, invitation->sentences[friends].text) != 0;
    invitation->sentences[friends] = fresh;
    return changed;
}

void invitation_set(Invitation *invitation, Friends friends, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool news = reword(invitation, friends, format, arguments);
    va_end(arguments);
    if (news)
        log_info("%s", invitation->sentences[friends].text);
}

void invitation_warn(Invitation *invitation, Friends friends, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool news = reword(invitation, friends, format, arguments);
    va_end(arguments);
    if (news)
        log_warning("%s", invitation->sentences[friends].text);
}
