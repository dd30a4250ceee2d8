#include "tests/support/sim_match.h"

#include <string.h>

#include "server/world/damage.h"
#include "tests/support/check.h"

static int rating(void *context, ServerMode mode, const PublicKey *key)
{
    const LastRound *last_round = context;
    for (int i = 0; i < last_round->pilot_count; i++)
        if (mode == last_round->result.mode && public_key_equal(&last_round->pilots[i].key, key))
            return last_round->pilots[i].rating_after;
    return 0;
}

static void keep(void *context, const RoundResult *result, const PlayerResult *pilots, int count)
{
    LastRound *last_round = context;
    assert_in_range(count, 1, LAST_ROUND_PILOTS_MAX);
    last_round->rounds++;
    last_round->result = *result;
    last_round->pilot_count = count;
    memcpy(last_round->pilots, pilots, count * sizeof *pilots);
}

void last_round_attach(LastRound *last_round, Sim *sim)
{
    *last_round = (LastRound){0};
    sim->game->services.match_store =
        (MatchStore){.rating = rating, .keep = keep, .context = last_round};
}

const PlayerResult *last_round_pilot(const LastRound *last_round, const char *name)
{
    int i = 0;
    while (i < last_round->pilot_count && strcmp(last_round->pilots[i].name, name) != 0)
        i++;
    assert_true(i < last_round->pilot_count);
    return &last_round->pilots[i];
}

static const Message *latest(const SimClient *client, MessageType type)
{
    const Message *message = sim_last(client, type);
    assert_non_null(message);
    return message;
}

const MsgMatch *last_match_message(const SimClient *client)
{
    return &latest(client, MSG_MATCH)->match;
}

const MsgDuel *last_duel_message(const SimClient *client)
{
    return &latest(client, MSG_DUEL)->duel;
}

void run_to_phase(SimClient *client, Phase phase, int seconds)
{
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        if (sim_last(client, MSG_MATCH) && last_match_message(client)->phase == phase)
            break;
        sim_run(client->sim, 1);
    }
    assert_string_equal(phase_name(last_match_message(client)->phase), phase_name(phase));
}

void say_ready(SimClient *client)
{
    sim_send(client, &(Message){MSG_READY, .ready = {true}});
}

Object *ship_of(const SimClient *client)
{
    Object *ship = pilot_ship(client->player->pilot);
    assert_non_null(ship);
    return ship;
}

void doom(const SimClient *victim, const SimClient *killer)
{
    damage_destroy(ship_of(victim), blow_from(ship_of(killer), CAUSE_LASER, 0));
}
