/* One universe on several real nodes, as players and hosts see it. */
#include <string.h>

#include "common/platform/clock.h"
#include "tests/support/career.h"
#include "tests/support/ctl.h"
#include "tests/support/posix/cluster_rig.h"
#include "tests/support/scripted.h"
#include "tests/support/store_tools.h"
#include "tests/support/test_link.h"

enum { CASH_TENTHS = 100000 };

static const char *const QUIET[] = {
    "--set", "rules.encounters=false",  "--set", "universe.misjumps=false",
    "--set", "cluster.lease_seconds=8", NULL};

/* Stores a commander who is docked at `system`. Returns a profile that holds their key. */
static const char *put_commander(const ClusterRig *rig, const char *name, SystemId system,
                                 Identity *identity)
{
    const char *profile = scratch_folder();
    assert_true(identity_load_or_create(identity, scratch_text("%s/key", profile), &(Error){0}));
    CommanderRecord record = {identity->public_key,
                              .commander = career_docked(system, HULL_COBRA_MK3, CASH_TENTHS)};
    snprintf(record.commander.name, NAME_SIZE, "%s", name);
    record.commander.registration.letters[0] = name[0];
    record.commander.earnings.net_tenths = CASH_TENTHS;
    Store *store = test_store_open(rig->nodes[0].server.data);
    test_store_put(store, &record, 1);
    store_close(store);
    return profile;
}

static Scripted start_client(const ClusterRig *rig, int node, const char *name, SystemId system,
                             const char *transport)
{
    const char *profile = put_commander(rig, name, system, &(Identity){0});
    Scripted client = scripted_start_in(
        profile, ARGS(rig->nodes[node].server.address, "--name", name, "--transport", transport));
    scripted_until(&client, "screen", "status");
    return client;
}

static Link *join(const ClusterRig *rig, int node, const char *name, SystemId system,
                  Identity *identity)
{
    put_commander(rig, name, system, identity);
    Link *link = test_link_join(&rig->nodes[node].server, identity, name);
    test_link_await(link, MSG_COMMANDER);
    return link;
}

static void choose_diso(Scripted *client)
{
    scripted_press(client, ARGS("6", "F"));
    scripted_step(client, "type Diso");
    scripted_press(client, ARGS("Return"));
    scripted_until(client, "chart.target", "Diso");
    scripted_press_for(client, "1", "flight");
}

static void await_contact(Scripted *client, const char *name)
{
    for (double began_s = monotonic_s(); monotonic_s() - began_s < TIMEOUT_SECONDS; sleep_ms(100)) {
        const cJSON *contacts = json_find(scripted_state(client), "contacts");
        for (const cJSON *contact = contacts ? contacts->child : NULL; contact;
             contact = contact->next)
            if (json_bool(contact, "friend") && strcmp(json_text(contact, "name"), name) == 0)
                return;
    }
    fail_msg("%s never came into sight as a friend", name);
}

TEST(real_clients_on_different_nodes_form_a_wing_jump_and_see_each_other)
{
    ClusterRig rig = {.count = 3, .arguments = QUIET};
    cluster_rig_start(&rig);
    Scripted ann = start_client(&rig, 0, "Ann", SYSTEM_LAVE, "udp");
    Scripted bob = start_client(&rig, 1, "Bob", SYSTEM_LEESTI, "tcp");
    Scripted cyd = start_client(&rig, 2, "Cyd", SYSTEM_DISO, "udp");
    scripted_press(&ann, ARGS("F4"));
    scripted_until(&ann, "roll.2.name", "Cyd");
    scripted_press_for(&ann, "G", "wing");
    scripted_focus(&ann, "Invite by name or ID");
    scripted_step(&ann, "type bob");
    scripted_step(&ann, "press Return");
    scripted_until(&bob, "wing.invited_by", "Ann");
    scripted_press_for(&bob, "G", "wing");
    scripted_step(&bob, "press Return");
    scripted_until(&bob, "wing.mates.0.system", "Lave");
    scripted_until(&ann, "wing.mates.1.system", "Leesti");

    Scripted *wing[] = {&ann, &bob};
    for (int i = 0; i < 2; i++) {
        scripted_press(wing[i], ARGS("Escape"));
        choose_diso(wing[i]);
        scripted_step(wing[i], "press H");
    }
    for (int i = 0; i < 2; i++) {
        scripted_until(wing[i], "net.node", rig.nodes[2].server.address);
        await_contact(wing[i], i == 0 ? "Bob" : "Ann");
        const cJSON *shown = scripted_state(wing[i]);
        assert_string_equal(json_text(shown, "net.transport"), i == 0 ? "udp" : "tcp");
        assert_string_equal(json_text(shown, "wing.mates.0.name"), "Ann");
        for (const cJSON *line = json_find(shown, "radio_log")->child; line; line = line->next)
            assert_null(strstr(line->valuestring, "lead"));
    }

    /* Their node dies, and they find each other again on another. */
    program_signal(rig.nodes[2].server.program, SIGKILL);
    program_wait(rig.nodes[2].server.program);
    scripted_until(&ann, "link", "reconnecting");
    await_contact(&ann, "Bob");
    scripted_until(&cyd, "screen", "status");
    scripted_quit(&ann);
    scripted_quit(&bob);
    scripted_quit(&cyd);
    cluster_rig_stop(&rig);
}

