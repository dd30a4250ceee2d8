/* Which transports a client may use, as --transport gives it. */
#pragma once

#include "common/base/error.h"

typedef enum {
    TRANSPORT_AUTO,
    TRANSPORT_UDP,
    TRANSPORT_TCP, /* a relay too, which is reached by TCP */
} TransportChoice;

bool transport_choice_parse(TransportChoice *choice, const char *text, Error *error);
