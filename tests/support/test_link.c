#include "tests/support/test_link.h"

#include <uv.h>

static void update(Link *link, double deadline_s)
{
    assert_true(program_clock_seconds() < deadline_s);
    uv_sleep(POLL_MS);
    link_update(link, program_clock_seconds());
}

Link *test_link_connect(const TestServer *server, LinkOptions options)
{
    options.address = server->address;
    Link *link = link_open(&options, program_clock_seconds());
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (link_state(link) == LINK_CONNECTING)
        update(link, deadline_s);
    return link;
}

Link *test_link_join(const TestServer *server, const Identity *identity, const char *name)
{
    Link *link = test_link_connect(server, (LinkOptions){.identity = identity, .name = name});
    assert_string_equal(link_explanation(link), "");
    return link;
}

Message test_link_await(Link *link, MessageType type)
{
    return test_link_await_beside(link, type, NULL);
}

Message test_link_await_beside(Link *link, MessageType type, Link *other)
{
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    for (;; update(link, deadline_s)) {
        if (other)
            link_update(other, program_clock_seconds());
        Message message;
        for (LinkPayload payload; link_receive(link, &payload);)
            if (payload.channel == CHANNEL_RELIABLE &&
                message_decode(&message, payload.bytes, payload.size) && message.type == type)
                return message;
        assert_string_equal(link_explanation(link), "");
    }
}

Refusal test_link_await_end(Link *link)
{
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    for (LinkPayload unread; link_state(link) != LINK_ENDED;)
        if (!link_receive(link, &unread))
            update(link, deadline_s);
    Refusal why = link_refusal(link);
    link_close(link);
    return why;
}

void test_link_send(Link *link, const Message *message)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    link_send(link, CHANNEL_RELIABLE, bytes, message_encode(message, bytes, sizeof bytes));
    link_flush(link);
}

Commander test_link_commander(const TestServer *server, const Identity *identity, const char *name)
{
    Link *link = test_link_join(server, identity, name);
    Commander commander = test_link_await(link, MSG_COMMANDER).commander;
    link_close(link);
    return commander;
}
