/* Keeps what a host tells their friends: the invitation, and a sentence of advice for each way in.
 * Each is logged when it changes. A sentence stays empty if the host has not asked for that way. */
#pragma once

#include "common/base/error.h"
#include "proto/control/server_status.h"
#include "proto/link/invitation.h"

typedef enum {
    JOIN_BY_LAN,
    JOIN_BY_ROUTER,
    JOIN_BY_DIRECTORY,
    JOIN_BY_RELAY,
    JOIN_BY_OPEN_PORT, /* what a directory found when it tried the game's port from outside */
    JOIN_WAY_COUNT,
} JoinWay;

/* An address whose port is 0 is not known. */
typedef struct {
    PublicKey key;
    ServerAddress published;                     /* named by the host */
    ServerAddress checked;                       /* a directory has reached it by TCP */
    ServerAddress mapped;                        /* the router forwards it */
    ServerAddress seen;                          /* a directory gets the server's UDP from it */
    ServerAddress own[INVITATION_ADDRESSES_MAX]; /* of this machine's interfaces */
    int own_count;
    ServerAddress directory, relay;
} Routes;

typedef struct {
    Routes routes; /* call inviter_update after changing them */
    JoinAdvice advice;
} Inviter;

/* Writes the invitation afresh from the routes. */
void inviter_update(Inviter *inviter);

/* The format completes a sentence that starts with, for example, "friends on this network". */
void inviter_advise(Inviter *inviter, JoinWay way, const char *format, ...) PRINTF_LIKE(3);

/* The same, for when they cannot get in. */
void inviter_warn(Inviter *inviter, JoinWay way, const char *format, ...) PRINTF_LIKE(3);