static void say(Link *link, Audience audience, const char *to, const char *text)
{
    Message message = {MSG_SAY, .say.audience = audience};
    snprintf(message.say.to, NAME_SIZE, "%s", to);
    snprintf(message.say.text, LINE_SIZE, "%s", text);
    test_link_send(link, &message);
}

/* Waits until the pilot's node lists this many as online. */
static void await_online(Link *link, uint32_t total)
{
    double began_s = monotonic_s();
    do {
        assert_true(monotonic_s() - began_s < TIMEOUT_SECONDS);
        test_link_send(
            link, &(Message){MSG_ASK_COMMANDER_LIST, .ask_commander_list.kind = COMMANDERS_ONLINE});
    } while (test_link_await(link, MSG_COMMANDER_LIST).commander_list.total != total);
}

TEST(talk_mail_events_and_moderation_span_the_nodes_and_a_scrambled_pilot_stays_hidden)
{
    ClusterRig rig = {.count = 2, .arguments = QUIET};
    cluster_rig_start(&rig);
    const TestServer *first = &rig.nodes[0].server;
    Identity ann_key, bob_key;
    Link *ann = join(&rig, 0, "Ann", SYSTEM_LAVE, &ann_key);
    Link *bob = join(&rig, 1, "Bob", SYSTEM_RIEDQUAT, &bob_key);
    await_online(ann, 2);
    say(ann, AUDIENCE_LOCAL, "", "Only for Lave");
    say(ann, AUDIENCE_ONE, "BOB", "It's \"private\"; 'really'");
    assert_string_equal(test_link_await(bob, MSG_CHAT).chat.text, "It's \"private\"; 'really'");
    ctl(first, ARGS("say", "Tea"));
    assert_string_equal(test_link_await(bob, MSG_ANNOUNCEMENT).announcement.text, "Tea");
    test_link_send(ann, &(Message){MSG_POST, .post = {"Bob", "Hello", {.cash_tenths = 70}}});
    assert_int_equal(test_link_await(bob, MSG_LETTER).letter.letter.parcel.cash_tenths, 70);
    ctl(first, ARGS("start-event", "famine", "Tibedied"));
    while (test_link_await(bob, MSG_GALAXY_EVENT).galaxy_event.event.system.index != 0)
        continue;
    const char *status = scratch_text("http://%s/api/status", first->address);
    assert_contains(program_run("curl", ARGS("-s", "--noproxy", "*", status)).output, "\"Bob\"");
    assert_contains(ctl_refusal(first, ARGS("rename", "Bob", "Rob")), rig.nodes[1].server.address);

    test_link_send(bob, &(Message){MSG_DEAL, .deal.kind = DEAL_SCRAMBLE});
    assert_int_equal(test_link_await(bob, MSG_DEAL_ANSWER).deal_answer.result, DEAL_DONE);
    await_online(ann, 1);
    say(bob, AUDIENCE_EVERYONE, "", "Guess who");
    MsgChat heard = test_link_await(ann, MSG_CHAT).chat;
    assert_true(strcmp(heard.text, "Guess who") == 0 && !heard.name[0]);
    say(ann, AUDIENCE_ONE, "Bob", "Is that you?");
    assert_int_equal(test_link_await(ann, MSG_CHAT_REFUSED).chat_refused.why, CHAT_NOBODY_THERE);

    assert_contains(ctl(&rig.nodes[1].server, ARGS("kick", "Ann")), "Kicked Ann");
    assert_int_equal(test_link_await_end(ann), REFUSAL_KICKED);
    ctl(first, ARGS("ban", "Bob"));
    assert_int_equal(test_link_await_end(bob), REFUSAL_BANNED);
    cluster_rig_stop(&rig);
}

