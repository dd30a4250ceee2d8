/* Roles, commands in the game, bans, the allow-list and reports, on real servers. */
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/admin/commands.h"
#include "tests/support/chat_link.h"
#include "tests/support/ctl.h"
#include "tests/support/json.h"
#include "tests/support/network.h"

#define MATCH "--set", "server.mode=deathmatch", "--set", "match.fill=0"
#define assert_lacks(text, part) assert_null(strstr(text, part))

static Member join_as(const TestServer *server, const char *name, const char *role)
{
    Member member = member_join(server, name);
    ctl(server, ARGS("role", name, role));
    test_link_await(member.link, MSG_ROLE);
    return member;
}

static Refusal refusal_of(const TestServer *server, const Identity *identity, const char *name)
{
    return test_link_await_end(
        test_link_connect(server, (LinkOptions){.identity = identity, .name = name}));
}

static void assert_refused_both_ways(const TestServer *server, const char *command, uint32_t id)
{
    Member player = member_join(
        server, scratch_text("P%.12s%d", command,
                             (int)strlen(command))); /* a new one has a fresh rate limit */
    member_say(&player, AUDIENCE_LOCAL, "", scratch_text(" /%s Victim moderator", command));
    Message order = {MSG_COMMAND_ON, .command_on = {.id = id}};
    snprintf(order.command_on.command, LINE_SIZE, "%s", command);
    test_link_send(player.link, &order);
    for (int i = 0; i < 2; i++) {
        MsgCommandReply reply = test_link_await(player.link, MSG_COMMAND_REPLY).command_reply;
        assert_false(reply.succeeded);
        assert_true(strstr(reply.text, "is only for") || strstr(reply.text, "is no command"));
    }
    link_close(player.link);
}

TEST(a_player_can_give_none_of_the_hosts_commands_and_none_is_broadcast)
{
    TestServer server = test_server_start(ARGS(MATCH, "--set", "server.max_pilots=200"));
    Member victim = member_join(&server, "Victim");
    uint32_t id = member_ask_people(&victim).rows[0].id;
    for (CommandPlace place = 0; place < COMMAND_PLACE_COUNT; place++)
        for (int i = 0; i < command_groups[place].count; i++) {
            assert_refused_both_ways(&server, command_groups[place].rows[i].name, id);
            link_update(victim.link, monotonic_s());
        }
    assert_contains(member_command(&victim, "/hlep"), "try /help");
    assert_contains(member_command(&victim, "\xef\xbc\x8fhlep"), "try /help");
    member_say(&victim, AUDIENCE_LOCAL, "", "first");
    assert_string_equal(test_link_await(victim.link, MSG_CHAT).chat.text, "first");
    assert_contains(ctl(&server, ARGS("log")), "<Victim> first");
    assert_lacks(ctl(&server, ARGS("log")), "/");
    link_close(victim.link);
}

TEST(a_moderator_cannot_touch_staff_grant_roles_or_deal_in_addresses)
{
    TestServer server = test_server_start(ARGS(MATCH));
    Member owner = join_as(&server, "Olive", "owner"), mod = join_as(&server, "Mo", "moderator");
    Member other = join_as(&server, "Max", "moderator"), player = member_join(&server, "Pat");
    ctl(&server, ARGS("ban", "192.0.2.0/24", "secret"));
    assert_contains(member_command(&mod, "/kick Olive"), "cannot do that to an owner");
    assert_contains(member_command(&mod, scratch_text("/ban %s", key_of(&owner.identity))),
                    "cannot do that to an owner");
    assert_contains(member_command(&mod, "/mute Max"), "cannot do that to a moderator");
    assert_contains(member_command(&mod, "/role Pat moderator"), "only for owners");
    assert_contains(member_command(&mod, "/pilots"), "only for owners");
    assert_contains(member_command(&other, "/ban 127.0.0.1"), "only an owner");
    assert_contains(member_command(&other, "/kick 127.0.0.1"), "not connected");
    assert_contains(member_command(&other, "/unban 192.0.2.0/24"), "not on the list");
    assert_contains(member_command(&other, "/bans"), "There are none");
    assert_lacks(member_command_in_full(&other, "/log"), "192.0.2");
    assert_contains(member_command(&owner, "/bans"), "192.0.2.0/24");
    assert_contains(member_command(&owner, "/role Pat owner"), "only witchspace-ctl");
    assert_contains(member_command(&owner, "/role Max player"), "ordinary player");
    assert_contains(member_command(&other, "/kick Pat"), "only for moderators");

    assert_contains(member_command(&owner, "/pause"), "Paused");
    assert_contains(ctl(&server, ARGS("log", "PAUSE")), "Olive: /pause");
    ctl(&server, ARGS("ban", "127.0.0.0/8"));
    assert_int_equal(test_link_await_end(player.link), REFUSAL_BANNED);
    assert_int_equal(test_link_await_end(other.link), REFUSAL_BANNED);
    assert_int_equal(member_ask_people(&mod).total, 2);
    link_close(owner.link);
    link_close(mod.link);
}

