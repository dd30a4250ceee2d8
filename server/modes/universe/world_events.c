#include "server/modes/universe/world_events.h"

#include "server/modes/universe/newsroom.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/travel.h"

static void send_news(Career *career, NewsKind kind, int what, int64_t tenths)
{
    career_send_after_commit(career, &(Message){MSG_NEWS, .news = {kind, (uint8_t)what, tenths}});
}

static void send_reward(Career *career, KillReward reward)
{
    save_queue_mark_urgent(career);
    if (reward.bounty_tenths > 0)
        send_news(career, NEWS_BOUNTY, 0, reward.bounty_tenths);
    if (reward.praised)
        send_news(career, NEWS_PRAISE, 0, 0);
}

static void apply_event(Career *career, const Event *event)
{
    switch (event->kind) {
    case EVENT_NOTICE:
        career_notify(career, event->notice);
        if (event->notice == NOTICE_MURDER)
            newsroom_note_murder(career);
        break;
    case EVENT_RADIO:
        career_send(career, &(Message){MSG_RADIO_CALL, .radio_call = event->call});
        break;
    case EVENT_COMMANDER_CHANGED:
        save_queue_mark_urgent(career);
        break;
    case EVENT_IDENTIFIED:
        career_send(career, &(Message){MSG_IDENTIFIED, .identified = event->reading});
        break;
    case EVENT_REWARDED:
        send_reward(career, event->reward);
        break;
    case EVENT_SCOOPED:
        send_news(career, NEWS_SCOOPED, (int)event->good, 0);
        break;
    case EVENT_BROKEN:
        send_news(career,
                  event->breakage.kind == BREAKAGE_CARGO ? NEWS_CARGO_BROKEN
                                                         : NEWS_EQUIPMENT_BROKEN,
                  event->breakage.what, 0);
        break;
    case EVENT_WORK_NEWS:
        career_send_after_commit(career, &(Message){MSG_WORK_NEWS, .work_news = event->work_news});
        break;
    case EVENT_DOCKED:
        travel_dock(career);
        break;
    case EVENT_ESCAPED:
        travel_escape(career);
        break;
    case EVENT_COUNTDOWN_OVER:
        travel_jump(career, event->countdown);
        break;
    case EVENT_DESTROYED:
        travel_die(career, &event->blow);
        break;
    default:
        break;
    }
}

void world_events_apply(Universe *universe, const Region *region)
{
    for (int i = 0; i < region->scene.event_count; i++) {
        const Event *event = &region->scene.events[i];
        if (event->pilot == NO_PILOT || event->kind == EVENT_HIT)
            continue;
        Career *career = career_find(universe, event->pilot);
        if (career)
            apply_event(career, event);
    }
}
