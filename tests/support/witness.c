#include "tests/support/witness.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "tests/support/check.h"

const char *witness_node_address(const Witness *pilot)
{
    const char *address = session_node_address(pilot->bot.session);
    return *address ? address : pilot->first_address;
}

/* Whether `now` is as expected, or richer only by what may be a bounty. */
static bool take_if_expected(Witness *pilot, const Commander *expected, const Commander *now)
{
    int64_t surplus_tenths = now->cash_tenths - expected->cash_tenths;
    bool is_bounty = surplus_tenths > 0 && pilot->may_be_wreck;
    if ((surplus_tenths != 0 && !is_bounty) || expected->fuel_tenths != now->fuel_tenths ||
        memcmp(expected->cargo, now->cargo, sizeof now->cargo) != 0)
        return false;
    pilot->late_bounties += is_bounty;
    pilot->owed_tenths = pilot->is_greeted ? 0 : surplus_tenths; /* or the news went with a link */
    return true;
}

/* A deal whose answer was lost with its node may have been made, but only once. */
static bool take_deal_that_explains(Witness *pilot, const Commander *now)
{
    for (SentDeal *sent = pilot->deals; sent < pilot->deals + pilot->deal_count; sent++) {
        Commander expected = pilot->told;
        deal_apply(&expected, sent->deal, &pilot->rules, &(Rng){0});
        if (!sent->is_made && take_if_expected(pilot, &expected, now)) {
            sent->is_made = true;
            sent->cost_tenths = pilot->told.cash_tenths - expected.cash_tenths;
            return true;
        }
    }
    return false;
}

static void check_commander(Witness *pilot, const Commander *now)
{
    const Commander *told = &pilot->told;
    bool moved = !system_id_equal(told->system, now->system);
    if (pilot->owed_tenths != 0 && !pilot->is_greeted)
        fail_msg("%s gained %lld tenths, and heard of no such bounty", now->name,
                 (long long)pilot->owed_tenths);
    pilot->owed_tenths = 0;
    if (now->kill_points_256ths < told->kill_points_256ths)
        fail_msg("%s has lost a kill", now->name);
    if (told->docked && now->docked && !moved && !take_if_expected(pilot, told, now) &&
        !take_deal_that_explains(pilot, now))
        fail_msg("%s had %lld tenths, and has %lld %s, which none of %d deals explains", now->name,
                 (long long)told->cash_tenths, (long long)now->cash_tenths,
                 pilot->is_greeted ? "after a login" : "now", pilot->deal_count);
    /* Only a death, which ends in a station, costs a pilot in flight anything. */
    if (!now->docked && now->cash_tenths < told->cash_tenths)
        fail_msg("%s has lost cash in flight", now->name);
    if (moved && !now->docked && !pilot->may_jump)
        fail_msg("%s has gone back to another system", now->name);
    pilot->jumps += moved && !now->docked;
    pilot->kills += now->kill_points_256ths > told->kill_points_256ths;
    pilot->may_jump &= !moved;
    /* After a login there may be no news of the death. */
    pilot->may_be_wreck =
        now->docked && (pilot->may_be_wreck || (!told->docked && pilot->is_greeted));
}

/* Deals are answered in order, and one that was made is shown just before its answer. Any that
 * were sent before it were lost with a link. */
static void check_answer(Witness *pilot, const MsgDealAnswer *answer)
{
    SentDeal *end = pilot->deals + pilot->deal_count, *sent = pilot->deals;
    while (sent < end && !sent->is_made)
        sent++;
    bool was_made = sent < end;
    if (answer->cost_tenths != (was_made ? sent->cost_tenths : 0) ||
        (was_made && answer->result != DEAL_DONE))
        fail_msg("%s was not charged what the answer to a deal said", pilot->told.name);
    pilot->refusals += answer->result == DEAL_CANNOT_SAVE;
    if (!was_made)
        for (sent = pilot->deals; sent < end && sent->deal.kind != answer->deal.kind;)
            sent++;
    if (sent == end)
        fail_msg("%s was answered a deal that they had not asked for", pilot->told.name);
    pilot->deal_count = (int)(end - ++sent);
    memmove(pilot->deals, sent, (size_t)pilot->deal_count * sizeof *sent);
}

/* Nothing that was sent to another node can count from now on. Only a hand-over that the pilot
 * does not notice, and so has no welcome, passes requests on. */
static void forget_old_deals(Witness *pilot)
{
    int kept = 0;
    for (const SentDeal *sent = pilot->deals; sent < pilot->deals + pilot->deal_count; sent++)
        if (!sent->is_made &&
            (!pilot->is_welcomed || strcmp(sent->node, witness_node_address(pilot)) == 0))
            pilot->deals[kept++] = *sent;
    pilot->deal_count = kept;
    pilot->is_greeted = pilot->is_welcomed = false;
}

static void note_deal(Witness *pilot, Deal deal)
{
    assert_true(pilot->deal_count < COUNT_OF(pilot->deals));
    SentDeal *sent = &pilot->deals[pilot->deal_count++];
    *sent = (SentDeal){.deal = deal};
    snprintf(sent->node, sizeof sent->node, "%s", witness_node_address(pilot));
}

static void observe(void *context, const Message *message)
{
    Witness *pilot = context;
    if (message->type == MSG_COMMANDER) {
        Commander now = commander_with_finances(&message->commander, &pilot->finances);
        if (pilot->told.name[0])
            check_commander(pilot, &now);
        if (pilot->is_greeted)
            forget_old_deals(pilot);
        pilot->told = now;
    } else if (message->type == MSG_FINANCES) {
        pilot->finances = message->finances;
    } else if (message->type == MSG_NEWS) {
        pilot->may_be_wreck |= message->news.kind == NEWS_INSURANCE;
        if (message->news.kind == NEWS_BOUNTY && pilot->owed_tenths != 0)
            pilot->owed_tenths -= message->news.tenths;
    } else if (message->type == MSG_WELCOME) {
        pilot->is_welcomed = true;
    } else if (message->type == MSG_RULES) {
        pilot->rules = message->rules.house.deals;
        pilot->is_greeted = true;
        pilot->logins++;
    } else if (message->type == MSG_DEAL_ANSWER) {
        check_answer(pilot, &message->deal_answer);
    } else if (message->type == MSG_DEAL) {
        note_deal(pilot, message->deal);
    } else if (message->type == MSG_ORDER) {
        pilot->may_jump |= message->order.kind == ORDER_HYPERSPACE;
    } else if (message->type == MSG_COMMANDER_LIST) {
        pilot->answered = true;
    }
}

void witness_start(Witness *pilot, const BotOptions *options, int number)
{
    *pilot = (Witness){.first_address = options->address};
    assert_true(bot_start(&pilot->bot, options, number, false, monotonic_s()));
    pilot->bot.observe = observe;
    pilot->bot.observer = pilot;
}
