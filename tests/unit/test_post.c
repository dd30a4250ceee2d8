/* Gifts, mail, and the inbox that carries them. */
#include "client/state/community.h"
#include "common/rules/career/earnings.h"
#include "common/rules/career/hold.h"
#include "server/modes/universe/save_queue.h"
#include "tests/support/check.h"
#include "tests/support/sim_community.h"

enum { CASH_TENTHS = 50000, EARNED_TENTHS = 20000, NEW_CASH_TENTHS = 1000, DAY_S = 24 * 60 * 60 };

static SimClient *join_veteran(Sim *sim, const char *name)
{
    Commander commander = career_docked(SYSTEM_LEESTI, HULL_COBRA_MK3, CASH_TENTHS);
    commander.earnings.net_tenths = EARNED_TENTHS;
    commander.cargo[GOOD_FURS] = 10;
    commander.cargo[GOOD_SLAVES] = 1;
    return sim_career_join_as(sim, name, commander);
}

static Parcel cash(int64_t tenths)
{
    return (Parcel){.cash_tenths = tenths};
}

static const Letter *last_letter(const SimClient *client)
{
    const Message *message = sim_last(client, MSG_LETTER);
    assert_non_null(message);
    return &message->letter.letter;
}

static void come_back(SimClient *client)
{
    sim_career_rejoin(client);
    sim_run_seconds(client->sim, 2);
}

TEST(a_gift_waits_for_the_absent_counts_once_and_cannot_be_passed_on)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *veteran = join_veteran(sim, "Veteran"), *friend = sim_career_join(sim, "Friend");
    sim_disconnect(friend);
    assert_int_equal(sim_post(veteran, "friend", "", cash(EARNED_TENTHS + 1)), POST_NOT_EARNED);
    assert_int_equal(sim_post(veteran, "friend", "'); DROP--", cash(EARNED_TENTHS)), POST_SENT);
    assert_int_equal(sim_post(veteran, "friend", "", cash(1)), POST_NOT_EARNED);
    assert_int_equal(sim_committed(veteran)->cash_tenths, CASH_TENTHS - EARNED_TENTHS);
    sim_disconnect(veteran);
    for (int login = 0; login < 2; login++) {
        sim_restart(sim);
        come_back(friend);
        assert_int_equal(sim_committed(friend)->cash_tenths, NEW_CASH_TENTHS + EARNED_TENTHS);
        assert_string_equal(last_letter(friend)->from, "Veteran");
        assert_string_equal(last_letter(friend)->text, "'); DROP--");
        assert_int_equal(sim_post(friend, "Veteran", "", cash(1)), POST_NOT_EARNED);
    }
    sim_destroy(sim);
}

TEST(a_fresh_key_has_nothing_to_give_however_it_trades_down_or_starts_over)
{
    Sim *sim = sim_career_quiet_universe();
    join_veteran(sim, "Main");
    SimClient *mule = sim_career_join(sim, "Mule");
    for (int life = 0; life < 2; life++) {
        Deal sell_laser = {DEAL_SELL_EQUIPMENT, (uint8_t)equipment_for_laser(LASER_PULSE), 1, 0};
        assert_int_equal(sim_career_deal(mule, sell_laser), DEAL_DONE);
        assert_int_equal(sim_career_deal(mule, (Deal){DEAL_BUY_GOODS, GOOD_FOOD, 5, 0}), DEAL_DONE);
        assert_int_equal(sim_post(mule, "Main", "", (Parcel){0, GOOD_FOOD, 5}), POST_NOT_EARNED);
        assert_int_equal(sim_career_deal(mule, (Deal){.kind = DEAL_SELL_ALL_GOODS}), DEAL_DONE);
        assert_int_equal(sim_post(mule, "Main", "", cash(1)), POST_NOT_EARNED);
        sim_career_order(mule, ORDER_START_OVER, 0);
    }
    sim_destroy(sim);
}

TEST(cargo_waits_where_it_was_posted_until_there_is_room_and_selling_it_there_earns_nothing)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *veteran = join_veteran(sim, "Veteran"), *friend = sim_career_join(sim, "Friend");
    sim_dock_at(veteran, SYSTEM_LEESTI);
    assert_int_equal(sim_post(veteran, "Friend", "", (Parcel){0, GOOD_SLAVES, 1}), POST_CONTRABAND);
    assert_int_equal(sim_post(veteran, "Friend", "", (Parcel){0, GOOD_FURS, 11}), POST_NOT_ABOARD);
    assert_int_equal(sim_post(veteran, "Friend", "", (Parcel){0, GOOD_FURS, 10}), POST_SENT);
    assert_int_equal(sim_committed(veteran)->cargo[GOOD_FURS], 0);
    assert_false(last_letter(friend)->collected);

    Commander *commander = &sim_pilot(friend)->commander;
    commander->cargo[GOOD_FOOD] = (uint8_t)hold_free(commander);
    sim_dock_at(friend, SYSTEM_LEESTI);
    sim_run_seconds(sim, 2);
    assert_int_equal(commander->cargo[GOOD_FURS], 0);
    sim_career_deal(friend, (Deal){.kind = DEAL_SELL_ALL_GOODS});
    int64_t earned = -sim_last(friend, MSG_DEAL_ANSWER)->deal_answer.cost_tenths;
    sim_run_seconds(sim, 2);
    assert_true(last_letter(friend)->collected);
    assert_int_equal(sim_career_deal(friend, (Deal){DEAL_SELL_GOODS, GOOD_FURS, 10, 0}), DEAL_DONE);
    assert_int_equal(commander_earned(commander), earned);
    sim_destroy(sim);
}

