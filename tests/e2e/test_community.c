/* Events, news and the post in the real programs. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "tests/support/career.h"
#include "tests/support/ctl.h"
#include "tests/support/scripted.h"
#include "tests/support/store_tools.h"
#include "tests/support/test_link.h"

enum { HAULERS = 4, FOOD_T = 250, CASH_TENTHS = 100000, GIFT_TENTHS = 7, PAY_TENTHS = 500 };
static const char *const NAMES[HAULERS] = {"Ann", "Bob", "Cy", "Di"};

/* Docked at Diso with food for event 1, and with all their cash earned. */
static void put_hauler(const char *data, const char *name, PublicKey key, int food_t)
{
    CommanderRecord record = {key,
                              .commander = career_docked(SYSTEM_DISO, HULL_ANACONDA, CASH_TENTHS)};
    snprintf(record.commander.name, NAME_SIZE, "%s", name);
    record.commander.earnings.net_tenths = CASH_TENTHS;
    record.commander.cargo[GOOD_FOOD] = (uint8_t)food_t;
    record.commander.shift.relief_event = 1;
    Store *store = test_store_open(data);
    test_store_put(store, &record, 1);
    store_close(store);
}

static Identity identity_in(const char *folder, const char *file)
{
    Identity identity;
    assert_true(
        identity_load_or_create(&identity, scratch_text("%s/%s", folder, file), &(Error){0}));
    return identity;
}

static const cJSON *first_event(const TestServer *server)
{
    const cJSON *events = json_find(json_parse(ctl(server, ARGS("events", "--json"))), "events");
    return cJSON_GetArrayItem(events, cJSON_GetArraySize(events) - 1);
}

TEST(a_host_lists_starts_and_stops_events)
{
    TestServer server = test_server_start(ARGS("--set", "server.mode=universe"));
    assert_string_equal(ctl(&server, ARGS("news", "--json")), "{\"news\":[]}\n");
    assert_contains(ctl(&server, ARGS("start-event", "famine", "diso", "3")), "120 tonnes");
    assert_contains(ctl_refusal(&server, ARGS("start-event", "siege", "Diso")), "already");
    assert_contains(ctl_refusal(&server, ARGS("start-event", "picnic", "Lave")), "famine, plague");
    assert_contains(ctl_refusal(&server, ARGS("start-event", "siege", "2/Lave")),
                    "galaxy 2 has no");
    assert_contains(ctl_refusal(&server, ARGS("stop-event", "2")), "no open event");
    test_server_stop(&server);

    server = test_server_start_in(server.data, ARGS("--set", "server.mode=universe"));
    const cJSON *event = first_event(&server);
    assert_string_equal(json_text(event, "kind"), "famine");
    assert_string_equal(json_text(event, "system"), "Diso");
    assert_true(json_number(event, "progress") == 0 && json_number(event, "target") == 120);
    assert_contains(ctl(&server, ARGS("events")), "0 of 120 tonnes");
    ctl(&server, ARGS("stop-event", "1"));
    assert_string_equal(json_text(first_event(&server), "state"), "stopped");
    assert_contains(ctl(&server, ARGS("news")), "misfiled");
    test_server_stop(&server);
}

static void open_page(Scripted *client, const char *page)
{
    for (int i = 0; strcmp(json_text(scripted_state(client), "screen"), page) != 0; i++) {
        assert_true(i < 30);
        scripted_press(client, ARGS("]"));
    }
}

TEST(a_player_relieves_a_famine_is_paid_reads_of_it_and_posts_a_gift)
{
    const char *data = scratch_folder(), *profile = scratch_folder();
    Identity friend = identity_in(scratch_folder(), "friend.key");
    put_hauler(data, "Ann", identity_in(profile, "key").public_key, 40);
    put_hauler(data, "Bob", friend.public_key, 0);
    TestServer server = test_server_start_in(data, ARGS("--set", "server.mode=universe"));
    ctl(&server, ARGS("start-event", "famine", "Diso"));
    Scripted client = scripted_start_in(profile, ARGS("--name", "Ann", server.address));
    scripted_until(&client, "screen", "status");
    scripted_until(&client, "news.0.missed", "false");
    open_page(&client, "sell");
    scripted_press(&client, ARGS("Return", "Return"));
    scripted_until(&client, "mail.0.parcel", "2,000.0 Cr");

    open_page(&client, "events");
    scripted_press_for(&client, "Return", "data");
    open_page(&client, "news");
    assert_contains(ctl(&server, ARGS("news")), "It thanks Ann.");
    open_page(&client, "mail");
    scripted_press_for(&client, "Return", "letter");
    scripted_step(&client, "type bob");
    scripted_focus(&client, "Gift");
    scripted_press(&client, ARGS("Right", "Down"));
    scripted_step(&client, "type 25");
    scripted_press_for(&client, "Return", "mail");
    scripted_quit(&client);

    /* It follows Bob to a new key. */
    Identity new_key = identity_in(scratch_folder(), "key");
    ctl(&server, ARGS("give", "Bob", key_of(&new_key)));
    Link *link = test_link_join(&server, &new_key, "Bob");
    assert_int_equal(test_link_await(link, MSG_LETTER).letter.letter.parcel.cash_tenths, 250);
    link_close(link);
    test_server_stop(&server);
}

