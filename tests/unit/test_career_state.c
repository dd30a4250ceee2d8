#include "client/screens/career/advice.h"
#include "client/state/career_state.h"
#include "server/ctl/atlas.h"
#include "tests/support/career.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

#include <stdlib.h>

typedef struct {
    CareerState career_state;
    TimedText notice;
} Heard;

static void hear(Heard *heard, Message message)
{
    career_state_apply(&heard->career_state, &heard->notice, &message, 1);
}

static void tell(Heard *heard, Commander commander)
{
    hear(heard, (Message){.type = MSG_RULES, .rules.house.deals = DEAL_RULES_DEFAULT});
    hear(heard, (Message){.type = MSG_COMMANDER, .commander = commander});
}

static void make_deal(Heard *heard, Deal deal)
{
    Commander commander = heard->career_state.commander;
    int64_t cash = commander.cash_tenths;
    DealResult result = deal_apply(&commander, deal, &DEAL_RULES_DEFAULT, &(Rng){1});
    tell(heard, commander);
    hear(heard, (Message){.type = MSG_DEAL_ANSWER,
                          .deal_answer = {deal, result, cash - commander.cash_tenths}});
}

static bool cued(const Heard *heard, CareerCue cue)
{
    return heard->career_state.cues & cue;
}

TEST(money_is_grouped_and_keeps_its_sign)
{
    assert_string_equal(format_credits(0).text, "0.0");
    assert_string_equal(format_credits(-4).text, "-0.4");
    assert_string_equal(format_gain(10000057).text, "+1,000,005.7");
    assert_string_equal(format_credits(INT64_MIN).text, "-922,337,203,685,477,580.8");
}

TEST(a_deal_is_worded_and_sounded_whether_it_is_made_or_refused)
{
    Heard heard = {0};
    tell(&heard, career_jameson());
    make_deal(&heard, (Deal){DEAL_BUY_GOODS, GOOD_FOOD, 10, 0});
    assert_string_equal(heard.career_state.remark.text, "Bought 10 t of Food: -36.0 Cr");
    assert_true(cued(&heard, CUE_CASH) && !cued(&heard, CUE_REFUSED));
    make_deal(&heard, (Deal){DEAL_BUY_GOODS, GOOD_LUXURIES, 5, 0});
    assert_string_equal(heard.career_state.remark.text, deal_result_text(DEAL_NO_CASH));
    assert_true(cued(&heard, CUE_REFUSED));
}

TEST(scooped_goods_lower_the_average_price_paid)
{
    Heard heard = {0};
    tell(&heard, career_jameson());
    make_deal(&heard, (Deal){DEAL_BUY_GOODS, GOOD_FOOD, 3, 0});
    assert_int_equal(heard.career_state.paid_tenths[GOOD_FOOD], 36);
    Commander commander = heard.career_state.commander;
    voyage_launch(&commander);
    tell(&heard, commander);
    assert_true(voyage_scoop(&commander, GOOD_FOOD));
    tell(&heard, commander);
    assert_int_equal(heard.career_state.paid_tenths[GOOD_FOOD], 27);
}

TEST(the_destination_and_the_prices_paid_outlast_a_dropped_link)
{
    Heard before = {0}, after = {0};
    tell(&before, career_jameson());
    make_deal(&before, (Deal){DEAL_BUY_GOODS, GOOD_FOOD, 10, 0});
    career_state_choose(&before.career_state, SYSTEM_DISO.index);
    career_state_restore(&after.career_state, &before.career_state);
    assert_false(after.career_state.open);
    tell(&after, before.career_state.commander);
    assert_int_equal(career_state_target(&after.career_state), SYSTEM_DISO.index);
    assert_int_equal(after.career_state.paid_tenths[GOOD_FOOD], 36);
}

TEST(following_the_target_flies_the_whole_route)
{
    Heard heard = {0};
    Commander commander = career_jameson();
    tell(&heard, commander);
    int goal = galaxy_find(&heard.career_state.galaxy, "Veale");
    career_state_choose(&heard.career_state, goal);
    assert_int_equal(heard.career_state.route.jumps, 13);
    for (int jump = 0; jump < 13; jump++) {
        uint8_t target = (uint8_t)career_state_target(&heard.career_state);
        assert_int_equal(voyage_jump_range(&commander, target), JUMP_IN_RANGE);
        voyage_launch(&commander);
        voyage_hyperspace(&commander, target, false, &(Rng){1});
        commander.fuel_tenths = hull_spec(commander.hull)->tank_tenths;
        tell(&heard, commander);
    }
    assert_int_equal(commander.system.index, goal);
    assert_false(career_state_has_destination(&heard.career_state));
}