TEST(a_second_login_is_sent_to_the_node_that_has_the_commander_and_a_name_is_taken_everywhere)
{
    ClusterRig rig = {.count = 2, .arguments = QUIET};
    cluster_rig_start(&rig);
    const TestServer *first = &rig.nodes[0].server, *second = &rig.nodes[1].server;
    Identity key, stranger = identity_generate();
    Link *ann = join(&rig, 0, "Ann", SYSTEM_DISO, &key);
    Link *again = test_link_connect(second, (LinkOptions){.identity = &key, .name = "Ann"});
    assert_string_equal(test_link_await(again, MSG_HAND_OVER).hand_over.address, first->address);
    assert_int_equal(test_link_await_end(again), REFUSAL_HANDED_OVER);
    Link *namesake = test_link_connect(second, (LinkOptions){.identity = &stranger, .name = "ANN"});
    assert_int_equal(test_link_await_end(namesake), REFUSAL_NAME_TAKEN);

    /* A spectator is taken to the node that has somebody to watch. */
    Scripted watcher = scripted_start(ARGS(second->address, "--spectate", "--name", "Eye"));
    scripted_until(&watcher, "net.node", first->address);
    scripted_until(&watcher, "watching", "Ann");
    scripted_quit(&watcher);
    link_close(ann);
    ctl(second, ARGS("drain"));
    assert_contains(ctl(second, ARGS("nodes", "--json")), "\"state\":\"draining\"");
    while (!cluster_rig_has_open(&rig, 1))
        sleep_ms(100);
    assert_contains(ctl_refusal(first, ARGS("drain")), "no other node");
    cluster_rig_stop(&rig);
}

static DealResult buy_food(Link *link)
{
    test_link_send(link, &(Message){MSG_DEAL, .deal = {DEAL_BUY_GOODS, GOOD_FOOD, 1, 0}});
    return test_link_await(link, MSG_DEAL_ANSWER).deal_answer.result;
}

/* The link is kept alive meanwhile, because a database can be slow to stop or start. */
static void act_on_database(const char *action, Link *link)
{
    Program *program = cluster_rig_database(action);
    for (; program_running(program); sleep_ms(POLL_MS))
        link_update(link, program_clock_seconds());
    assert_int_equal(program_wait(program), 0);
}

TEST(deals_are_refused_while_the_database_is_away_and_work_when_it_is_back)
{
    ClusterRig rig = {.count = 1, .arguments = ARGS("--set", "cluster.lease_seconds=120")};
    cluster_rig_start(&rig);
    Identity key;
    Link *ann = join(&rig, 0, "Ann", SYSTEM_LAVE, &key);
    act_on_database("stop", ann);
    assert_int_equal(buy_food(ann), DEAL_CANNOT_SAVE);
    assert_contains(ctl(&rig.nodes[0].server, ARGS("status")), "FAILING: cannot use the database");
    act_on_database("start", ann);
    while (buy_food(ann) != DEAL_DONE)
        continue;
    link_close(ann);
    assert_int_equal(test_link_commander(&rig.nodes[0].server, &key, "Ann").cargo[GOOD_FOOD], 1);
    cluster_rig_stop(&rig);
}

TEST(match_servers_on_one_database_share_their_bans)
{
    ClusterRig rig = {.count = 1, .arguments = QUIET};
    cluster_rig_start(&rig);
    TestServer arena = test_server_start(
        ARGS("--set", "server.mode=deathmatch", "--set", scratch_text("store.url=%s", rig.url)));
    Identity key = identity_generate();
    Link *link = test_link_join(&arena, &key, "Ann");
    assert_contains(ctl_refusal(&arena, ARGS("nodes")), "not a node");
    ctl(&rig.nodes[0].server, ARGS("ban", key_of(&key)));
    assert_int_equal(test_link_await_end(link), REFUSAL_BANNED);
    test_server_stop(&arena);
    cluster_rig_stop(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(real_clients_on_different_nodes_form_a_wing_jump_and_see_each_other),
        program_test(
            talk_mail_events_and_moderation_span_the_nodes_and_a_scrambled_pilot_stays_hidden),
        program_test(
            a_second_login_is_sent_to_the_node_that_has_the_commander_and_a_name_is_taken_everywhere),
        program_test(deals_are_refused_while_the_database_is_away_and_work_when_it_is_back),
        program_test(match_servers_on_one_database_share_their_bans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