static void assert_comes_back(SimClient *sender, const char *to, const char *reason)
{
    Commander before = *sim_committed(sender);
    assert_int_equal(sim_post(sender, to, "Hello", cash(10)), POST_SENT);
    assert_int_equal(last_letter(sender)->kind, LETTER_RETURNED);
    assert_contains(last_letter(sender)->text, reason);
    assert_int_equal(sim_committed(sender)->cash_tenths, before.cash_tenths);
    assert_int_equal(commander_giveable(sim_committed(sender)), commander_giveable(&before));
}

TEST(a_letter_comes_back_from_nobody_from_a_block_and_past_the_quota)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *pest = join_veteran(sim, "Pest"), *reader = sim_career_join(sim, "Reader");
    assert_comes_back(pest, "Nobody", "no commander");
    assert_comes_back(pest, "Pest", "that is you");
    sim_post(pest, "Reader", "Boo", cash(0));
    int64_t id = last_letter(reader)->id;
    sim_send(pest, &(Message){MSG_BLOCK, .block = {id, true}}); /* it is not theirs to act on */
    sim_post(pest, "Reader", "Boo again", cash(0));
    assert_string_equal(last_letter(reader)->text, "Boo again");

    sim_send(reader, &(Message){MSG_BLOCK, .block = {id, true}});
    sim_run_seconds(sim, 1);
    assert_true(last_letter(reader)->blocked);
    assert_string_equal(last_letter(reader)->text, "");
    assert_comes_back(pest, "Reader", "not taking post");
    sim_send(reader, &(Message){MSG_BLOCK, .block = {id, false}});
    sim_run_seconds(sim, 1);

    for (int sent = 2; sent < LETTERS_PER_DAY;)
        sent += sim_post(pest, "Reader", "Boo", cash(0)) == POST_SENT;
    assert_true(sim_count(pest, MSG_POST_ANSWER) > LETTERS_PER_DAY + 3); /* some were too fast */
    sim_run_seconds(sim, 10);
    assert_comes_back(pest, "Reader", "one day allows");
    sim->slept_s += DAY_S;
    sim_post(pest, "Reader", "Morning", cash(0));
    assert_string_equal(last_letter(reader)->text, "Morning");
    sim_destroy(sim);
}

TEST(the_host_decides_what_is_carried_and_a_scrambled_sender_is_not_named)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *sender = join_veteran(sim, "Sender"), *reader = sim_career_join(sim, "Reader");
    sender->player->muted = true;
    assert_int_equal(sim_post(sender, "Reader", "Hello", cash(0)), POST_MUTED);
    sim->settings.community.mail = false;
    assert_int_equal(sim_post(sender, "Reader", "Hello", cash(0)), POST_NO_MAIL);
    assert_int_equal(sim_post(sender, "Reader", "", cash(0)), POST_MALFORMED);
    sim_pilot(sender)->commander.scrambled = true;
    assert_int_equal(sim_post(sender, "Reader", "", cash(1)), POST_SENT);
    assert_string_equal(last_letter(reader)->from, "?\?-???");
    sim->settings.community.gifts = false;
    assert_int_equal(sim_post(sender, "Reader", "", cash(1)), POST_NO_GIFTS);
    sim_destroy(sim);
}

TEST(blocking_a_scrambled_sender_does_not_point_out_the_letters_that_name_them)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *sender = join_veteran(sim, "Sender"), *reader = sim_career_join(sim, "Reader");
    sim_post(sender, "Reader", "Hello", cash(0));
    sim_pilot(sender)->commander.scrambled = true;
    sim_post(sender, "Reader", "Boo", cash(0));
    int64_t hidden = last_letter(reader)->id;
    reader->message_count = 0;
    sim_send(reader, &(Message){MSG_BLOCK, .block = {hidden, true}});
    sim_run_seconds(sim, 1);
    assert_int_equal(sim_count(reader, MSG_LETTER), 2);
    for (int i = 0; i < reader->message_count; i++) {
        const Letter *letter = &reader->messages[i].letter.letter;
        if (reader->messages[i].type == MSG_LETTER)
            assert_int_equal(letter->blocked, letter->id == hidden);
    }
    sim_pilot(sender)->commander.scrambled = false;
    assert_comes_back(sender, "Reader", "not taking post");
    sim_destroy(sim);
}

