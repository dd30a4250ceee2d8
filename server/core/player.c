#include "server/core/player.h"

#include <assert.h>
#include <stdio.h>

#include "proto/codec/limits.h"
#include "server/core/mode.h"

void player_send_bytes(Player *player, const uint8_t *bytes, size_t size)
{
    const GameServices *services = &player->game->services;
    if (player_present(player) && player->welcomed)
        services->send(services->context, player->peer, CHANNEL_RELIABLE, bytes, size);
}

static void post(Player *player, const Message *message, bool held)
{
    if (!player_present(player) || !player->welcomed)
        return;
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(message, bytes, sizeof bytes);
    assert(size > 0);
    (held ? spectator_hold : player_send_bytes)(player, bytes, size);
}

void player_send(Player *player, const Message *message)
{
    post(player, message, player->watcher.delay_ticks > 0);
}

void player_send_now(Player *player, const Message *message)
{
    post(player, message, false);
}

void player_set_name(Player *player, const char *name)
{
    snprintf(player->name, sizeof player->name, "%s", name);
    name_fold(player->name, player->folded_name);
}
