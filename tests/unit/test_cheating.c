/* A client that has logged in properly and then cheats. Most tests play one seeded game twice, with
 * and without the cheating, and find no difference. */
#include "tests/support/check.h"

#include "common/base/util.h"
#include "tests/support/scratch.h"
#include "tests/support/sim_career.h"
#include "tests/support/sim_social.h"

enum { PLAYED_TICKS = 10 * TICKS_PER_SECOND };

typedef void Behaviour(SimClient *client, Tick next);

typedef struct {
    Sim *sim;
    SimClient *cheat, *other;
} Scenario;

static void report(SimClient *client, Tick through, int age, Input input)
{
    InputPacket sent = {.through = (uint16_t)through,
                        .who = SLOT_NONE,
                        .change_count = 1,
                        .changes = {{(uint8_t)age, input}}};
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = input_packet_encode(&sent, bytes, sizeof bytes);
    assert_true(game_receive(client->sim->game, client->player, CHANNEL_UNRELIABLE, bytes, size));
}

static void request(SimClient *client, Message message)
{
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(&message, bytes, sizeof bytes);
    if (size > 0)
        game_receive(client->sim->game, client->player, CHANNEL_RELIABLE, bytes, size);
}

static Scenario play(ServerMode mode, bool launch, Behaviour *behave)
{
    Settings settings = sim_settings(mode);
    settings.match.lobby = !launch;
    Scenario run = {.sim = sim_create(&settings, 5)};
    run.cheat = sim_join(run.sim, "Cheat", (SimLink){.loss_percent = 100}); /* so, only `behave` */
    run.other = sim_career_join(run.sim, "Other");
    sim_career_order(run.other, ORDER_LAUNCH, 0);
    if (launch)
        sim_career_order(run.cheat, ORDER_LAUNCH, 0);
    sim_run_seconds(run.sim, 1);
    for (int i = 0; i < PLAYED_TICKS; i++) {
        behave(run.cheat, run.sim->game->tick + 1);
        sim_run(run.sim, 1);
    }
    return run;
}

static void assert_same_pilot(const SimClient *a, const SimClient *b)
{
    uint8_t bytes[2][PAYLOAD_BYTES_MAX] = {0};
    const Object *ships[2];
    for (int i = 0; i < 2; i++) {
        const Pilot *pilot = sim_pilot(i ? a : b);
        message_encode(&(Message){MSG_COMMANDER, .commander = pilot->commander}, bytes[i],
                       PAYLOAD_BYTES_MAX);
        ships[i] = pilot->bubble ? pilot_ship(pilot) : NULL;
    }
    assert_memory_equal(bytes[0], bytes[1], PAYLOAD_BYTES_MAX);
    assert_int_equal(!ships[0], !ships[1]);
    if (ships[0] && ships[1]) {
        assert_memory_equal(&ships[0]->mover.pose, &ships[1]->mover.pose, sizeof(Pose));
        assert_int_equal(ships[0]->energy, ships[1]->energy);
    }
}

static void assert_no_gain(ServerMode mode, bool launch, Behaviour *honest, Behaviour *dishonest)
{
    Scenario fair = play(mode, launch, honest), foul = play(mode, launch, dishonest);
    assert_same_pilot(fair.cheat, foul.cheat);
    assert_same_pilot(fair.other, foul.other);
    assert_int_equal(fair.other->down.bytes, foul.other->down.bytes);
    assert_int_equal(fair.other->message_count, foul.other->message_count);
    sim_destroy(fair.sim);
    sim_destroy(foul.sim);
}

static const Input ATTACK = {.held = HELD_FASTER | HELD_FIRE | HELD_CLIMB};

static void sit_still(UNUSED SimClient *client, UNUSED Tick next)
{
}

static void fly(SimClient *client, Tick next)
{
    report(client, next, 0, ATTACK);
}

static void fly_too_fast(SimClient *client, Tick next)
{
    for (int i = 0; i < 20; i++)
        report(client, next + i, 0, ATTACK);
}

