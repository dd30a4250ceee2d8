#include "client/state/watch_state.h"

void watch_state_apply(WatchState *watch, const Message *message)
{
    if (message->type == MSG_WATCHING) {
        watch->watching = message->watching;
    } else if (message->type == MSG_WATCH_LIST) {
        watch->list = message->watch_list;
    } else if (message->type == MSG_SECOND_SHIP) {
        watch->second = message->second_ship;
        watch->has_second = watch->second.slot != SLOT_NONE;
    } else if (message->type == MSG_RECORDINGS) {
        watch->recordings = message->recordings;
        watch->has_recordings = true;
    }
}
