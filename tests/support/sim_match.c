#include "tests/support/sim_match.h"

#include <string.h>

#include "common/base/util.h"
#include "server/world/damage.h"
#include "tests/support/check.h"

static int rating_of(const LastRound *last_round, ServerMode mode, const PublicKey *key)
{
    for (int i = 0; i < last_round->pilot_count; i++)
        if (mode == last_round->result.mode && public_key_equal(&last_round->pilots[i].key, key))
            return last_round->pilots[i].rating_after;
    return 0;
}

static void answer_later(LastRound *last_round, StoreRequest *request, bool ok)
{
    assert_true(last_round->answer_count < LAST_ROUND_PILOTS_MAX);
    request->ok = ok || error_set(&request->error, "the disk is full");
    last_round->answers[last_round->answer_count++] = request;
}

static void read_rating(void *last_round, RatingQuery *query)
{
    query->rating = rating_of(last_round, query->mode, &query->key);
    answer_later(last_round, &query->request, true);
}

static void save_round(void *context, RoundSave *round)
{
    LastRound *last_round = context;
    assert_in_range(round->count, 1, LAST_ROUND_PILOTS_MAX);
    answer_later(last_round, &round->request, !last_round->full);
    if (last_round->full)
        return;
    if (round->result.rated) {
        for (PlayerResult *pilot = round->pilots; pilot < round->pilots + round->count; pilot++)
            pilot->rating_before = rating_of(last_round, round->result.mode, &pilot->key);
        round->rate(round);
    }
    last_round->rounds++;
    last_round->result = round->result;
    last_round->pilot_count = round->count;
    memcpy(last_round->pilots, round->pilots, round->count * sizeof *round->pilots);
}

static void poll_answers(void *context, UNUSED bool wait)
{
    LastRound *last_round = context;
    for (int i = 0; i < last_round->answer_count; i++)
        last_round->answers[i]->on_done(last_round->answers[i]);
    last_round->answer_count = 0;
}

void last_round_attach(LastRound *last_round, Sim *sim)
{
    *last_round = (LastRound){0};
    sim->game->services.match_store =
        (MatchStore){read_rating, save_round, poll_answers, .context = last_round};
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