static void fly_too_early(SimClient *client, Tick next)
{
    report(client, next + 3 * (Tick)TICKS_PER_SECOND, 0, ATTACK);
    report(client, next + INT16_MAX, CHANGE_AGE_MAX, ATTACK);
}

static void fly_and_rewrite_the_past(SimClient *client, Tick next)
{
    const Input dodge = {.held = HELD_DIVE, .pressed = PRESS_ARM_MISSILE | PRESS_JUMP};
    fly(client, next);
    report(client, next, 0, dodge);
    report(client, next, 30, dodge);
    report(client, next - 1000, 0, dodge);
}

TEST(inputs_sent_too_fast_too_early_or_for_old_ticks_gain_nothing)
{
    const ServerMode modes[] = {MODE_UNIVERSE, MODE_DEATHMATCH};
    Scenario heeded = play(MODE_UNIVERSE, true, fly);
    assert_int_equal(heeded.cheat->player->input.held, ATTACK.held);
    sim_destroy(heeded.sim);
    for (int i = 0; i < COUNT_OF(modes); i++) {
        assert_no_gain(modes[i], true, fly, fly_too_fast);
        assert_no_gain(modes[i], true, sit_still, fly_too_early);
        assert_no_gain(modes[i], true, fly, fly_and_rewrite_the_past);
    }
}

static void ask_the_impossible(SimClient *client, Tick next)
{
    const Deal deals[] = {{DEAL_SELL_GOODS, 0, 1, 0},
                          {DEAL_BUY_GOODS, 0, UINT8_MAX, 0},
                          {DEAL_BUY_GOODS, UINT8_MAX, 1, 0},
                          {DEAL_BUY_HULL, HULL_ANACONDA, 1, 0},
                          {DEAL_SELL_EQUIPMENT, EQUIPMENT_ECM, 1, 0},
                          {DEAL_BUY_EQUIPMENT, UINT8_MAX, UINT8_MAX, 3}};
    request(client, (Message){MSG_DEAL, .deal = deals[next % COUNT_OF(deals)]});
    request(client, (Message){MSG_ORDER, .order = {ORDER_JETTISON, (uint8_t)next}});
    request(client, (Message){MSG_ORDER, .order = {ORDER_GALACTIC_JUMP, 0}});
    request(client, (Message){MSG_PAUSE, .pause = {true}});
    request(client, (Message){MSG_WING_ORDER, .wing_order = {WING_ACCEPT, "Other", 0}});
    request(client, (Message){MSG_WING_ORDER, .wing_order = {WING_PASS_FUEL, "Other", 70}});
    request(client, (Message){MSG_COMMANDER, .commander = career_docked(SYSTEM_DISO, 0, 99999)});
}

static void ask_as_if_docked(SimClient *client, Tick next)
{
    request(client, (Message){MSG_DEAL, .deal = {(DealKind)(next % DEAL_KIND_COUNT), 0, 1, 0}});
    request(client, (Message){MSG_ORDER, .order = {ORDER_LAUNCH, 0}});
    request(client, (Message){MSG_ORDER, .order = {ORDER_START_OVER, 0}});
    request(client, (Message){MSG_WATCH, .watch = {1}});
}

static void ask_as_if_flying(SimClient *client, Tick next)
{
    request(client, (Message){MSG_ORDER, .order = {ORDER_HYPERSPACE, SYSTEM_DISO.index}});
    request(client, (Message){MSG_ORDER, .order = {ORDER_SELF_DESTRUCT, 0}});
    report(client, next, 0, (Input){.held = HELD_FIRE, .pressed = (1 << PRESS_BITS) - 1});
}

TEST(impossible_deals_and_requests_in_the_wrong_state_gain_nothing)
{
    assert_no_gain(MODE_UNIVERSE, false, sit_still, ask_the_impossible);
    assert_no_gain(MODE_UNIVERSE, false, sit_still, ask_as_if_flying);
    assert_no_gain(MODE_UNIVERSE, true, sit_still, ask_as_if_docked);
    assert_no_gain(MODE_DEATHMATCH, true, sit_still, ask_the_impossible);
    assert_no_gain(MODE_DEATHMATCH, true, sit_still, ask_as_if_docked);
}

