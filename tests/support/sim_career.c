#include "tests/support/sim_career.h"

#include <stdio.h>

#include "tests/support/check.h"

enum { MOMENT_TICKS = 12, COUNTDOWN_SECONDS_MAX = 30, DOCKING_SECONDS_MAX = 900 };

Sim *sim_career_quiet_universe(void)
{
    Settings settings = sim_settings(MODE_UNIVERSE);
    settings.rules.encounters = false;
    settings.universe.misjumps = false;
    settings.community.events = false;
    return sim_create(&settings, 1);
}

SimClient *sim_career_join(Sim *sim, const char *name)
{
    SimClient *client = sim_join(sim, name, (SimLink){0});
    sim_run(sim, MOMENT_TICKS);
    return client;
}

void sim_career_rejoin(SimClient *client)
{
    client->message_count = 0;
    sim_connect(client);
    sim_run(client->sim, MOMENT_TICKS);
}

SimClient *sim_career_join_as(Sim *sim, const char *name, Commander commander)
{
    SimClient *client = sim_career_join(sim, name);
    sim_disconnect(client);
    sim_run(sim, MOMENT_TICKS);
    CommanderRecord *record = memory_commander_store_find(&sim->commander_store, name);
    snprintf(commander.name, sizeof commander.name, "%s", name);
    commander.registration = record->commander.registration;
    record->commander = commander;
    sim_career_rejoin(client);
    assert_non_null(client->player);
    return client;
}

const Commander *sim_career_commander(const SimClient *client)
{
    const Message *message = sim_last(client, MSG_COMMANDER);
    assert_non_null(message);
    return &message->commander;
}

Career *sim_career_of(const SimClient *client)
{
    return career_of(client->player);
}

/* Long enough for a commit that is tried only once a second. */
static const Message *ask(SimClient *client, const Message *request, MessageType answer)
{
    int answers = sim_count(client, answer);
    sim_send(client, request);
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND && sim_count(client, answer) == answers; tick++)
        sim_run(client->sim, 1);
    assert_int_equal(sim_count(client, answer), answers + 1);
    return sim_last(client, answer);
}

DealResult sim_career_deal(SimClient *client, Deal deal)
{
    return ask(client, &(Message){MSG_DEAL, .deal = deal}, MSG_DEAL_ANSWER)->deal_answer.result;
}

MsgCommanderList sim_career_list(SimClient *client, CommanderListKind kind, int page)
{
    return ask(client,
               &(Message){MSG_ASK_COMMANDER_LIST, .ask_commander_list = {kind, (uint16_t)page}},
               MSG_COMMANDER_LIST)
        ->commander_list;
}

void sim_career_order(SimClient *client, OrderKind kind, int what)
{
    sim_send(client, &(Message){MSG_ORDER, .order = {kind, (uint8_t)what}});
    sim_run(client->sim, MOMENT_TICKS);
}

static Travel travel_pressing(SimClient *client, int seconds, uint16_t presses)
{
    int travels = sim_count(client, MSG_TRAVEL);
    for (int second = 0; second < seconds && sim_count(client, MSG_TRAVEL) == travels; second++) {
        client->hands.pressed = presses;
        sim_run_seconds(client->sim, 1);
    }
    client->hands.pressed = 0;
    assert_int_equal(sim_count(client, MSG_TRAVEL), travels + 1);
    sim_run(client->sim, MOMENT_TICKS);
    return sim_last(client, MSG_TRAVEL)->travel.kind;
}

Travel sim_career_await_travel(SimClient *client, int seconds)
{
    return travel_pressing(client, seconds, 0);
}

void sim_career_launch(SimClient *client)
{
    sim_career_order(client, ORDER_LAUNCH, 0);
    sim_run(client->sim, MOMENT_TICKS);
    assert_non_null(sim_view_state(client));
}

Travel sim_career_hyperspace(SimClient *client, SystemId to)
{
    sim_career_order(client, ORDER_HYPERSPACE, to.index);
    return sim_career_await_travel(client, COUNTDOWN_SECONDS_MAX);
}

void sim_career_dock(SimClient *client)
{
    assert_int_equal(travel_pressing(client, DOCKING_SECONDS_MAX, PRESS_DOCKING_ON | PRESS_JUMP),
                     TRAVEL_DOCKED);
}
