#include "server/publicity/invitation.h"

#include <stdarg.h>
#include <string.h>

#include "server/log.h"

/* Whether it is news. */
static bool reword(Invitation *invitation, Friends friends, const char *words)
{
    Problem fresh;
    problem_set(&fresh, "%s %s", friends_called(friends), words);
    bool changed = strcmp(fresh.text, invitation->sentences[friends].text) != 0;
    invitation->sentences[friends] = fresh;
    return changed;
}

void invitation_say(Invitation *invitation, Friends friends, const char *format, ...)
{
    Problem words;
    va_list arguments;
    va_start(arguments, format);
    problem_set_list(&words, format, arguments);
    va_end(arguments);
    if (reword(invitation, friends, words.text))
        log_info("%s", invitation->sentences[friends].text);
}

void invitation_warn(Invitation *invitation, Friends friends, const char *format, ...)
{
    Problem words;
    va_list arguments;
    va_start(arguments, format);
    problem_set_list(&words, format, arguments);
    va_end(arguments);
    if (reword(invitation, friends, words.text))
        log_warning("%s", invitation->sentences[friends].text);
}
