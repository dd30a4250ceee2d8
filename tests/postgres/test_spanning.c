/* What players and staff on one node see and do of those on another. */
#include <stdlib.h>
#include <string.h>

#include "common/platform/clock.h"
#include "tests/support/career.h"
#include "tests/support/ctl.h"
#include "tests/support/network.h"
#include "tests/support/posix/cluster_pilots.h"

enum { QUBE = 1 }; /* too far from these pilots for an event to break out there by itself */

static ClusterRig two_nodes(const char *const *arguments)
{
    ClusterRig rig = {.count = 2, .arguments = arguments};
    cluster_rig_start(&rig);
    return rig;
}

static const char *web_page(const TestServer *node, const char *path)
{
    const char *url = scratch_text("http://%s%s", node->address, path);
    return program_run("curl", ARGS("-s", "--noproxy", "*", url)).output;
}

TEST(talk_mail_events_and_pages_span_the_nodes_and_a_scrambled_pilot_stays_hidden)
{
    ClusterRig rig = two_nodes(ARGS("--set", "server.max_pilots=7"));
    const TestServer *first = &rig.nodes[0].server;
    Member ann = cluster_join(&rig, 0, "Ann", SYSTEM_LAVE);
    Member bob = cluster_join(&rig, 1, "Bob", SYSTEM_RIEDQUAT);
    cluster_await_online(&ann, 2);
    member_say(&ann, AUDIENCE_LOCAL, "", "Only for Lave");
    member_say(&ann, AUDIENCE_ONE, "BOB", "It's \"private\"; 'really'");
    assert_string_equal(test_link_await(bob.link, MSG_CHAT).chat.text,
                        "It's \"private\"; 'really'");
    ctl(first, ARGS("say", "Tea"));
    member_await_announcement(&bob, "Tea");
    test_link_send(ann.link, &(Message){MSG_POST, .post = {"Bob", "Hello", {.cash_tenths = 70}}});
    assert_int_equal(test_link_await(bob.link, MSG_LETTER).letter.letter.parcel.cash_tenths, 70);
    ctl(first, ARGS("start-event", "famine", "Qube"));
    while (test_link_await(bob.link, MSG_GALAXY_EVENT).galaxy_event.event.system.index != QUBE)
        continue;
    cluster_await_ctl(&rig.nodes[1].server, ARGS("news"), "Qube");
    const cJSON *status = json_parse(web_page(first, "/api/status"));
    assert_string_equal(json_text(status, "pilots.1.name"), "Bob");
    assert_true(json_number(status, "pilot_count") == 2 && json_number(status, "max_pilots") == 14);
    assert_contains(web_page(first, "/api/leaderboard"), "\"Bob\"");

    test_link_send(bob.link, &(Message){MSG_DEAL, .deal.kind = DEAL_SCRAMBLE});
    assert_int_equal(test_link_await(bob.link, MSG_DEAL_ANSWER).deal_answer.result, DEAL_DONE);
    cluster_await_online(&ann, 1);
    /* A request that is over the rate limit would go unanswered. */
    for (int tries = 1; member_ask_people(&ann).total != 1; tries++, sleep_ms(2000))
        assert_true(tries < 4);
    member_say(&bob, AUDIENCE_EVERYONE, "", "Guess who");
    MsgChat heard = test_link_await(ann.link, MSG_CHAT).chat;
    assert_true(strcmp(heard.text, "Guess who") == 0 && !heard.name[0]);
    member_say(&ann, AUDIENCE_ONE, "Bob", "Is that you?");
    assert_int_equal(test_link_await(ann.link, MSG_CHAT_REFUSED).chat_refused.why,
                     CHAT_NOBODY_THERE);
    assert_contains(ctl(first, ARGS("pilots")), "Bob");
    link_close(ann.link);
    link_close(bob.link);
    cluster_rig_stop(&rig);
}

