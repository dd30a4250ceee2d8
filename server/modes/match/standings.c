#include "server/modes/match/standings.h"

#include <string.h>

#include "common/base/util.h"
#include "server/modes/match/deathmatch.h"
#include "server/modes/match/spectator_feed.h"

enum {
    STANDING_MESSAGES_MAX = 2,
    GAP_TICKS_PER_PILOT = 12,
    GAP_TICKS_MAX = 10 * TICKS_PER_SECOND,
};

static MsgMatch match_for(const Match *match, const RosterEntry *viewer)
{
    return (MsgMatch){
        .phase = match->phase,
        .paused = match->paused,
        .ticks_left = (uint32_t)match->ticks_left,
        .score_limit = match_is(match, MODE_DUEL) ? 0 : deathmatch_score_limit(match),
        .team_scores = {match->team_scores[TEAM_CYAN], match->team_scores[TEAM_GOLD]},
        .people = (uint16_t)match->readiness.people,
        .people_ready = (uint16_t)match->readiness.ready,
        .verdict = match->verdict,
        .you_fly = viewer != NULL,
        .you_ready = viewer && viewer->ready,
        .you_won = viewer && viewer->tally.won,
        .your_team = viewer ? viewer->team : NO_TEAM,
    };
}

/* Returns how many messages it takes. `player` is NULL for the audience. */
static int write_standing(const Match *match, const Player *player, int turn, Message *messages)
{
    const RosterEntry *viewer = player ? player->place : NULL;
    int count = 0;
    if (match_is(match, MODE_DUEL)) {
        messages[count++] = (Message){MSG_DUEL, .duel = duel_describe(match, turn)};
    } else {
        messages[count].type = MSG_SCORES;
        roster_scores(&match->roster, viewer, &messages[count++].scores);
    }
    messages[count++] = (Message){MSG_MATCH, .match = match_for(match, viewer)};
    return count;
}

static void tell(const Match *match, Player *player, int turn)
{
    Message messages[STANDING_MESSAGES_MAX];
    int count = write_standing(match, player, turn, messages);
    for (int i = 0; i < count; i++)
        player_send(player, &messages[i]);
}

void standings_send(const Match *match, Player *player)
{
    int turn = match->duel.queue_length;
    while (turn > 0 && match->duel.queue[turn - 1] != player)
        turn--;
    tell(match, player, turn);
}

void standings_broadcast(Match *match)
{
    Game *game = match->game;
    int gap = min_int(match->roster.count * GAP_TICKS_PER_PILOT, GAP_TICKS_MAX);
    if (!match->urgent && !(match->changed && game->tick - match->standings_sent >= gap))
        return;
    match->urgent = match->changed = false;
    match->standings_sent = game->tick;
    match->readiness = roster_readiness(&match->roster);
    roster_rank(&match->roster);
    for (int i = 0; i < game->player_count; i++)
        if (game->players[i]->place)
            tell(match, game->players[i], 0);
    for (int i = 0; i < match->duel.queue_length; i++)
        tell(match, match->duel.queue[i], i + 1);

    Message messages[STANDING_MESSAGES_MAX];
    int count = write_standing(match, NULL, 0, messages);
    for (int i = 0; i < count; i++)
        spectator_feed_send(match, &messages[i]);
}

void standings_announce_kill(Match *match, const RosterEntry *victim, const RosterEntry *killer,
                             const Blow *blow)
{
    Game *game = match->game;
    bool for_all = match->roster.count <= FULL_FEED_PILOTS_MAX;
    Message message = {MSG_KILL,
                       .kill = {.killer_type = blow->by_type,
                                .cause = blow->cause,
                                .respawn_s = (uint16_t)game->settings->match.respawn_seconds}};
    memcpy(message.kill.victim, victim->pilot.commander.name, NAME_SIZE);
    if (killer)
        memcpy(message.kill.killer, killer->pilot.commander.name, NAME_SIZE);
    if (for_all)
        spectator_feed_send(match, &message);
    for (int i = 0; i < game->player_count; i++) {
        Player *player = game->players[i];
        message.kill.you_died = player == victim->player;
        message.kill.you_killed = killer && player == killer->player;
        if (message.kill.you_died || message.kill.you_killed || (for_all && !player->spectator))
            player_send(player, &message);
    }
}
