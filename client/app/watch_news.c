#include "client/app/watch_news.h"

void watch_news_hear(WatchNews *news, const Message *message)
{
    if (message->type == MSG_WATCHING) {
        news->watching = message->watching;
    } else if (message->type == MSG_WATCH_LIST) {
        news->list = message->watch_list;
    } else if (message->type == MSG_SECOND_SHIP) {
        news->second = message->second_ship;
        news->has_second = news->second.slot != SLOT_NONE;
    } else if (message->type == MSG_RECORDINGS) {
        news->recordings = message->recordings;
        news->has_recordings = true;
    }
}