TEST(a_new_galaxy_brings_new_charts)
{
    Heard heard = {0};
    Commander commander = career_jameson();
    tell(&heard, commander);
    career_state_choose(&heard.career_state, SYSTEM_DISO.index);
    commander.system = galaxy_jump_arrival(0);
    tell(&heard, commander);
    assert_string_equal(career_state_here(&heard.career_state)->name,
                        system_at(commander.system).name);
    assert_false(career_state_has_destination(&heard.career_state));
}

TEST(news_of_flight_becomes_messages_and_sounds)
{
    Heard heard = {0};
    tell(&heard, career_jameson());
    hear(&heard, (Message){.type = MSG_NEWS, .news = {NEWS_BOUNTY, 0, 75}});
    assert_string_equal(heard.notice.text, "BOUNTY 7.5 CR");
    hear(&heard, (Message){.type = MSG_NEWS, .news = {NEWS_SCOOPED, GOOD_FURS, 0}});
    assert_true(cued(&heard, CUE_SCOOP));
    hear(&heard, (Message){.type = MSG_NEWS, .news = {NEWS_EQUIPMENT_BROKEN, EQUIPMENT_SCOOPS, 0}});
    assert_string_equal(heard.notice.text, "FUEL SCOOPS DESTROYED");
    hear(&heard, (Message){.type = MSG_NOTICE, .notice = {NOTICE_ENERGY_BOMB}});
    assert_true(cued(&heard, CUE_ENERGY_BOMB));
}

TEST(the_lead_walks_a_beginner_through_a_trade_that_pays)
{
    Heard heard = {0};
    CareerState *career_state = &heard.career_state;
    tell(&heard, career_jameson());
    int market = advice_best_market(career_state);
    const StarSystem *there = &career_state->galaxy.systems[market];
    TradeTip tip = deal_best_trade(&career_state->commander, there->economy, false);
    assert_contains(advice_next_step(career_state).text, there->name);
    assert_contains(advice_next_step(career_state).text, good_name(tip.good));
    make_deal(&heard, (Deal){DEAL_BUY_GOODS, (uint8_t)tip.good, (uint8_t)tip.units, 0});
    assert_contains(advice_next_step(career_state).text, "Choose a market");
    career_state_choose(career_state, market);
    assert_contains(advice_next_step(career_state).text, "Launch");

    Commander commander = career_state->commander;
    voyage_launch(&commander);
    voyage_hyperspace(&commander, (uint8_t)market, false, &(Rng){1});
    voyage_dock(&commander, (MarketDraw){0});
    tell(&heard, commander);
    assert_contains(advice_next_step(career_state).text, "Sell your");
    make_deal(&heard, (Deal){.kind = DEAL_SELL_ALL_GOODS});
    assert_true(career_state->commander.cash_tenths > career_jameson().cash_tenths);
    assert_contains(advice_next_step(career_state).text, "Fill the tank");
}

TEST(the_manual_has_the_hull_table_that_the_atlas_prints)
{
    char word[] = "hulls";
    ScratchStream out = scratch_stream_open();
    assert_int_equal(atlas_run(1, (char *[]){word, NULL}, out.file, stderr), 0);
    const char *table = scratch_stream_close(out);
    assert_contains(table, "Anaconda");
    assert_contains(scratch_read(SOURCE_DIR "/docs/play/career.md"), table);
}

TEST(the_course_is_due_again_after_each_greeting)
{
    Heard heard = {.career_state.jobs.course_sent = SITE_FIELD};
    hear(&heard, (Message){.type = MSG_PLAY_RULES});
    assert_int_equal(heard.career_state.jobs.course_sent, SITE_NONE);
}

TEST(a_refusal_colours_only_its_own_remark)
{
    Heard heard = {0};
    tell(&heard, career_jameson());
    make_deal(&heard, (Deal){DEAL_BUY_GOODS, GOOD_LUXURIES, 5, 0});
    hear(&heard, (Message){.type = MSG_DOCKING_NEWS});
    assert_true(heard.career_state.refused);
    hear(&heard, (Message){MSG_DOCKING_NEWS, .docking_news.contract = CONTRACT_DELIVERED});
    assert_false(heard.career_state.refused);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(money_is_grouped_and_keeps_its_sign),
        cmocka_unit_test(a_deal_is_worded_and_sounded_whether_it_is_made_or_refused),
        cmocka_unit_test(scooped_goods_lower_the_average_price_paid),
        cmocka_unit_test(the_destination_and_the_prices_paid_outlast_a_dropped_link),
        cmocka_unit_test(following_the_target_flies_the_whole_route),
        cmocka_unit_test(a_new_galaxy_brings_new_charts),
        cmocka_unit_test(news_of_flight_becomes_messages_and_sounds),
        cmocka_unit_test(the_lead_walks_a_beginner_through_a_trade_that_pays),
        cmocka_unit_test(the_manual_has_the_hull_table_that_the_atlas_prints),
        cmocka_unit_test(the_course_is_due_again_after_each_greeting),
        cmocka_unit_test(a_refusal_colours_only_its_own_remark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
