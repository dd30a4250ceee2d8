#include "tests/support/chat_link.h"

#include <string.h>

#include "common/platform/clock.h"

enum { RETRY_MS = 250 };

Member member_join(const TestServer *server, const char *name)
{
    Member member = {.identity = identity_generate()};
    member.link = test_link_join(server, &member.identity, name);
    test_link_await(member.link, MSG_WELCOME);
    return member;
}

void member_say(const Member *member, Audience audience, const char *to, const char *text)
{
    Message message = {MSG_SAY, .say.audience = audience};
    snprintf(message.say.to, sizeof message.say.to, "%s", to);
    snprintf(message.say.text, sizeof message.say.text, "%s", text);
    test_link_send(member->link, &message);
}

const char *member_command(const Member *member, const char *line)
{
    for (;; sleep_ms(RETRY_MS)) {
        member_say(member, AUDIENCE_EVERYONE, "", line);
        Message reply = test_link_await(member->link, MSG_COMMAND_REPLY);
        if (!strstr(reply.command_reply.text, "too many commands"))
            return scratch_text("%s", reply.command_reply.text);
    }
}

/* An answer's lines are sent together, so the answer to the next command marks their end. */
const char *member_command_in_full(const Member *member, const char *line)
{
    const char *text = member_command(member, line);
    member_say(member, AUDIENCE_EVERYONE, "", "/not-a-command");
    for (;;) {
        Message reply = test_link_await(member->link, MSG_COMMAND_REPLY);
        if (!reply.command_reply.succeeded)
            return text;
        text = scratch_text("%s\n%s", text, reply.command_reply.text);
    }
}

MsgPeople member_ask_people(const Member *member)
{
    test_link_send(member->link, &(Message){.type = MSG_ASK_PEOPLE});
    return test_link_await(member->link, MSG_PEOPLE).people;
}

void member_await_announcement(const Member *member, const char *part)
{
    Message message;
    do
        message = test_link_await(member->link, MSG_ANNOUNCEMENT);
    while (!strstr(message.announcement.text, part));
}
