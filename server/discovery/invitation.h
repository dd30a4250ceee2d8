/* What the host should tell friends: one sentence for each kind of friend, logged when it changes
 * and kept for `witchspace-ctl status`. */
#pragma once

#include "common/base/error.h"
#include "proto/discovery/friends.h"

/* A sentence is empty if the host has not asked for that way in. */
typedef struct {
    Error sentences[FRIENDS_KINDS];
} Invitation;

/* The format goes on from friends_called(). */
void invitation_say(Invitation *invitation, Friends friends, const char *format, ...)
    PRINTF_LIKE(3);

/* The same, when they cannot get in. */
void invitation_warn(Invitation *invitation, Friends friends, const char *format, ...)
    PRINTF_LIKE(3);
