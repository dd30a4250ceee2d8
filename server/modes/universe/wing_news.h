/* The one-line notices that tell a pilot about their wing and their friends. */
#pragma once

#include "server/modes/universe/career.h"

/* `about` may be NULL. */
Message wing_news_for(const Career *career, WingNews news, const Career *about);
void wing_send_news(Career *career, WingNews news, const Career *about);

void wing_send_named_news(const Career *career, WingNews news, const char *name);

Message friend_news_of(FriendNews news, const char *name);
void friend_send_news(const Career *career, FriendNews news, const char *name);
