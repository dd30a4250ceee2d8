/* A real session plays a real game through the gateway and a bad link on loopback, on clocks that
 * the test winds forward. */
#include "tests/support/check.h"

#include <sys/time.h>

#include "client/net/session.h"
#include "common/base/util.h"
#include "server/host/settings.h"
#include "server/modes/modes.h"
#include "server/modes/universe/career.h"
#include "server/net/gateway.h"
#include "tests/load/lossy_proxy.h"
#include "tests/support/memory_commander_store.h"
#include "tests/support/raw_socket.h"
#include "tests/support/store_tools.h"

static const ProxyFaults TERRIBLE_LINK = {.round_trip_ms = 400,
                                          .jitter_ms = 30,
                                          .loss_percent = 20,
                                          .duplicate_percent = 10,
                                          .reorder_percent = 10,
                                          .size_limit = 1200};

typedef struct {
    Settings settings;
    MemoryCommanderStore commander_store;
    Game *game;
    Gateway *gateway;
    Player *player;
    int logins;
    LossyProxy *proxy;
    Session *session;
    Input input_now;
    Commander commander; /* as the server last sent it */
    int answers;
    double now_s;
} Rig;

/* The calendar clock, as ENet sees it. It runs with the test's time, and a test may step it. */
static double calendar_now_s = 1.8e9;
static int calendar_reads;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
int gettimeofday(struct timeval *restrict time, UNUSED void *restrict zone)
{
    calendar_reads++;
    *time = (struct timeval){(time_t)calendar_now_s, (suseconds_t)(fmod(calendar_now_s, 1) * 1e6)};
    return 0;
}

static Refusal on_login(void *context, Peer *peer, const Login *login)
{
    Rig *rig = context;
    Refusal why = REFUSAL_NONE;
    rig->player = game_join_now(
        rig->game, (JoinRequest){.key = login->key, .name = login->name, .peer = peer}, &why);
    rig->logins++;
    return why;
}

static void on_payload(void *context, UNUSED Peer *peer, Channel channel, const uint8_t *bytes,
                       size_t size)
{
    Rig *rig = context;
    assert_true(game_receive(rig->game, rig->player, channel, bytes, size));
}

static void on_left(UNUSED void *context, UNUSED Peer *peer, Refusal why)
{
    fail_msg("the server lost the pilot: %s", refusal_name(why));
}

static void send_payload(void *context, void *peer, Channel channel, const uint8_t *bytes,
                         size_t size)
{
    gateway_send(((Rig *)context)->gateway, peer, channel, bytes, size);
}

static void dismiss(void *context, void *peer, Refusal why)
{
    gateway_disconnect(((Rig *)context)->gateway, peer, why);
}

static void log_nothing(UNUSED void *context, UNUSED const char *line)
{
}

static int64_t calendar_s(UNUSED void *context)
{
    return 0;
}

static Input read_input(void *context)
{
    Rig *rig = context;
    Input input = rig->input_now;
    rig->input_now.pressed = 0;
    return input;
}

static void run(Rig *rig, double seconds)
{
    for (int i = 0; i < seconds * TICKS_PER_SECOND; i++) {
        rig->now_s += 1.0 / TICKS_PER_SECOND;
        calendar_now_s += 1.0 / TICKS_PER_SECOND;
        session_update(rig->session, rig->now_s);
        for (Message message; session_receive(rig->session, &message);) {
            if (message.type == MSG_COMMANDER)
                rig->commander = message.commander;
            rig->answers += message.type == MSG_DEAL_ANSWER;
        }
        lossy_proxy_update(rig->proxy, rig->now_s);
        gateway_poll(rig->gateway, rig->now_s);
        game_run(rig->game, 1);
        gateway_flush(rig->gateway);
    }
}

/* Ticks and milliseconds both start at `clocks`, which also seeds the faults. */
static void rig_open(Rig *rig, ProxyFaults faults, int64_t clocks)
{
    *rig = (Rig){.settings = settings_default(), .now_s = (double)clocks / 1000};
    rig->settings.rules.encounters = false;
    GameServices host = {.send = send_payload,
                         .dismiss = dismiss,
                         .log = log_nothing,
                         .calendar_s = calendar_s,
                         .context = rig,
                         .commander_store = memory_commander_store_open(&rig->commander_store)};
    rig->game = game_create(&rig->settings, host, 1, clocks);
    Identity identity = identity_generate();
    GatewayOptions options = {
        .identity = &identity, .slots = 1, .handlers = {on_login, on_payload, on_left, NULL, rig}};
    rig->gateway = loopback_gateway_open(&options);
    rig->proxy =
        lossy_proxy_open("127.0.0.1", gateway_port(rig->gateway), faults, (uint64_t)clocks);
    LinkOptions link = {
        .address = lossy_proxy_address(rig->proxy), .identity = &identity, .name = "Al"};
    rig->session = session_open(&link, (InputSource){read_input, rig}, rig->now_s);
    while (link_state(session_link(rig->session)) == LINK_CONNECTING)
        run(rig, 0.1);
}

static void rig_close(Rig *rig)
{
    assert_string_equal(link_explanation(session_link(rig->session)), "");
    assert_int_equal(rig->logins, 1);
    game_destroy(rig->game);
    memory_commander_store_free(&rig->commander_store);
    session_close(rig->session);
    lossy_proxy_close(rig->proxy);
    gateway_close(rig->gateway);
}

