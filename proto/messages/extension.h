/* The protocol's extensions. Version 1 never changes, so each later feature is a set of new
 * messages. A client asks for extensions in its hello, and is sent no message of any other.
 *
 * To add one, write its list of messages as the other areas do (see message.h), and add a row to
 * EXTENSIONS and to docs/protocol/extensions.md. */
#pragma once

#include "proto/codec/wire.h"

/* X(bit, NAME, LIST_OF_MESSAGES, context). `context` is passed through for the caller's use. */
/* clang-format off */
#define EXTENSIONS(X, context) \
    X(0, LIST, EXTENSION_LIST_MESSAGES, context) \
    X(1, SENSORS, SENSOR_MESSAGES, context) \
    X(2, KEYS, KEYS_MESSAGES, context) \
    X(3, TRACKING, NO_MESSAGES, context) \
    X(4, MARKETS, MARKETS_MESSAGES, context) \
    X(5, EVENTS, EVENTS_MESSAGES, context) \
    X(6, POST, POST_MESSAGES, context) \
    X(7, WORK, WORK_MESSAGES, context) \
    X(10, FRIENDS, FRIENDS_MESSAGES, context) \
    X(17, MODERATION, MODERATION_MESSAGES, context) \
    X(20, HARD_RULES, HARD_RULES_MESSAGES, context) \
    X(13, OBJECTIVES, OBJECTIVES_MESSAGES, context) \
    X(14, CUP, CUP_MESSAGES, context) \
    X(22, CLUSTER, CLUSTER_MESSAGES, context) \
    /* A bit, once released, keeps its meaning. */
/* clang-format on */

#define EXTENSION_LIST_MESSAGES(X) X(7, EXTENSIONS, extensions, MsgExtensions)
#define NO_MESSAGES(X) /* for an extension that changes only snapshots */

/* A set of the bits below. */
typedef uint32_t Extensions;

enum {
#define X(bit, NAME, LIST, context) EXTENSION_##NAME = 1 << (bit),
    EXTENSIONS(X, )
#undef X
/* NOLINTNEXTLINE(bugprone-macro-parentheses): each row adds a term to one expression */
#define X(bit, NAME, LIST, context) | EXTENSION_##NAME
        EXTENSIONS_ALL = 0 EXTENSIONS(X, ),
#undef X
};

/* Follows the welcome. A server that does not send it has no extensions. */
typedef struct {
    Extensions granted; /* those that the client asked for and the server has */
} MsgExtensions;