TEST(a_price_that_is_worn_down_on_one_node_is_low_on_the_next)
{
    ClusterRig rig = two_nodes(NULL);
    CommanderRecord hauler = cluster_commander("Ann", SYSTEM_LAVE);
    hauler.commander.cargo[GOOD_FOOD] = 20;
    Member ann = cluster_join_as(&rig, 0, hauler);
    test_link_send(ann.link, &(Message){MSG_DEAL, .deal = {DEAL_SELL_GOODS, GOOD_FOOD, 20, 0}});
    assert_int_equal(test_link_await(ann.link, MSG_DEAL_ANSWER).deal_answer.result, DEAL_DONE);
    link_close(ann.link);
    /* Shared changes are read in order, so a node that has this one has the sale too. */
    ctl(&rig.nodes[0].server, ARGS("start-event", "famine", "Qube"));
    cluster_await_ctl(&rig.nodes[1].server, ARGS("events"), "Qube");
    cluster_await_ctl(&rig.nodes[0].server, ARGS("drain"), "empty");
    Member bob = member_join(&rig.nodes[1].server, "Bob");
    assert_true(test_link_await(bob.link, MSG_FINANCES).finances.shift.sell_percent[GOOD_FOOD] < 0);
    link_close(bob.link);
    cluster_rig_stop(&rig);
}

static bool call_for_fuel(const Member *pilot)
{
    test_link_send(pilot->link,
                   &(Message){MSG_FRIEND_ORDER, .friend_order.verb = FRIEND_CALL_FOR_FUEL});
    return test_link_await(pilot->link, MSG_FRIEND_NEWS).friend_news.news == FRIEND_CALL_SENT;
}

TEST(a_call_for_fuel_and_a_death_are_heard_on_the_other_node)
{
    ClusterRig rig = two_nodes(ARGS("--set", "rules.encounters=false"));
    Member ann = cluster_join(&rig, 0, "Ann", SYSTEM_LAVE);
    CommanderRecord stranded = cluster_commander("Bob", SYSTEM_DISO);
    stranded.commander.docked = false;
    stranded.commander.fuel_tenths = 0;
    Member bob = cluster_join_as(&rig, 1, stranded);
    /* It is refused until their ship is in space. */
    for (int tries = 1; !call_for_fuel(&bob); tries++, sleep_ms(1000))
        assert_true(tries < TIMEOUT_SECONDS);
    MsgDistress call = test_link_await(ann.link, MSG_DISTRESS).distress;
    assert_string_equal(call.name, "Bob");
    assert_true(call.open && system_id_equal(call.system, SYSTEM_DISO) && call.reward_tenths > 0);

    test_link_send(bob.link, &(Message){MSG_ORDER, .order.kind = ORDER_SELF_DESTRUCT});
    MsgKill death = test_link_await_beside(ann.link, MSG_KILL, bob.link).kill;
    assert_string_equal(death.victim, "Bob");
    assert_true(death.cause == CAUSE_SELF_DESTRUCT && !death.you_died);
    link_close(ann.link);
    link_close(bob.link);
    cluster_rig_stop(&rig);
}

static uint32_t id_in_list(const Member *asker, const char *name)
{
    MsgPeople people = member_ask_people(asker);
    for (int i = 0; i < people.row_count; i++)
        if (strcmp(people.rows[i].name, name) == 0)
            return people.rows[i].id;
    fail_msg("%s is not listed", name);
    return 0;
}

TEST(staff_list_hear_of_mute_kick_and_ban_those_on_the_other_node)
{
    ClusterRig rig = two_nodes(NULL);
    const TestServer *first = &rig.nodes[0].server, *second = &rig.nodes[1].server;
    Member mod = cluster_join(&rig, 0, "Mo", SYSTEM_LAVE);
    Member bob = cluster_join(&rig, 1, "Bob", SYSTEM_DISO);
    ctl(second, ARGS("role", "Mo", "moderator"));
    assert_int_equal(test_link_await(mod.link, MSG_ROLE).role.role, STAFF_MODERATOR);
    const cJSON *listed = json_parse(cluster_await_ctl(first, ARGS("pilots", "--json"), "Bob"));
    assert_string_equal(json_text(listed, "1.key"), key_of(&bob.identity));
    assert_string_equal(json_text(listed, "1.address"), "127.0.0.1");
    cluster_await_ctl(second, ARGS("pilots"), "Mo");
    assert_contains(member_command(&bob, "/report Mo too strict"), "Reported");
    assert_contains(test_link_await(mod.link, MSG_COMMAND_REPLY).command_reply.text,
                    "Bob has reported Mo");

    test_link_send(mod.link,
                   &(Message){MSG_COMMAND_ON, .command_on = {id_in_list(&mod, "Bob"), "mute"}});
    cluster_await_ctl(first, ARGS("pilots", "--json"), "\"muted\":true");
    member_say(&bob, AUDIENCE_EVERYONE, "", "Unfair");
    assert_int_equal(test_link_await(bob.link, MSG_CHAT_REFUSED).chat_refused.why, CHAT_MUTED);

    Identity eye = identity_generate();
    Link *watcher = test_link_connect(
        first, (LinkOptions){.identity = &eye,
                             .name = "Eye",
                             .spectate = true,
                             .declined = EXTENSION_CLUSTER /* so they stay there */});
    cluster_await_ctl(second, ARGS("pilots"), "spectator");
    assert_contains(ctl(second, ARGS("kick", "Eye")), "Kicked Eye");
    assert_int_equal(test_link_await_end(watcher), REFUSAL_KICKED);
    assert_contains(ctl(first, ARGS("ban", "127.0.0.1")), "That covers Bob");
    assert_int_equal(test_link_await_end(bob.link), REFUSAL_BANNED);
    link_close(mod.link);
    cluster_rig_stop(&rig);
}