TEST(a_scrambled_commander_is_offline_to_a_moderator_and_to_the_feed)
{
    TestServer server = test_server_start(NULL);
    Member ghost = member_join(&server, "Ghost");
    test_link_await(ghost.link, MSG_COMMANDER);
    test_server_stop(&server);
    link_close(ghost.link);
    scratch_sql(scratch_text("%s/witchspace.db", server.data),
                "UPDATE commanders SET scrambled = 1");
    server = test_server_start_in(server.data, ARGS("--set", "watch.universe_delay_seconds=0"));
    Member owner = join_as(&server, "Olive", "owner"), mod = join_as(&server, "Mo", "moderator");
    Program *feed = program_start("witchspace-ctl", ARGS("--data", server.data, "feed"));
    while (!*program_output(feed)) {
        link_close(member_join(&server, scratch_text("N%llu", monotonic_ns() % 1000000ULL)).link);
        sleep_ms(200);
    }
    ghost.link = test_link_join(&server, &ghost.identity, "Ghost");
    test_link_await(ghost.link, MSG_WELCOME);
    member_say(&ghost, AUDIENCE_EVERYONE, "", "boo");
    test_link_await(mod.link, MSG_CHAT);

    MsgPeople seen = member_ask_people(&owner);
    assert_string_equal(seen.rows[seen.row_count - 1].name, "Ghost");
    test_link_send(mod.link, &(Message){MSG_COMMAND_ON,
                                        .command_on = {seen.rows[seen.row_count - 1].id, "kick"}});
    assert_contains(test_link_await(mod.link, MSG_COMMAND_REPLY).command_reply.text,
                    "not connected");
    seen = member_ask_people(&mod);
    assert_string_not_equal(seen.rows[seen.row_count - 1].name, "Ghost");
    assert_contains(member_command(&mod, "/kick Ghost"), "not connected");
    assert_contains(member_command(&mod, "/report \?\?-\?\?\? rude"), "Reported");
    assert_contains(member_command(&mod, "/reports"), "nothing");
    assert_contains(member_command(&mod, "/log Ghost"), "nothing");
    assert_contains(ctl(&server, ARGS("reports")), "<Ghost> boo");

    member_say(&mod, AUDIENCE_LOCAL, "", "in this system only");
    member_say(&mod, AUDIENCE_EVERYONE, "", "who said that");
    program_await(feed, "\"kind\":\"chat\",\"name\":\"Mo\",\"text\":\"who said that\"");
    ctl(&server, ARGS("start-event", "famine", "Diso"));
    assert_contains(program_await(feed, "\"kind\":\"news\""), "Diso");
    assert_lacks(program_output(feed), "Ghost");
    assert_lacks(program_output(feed), "boo");
    assert_lacks(program_output(feed), "system only");
    test_server_stop(&server);
    assert_int_equal(program_wait(feed), 0);
    link_close(ghost.link);
    link_close(owner.link);
    link_close(mod.link);
}

