#include "server/modes/universe/wing_news.h"

#include <stdio.h>

#include "server/core/chat.h"

Message wing_news_for(const Career *career, WingNews news, const Career *about)
{
    Message message = {MSG_WING_NEWS, .wing_news = {.news = news}};
    if (about)
        snprintf(message.wing_news.name, NAME_SIZE, "%s",
                 chat_name_for(about->player, career->player));
    return message;
}

void wing_send_news(Career *career, WingNews news, const Career *about)
{
    Message message = wing_news_for(career, news, about);
    player_send(career->player, &message);
}

void wing_send_named_news(const Career *career, WingNews news, const char *name)
{
    Message message = {MSG_WING_NEWS, .wing_news = {.news = news}};
    snprintf(message.wing_news.name, NAME_SIZE, "%s", name);
    career_send(career, &message);
}

Message friend_news_of(FriendNews news, const char *name)
{
    Message message = {MSG_FRIEND_NEWS, .friend_news = {.news = news}};
    snprintf(message.friend_news.name, NAME_SIZE, "%s", name);
    return message;
}

void friend_send_news(const Career *career, FriendNews news, const char *name)
{
    Message message = friend_news_of(news, name);
    career_send(career, &message);
}
