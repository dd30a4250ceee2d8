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

/* A pilot in a duel's queue is an onlooker too, or queueing would be a way round the delay. */
static void seat(Player *player)
{
    spectators_set_watching(player, !player->place);
}

void spectator_feed_tick(Match *match)
{
    for (int i = 0; i < match->game->player_count; i++)
        seat(match->game->players[i]);
    if (!match->arena)
        return;
    /* Only now has the news of the new round gone out, which the recording must open with. */
    if (match->recording_due)
        recorder_begin(&match->recorder, match->game);
    match->recording_due = false;
    recorder_add_scene(&match->recorder, match->game, &match->scene);
    spectators_add_scene(match->game, &match->scene);
}

void spectator_feed_send(Match *match, const Message *message)
{
    recorder_add_message(&match->recorder, match->game, message);
    for (int i = 0; i < match->game->player_count; i++)
        if (match->game->players[i]->spectator)
            player_send(match->game->players[i], message);
}

void spectator_feed_greet(Match *match, Player *player)
{
    seat(player);
    standings_send(match, player);
}

/* They ride with a team-mate, or with anybody if there are no teams. But where watching is delayed,
 * dying must not buy a live look at a rival's dials. */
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