TEST(a_report_shows_neither_that_somebody_is_here_scrambled_nor_what_they_said_so)
{
    TestServer server = test_server_start(NULL);
    Member mod = join_as(&server, "Mo", "moderator"), ghost = member_join(&server, "Ghost");
    test_link_await(ghost.link, MSG_COMMANDER);
    member_say(&ghost, AUDIENCE_ONE, "Mo", "in the open");
    test_link_await(mod.link, MSG_CHAT);
    link_close(ghost.link);
    program_await(server.program, "left (");
    ctl(&server, ARGS("rename", "Ghost", "Ghoul")); /* which waits for their last save */
    scratch_sql(scratch_text("%s/witchspace.db", server.data),
                "UPDATE commanders SET scrambled = 1 WHERE name = 'Ghoul'");
    ghost.link = test_link_join(&server, &ghost.identity, "Ghoul");
    test_link_await(ghost.link, MSG_WELCOME);
    member_say(&ghost, AUDIENCE_ONE, "Mo", "masked");
    assert_string_equal(test_link_await(mod.link, MSG_CHAT).chat.text, "masked");
    assert_int_equal(member_ask_people(&mod).total, 1);

    member_command_in_full(&mod, "/report Ghost");
    const char *report = member_command_in_full(&mod, "/reports");
    assert_contains(report, "<Ghost> in the open");
    assert_lacks(report, "masked");
    link_close(ghost.link);
    link_close(mod.link);
}

TEST(staff_get_into_a_full_server_and_the_hosts_key_is_its_owner)
{
    Identity host = identity_generate(), late = identity_generate();
    TestServer server = test_server_start(ARGS(MATCH, "--set", "server.max_pilots=1", "--set",
                                               scratch_text("server.owners=%s", key_of(&host))));
    Member first = member_join(&server, "First");
    assert_int_equal(refusal_of(&server, &late, "Late"), REFUSAL_FULL);
    ctl(&server, ARGS("role", key_of(&late), "moderator"));
    link_close(test_link_join(&server, &late, "Late"));
    Link *link = test_link_join(&server, &host, "Host");
    assert_int_equal(test_link_await(link, MSG_ROLE).role.role, STAFF_OWNER);
    link_close(link);
    link_close(first.link);
}

TEST(the_lists_work_with_the_server_stopped_and_take_in_the_old_files)
{
    TestServer server = test_server_start(NULL);
    Member absent = member_join(&server, "Jack Ketch");
    test_link_await(absent.link, MSG_COMMANDER);
    test_server_stop(&server);
    link_close(absent.link);
    scratch_write(server.data, "mutes.json",
                  "{\"version\": 1, \"entries\": [{\"who\": \"192.0.2.1\", \"name\": \"Old\"}]}");
    assert_contains(ctl(&server, ARGS("ban", "jack", "ketch", "--for=7d", "piracy")),
                    "is banned until");
    assert_contains(ctl(&server, ARGS("mutes")), "192.0.2.1  Old");
    ctl(&server, ARGS("unmute", "Old"));
    assert_contains(ctl_refusal(&server, ARGS("ban", "10.0.0.1", "--for", "2")), "such as 90s");
    assert_contains(ctl_refusal(&server, ARGS("ban", "0.0.0.0/0")), "/8 or narrower");

    server = test_server_start_in(server.data, NULL);
    assert_contains(ctl(&server, ARGS("mutes")), "none");
    const cJSON *bans = json_parse(ctl(&server, ARGS("bans", "--json", "KETCH")));
    assert_string_equal(json_text(bans, "0.reason"), "piracy");
    assert_string_equal(json_text(bans, "0.author"), "the host");
    assert_near(json_number(bans, "0.until") - json_number(bans, "0.since"), 7 * 86400, 0);
    assert_int_equal(refusal_of(&server, &absent.identity, "Other"), REFUSAL_BANNED);
    assert_contains(ctl(&server, ARGS("log", "piracy")), "the host: Jack Ketch (");

    scratch_sql(scratch_text("%s/witchspace.db", server.data), "DELETE FROM acl");
    ctl(&server, ARGS("reload"));
    ctl(&server, ARGS("log")); /* which waits its turn behind the reload */
    link_close(test_link_join(&server, &absent.identity, "Jack Ketch"));
}

