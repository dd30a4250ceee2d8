#include "server/core/player.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/prefetch.h"
#include "server/core/mode.h"

enum { DELAYED_BYTES_MAX = 256 << 10 }; /* for each player; beyond it the oldest are dropped */

void player_send_encoded_now(Player *player, const EncodedMessage *message)
{
    const GameServices *services = &player->game->services;
    if (player_listening(player) && player_has_extension(player, message->extension))
        services->send(services->context, player->peer, CHANNEL_RELIABLE, message->bytes,
                       message->size);
}

void player_send_encoded(Player *player, EncodedMessage *message)
{
    if (player->delay_ticks == 0) {
        player_send_encoded_now(player, message);
    } else if (player_listening(player)) {
        /* Requests are answered between ticks, so a message may belong to the next one. */
        encoded_queue_push(&player->delayed, message, player->game->tick + 1 + player->delay_ticks);
        while (player->delayed.bytes > DELAYED_BYTES_MAX)
            encoded_message_release(encoded_queue_pop(&player->delayed, INT64_MAX));
    }
}

void player_send(Player *player, const Message *message)
{
    EncodedMessage *encoded = encoded_message_create(message);
    player_send_encoded(player, encoded);
    encoded_message_release(encoded);
}

void player_send_now(Player *player, const Message *message)
{
    EncodedMessage *encoded = encoded_message_create(message);
    player_send_encoded_now(player, encoded);
    encoded_message_release(encoded);
}

static void send_delayed_until(Player *player, Tick tick)
{
    EncodedMessage *message;
    while ((message = encoded_queue_pop(&player->delayed, tick))) {
        player_send_encoded_now(player, message);
        encoded_message_release(message);
    }
}

void player_send_delayed(Player *player)
{
    send_delayed_until(player, player->game->tick);
}

void player_set_delay(Player *player, int delay_ticks)
{
    send_delayed_until(player, INT64_MAX);
    player->delay_ticks = delay_ticks;
}

void player_set_name(Player *player, const char *name)
{
    snprintf(player->name, sizeof player->name, "%s", name);
    name_fold(player->name, player->folded_name);
}

void player_prefetch(const Player *player)
{
    prefetch(&player->game, offsetof(Player, inputs.changes[2]) - offsetof(Player, game));
}

void player_free(Player *player)
{
    encoded_queue_clear(&player->delayed);
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        encoded_queue_clear(&player->lanes[lane]);
    chat_history_free(&player->heard);
    viewer_free(&player->viewer);
    free(player);
}
