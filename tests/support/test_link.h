/* A bare link to a real server, for tests of logins and of the messages that follow. Every wait
 * fails the test if it times out. */
#pragma once

#include "client/net/link.h"
#include "proto/messages/message.h"
#include "tests/support/program.h"

/* Returns once the link has joined or ended. The options' address is filled in. */
Link *test_link_connect(const TestServer *server, LinkOptions options);

/* Asserts that the link joined. */
Link *test_link_join(const TestServer *server, const Identity *identity, const char *name);

/* The next message of this type, skipping others. */
Message test_link_await(Link *link, MessageType type);

/* The same for a long wait, during which another link must be kept alive. */
Message test_link_await_beside(Link *link, MessageType type, Link *other);

/* Waits for the link to end, closes it, and says why it ended. */
Refusal test_link_await_end(Link *link);

/* Reliably, and at once. */
void test_link_send(Link *link, const Message *message);

/* Logs in and out again, and returns the commander that the server had. */
Commander test_link_commander(const TestServer *server, const Identity *identity, const char *name);