TEST(members_are_allowed_by_name_beforehand_or_after_knocking)
{
    TestServer server = test_server_start(ARGS(MATCH, "--set", "server.private=true"));
    Identity ada = identity_generate(), ben = identity_generate(), poser = identity_generate();
    assert_contains(ctl(&server, ARGS("allow", "Ada", "L")), "The name Ada L");
    link_close(test_link_join(&server, &ada, "ada l"));
    assert_int_equal(refusal_of(&server, &poser, "Ada L"), REFUSAL_NOT_ALLOWED);
    assert_int_equal(refusal_of(&server, &ben, "Ben"), REFUSAL_NOT_ALLOWED);
    assert_contains(ctl(&server, ARGS("knocks")), key_of(&ben));
    assert_contains(ctl(&server, ARGS("allow", "ben")), key_of(&ben));
    assert_lacks(ctl(&server, ARGS("knocks")), key_of(&ben));

    test_server_stop(&server);
    server = test_server_start_in(server.data, ARGS(MATCH, "--set", "server.private=true"));
    assert_int_equal(refusal_of(&server, &poser, "Ada L"), REFUSAL_NOT_ALLOWED);
    link_close(test_link_join(&server, &ada, "Renamed"));
    Link *link = test_link_join(&server, &ben, "Ben");
    ctl(&server, ARGS("disallow", "Ben"));
    assert_int_equal(test_link_await_end(link), REFUSAL_NOT_ALLOWED);
}

TEST(a_report_quotes_what_the_reporter_received_and_the_culprit_can_be_banned_after_leaving)
{
    TestServer server = test_server_start(ARGS(MATCH));
    Member mod = join_as(&server, "Mo", "moderator"), ann = member_join(&server, "Ann");
    Member rude = member_join(&server, "Rude"), friend = member_join(&server, "Friend");
    member_say(&friend, AUDIENCE_ONE, "Ann", "a confidence");
    member_say(&rude, AUDIENCE_ONE, "Friend", "not for Ann");
    member_say(&rude, AUDIENCE_ONE, "Ann", "100% insult");
    test_link_await(ann.link, MSG_CHAT);
    test_link_await(ann.link, MSG_CHAT);
    link_close(rude.link);
    program_await(server.program, "left (");
    assert_contains(member_command(&ann, "/report Rude see this"), "Reported");
    assert_contains(test_link_await(mod.link, MSG_COMMAND_REPLY).command_reply.text,
                    "Ann has reported Rude");
    const char *report = member_command_in_full(&mod, "/reports");
    assert_contains(report, "see this");
    assert_contains(report, "in private <Rude> 100% insult");
    assert_lacks(report, "confidence");
    assert_lacks(report, "not for Ann");
    assert_contains(ctl(&server, ARGS("reports", "0% IN")), "insult");
    assert_contains(ctl(&server, ARGS("reports", "1%t")), "nothing");
    assert_lacks(ctl(&server, ARGS("log")), "insult");
    assert_string_equal(member_command(&mod, "/ban rude"), "Rude is banned.");
    link_close(mod.link);
    link_close(ann.link);
    link_close(friend.link);
}

TEST(a_mute_ends_by_itself_and_a_kick_gives_its_reason)
{
    TestServer server = test_server_start(ARGS(MATCH));
    Member loud = member_join(&server, "Loud Lou");
    assert_contains(ctl(&server, ARGS("mute", "Loud", "Lou", "--for", "1h")), "is muted until");
    member_say(&loud, AUDIENCE_LOCAL, "", "hello");
    assert_int_equal(test_link_await(loud.link, MSG_CHAT_REFUSED).chat_refused.why, CHAT_MUTED);
    ctl(&server, ARGS("mute", "Loud Lou", "--for", "2s"));
    double deadline_s = program_clock_seconds() + TIMEOUT_SECONDS;
    while (json_bool(json_parse(ctl(&server, ARGS("pilots", "--json"))), "0.muted")) {
        assert_true(program_clock_seconds() < deadline_s);
        link_update(loud.link, program_clock_seconds());
        sleep_ms(200);
    }
    ctl(&server, ARGS("kick", "loud", "lou", "calm", "down"));
    assert_string_equal(test_link_await(loud.link, MSG_DISMISSAL).dismissal.reason, "calm down");
    assert_int_equal(test_link_await_end(loud.link), REFUSAL_KICKED);
}

