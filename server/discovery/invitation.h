/* Writes the sentences that tell the host how friends can join, one for each way in. A sentence is
 * logged when it changes. It stays empty if the host has not asked for that way in. */
#pragma once

#include "common/base/error.h"
#include "proto/control/server_status.h"

typedef enum { INVITE_LAN, INVITE_INTERNET, INVITE_DIRECTORY, INVITE_WAY_COUNT } InviteWay;

/* The format completes a sentence that starts with, for example, "friends on this network". */
void invitation_set(Invitation *invitation, InviteWay way, const char *format, ...) PRINTF_LIKE(3);

/* The same, for when they cannot get in. */
void invitation_warn(Invitation *invitation, InviteWay way, const char *format, ...) PRINTF_LIKE(3);
