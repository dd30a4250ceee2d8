/* Follows a universe from node to node. When a node hands the player over, or dies, this opens the
 * next link. A server that is not a node never sends the messages that set it to work. */
#pragma once

#include "client/net/link.h"
#include "proto/messages/message.h"

typedef enum {
    HAND_OVER_NONE,
    HAND_OVER_ARRIVING, /* the first login has been passed on */
    HAND_OVER_MOVING,   /* to the node that was named; the player should notice nothing */
    HAND_OVER_RESUMING, /* at any node that will have them, which may take a while */
} HandOverState;

typedef struct HandOver HandOver;

/* Keeps a copy of what is needed to log in again. */
HandOver *hand_over_create(const LinkOptions *options);
void hand_over_free(HandOver *hand_over);

/* Give it every message. Returns true for one that nothing else should see. */
bool hand_over_take_message(HandOver *hand_over, Link *link, const Message *message);

/* Call it once the link's messages have been read. Returns true if it has replaced the link. */
bool hand_over_update(HandOver *hand_over, Link **link, double now_s);

/* Keeps a request for the next node if the player is on the way there. Returns whether it did. */
bool hand_over_hold_request(HandOver *hand_over, const Message *request);

HandOverState hand_over_state(const HandOver *hand_over);

/* The node that was last asked for, or "" if that is where the player first came in. */
const char *hand_over_address(const HandOver *hand_over);
