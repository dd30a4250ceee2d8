/* Joining somebody else's game, and the screens that show while that is under way or has failed. */
#pragma once

#include "client/screens/core/context.h"

extern const Screen SCREEN_JOIN;   /* by address */
extern const Screen SCREEN_BROWSE; /* from a list of servers */
extern const Screen SCREEN_CONNECTING;
extern const Screen SCREEN_REFUSAL;

/* Opens SCREEN_JOIN with its form filled in, and a message that says what to change. */
void join_open_with(ScreenStack *screens, Destination destination, const char *message);

extern const Screen SCREEN_DEVICES; /* shows a code that lets another device fly this commander */
extern const Screen SCREEN_ENTER_CODE;

/* Whether SCREEN_DEVICES is of any use in this game. */
bool join_offers_devices(const Connection *connection);
