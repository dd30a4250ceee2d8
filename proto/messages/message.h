/* The reliable messages. Each is a msgpack array: its number, then its fields.
 *
 * Every area of the game lists its own as X(number, NAME, member, Type), and defines one
 * describe_<member> for each, which serves both directions. Numbers below 128 go from server to
 * client, and the rest from client to server. */
#pragma once

#include "proto/messages/career.h"
#include "proto/messages/cluster.h"
#include "proto/messages/community.h"
#include "proto/messages/cup.h"
#include "proto/messages/extension.h"
#include "proto/messages/flight.h"
#include "proto/messages/friends.h"
#include "proto/messages/hard_rules.h"
#include "proto/messages/keys.h"
#include "proto/messages/match.h"
#include "proto/messages/moderation.h"
#include "proto/messages/objectives.h"
#include "proto/messages/radio.h"
#include "proto/messages/sensors.h"
#include "proto/messages/training.h"
#include "proto/messages/watch.h"
#include "proto/messages/wing.h"
#include "proto/messages/work.h"

#define MESSAGES_OF_EXTENSION(bit, NAME, LIST, X) LIST(X)
#define MESSAGES(X)      \
    FLIGHT_MESSAGES(X)   \
    CAREER_MESSAGES(X)   \
    RADIO_MESSAGES(X)    \
    WING_MESSAGES(X)     \
    MATCH_MESSAGES(X)    \
    WATCH_MESSAGES(X)    \
    TRAINING_MESSAGES(X) \
    EXTENSIONS(MESSAGES_OF_EXTENSION, X)

enum { FIRST_REQUEST = 128 };

typedef enum {
#define X(number, NAME, member, Type) MSG_##NAME = (number),
    MESSAGES(X)
#undef X
} MessageType;

typedef struct {
    MessageType type;
    union {
#define X(number, NAME, member, Type) Type member;
        MESSAGES(X)
#undef X
    };
} Message;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot be put in brackets */
#define X(number, NAME, member, Type) void describe_##member(Wire *w, Type *m);
MESSAGES(X)
#undef X

/* Returns the size, or 0 if a field is out of range. */
size_t message_encode(const Message *message, uint8_t *out, size_t capacity);
bool message_decode(Message *message, const uint8_t *in, size_t size);

/* The extension that a message belongs to, or 0 for a message of version 1. */
Extensions message_extension(MessageType type);

static inline bool message_is_request(const Message *message)
{
    return (int)message->type >= FIRST_REQUEST;
}