/* The disk fails at every moment in turn, while the receiver is making deals that get undone. */
TEST(a_failing_disk_neither_loses_nor_doubles_a_gift_or_a_reward)
{
    for (int moment = 0; moment < 100; moment += 3) {
        Sim *sim = sim_career_quiet_universe();
        SimClient *giver = join_veteran(sim, "Giver"), *taker = sim_career_join(sim, "Taker");
        sim->commander_store.delay_ticks = 4;
        sim_send(giver, &(Message){MSG_POST, .post = {"Taker", .parcel = cash(700)}});
        LetterRow reward = {{.kind = LETTER_REWARD, .parcel = cash(5)},
                            .recipient = taker->player->key};
        save_queue_share(sim_universe(sim), (SharedChange){SHARED_POST, .post.row = reward});
        for (int tick = 0; tick < 8 * TICKS_PER_SECOND; tick++) {
            sim->commander_store.full = tick >= moment && tick < moment + 20;
            if (tick < 120 && tick % 7 == 0)
                sim_send(taker,
                         &(Message){MSG_DEAL, .deal = {tick % 2 ? DEAL_SELL_GOODS : DEAL_BUY_GOODS,
                                                       GOOD_FOOD, 1, 0}});
            sim_run(sim, 1);
        }
        sim_career_deal(taker, (Deal){.kind = DEAL_SELL_ALL_GOODS});
        int given = sim_last(giver, MSG_POST_ANSWER)->post_answer.result == POST_SENT ? 700 : 0;
        assert_int_equal(sim_committed(giver)->cash_tenths, CASH_TENTHS - given);
        assert_int_equal(sim_committed(taker)->cash_tenths, NEW_CASH_TENTHS + given + 5);
        assert_int_equal(commander_earned(sim_committed(taker)), 5);
        sim_destroy(sim);
    }
}

/* The oldest letter on the page of a client that has had all these messages. */
static Letter oldest_shown(const SimClient *client)
{
    static Community community;
    static CareerState career_state;
    static Radio radio;
    community = (Community){0};
    for (int i = 0; i < client->message_count; i++)
        if (client->messages[i].type == MSG_LETTER)
            community_apply(&community, &career_state, &radio, &client->messages[i], 0);
    return community.letters[community.letter_count - 1];
}

TEST(a_block_can_be_lifted_however_much_post_has_come_since)
{
    Sim *sim = sim_career_quiet_universe();
    SimClient *pest = join_veteran(sim, "Pest"), *reader = sim_career_join(sim, "Reader");
    SimClient *friend = join_veteran(sim, "Friend");
    sim_post(pest, "Reader", "Boo", cash(0));
    int64_t id = last_letter(reader)->id;
    sim_send(reader, &(Message){MSG_BLOCK, .block = {id, true}});
    for (int sent = 0; sent < MAILBOX_SIZE + 5; sim->slept_s += DAY_S)
        sent += sim_post(friend, "Reader", "News", cash(0)) == POST_SENT;
    assert_int_equal(oldest_shown(reader).id, id);

    sim_disconnect(reader);
    reader->message_count = 0;
    come_back(reader);
    assert_int_equal(sim_count(reader, MSG_LETTER), LETTERS_KEPT + 1);
    assert_true(oldest_shown(reader).blocked);
    sim_send(reader, &(Message){MSG_BLOCK, .block = {oldest_shown(reader).id, false}});
    sim_run_seconds(sim, 1);
    assert_false(oldest_shown(reader).blocked);
    sim_post(pest, "Reader", "Sorry", cash(0));
    assert_string_equal(last_letter(reader)->text, "Sorry");
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gift_waits_for_the_absent_counts_once_and_cannot_be_passed_on),
        cmocka_unit_test(a_fresh_key_has_nothing_to_give_however_it_trades_down_or_starts_over),
        cmocka_unit_test(
            cargo_waits_where_it_was_posted_until_there_is_room_and_selling_it_there_earns_nothing),
        cmocka_unit_test(a_letter_comes_back_from_nobody_from_a_block_and_past_the_quota),
        cmocka_unit_test(the_host_decides_what_is_carried_and_a_scrambled_sender_is_not_named),
        cmocka_unit_test(blocking_a_scrambled_sender_does_not_point_out_the_letters_that_name_them),
        cmocka_unit_test(a_failing_disk_neither_loses_nor_doubles_a_gift_or_a_reward),
        cmocka_unit_test(a_block_can_be_lifted_however_much_post_has_come_since),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
