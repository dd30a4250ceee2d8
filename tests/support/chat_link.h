/* Chat and commands on a bare link. */
#pragma once

#include "tests/support/test_link.h"

/* A pilot with a new key, who has been welcomed. */
typedef struct {
    Identity identity;
    Link *link;
} Member;

Member member_join(const TestServer *server, const char *name);

void member_say(const Member *member, Audience audience, const char *to, const char *text);

/* Says a line, and returns the first line of the answer. It tries again if that was too soon. */
const char *member_command(const Member *member, const char *line);

/* The same, returning every line. */
const char *member_command_in_full(const Member *member, const char *line);

MsgPeople member_ask_people(const Member *member);

/* Waits for an announcement that contains `part`. */
void member_await_announcement(const Member *member, const char *part);
