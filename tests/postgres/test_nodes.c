/* Getting from node to node, and sharing a database. test_spanning.c has what is heard across. */
#include <string.h>

#include "common/platform/clock.h"
#include "server/store/postgres_backend.h"
#include "server/store/schema.h"
#include "tests/support/career.h"
#include "tests/support/ctl.h"
#include "tests/support/posix/cluster_pilots.h"

static const char *const QUIET[] = {
    "--set", "rules.encounters=false",  "--set", "universe.misjumps=false",
    "--set", "cluster.lease_seconds=8", NULL};

static Scripted start_client(const ClusterRig *rig, int node, const char *name, SystemId system,
                             const char *transport)
{
    const char *profile = cluster_store(rig, cluster_commander(name, system), &(Identity){0});
    Scripted client = scripted_start_in(
        profile, ARGS(rig->nodes[node].server.address, "--name", name, "--transport", transport));
    scripted_until(&client, "screen", "status");
    return client;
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

TEST(a_relayed_client_is_passed_on_is_drained_and_outlives_its_node)
{
    const char *relay = cluster_start_relay();
    ClusterRig rig = {.count = 3,
                      .arguments =
                          ARGS("--set", "cluster.lease_seconds=8", "--set", CLUSTER_UNREACHABLE,
                               "--set", scratch_text("network.relay=%s", relay))};
    cluster_rig_start(&rig);
    const TestServer *nodes[] = {&rig.nodes[0].server, &rig.nodes[1].server, &rig.nodes[2].server};
    const char *invitation = cluster_relay_invitation(&rig, relay);
    /* Whichever node the relay picks for her first, only one will take her. */
    cluster_await_ctl(nodes[1], ARGS("drain"), "empty");
    cluster_await_ctl(nodes[2], ARGS("drain"), "empty");
    Scripted ann = scripted_start(ARGS(invitation, "--name", "Ann"));
    scripted_until(&ann, "screen", "status");
    scripted_press_for(&ann, "1", "flight");

    ctl(nodes[1], ARGS("drain", "cancel"));
    cluster_await_ctl(nodes[0], ARGS("drain"), "empty");
    scripted_until(&ann, "net.node", scratch_text("127.0.0.2:%d", nodes[1]->port));
    program_await(nodes[1]->program, ": Ann");
    ctl(nodes[2], ARGS("drain", "cancel"));
    program_signal(nodes[1]->program, SIGKILL);
    program_wait(nodes[1]->program);
    program_await(nodes[2]->program, ": Ann");
    assert_string_equal(json_text(scripted_until(&ann, "screen", "flight"), "net.transport"),
                        "relay");
    scripted_quit(&ann);
    cluster_rig_stop(&rig);
}

static DealResult buy_food(Link *link)
{
    test_link_send(link, &(Message){MSG_DEAL, .deal = {DEAL_BUY_GOODS, GOOD_FOOD, 1, 0}});
    return test_link_await(link, MSG_DEAL_ANSWER).deal_answer.result;
}

static Link *connect_old_client(const TestServer *node, const Identity *key)
{
    return test_link_connect(
        node, (LinkOptions){.identity = key, .name = "Old", .declined = EXTENSIONS_ALL});
}

static void await_direction(Link *link, const TestServer *node)
{
    assert_contains(test_link_await(link, MSG_ANNOUNCEMENT).announcement.text, node->address);
}

TEST(a_client_that_cannot_be_handed_over_is_told_where_to_go_and_loses_nothing)
{
    ClusterRig rig = {.count = 2, .arguments = QUIET};
    cluster_rig_start(&rig);
    const TestServer *first = &rig.nodes[0].server, *second = &rig.nodes[1].server;
    Identity key = identity_generate();
    Link *playing = connect_old_client(first, &key);
    test_link_await(playing, MSG_COMMANDER);
    assert_int_equal(buy_food(playing), DEAL_DONE);
    Link *misplaced = connect_old_client(second, &key);
    await_direction(misplaced, first);
    link_close(misplaced);

    cluster_await_ctl(first, ARGS("drain"), "empty");
    await_direction(playing, second);
    Link *moved = connect_old_client(second, &key);
    assert_int_equal(test_link_await(moved, MSG_COMMANDER).commander.cargo[GOOD_FOOD], 1);
    link_close(moved);
    assert_int_equal(test_link_await_end(playing), REFUSAL_VERSION);
    cluster_rig_stop(&rig);
}

TEST(a_second_login_is_sent_to_the_node_that_has_the_commander_and_a_name_is_taken_everywhere)
{
    ClusterRig rig = {.count = 2, .arguments = QUIET};
    cluster_rig_start(&rig);
    const TestServer *first = &rig.nodes[0].server, *second = &rig.nodes[1].server;
    Member ann = cluster_join(&rig, 0, "Ann", SYSTEM_DISO);
    Identity key = ann.identity, stranger = identity_generate();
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
    link_close(ann.link);
    ctl(second, ARGS("drain"));
    assert_contains(ctl(second, ARGS("nodes", "--json")), "\"state\":\"draining\"");
    while (!cluster_rig_has_open(&rig, 1))
        sleep_ms(100);
    assert_contains(ctl_refusal(first, ARGS("drain")), "no other node");
    cluster_rig_stop(&rig);
}

/* The link is kept alive meanwhile, because a database can be slow to stop or start. */
static void act_on_database(const char *action, Link *link)
{
    Program *program = cluster_rig_database(action);
    for (; program_running(program); sleep_ms(POLL_MS))
        link_update(link, program_clock_seconds());
    assert_int_equal(program_wait(program), 0);
}

/* A node gives up its lease if the database goes in the middle of a commit. Every save begins by
 * reading `nodes`, so with that locked none has got so far. */
static void stop_database_between_commits(const char *url, Link *link)
{
    Error error;
    Database *locker = postgres_open(url, &store_schema, ACCESS_READ, &error);
    assert_true(locker && locker->backend->execute(locker,
                                                   "SET idle_in_transaction_session_timeout = 0;"
                                                   "SET lock_timeout = 0; BEGIN; LOCK TABLE nodes",
                                                   &error));
    act_on_database("stop", link);
    database_close(locker);
}

TEST(deals_are_refused_while_the_database_is_away_and_work_when_it_is_back)
{
    ClusterRig rig = {.count = 1, .arguments = ARGS("--set", "cluster.lease_seconds=120")};
    cluster_rig_start(&rig);
    Member member = cluster_join(&rig, 0, "Ann", SYSTEM_LAVE);
    Link *ann = member.link;
    stop_database_between_commits(rig.url, ann);
    assert_int_equal(buy_food(ann), DEAL_CANNOT_SAVE);
    assert_contains(ctl(&rig.nodes[0].server, ARGS("status")), "FAILING: cannot use the database");
    act_on_database("start", ann);
    while (buy_food(ann) != DEAL_DONE)
        continue;
    link_close(ann);
    assert_int_equal(
        test_link_commander(&rig.nodes[0].server, &member.identity, "Ann").cargo[GOOD_FOOD], 1);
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
        program_test(a_relayed_client_is_passed_on_is_drained_and_outlives_its_node),
        program_test(a_client_that_cannot_be_handed_over_is_told_where_to_go_and_loses_nothing),
        program_test(
            a_second_login_is_sent_to_the_node_that_has_the_commander_and_a_name_is_taken_everywhere),
        program_test(deals_are_refused_while_the_database_is_away_and_work_when_it_is_back),
        program_test(match_servers_on_one_database_share_their_bans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
