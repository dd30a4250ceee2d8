/* Tells the player why a dialer found no way into a game. */
#pragma once

#include "client/net/dialer.h"

/* Returns the reason, and puts the words in `explanation`. */
Refusal join_failure_explain(const Dialer *dialer, const Invitation *invitation,
                             Error *explanation);