TEST(the_journal_forgets_by_age_and_by_count_and_chat_pushes_out_no_act)
{
    TestServer server = test_server_start(NULL);
    ctl(&server, ARGS("ban", "192.0.2.1"));
    test_server_stop(&server);
    const char *store = scratch_text("%s/witchspace.db", server.data);
    scratch_sql(store,
                "INSERT INTO journal VALUES (1, strftime('%s') - 31 * 86400, 1, 0, 'ancient');"
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 150)"
                "INSERT INTO journal SELECT (SELECT max(serial) FROM journal) + i,"
                " strftime('%s'), 0, 0, 'line ' || i || '.' FROM n");
    server = test_server_start_in(server.data, ARGS("--set", "moderation.log_lines=100"));
    ctl(&server, ARGS("say", "hello"));
    const char *log = ctl(&server, ARGS("log"));
    assert_contains(log, "line 51.");
    assert_lacks(log, "line 50.");
    assert_contains(log, "192.0.2.1 is banned");
    test_server_stop(&server);
    server = test_server_start_in(server.data, ARGS("--set", "moderation.log_days=3650"));
    assert_lacks(ctl(&server, ARGS("log")), "ancient");
}

TEST(a_muted_moderator_cannot_announce_or_lift_the_mute)
{
    TestServer server = test_server_start(ARGS(MATCH));
    Member mod = join_as(&server, "Mo", "moderator");
    ctl(&server, ARGS("mute", "Mo"));
    assert_contains(member_command(&mod, "/say hear me"), "you are muted");
    assert_contains(member_command(&mod, "/unmute Mo"), "Not done");
    ctl(&server, ARGS("unmute", "Mo"));
    member_say(&mod, AUDIENCE_LOCAL, "", "/say thank you");
    member_await_announcement(&mod, "thank you");
    link_close(mod.link);
}

TEST(an_unused_name_lapses_and_cannot_be_found_by_guessing)
{
    Machine hub = switch_create();
    machine_enter_new(hub, 1);
    TestServer server = {.data = scratch_folder(), .address = "192.0.2.1"};
    server.program = program_start(
        "witchspace-server", ARGS("--data", server.data, MATCH, "--set", "server.private=true"));
    program_await(server.program, "listening");
    assert_contains(ctl(&server, ARGS("allow", "Ada")), "on the allow-list until");
    machine_enter_new(hub, 2);
    const char *guesses[] = {"Ann", "Ben", "Cy", "Ada"};
    for (int i = 0; i < COUNT_OF(guesses); i++) {
        Identity stranger = identity_generate();
        assert_int_equal(refusal_of(&server, &stranger, guesses[i]), REFUSAL_NOT_ALLOWED);
    }
    machine_enter_new(hub, 3);
    Identity ada = identity_generate();
    link_close(test_link_join(&server, &ada, "Ada"));
    program_await(server.program, scratch_text("Ada now belongs to key %s", key_of(&ada)));
}

TEST(a_long_answer_says_that_it_was_cut)
{
    enum { LOAD_PILOTS = 40 };
    TestServer server = test_server_start(ARGS(MATCH));
    program_start("witchspace-load", ARGS(server.address, "--pilots",
                                          scratch_text("%d", LOAD_PILOTS), "--seconds", "120"));
    for (int i = 0; i < LOAD_PILOTS; i++)
        program_await(server.program, "joined to fly");
    Member owner = join_as(&server, "Olive", "owner");
    assert_lacks(member_command_in_full(&owner, "/help"), "There is more");
    assert_contains(member_command_in_full(&owner, "/pilots"), "There is more");
    link_close(owner.link);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_player_can_give_none_of_the_hosts_commands_and_none_is_broadcast),
        program_test(a_moderator_cannot_touch_staff_grant_roles_or_deal_in_addresses),
        program_test(a_scrambled_commander_is_offline_to_a_moderator_and_to_the_feed),
        program_test(a_report_shows_neither_that_somebody_is_here_scrambled_nor_what_they_said_so),
        program_test(staff_get_into_a_full_server_and_the_hosts_key_is_its_owner),
        program_test(the_lists_work_with_the_server_stopped_and_take_in_the_old_files),
        program_test(members_are_allowed_by_name_beforehand_or_after_knocking),
        program_test(
            a_report_quotes_what_the_reporter_received_and_the_culprit_can_be_banned_after_leaving),
        program_test(a_mute_ends_by_itself_and_a_kick_gives_its_reason),
        program_test(the_journal_forgets_by_age_and_by_count_and_chat_pushes_out_no_act),
        program_test(a_long_answer_says_that_it_was_cut),
        program_test(a_muted_moderator_cannot_announce_or_lift_the_mute),
        program_test(an_unused_name_lapses_and_cannot_be_found_by_guessing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
