/* What the host should tell friends: one sentence for each kind of friend, logged when it changes
 * and kept for `witchspace-ctl status`. */
#pragma once

#include "common/base/error.h"
#include "proto/control/server_status.h"

/* A sentence is empty if the host has not asked for that way in. */
typedef struct {
    Error sentences[FRIENDS_KINDS];
} Invitation;

/* The format goes on from friends_called(). */
void invitation_set(Invitation *invitation, Friends friends, const char *format, ...)
    PRINTF_LIKE(3);

/* The same, when they cannot get in. */
void invitation_warn(Invitation *invitation, Friends friends, const char *format, ...)
    PRINTF_LIKE(3);
