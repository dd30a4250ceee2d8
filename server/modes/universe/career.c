#include "server/modes/universe/career.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

/* Limits on the messages that wait for a commit, which only a failing disk reaches. Minor news is
 * dropped first, to leave room for travel and death. The commander's own state is never dropped. */
enum { HELD_NEWS_MAX = 64, HELD_MAX = 80 };

static int compare_id(const void *wanted, const void *entry)
{
    PilotId id = *(const PilotId *)wanted, other = (*(Career *const *)entry)->pilot.id;
    return (id > other) - (id < other);
}

/* A binary search, because one radio call from a station makes an event for every pilot near it. */
Career *career_find(const Universe *universe, PilotId id)
{
    if (universe->career_count == 0)
        return NULL;
    Career **found =
        bsearch(&id, universe->careers, universe->career_count, sizeof(Career *), compare_id);
    return found && (*found)->player ? *found : NULL;
}

Career *career_find_key(const Universe *universe, const PublicKey *key)
{
    for (int i = 0; i < universe->career_count; i++)
        if (public_key_equal(&universe->careers[i]->key, key))
            return universe->careers[i];
    return NULL;
}

void career_send_after_commit(Career *career, const Message *message)
{
    career->urgent = true;
    bool small = message->type == MSG_NEWS || message->type == MSG_WING_NEWS ||
                 message->type == MSG_WORK_NEWS;
    if (career->held.count < (small ? HELD_NEWS_MAX : HELD_MAX))
        message_queue_push(&career->held, message);
}

void career_send(const Career *career, const Message *message)
{
    if (career->player)
        player_send(career->player, message);
}

void career_send_if_changed(const Career *career, const Message *message, uint64_t *digest)
{
    static const uint8_t KEY[crypto_shorthash_KEYBYTES] = {0};
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    uint64_t fresh = 0;
    crypto_shorthash((uint8_t *)&fresh, bytes, message_encode(message, bytes, sizeof bytes), KEY);
    if (fresh != *digest)
        career_send(career, message);
    *digest = fresh;
}

void career_notify(const Career *career, Notice notice)
{
    career_send(career, &(Message){MSG_NOTICE, .notice = {notice}});
}

Object *career_live_ship(const Career *career)
{
    Object *ship = pilot_ship(&career->pilot);
    return ship && ship->life == LIFE_ALIVE ? ship : NULL;
}

static bool finances_equal(const MsgFinances *a, const MsgFinances *b)
{
    return a->earnings.net_tenths == b->earnings.net_tenths &&
           a->earnings.given_tenths == b->earnings.given_tenths &&
           a->shift.relief_event == b->shift.relief_event &&
           memcmp(a->shift.buy_percent, b->shift.buy_percent, GOOD_COUNT) == 0 &&
           memcmp(a->shift.sell_percent, b->shift.sell_percent, GOOD_COUNT) == 0;
}

void career_send_commander(Career *career)
{
    MsgFinances finances = {career->committed.earnings, career->committed.shift};
    if (!finances_equal(&finances, &career->community.finances_sent))
        career_send(career, &(Message){MSG_FINANCES, .finances = finances});
    career->community.finances_sent = finances;
    career_send(career, &(Message){MSG_COMMANDER, .commander = career->committed});
}

int64_t universe_now_s(const Universe *universe)
{
    const GameServices *services = &universe->game->services;
    return services->calendar_s(services->context);
}

MarketDraw universe_market(const Universe *universe, SystemId system)
{
    return market_at(universe->game->services.commander_store.universe_seed, system,
                     universe_now_s(universe));
}

void message_queue_push(MessageQueue *queue, const Message *message)
{
    queue->items = array_reserve(queue->items, queue->count, &queue->capacity, sizeof *message);
    queue->items[queue->count++] = *message;
}

void message_queue_drop(MessageQueue *queue, int count)
{
    queue->count -= count;
    if (queue->count > 0)
        memmove(queue->items, queue->items + count, queue->count * sizeof *queue->items);
}
