#include <string.h>

#include "common/base/whitespace.h"
#include "proto/messages/message.h"

const char *const STAFF_ROLE_NAMES[STAFF_ROLE_COUNT] = {"player", "moderator", "owner"};

const char *command_in(const char *line)
{
    static const char WIDE_PREFIX[] = "\xef\xbc\x8f"; /* what an input method makes of that key */
    line = whitespace_skip(line);
    if (strncmp(line, WIDE_PREFIX, strlen(WIDE_PREFIX)) == 0)
        return line + strlen(WIDE_PREFIX);
    return *line == COMMAND_PREFIX ? line + 1 : NULL;
}

void describe_role(Wire *w, MsgRole *m)
{
    WIRE_INT(w, m->role, 0, STAFF_ROLE_COUNT - 1);
}

void describe_command_reply(Wire *w, MsgCommandReply *m)
{
    wire_bool(w, &m->succeeded);
    wire_text(w, m->text, sizeof m->text);
}

void describe_dismissal(Wire *w, MsgDismissal *m)
{
    wire_text(w, m->reason, sizeof m->reason);
    WIRE_INT(w, m->seconds_left, 0, UINT32_MAX);
}

void describe_people(Wire *w, MsgPeople *m)
{
    WIRE_INT(w, m->page, 0, PEOPLE_PAGE_MAX);
    WIRE_INT(w, m->total, 0, UINT16_MAX);
    WIRE_LIST(w, m->row_count, PEOPLE_ROWS);
    for (Person *person = m->rows; person < m->rows + m->row_count; person++) {
        wire_begin(w);
        WIRE_INT(w, person->id, 0, UINT32_MAX);
        wire_text(w, person->name, sizeof person->name);
        WIRE_INT(w, person->role, 0, STAFF_ROLE_COUNT - 1);
        wire_bool(w, &person->spectator);
        wire_bool(w, &person->you);
        wire_bool(w, &person->muted);
        wire_end(w);
    }
    wire_end(w);
}

void describe_command_on(Wire *w, MsgCommandOn *m)
{
    WIRE_INT(w, m->id, 0, UINT32_MAX);
    wire_text(w, m->command, sizeof m->command);
    wire_text(w, m->text, sizeof m->text);
}

void describe_ask_people(Wire *w, MsgAskPeople *m)
{
    WIRE_INT(w, m->page, 0, PEOPLE_PAGE_MAX);
}
