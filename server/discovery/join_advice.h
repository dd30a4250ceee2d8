/* Writes the sentences that tell the host how friends can join, one for each way in. A sentence is
 * logged when it changes. It stays empty if the host has not asked for that way in. */
#pragma once

#include "common/base/error.h"
#include "proto/control/server_status.h"

typedef enum { JOIN_BY_LAN, JOIN_BY_INTERNET, JOIN_BY_DIRECTORY, JOIN_WAY_COUNT } JoinWay;

/* The format completes a sentence that starts with, for example, "friends on this network". */
void join_advice_set(JoinAdvice *advice, JoinWay way, const char *format, ...) PRINTF_LIKE(3);

/* The same, for when they cannot get in. */
void join_advice_warn(JoinAdvice *advice, JoinWay way, const char *format, ...) PRINTF_LIKE(3);
