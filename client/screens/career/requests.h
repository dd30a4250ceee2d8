/* Sends deals and orders to the server, and asks the player to confirm them or give an amount. */
#pragma once

#include "client/screens/core/context.h"

DealQuote request_quote(const CareerState *career_state, Deal deal);

/* Sends a deal. If the server is certain to refuse it, shows the reason instead. */
void request_deal(Connection *connection, Deal deal);
void request_order(Connection *connection, OrderKind kind, int what);
void request_save(Connection *connection);
void request_work(Connection *connection, WorkOrderKind kind, uint32_t what);

/* These ask the player to confirm first. */
void confirm_deal(Connection *connection, ScreenStack *screens, Deal deal, const char *title,
                  const char *question, const char *yes);
void confirm_order(ScreenStack *screens, OrderKind kind, int what, const char *title,
                   const char *question, const char *yes);
void confirm_message(ScreenStack *screens, const Message *message, const char *title,
                     const char *text, const char *yes);

/* Asks how many units, up to the deal's own, and then makes it. */
void prompt_for_amount(Connection *connection, ScreenStack *screens, Deal deal);