typedef struct {
    const char *data;
    Identity identities[HAULERS];
    int sales_told;
} Convoy;

/* Everybody sells food and posts gifts as fast as they can, until the server is killed. */
static void play_until_killed(Convoy *convoy, const TestServer *server, bool settling, Rng *rng)
{
    Link *links[HAULERS];
    for (int i = 0; i < HAULERS; i++)
        links[i] = test_link_join(server, &convoy->identities[i], NAMES[i]);
    for (int i = 0; i < HAULERS; i++) {
        Message gift = {MSG_POST, .post.parcel.cash_tenths = GIFT_TENTHS};
        snprintf(gift.post.to, NAME_SIZE, "%s", NAMES[(i + 1) % HAULERS]);
        for (int turn = 0; turn < 5; turn++) {
            if (!settling)
                test_link_send(links[i],
                               &(Message){MSG_DEAL, .deal = {DEAL_SELL_GOODS, GOOD_FOOD, 1, 0}});
            test_link_send(links[i], &gift);
        }
    }
    Program *stopper =
        settling ? program_start("witchspace-ctl", ARGS("--data", convoy->data, "stop-event", "1"))
                 : NULL;
    for (int answers = settling ? 0 : rng_between(rng, 1, 3); answers > 0; answers--)
        convoy->sales_told +=
            test_link_await(links[0], MSG_DEAL_ANSWER).deal_answer.result == DEAL_DONE;
    sleep_ms(rng_below(rng, 60));
    program_signal(server->program, SIGKILL);
    assert_int_equal(program_wait(server->program), 128 + SIGKILL);
    if (stopper)
        program_wait(stopper);
    for (int i = 0; i < HAULERS; i++)
        link_close(links[i]);
}

/* A letter to nobody comes back after all that was waiting for them has been collected. */
static Commander collect_post(const TestServer *server, const Identity *identity, const char *name)
{
    Link *link = test_link_join(server, identity, name);
    Message post = {MSG_POST, .post = {"Last call", "?"}};
    test_link_send(link, &post);
    while (!strstr(test_link_await(link, MSG_LETTER).letter.letter.text, post.post.to))
        continue;
    link_close(link);
    return test_link_commander(server, identity, name);
}

TEST(after_a_kill_no_gift_contribution_or_reward_is_lost_or_doubled)
{
    int rounds = 6;
    const char *given = getenv("WITCHSPACE_KILL_ROUNDS");
    assert_true(!given || parse_integer(given, 2, FOOD_T / 5, &rounds, &(Error){0}));
    Convoy convoy = {.data = scratch_folder()};
    for (int i = 0; i < HAULERS; i++) {
        convoy.identities[i] = identity_in(scratch_folder(), "key");
        put_hauler(convoy.data, NAMES[i], convoy.identities[i].public_key, FOOD_T);
    }
    const char *const *arguments = ARGS("--set", "server.mode=universe");
    Rng rng = {7};
    for (int round = 0; round < rounds; round++) {
        TestServer server = test_server_start_in(convoy.data, arguments);
        if (round == 0)
            ctl(&server, ARGS("start-event", "famine", "Diso", "100"));
        play_until_killed(&convoy, &server, round >= rounds * 2 / 3, &rng);
    }

    TestServer server = test_server_start_in(convoy.data, arguments);
    test_server_ctl(&server, ARGS("stop-event", "1")); /* unless it has stopped already */
    int64_t cash = 0, sold = 0, price = 0;
    for (int i = 0; i < HAULERS; i++) {
        Commander commander = collect_post(&server, &convoy.identities[i], NAMES[i]);
        cash += commander.cash_tenths;
        sold += FOOD_T - commander.cargo[GOOD_FOOD];
        price = deal_sell_price(&commander, GOOD_FOOD);
        assert_true(i > 0 || sold >= convoy.sales_told);
    }
    assert_true(sold > 0);
    assert_int_equal(json_number(first_event(&server), "progress"), sold);
    assert_int_equal(cash, (int64_t)HAULERS * CASH_TENTHS + sold * (price + PAY_TENTHS));
    print_message("%d kills, %d tonnes counted and paid for once\n", rounds, (int)sold);
    test_server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(a_host_lists_starts_and_stops_events),
        program_test(a_player_relieves_a_famine_is_paid_reads_of_it_and_posts_a_gift),
        program_test(after_a_kill_no_gift_contribution_or_reward_is_lost_or_doubled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
