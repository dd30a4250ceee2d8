#include "server/career/career.h"

#include <string.h>

#include "common/util.h"

/* Only a disk that stays full lets so many pile up. The commander itself is never lost. */
enum { HELD_NEWS_MAX = 64 };

Career *career_find(const Universe *universe, PilotId id)
{
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->guest && universe->careers[i]->pilot.id == id)
            return universe->careers[i];
    return NULL;
}

bool career_known_to(const Career *career, const Career *viewer)
{
    if (!career->pilot.commander.scrambled || career == viewer)
        return true;
    return viewer && viewer->pilot.side != NO_SIDE && viewer->pilot.side == career->pilot.side;
}

void career_tell(Career *career, const Message *message)
{
    career->urgent = true;
    if (message->type != MSG_NEWS || career->held.count < HELD_NEWS_MAX)
        queue_push(&career->held, message);
}

void career_send(const Career *career, const Message *message)
{
    if (career->guest)
        guest_send(career->guest, message);
}

void career_notify(const Career *career, Notice notice)
{
    career_send(career, &(Message){MSG_NOTICE, .notice = {notice}});
}

Object *career_sound_ship(const Career *career)
{
    Object *ship = pilot_ship(&career->pilot);
    return ship && ship->life == LIFE_ALIVE ? ship : NULL;
}

MarketDraw universe_market(const Universe *universe, SystemId system)
{
    const GameHost *host = &universe->game->host;
    Tick now = host->calendar_s(host->context) * TICKS_PER_SECOND;
    return market_draw(host->archive.universe_seed, system, now);
}

void queue_push(MessageQueue *queue, const Message *message)
{
    if (queue->count == queue->capacity) {
        queue->capacity = 2 * queue->count + 2;
        queue->items = allocate_more(queue->items, queue->count, queue->capacity, sizeof *message);
    }
    queue->items[queue->count++] = *message;
}

void queue_drop(MessageQueue *queue, int count)
{
    queue->count -= count;
    if (queue->count > 0)
        memmove(queue->items, queue->items + count, queue->count * sizeof *queue->items);
}
