/* Keeps each pilot's client up to date with the events of their galaxy, and with the news. */
#pragma once

#include "server/modes/universe/career.h"

/* After each login, and when the host changes the community's rules. */
void bulletin_greet(Career *career);

/* Once a tick, for each pilot. */
void bulletin_run(Career *career);

void bulletin_send_honours(const Career *career, SystemId system);

/* Has them saved if that is needed to remember what news they have seen. */
void bulletin_leave(Career *career);

/* The last headline that counts as seen, once they leave. */
int64_t bulletin_news_read(const Career *career);
