/* Votes on a real server, by pilots at addresses of their own. */
#include "common/base/util.h"
#include "tests/support/chat_link.h"
#include "tests/support/ctl.h"
#include "tests/support/network.h"

#define MATCH "--set", "server.mode=deathmatch", "--set", "match.fill=0"
#define NO_WAIT "--set", "moderation.vote_after_minutes=0"

TEST(a_kick_vote_counts_each_address_once_and_bans_for_a_while)
{
    Machine hub = switch_create();
    machine_enter_new(hub, 1);
    TestServer server = {.data = scratch_folder(), .address = "192.0.2.1"};
    server.program =
        program_start("witchspace-server", ARGS("--data", server.data, MATCH, NO_WAIT));
    program_await(server.program, "listening");
    machine_enter_new(hub, 2);
    Member pest = member_join(&server, "Pest"), mod = member_join(&server, "Mo");
    ctl(&server, ARGS("role", "Mo", "moderator"));
    machine_enter_new(hub, 3);
    Member ann = member_join(&server, "Ann"), puppet = member_join(&server, "Puppet");
    machine_enter_new(hub, 4);
    Member ben = member_join(&server, "Ben");

    assert_contains(member_command(&ann, "/vote kick Mo"), "staff cannot be voted out");
    assert_contains(member_command(&ann, "/vote kick Pest"), "1 in favour, of the 2 needed");
    assert_contains(member_command(&puppet, "/yes"), "1 in favour, of the 2 needed");
    assert_contains(member_command(&pest, "/no"), "Not done");
    assert_contains(member_command(&pest, "/vote kick Ann"), "still open");
    assert_contains(member_command(&mod, "/no"), "Counted");
    member_say(&ben, AUDIENCE_LOCAL, "", "/no");
    member_await_announcement(&ann, "kick Pest has failed, with 1 of 3");

    assert_contains(member_command(&ann, "/vote kick Pest"), "1 in favour");
    member_say(&ben, AUDIENCE_LOCAL, "", "/yes");
    MsgDismissal dismissal = test_link_await(pest.link, MSG_DISMISSAL).dismissal;
    assert_string_equal(dismissal.reason, "voted out");
    assert_in_range(dismissal.seconds_left, 1, 600);
    assert_int_equal(test_link_await_end(pest.link), REFUSAL_BANNED);
    assert_contains(ctl(&server, ARGS("bans")), "by a vote");

    machine_enter_new(hub, 5);
    Member troll = member_join(&server, "Troll");
    assert_contains(member_command(&ben, "/vote kick Troll"), "1 in favour");
    ctl(&server, ARGS("ban", "Troll", "for a week", "--for", "7d"));
    assert_int_equal(test_link_await_end(troll.link), REFUSAL_BANNED);
    member_say(&mod, AUDIENCE_LOCAL, "", "/yes");
    member_await_announcement(&ann, "kick Troll has passed");
    ctl(&server, ARGS("log")); /* which waits its turn behind any ban */
    assert_contains(ctl(&server, ARGS("bans", "Troll")), "for a week");
    Link *links[] = {mod.link, ann.link, puppet.link, ben.link};
    for (int i = 0; i < COUNT_OF(links); i++)
        link_close(links[i]);
}

static void assert_kick_vote_refused(const char *const *arguments, const char *cause)
{
    TestServer server = test_server_start(arguments);
    Member ann = member_join(&server, "Ann"), ben = member_join(&server, "Ben");
    assert_contains(member_command(&ann, "/vote kick Ben"), cause);
    link_close(ann.link);
    link_close(ben.link);
}

TEST(no_kick_vote_is_called_in_a_universe_by_a_newcomer_or_from_one_address)
{
    assert_kick_vote_refused(ARGS(NO_WAIT), "no kick votes here");
    assert_kick_vote_refused(ARGS(MATCH), "played for 5 minutes");
    assert_kick_vote_refused(ARGS(MATCH, NO_WAIT), "at 2 addresses");
}

TEST(a_majority_changes_the_mode)
{
    TestServer server = test_server_start(ARGS(MATCH));
    Member ann = member_join(&server, "Ann"), ben = member_join(&server, "Ben");
    assert_contains(member_command(&ann, "/vote mode universe"), "the modes are: deathmatch");
    assert_contains(member_command(&ann, "/vote mode teams"), "1 in favour, of the 2 needed");
    member_await_announcement(&ben, "Ann calls a vote to play Teams");
    member_say(&ben, AUDIENCE_LOCAL, "", "/yes");
    member_await_announcement(&ann, "has passed");
    program_await(server.program, "The mode changes to teams");
    link_close(ann.link);
    link_close(ben.link);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(no_kick_vote_is_called_in_a_universe_by_a_newcomer_or_from_one_address),
        program_test(a_majority_changes_the_mode),
        program_test(a_kick_vote_counts_each_address_once_and_bans_for_a_while),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