TEST(a_knock_at_one_node_is_answered_at_the_other)
{
    ClusterRig rig = two_nodes(ARGS("--set", "server.private=true"));
    const TestServer *first = &rig.nodes[0].server, *second = &rig.nodes[1].server;
    Identity key = identity_generate();
    Link *link = test_link_connect(first, (LinkOptions){.identity = &key, .name = "Ann"});
    assert_int_equal(test_link_await_end(link), REFUSAL_NOT_ALLOWED);
    cluster_await_ctl(second, ARGS("knocks"), "Ann");
    assert_contains(ctl(second, ARGS("allow", "Ann")), key_of(&key));
    cluster_await_ctl(first, ARGS("knocks"), "Nobody");
    link_close(test_link_join(first, &key, "Ann"));
    cluster_rig_stop(&rig);
}

TEST(a_commander_who_is_online_on_the_other_node_is_edited_and_loses_nothing)
{
    ClusterRig rig = two_nodes(NULL);
    const TestServer *first = &rig.nodes[0].server, *second = &rig.nodes[1].server;
    Member bob = cluster_join(&rig, 1, "Bob", SYSTEM_DISO);
    test_link_send(bob.link, &(Message){MSG_DEAL, .deal = {DEAL_BUY_GOODS, GOOD_FOOD, 1, 0}});
    assert_int_equal(test_link_await(bob.link, MSG_DEAL_ANSWER).deal_answer.result, DEAL_DONE);
    assert_contains(ctl(first, ARGS("rename", "Bob", "Rob")), "now called Rob");
    assert_int_equal(test_link_await_end(bob.link), REFUSAL_COMMANDER_EDITED);

    Link *again = test_link_join(second, &bob.identity, "Bob");
    assert_string_equal(test_link_await(again, MSG_COMMANDER).commander.name, "Rob");
    Identity heir = identity_generate();
    ctl(first, ARGS("give", "Rob", key_of(&heir)));
    assert_int_equal(test_link_await_end(again), REFUSAL_COMMANDER_EDITED);
    assert_int_equal(test_link_commander(second, &heir, "Heir").cargo[GOOD_FOOD], 1);
    cluster_rig_stop(&rig);
}

static void await_absent_mates(const Member *member, int count)
{
    while (test_link_await(member->link, MSG_WING_ROSTER).wing_roster.absent_count != count)
        continue;
}

TEST(a_wing_on_the_other_node_follows_a_member_who_is_given_away_or_deleted)
{
    ClusterRig rig = two_nodes(NULL);
    const TestServer *first = &rig.nodes[0].server, *second = &rig.nodes[1].server;
    Member ann = cluster_join(&rig, 1, "Ann", SYSTEM_DISO);
    Member bob = cluster_join(&rig, 1, "Bob", SYSTEM_DISO);
    test_link_send(ann.link, &(Message){MSG_WING_ORDER, .wing_order = {WING_INVITE, "Bob"}});
    test_link_await(bob.link, MSG_WING_NEWS);
    test_link_send(bob.link, &(Message){MSG_WING_ORDER, .wing_order = {WING_ACCEPT, "Ann"}});
    test_link_await(bob.link, MSG_WING_NEWS);

    Identity heir = identity_generate();
    ctl(first, ARGS("give", "Bob", key_of(&heir)));
    test_link_await_end(bob.link);
    await_absent_mates(&ann, 1);
    /* A node's messages arrive in order, so the other has heard of the gift before this. */
    ctl(first, ARGS("say", "Tea"));
    member_await_announcement(&ann, "Tea");
    Link *given = test_link_join(second, &heir, "Bob");
    await_absent_mates(&ann, 0);

    ctl(first, ARGS("delete", "Bob"));
    test_link_await_end(given);
    while (test_link_await(ann.link, MSG_WING_ROSTER).wing_roster.name[0])
        continue;
    link_close(ann.link);
    cluster_rig_stop(&rig);
}

