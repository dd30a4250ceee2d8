/* The pages of events, news and mail, and what they add to the other screens. */
#pragma once

#include "client/screens/career/chart_marks.h"
#include "client/screens/career/page.h"
#include "client/screens/hud/layout.h"

extern const Screen PAGE_EVENTS, PAGE_NEWS, PAGE_MAIL;

static inline Community *community_of(const ScreenContext *context)
{
    return &context->connection->server_state.community;
}

/* For the strip of tabs. */
bool events_offered(const ServerState *server_state);
bool news_offered(const ServerState *server_state);
bool mail_offered(const ServerState *server_state);
int news_unread(const ServerState *server_state);
int mail_unread(const ServerState *server_state);

void events_mark_chart(ChartMarks *marks, const ServerState *server_state);

/* The task and its progress, in a system where an event is running. */
void events_draw_hud(const ServerState *server_state, Hud *hud);

/* For the data page: what is happening in a system, and whom it remembers. The server is
 * asked for its honours, which then appear in a later frame. */
void events_describe_system(Connection *connection, SystemId system, double now_s,
                            char text[UI_TEXT_SIZE]);

/* For the market pages: why a good's price is not the classic one, or nothing. */
ShortText events_explain_price(const ServerState *server_state, Good good, bool selling,
                               double now_s);
