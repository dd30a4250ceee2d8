#include "server/modes/universe/requests.h"

#include "common/base/util.h"
#include "server/modes/universe/bulletin.h"
#include "server/modes/universe/commander_lists.h"
#include "server/modes/universe/enrol.h"
#include "server/modes/universe/galaxy_events.h"
#include "server/modes/universe/inbox.h"
#include "server/modes/universe/jobs.h"
#include "server/modes/universe/markets.h"
#include "server/modes/universe/post.h"
#include "server/modes/universe/regions.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/saved_game.h"
#include "server/modes/universe/travel.h"
#include "server/world/countdown.h"
#include "server/world/loot.h"

enum { REQUESTS_WAITING_MAX = 64, LIST_GAP_TICKS = TICKS_PER_SECOND / 10 };

static Message answer(Deal deal, DealResult result, int64_t cost_tenths)
{
    return (Message){MSG_DEAL_ANSWER, .deal_answer = {deal, result, cost_tenths}};
}

static void make_deal(Career *career, const Message *request)
{
    Deal deal = request->deal;
    Universe *universe = career->universe;
    Commander *commander = &career->pilot.commander;
    Commander before = *commander;
    DealResult result =
        deal_apply(commander, deal, &universe->rules.house.deals, &universe->game->rng);
    Message outcome = answer(deal, result, before.cash_tenths - commander->cash_tenths);
    if (result != DEAL_DONE) {
        career_send(career, &outcome);
        return;
    }
    Message unsaved = answer(deal, DEAL_CANNOT_SAVE, 0);
    save_queue_add_change(career, &before, &outcome, &unsaved);
    markets_record_deal(career, &before);
    if (career->community.crate_left)
        inbox_check(career);
}

static void launch(Career *career)
{
    career->whereabouts = (Whereabouts){.entry = ENTRY_LAUNCH};
    voyage_launch(&career->pilot.commander);
}

static void start_over(Career *career)
{
    enrol_start_over(career);
    galaxy_events_forfeit(career);
}

static void act_docked(Career *career, void (*act)(Career *), Travel travel)
{
    Commander before = career->pilot.commander;
    if (!before.docked) {
        career_notify(career, NOTICE_NOT_DOCKED);
        return;
    }
    regions_leave(career); /* they may still be watching their wreck */
    act(career);
    save_queue_add_change(career, &before, &(Message){MSG_TRAVEL, .travel = {travel}},
                          &(Message){MSG_NOTICE, .notice = {NOTICE_CANNOT_SAVE}});
    if (travel == TRAVEL_STARTED_OVER) { /* now that a failure would put the old save back */
        saved_game_begin(career);
        saved_game_announce(career);
    }
}

static void jettison(Career *career, Good good)
{
    if (!career_live_ship(career))
        career_notify(career, NOTICE_NOT_IN_FLIGHT);
    else if (!loot_jettison(&career->pilot, good))
        career_notify(career, NOTICE_CANNOT_JETTISON);
    else
        career_send_after_commit(career,
                                 &(Message){MSG_NEWS, .news = {NEWS_JETTISONED, (uint8_t)good, 0}});
}

static void run_order(Career *career, const Message *request)
{
    MsgOrder order = request->order;
    switch (order.kind) {
    case ORDER_LAUNCH:
        act_docked(career, launch, TRAVEL_LAUNCHED);
        break;
    case ORDER_START_OVER:
        act_docked(career, start_over, TRAVEL_STARTED_OVER);
        break;
    case ORDER_HYPERSPACE:
        travel_start_hyperspace(career, order.what);
        break;
    case ORDER_GALACTIC_JUMP:
        travel_start_galactic_jump(career);
        break;
    case ORDER_SELF_DESTRUCT:
        travel_start_self_destruct(career);
        break;
    case ORDER_JETTISON:
        jettison(career, (Good)order.what);
        break;
    case ORDER_CANCEL_COUNTDOWN:
        if (career_live_ship(career))
            countdown_cancel(&career->pilot);
        break;
    case ORDER_COUNT:
        break;
    }
}

static void run_work_order(Career *career, const Message *request)
{
    jobs_serve(career, request->work_order);
}

static void save_game(Career *career, UNUSED const Message *request)
{
    saved_game_serve(career);
}

static void post_letter(Career *career, const Message *request)
{
    post_send(career, &request->post);
}

static void block_sender(Career *career, const Message *request)
{
    post_block(career, request->block);
}

static void send_honours(Career *career, const Message *request)
{
    bulletin_send_honours(career, request->ask_honours.system);
}

static void send_list(Career *career, const Message *request)
{
    career->next_list_tick = career->universe->game->tick + LIST_GAP_TICKS;
    commander_lists_send(career, request->ask_commander_list);
}

static void (*const HANDLERS[UINT8_MAX + 1])(Career *career, const Message *request) = {
    [MSG_DEAL] = make_deal,
    [MSG_ORDER] = run_order,
    [MSG_WORK_ORDER] = run_work_order,
    [MSG_SAVE_GAME] = save_game,
    [MSG_POST] = post_letter,
    [MSG_BLOCK] = block_sender,
    [MSG_ASK_HONOURS] = send_honours,
    [MSG_ASK_COMMANDER_LIST] = send_list,
};

void requests_take(Career *career, const Message *message)
{
    if (HANDLERS[message->type] && career->requests.count < REQUESTS_WAITING_MAX)
        message_queue_push(&career->requests, message);
}

static bool must_wait(const Career *career, const Message *request)
{
    return career->pending_change.open || career->awaits_leaderboard ||
           (request->type == MSG_ASK_COMMANDER_LIST &&
            career->universe->game->tick < career->next_list_tick);
}

void requests_serve(Career *career)
{
    MessageQueue *queue = &career->requests;
    int served = 0;
    for (; served < queue->count && !must_wait(career, &queue->items[served]); served++)
        HANDLERS[queue->items[served].type](career, &queue->items[served]);
    message_queue_drop(queue, served);
}