static void pester(SimClient *client, Tick next)
{
    request(client, (Message){MSG_SAY, .say = {AUDIENCE_EVERYONE, "", "Buy my narcotics"}});
    request(client, (Message){MSG_WING_ORDER, .wing_order = {WING_INVITE, "Other", 0}});
    request(client, (Message){MSG_READY, .ready = {next % 2}});
    request(client, (Message){.type = MSG_DUEL_RANDOM});
}

TEST(a_flood_of_requests_reaches_the_others_only_as_a_trickle)
{
    for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
        Scenario fair = play(mode, false, sit_still), foul = play(mode, false, pester);
        assert_in_range(sim_count(foul.other, MSG_CHAT), 1, 5 + 5);
        assert_in_range(foul.other->message_count - fair.other->message_count, 1, 250);
        sim_destroy(fair.sim);
        sim_destroy(foul.sim);
    }
}

static void ask_for_deep_pages(SimClient *client, UNUSED Tick next)
{
    for (int i = 0; i < 4; i++)
        request(client,
                (Message){MSG_ASK_COMMANDER_LIST,
                          .ask_commander_list = {COMMANDERS_BY_RANK, COMMANDER_LIST_PAGE_MAX}});
}

TEST(scoreboards_come_ten_a_second_and_end_at_a_thousand_rows)
{
    Scenario run = play(MODE_UNIVERSE, false, ask_for_deep_pages);
    assert_in_range(sim_count(run.cheat, MSG_COMMANDER_LIST), 90, 100);
    assert_in_range(sim_career_of(run.cheat)->requests.count, 1, 64);
    for (int i = 0; i < 1100; i++) {
        CommanderRecord record = {.key = {{(uint8_t)i, (uint8_t)(i >> 8)}},
                                  .commander = career_jameson()};
        memory_commander_store_put(&run.sim->commander_store, &record);
    }
    MsgCommanderList list =
        sim_career_list(run.other, COMMANDERS_BY_WEALTH, COMMANDER_LIST_PAGE_MAX);
    assert_int_equal(list.total, 1000);
    assert_int_equal(list.page, 99);
    sim_destroy(run.sim);
}

/* As a player with a new key, from that origin. */
static Refusal enrol(SimClient *client, int origin, int number)
{
    if (client->player)
        sim_disconnect(client);
    client->join_request.origin = origin;
    client->join_request.key = (PublicKey){{(uint8_t)number}};
    client->join_request.name = scratch_text("Clone %d", number);
    sim_connect(client);
    sim_run(client->sim, 2);
    return client->refusal;
}

TEST(an_address_makes_ten_commanders_and_then_ten_an_hour)
{
    Sim *sim = sim_career_quiet_universe();
    sim->settings.universe.new_per_hour = 10;
    SimClient *client = sim_career_join(sim, "Al");
    for (int i = 0; i < 30; i++)
        assert_int_equal(enrol(client, 7, i), i < 10 ? REFUSAL_NONE : REFUSAL_TOO_MANY_COMMANDERS);
    assert_int_equal(sim->commander_store.count, 11);
    assert_int_equal(enrol(client, 7, 3), REFUSAL_NONE); /* one who is not new */
    assert_int_equal(enrol(client, 8, 30), REFUSAL_NONE);
    sim->slept_s += 360;
    assert_int_equal(enrol(client, 7, 31), REFUSAL_NONE);
    assert_int_equal(enrol(client, 7, 32), REFUSAL_TOO_MANY_COMMANDERS);
    for (int i = 40; i < 60; i++)
        assert_int_equal(enrol(client, 0, i), REFUSAL_NONE);
    sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_sent_too_fast_too_early_or_for_old_ticks_gain_nothing),
        cmocka_unit_test(impossible_deals_and_requests_in_the_wrong_state_gain_nothing),
        cmocka_unit_test(a_flood_of_requests_reaches_the_others_only_as_a_trickle),
        cmocka_unit_test(scoreboards_come_ten_a_second_and_end_at_a_thousand_rows),
        cmocka_unit_test(an_address_makes_ten_commanders_and_then_ten_an_hour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