static void buy_food_and_launch(Rig *rig)
{
    for (int i = 0; i < 3; i++)
        session_send(rig->session, &(Message){MSG_DEAL, .deal = {DEAL_BUY_GOODS, 0, 1, 0}});
    session_send(rig->session, &(Message){MSG_ORDER, .order = {ORDER_LAUNCH, 0}});
    run(rig, 12);
    assert_int_equal(rig->answers, 3);
    assert_int_equal(rig->commander.cargo[0], 3);
}

/* The ship obeys a held key and a tap, and both ends then agree on it. */
static void assert_in_control(Rig *rig, View view)
{
    rig->input_now = (Input){.held = HELD_FASTER, .view = view};
    run(rig, 3);
    rig->input_now = (Input){.held = HELD_SLOWER, .pressed = PRESS_ARM_MISSILE, .view = view};
    const Object *ship = career_live_ship(career_of(rig->player));
    int top_speed = ship->mover.motion.speed;
    run(rig, 0.5);
    rig->input_now.held = 0;
    run(rig, 3);
    const ViewState *view_state = session_view_state(rig->session);
    assert_non_null(view_state);
    assert_in_range(ship->mover.motion.speed, 1, top_speed - 1);
    assert_int_equal(view_state->motion.speed, ship->mover.motion.speed);
    assert_int_equal(rig->player->input.view, view);
    assert_int_not_equal(view_state->cockpit.missile_state, 0);
    assert_true(session_stats(rig->session).silence_s < 1);
    rig->input_now.pressed = PRESS_UNARM_MISSILE;
    run(rig, 2);
    assert_int_equal(session_view_state(rig->session)->cockpit.missile_state, 0);
}

TEST(a_pilot_logs_in_trades_and_flies_over_a_dreadful_link_whose_port_changes)
{
    Rig rig;
    rig_open(&rig, TERRIBLE_LINK, 1);
    buy_food_and_launch(&rig);
    assert_in_control(&rig, VIEW_REAR);
    assert_true(lossy_proxy_change_source_port(rig.proxy));
    assert_in_control(&rig, VIEW_LEFT);
    rig_close(&rig);
}

TEST(logins_get_through_a_dreadful_link)
{
    for (int seed = 1; seed <= 60; seed++) {
        Rig rig;
        rig_open(&rig, TERRIBLE_LINK, seed);
        rig_close(&rig);
    }
}

TEST(after_a_gap_of_ten_seconds_it_is_the_same_ship_with_the_same_cargo)
{
    Rig rig;
    rig_open(&rig, (ProxyFaults){.round_trip_ms = 100}, 1);
    buy_food_and_launch(&rig);
    Slot slot = session_view_state(rig.session)->slot;
    lossy_proxy_set_faults(rig.proxy, (ProxyFaults){.blackout = true});
    run(&rig, 10);
    lossy_proxy_set_faults(rig.proxy, (ProxyFaults){.round_trip_ms = 100});
    run(&rig, 1);
    assert_in_control(&rig, VIEW_RIGHT);
    assert_int_equal(session_view_state(rig.session)->slot, slot);
    assert_int_equal(rig.player->pilot->commander.cargo[0], 3);
    rig_close(&rig);
}

TEST(play_goes_on_as_ticks_and_milliseconds_pass_two_to_the_31_and_32)
{
    /* Ticks pass the mark in flight. Milliseconds pass it during the login, or in flight. */
    const int before[] = {600, 1000, 15000};
    for (int power = 31; power <= 32; power++) {
        for (int i = 0; i < COUNT_OF(before); i++) {
            Rig rig;
            ProxyFaults faults = {.round_trip_ms = 100, .loss_percent = 10};
            rig_open(&rig, faults, ((int64_t)1 << power) - before[i]);
            buy_food_and_launch(&rig);
            assert_in_control(&rig, VIEW_REAR);
            run(&rig, 20); /* longer than the transport's time-out */
            assert_in_range(link_round_trip_s(session_link(rig.session)) * 1000, 50, 400);
            rig_close(&rig);
        }
    }
}

TEST(a_step_of_the_calendar_clock_either_way_upsets_no_link)
{
#ifdef _WIN32
    skip(); /* ENet does not read the calendar there */
#endif
    const double steps_s[] = {20, -20, 3600, -3600, 40 * 86400.0, -400 * 86400.0};
    Rig rig;
    rig_open(&rig, (ProxyFaults){.round_trip_ms = 100, .loss_percent = 20}, 1);
    buy_food_and_launch(&rig);
    for (int i = 0; i < COUNT_OF(steps_s); i++) {
        /* The step comes while a reliable request is waiting to be sent again. */
        int answers = rig.answers;
        lossy_proxy_set_faults(rig.proxy, (ProxyFaults){.blackout = true});
        session_send(rig.session, &(Message){MSG_DEAL, .deal = {DEAL_BUY_GOODS, 0, 1, 0}});
        run(&rig, 1);
        calendar_now_s += steps_s[i];
        lossy_proxy_set_faults(rig.proxy, (ProxyFaults){.round_trip_ms = 100, .loss_percent = 20});
        run(&rig, 6);
        assert_int_equal(rig.answers, answers + 1);
        assert_in_range(link_round_trip_s(session_link(rig.session)) * 1000, 50, 400);
    }
    assert_true(calendar_reads > 0); /* or the library did not see the steps */
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pilot_logs_in_trades_and_flies_over_a_dreadful_link_whose_port_changes),
        cmocka_unit_test(logins_get_through_a_dreadful_link),
        cmocka_unit_test(after_a_gap_of_ten_seconds_it_is_the_same_ship_with_the_same_cargo),
        cmocka_unit_test(play_goes_on_as_ticks_and_milliseconds_pass_two_to_the_31_and_32),
        cmocka_unit_test(a_step_of_the_calendar_clock_either_way_upsets_no_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
