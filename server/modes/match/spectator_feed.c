#include "server/modes/match/spectator_feed.h"

#include "server/modes/match/standings.h"
#include "server/spectate/spectators.h"

void spectator_feed_begin_round(Match *match)
{
    match->recording_due = true;
}

void spectator_feed_end_round(Match *match)
{
    match->recording_due = false;
    recorder_end(&match->recorder, match->game);
}

/* A pilot who waits in a queue counts as a spectator, or queueing would be a way round the delay.
 */
static void update_watching(Player *player)
{
    spectators_set_watching(player, !player->mode_data);
}

void spectator_feed_tick(Match *match)
{
    for (int i = 0; i < match->game->player_count; i++)
        update_watching(match->game->players[i]);
    if (!match->arena)
        return;
    /* A recording must open with the new round's standings, which have only now been sent. */
    if (match->recording_due)
        recorder_begin(&match->recorder, match->game);
    match->recording_due = false;
    recorder_add_scene(&match->recorder, match->game, &match->scene);
    spectators_add_scene(match->game, &match->scene);
}

void spectator_feed_send(Match *match, const Message *message)
{
    recorder_add_message(&match->recorder, match->game, message);
    EncodedMessage *encoded = encoded_message_create(message);
    for (int i = 0; i < match->game->player_count; i++)
        if (match->game->players[i]->spectator)
            player_send_encoded(match->game->players[i], encoded);
    encoded_message_release(encoded);
}

void spectator_feed_greet(Match *match, Player *player)
{
    update_watching(player);
    standings_send(match, player);
}

/* They watch from a team-mate's ship, or from anybody's if there are no teams. Where spectators are
 * delayed they get a fixed camera instead of a rival's ship, so that dying shows them nothing live.
 */
void spectator_feed_set_viewpoint(const Match *match, Player *player)
{
    player->viewpoint = (Viewpoint){0};
    if (!match->arena)
        return;
    const Scene *scene = &match->scene;
    player->viewpoint = (Viewpoint){scene, SLOT_NONE, false, POSE_ORIGIN};
    Side side = player->pilot->side;
    if (side == NO_SIDE && spectators_delay_seconds(match->game->settings) > 0)
        return;
    for (int i = scene->pilot_count - 1; i >= 0; i--)
        if (scene->pilots[i].side == side)
            player->viewpoint.ship = scene->pilots[i].slot;
}
