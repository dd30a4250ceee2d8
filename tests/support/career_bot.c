#include "tests/support/career_bot.h"

#include "common/base/util.h"

Site career_bot_site(const CareerBot *bot)
{
    static const Site SITES[LIVING_COUNT] = {
        [LIVING_HUNTING] = SITE_HAUNT, [LIVING_PIRACY] = SITE_LANE, [LIVING_MINING] = SITE_FIELD};
    return SITES[bot->living];
}

void career_bot_join(CareerBot *bot, Sim *sim, const char *name, Living living)
{
    *bot = (CareerBot){
        .client = sim_join(sim, name, (SimLink){0}), .living = living, .destination = -1};
    bot->rng = (Rng){rng_next(&sim->rng)};
    bot->fighter.rng = (Rng){rng_next(&sim->rng)};
}

static void note_milestone(CareerBot *bot)
{
    BotTally *tally = &bot->tally;
    double now_s = bot->client->sim->now_s;
    tally->milestones++;
    tally->longest_gap_s = fmax(tally->longest_gap_s, now_s - tally->last_milestone_s);
    tally->last_milestone_s = now_s;
}

static void note_travel(CareerBot *bot, Travel travel)
{
    bool docked = bot->career.commander.docked;
    if (bot->on_trip && docked) {
        bot->tally.trips++;
        bot->tally.eventful_trips += bot->trip_eventful;
    }
    bot->on_trip = travel == TRAVEL_HYPERSPACE;
    bot->trip_eventful = bot->going_home = bot->sold = bot->planned = bot->busy = false;
    bot->tally.deaths += travel == TRAVEL_RESTARTED;
    bot->launched_s = bot->client->sim->now_s;
    bot->pause_ticks = 3 * TICKS_PER_SECOND / 2; /* the tunnel */
    bot->fighter.input = (Input){0};
}

static void note_work(CareerBot *bot, const WorkNews *news)
{
    bot->trip_eventful |= news->kind == WORK_NEWS_DISTRESS || news->kind == WORK_NEWS_SPILL;
    bot->tally.jobs_failed += news->kind == WORK_NEWS_FAILED || news->kind == WORK_NEWS_SAT_OUT;
    if (news->kind == WORK_NEWS_REFITTED || (news->kind == WORK_NEWS_PAID && news->what > 0))
        note_milestone(bot);
}

/* Something new, and not a replacement. */
static void note_purchase(CareerBot *bot, Deal deal)
{
    if (deal.kind != DEAL_BUY_EQUIPMENT || equipment_aboard(&bot->as_issued, deal.what))
        return;
    note_milestone(bot);
    bot->as_issued.fittings |= bot->career.commander.fittings;
    bot->as_issued.lasers[VIEW_FRONT] = bot->career.commander.lasers[VIEW_FRONT];
}

static void read_messages(CareerBot *bot)
{
    SimClient *client = bot->client;
    for (const Message *message = client->messages;
         message < client->messages + client->message_count; message++) {
        TimedText notice;
        career_state_apply(&bot->career, &notice, message, client->sim->now_s);
        if (message->type == MSG_COMMANDER && !bot->as_issued.name[0])
            bot->as_issued = message->commander;
        else if (message->type == MSG_TRAVEL)
            note_travel(bot, message->travel.kind);
        else if (message->type == MSG_WORK_NEWS)
            note_work(bot, &message->work_news);
        else if (message->type == MSG_DEAL_ANSWER && message->deal_answer.result == DEAL_DONE)
            note_purchase(bot, message->deal_answer.deal);
    }
    client->message_count = 0;
}

static void run_tick(CareerBot *bot)
{
    read_messages(bot);
    if (!bot->career.open)
        return;
    bool docked = bot->career.commander.docked;
    bot->tally.flown_ticks += !docked;
    bot->tally.waiting_ticks += !docked && !bot->busy;
    if (--bot->pause_ticks <= 0) {
        const ViewState *seen = docked ? NULL : sim_view_state(bot->client);
        if (bot->scheme && bot->scheme(bot)) {
            bot->pause_ticks = TICKS_PER_SECOND;
        } else if (docked) {
            career_bot_act_docked(bot);
        } else if (seen && view_state_flying(seen)) {
            ViewState view_state = *seen;
            job_state_annotate(&bot->career, &view_state);
            career_bot_fly(bot, &view_state);
        }
    }
    uint16_t unread = bot->client->hands.pressed;
    bot->client->hands = fighter_read(&bot->fighter);
    bot->client->hands.pressed |= unread;
}

void career_bots_run(Sim *sim, CareerBot *const *bots, int count, double seconds)
{
    for (int64_t tick = 0; tick < (int64_t)(seconds * TICKS_PER_SECOND); tick++) {
        sim_run(sim, 1);
        for (int i = 0; i < count; i++)
            run_tick(bots[i]);
    }
}
