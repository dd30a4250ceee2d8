#include "server/core/broadcast.h"

#include "common/base/util.h"
#include "server/core/mode.h"

enum {
    /* Messages per snapshot, for all players together and for one. The first lets 300 players hear
     * all that they can say at their rate limit. */
    SERVER_BUDGET = 2000,
    PLAYER_BUDGET_MAX = 8,
    BACKLOG_SNAPSHOTS = 10 * TICKS_PER_SECOND / TICKS_PER_SNAPSHOT,
};

void broadcast_to_all(Game *game, const Message *message)
{
    EncodedMessage *encoded = encoded_message_create(message);
    for (int i = 0; i < game->player_count; i++)
        player_send_encoded(game->players[i], encoded);
    encoded_message_release(encoded);
}

static int player_budget(const Game *game)
{
    return clamp_int(SERVER_BUDGET / game->player_count, 1, PLAYER_BUDGET_MAX);
}

bool broadcast_lane_full(const Player *player, Lane lane)
{
    return player->lanes[lane].count >= player_budget(player->game) * BACKLOG_SNAPSHOTS;
}

void broadcast_enqueue(Player *player, Lane lane, EncodedMessage *message)
{
    if (player_listening(player) && !broadcast_lane_full(player, lane))
        encoded_queue_push(&player->lanes[lane], message, player->game->tick);
}

void broadcast_flush(Player *player)
{
    int budget = player_budget(player->game);
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        for (; budget > 0 && player->lanes[lane].count > 0; budget--) {
            EncodedMessage *message = encoded_queue_pop(&player->lanes[lane], player->game->tick);
            if (lane == LANE_UNDELAYED_CHAT)
                player_send_encoded_now(player, message);
            else
                player_send_encoded(player, message);
            encoded_message_release(message);
        }
    }
}