/* The last two tests leave the program in a network namespace. */

TEST(a_vote_counts_the_pilots_of_every_node)
{
    Machine hub = switch_create();
    machine_enter_new(hub, 1);
    ClusterRig rig = two_nodes(ARGS("--bind", "0.0.0.0", "--set", "moderation.kick_votes=on",
                                    "--set", "moderation.vote_after_minutes=0"));
    for (int i = 0; i < rig.count; i++)
        rig.nodes[i].server.address = scratch_text("192.0.2.1:%d", rig.nodes[i].server.port);
    Member pest = cluster_join(&rig, 1, "Pest", SYSTEM_LEESTI);
    Member ben = cluster_join(&rig, 1, "Ben", SYSTEM_DISO);
    machine_enter_new(hub, 2);
    Member ann = cluster_join(&rig, 0, "Ann", SYSTEM_LAVE);
    cluster_await_ctl(&rig.nodes[0].server, ARGS("pilots"), "Ben");

    assert_contains(member_command(&ann, "/vote kick Pest"), "1 in favour, of the 2 needed");
    member_await_announcement(&ben, "Ann calls a vote to kick Pest");
    assert_contains(member_command(&pest, "/vote kick Ann"), "still open");
    member_say(&ben, AUDIENCE_LOCAL, "", "/yes");
    member_await_announcement(&ben, "has passed, with 2 of 2");
    assert_int_equal(test_link_await_end(pest.link), REFUSAL_BANNED);
    assert_contains(member_command(&ben, "/no"), "no vote is open");
    link_close(ann.link);
    link_close(ben.link);
    cluster_rig_stop(&rig);
}

static int count_in(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* Nothing listens at the webhook, so a node that tries to post says so in its log. */
TEST(the_feed_has_each_join_once_and_only_one_node_posts_it)
{
    machine_create();
    setenv("WITCHSPACE_WEBHOOK", "http://127.0.0.1:9/hook", 1);
    ClusterRig rig = two_nodes(NULL);
    unsetenv("WITCHSPACE_WEBHOOK");
    const TestServer *first = &rig.nodes[0].server, *second = &rig.nodes[1].server;
    Program *feed = program_start("witchspace-ctl", ARGS("--data", second->data, "feed"));
    for (int i = 0; !*program_output(feed); i++, sleep_ms(200))
        link_close(cluster_join(&rig, 1, scratch_text("Probe %d", i), SYSTEM_DISO).link);
    Member ann = cluster_join(&rig, 0, "Ann", SYSTEM_LAVE);
    program_await(feed, "Ann has joined.");
    program_await(first->program, "the webhook cannot be reached");

    cluster_await_ctl(first, ARGS("drain"), "empty");
    assert_int_equal(test_link_await_end(ann.link), REFUSAL_HANDED_OVER);
    ann.link = test_link_join(second, &ann.identity, "Ann");
    member_say(&ann, AUDIENCE_EVERYONE, "", "Over here now");
    program_await(feed, "Over here now");
    assert_int_equal(count_in(program_output(feed), "Ann has joined."), 1);
    assert_int_equal(count_in(program_output(second->program), "cannot be reached"), 0);
    link_close(ann.link);
    cluster_rig_stop(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(talk_mail_events_and_pages_span_the_nodes_and_a_scrambled_pilot_stays_hidden),
        program_test(a_price_that_is_worn_down_on_one_node_is_low_on_the_next),
        program_test(a_call_for_fuel_and_a_death_are_heard_on_the_other_node),
        program_test(staff_list_hear_of_mute_kick_and_ban_those_on_the_other_node),
        program_test(a_knock_at_one_node_is_answered_at_the_other),
        program_test(a_commander_who_is_online_on_the_other_node_is_edited_and_loses_nothing),
        program_test(a_wing_on_the_other_node_follows_a_member_who_is_given_away_or_deleted),
        program_test(a_vote_counts_the_pilots_of_every_node),
        program_test(the_feed_has_each_join_once_and_only_one_node_posts_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
