#include "server/modes/match/standings.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"
#include "server/modes/match/results.h"
#include "server/modes/match/spectator_feed.h"

enum {
    GAP_TICKS_PER_PILOT = 12,
    GAP_TICKS_MAX = 10 * TICKS_PER_SECOND,
};

static MsgMatch match_for(const Match *match, const RosterEntry *viewer)
{
    return (MsgMatch){
        .phase = match->phase,
        .paused = match->paused,
        .ticks_left = (uint32_t)match->ticks_left,
        .score_limit = match->rules->score_limit ? match->rules->score_limit(match) : 0,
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

static MsgObjective objective_for(const Match *match, const RosterEntry *viewer)
{
    const MatchRules *rules = match->rules;
    MsgObjective objective = {.cooperative = rules->cooperative,
                              .may_pick_team = viewer && rules->picks_teams,
                              .may_pick_hull = viewer && rules->drop_in &&
                                               match->game->settings->match.own_hulls,
                              .picked = viewer ? viewer->picked : (MsgPick){.team = NO_TEAM}};
    snprintf(objective.mode, MODE_TITLE_SIZE, "%s", MODE_TITLES[game_mode(match->game)]);
    if (match->next_mode != game_mode(match->game))
        snprintf(objective.next_mode, MODE_TITLE_SIZE, "%s", MODE_TITLES[match->next_mode]);
    if (rules->write_objective && match->phase >= PHASE_LAUNCH)
        rules->write_objective(match, viewer, &objective);
    return objective;
}

typedef struct {
    Message scores, objective, match;
} Standings;

/* `viewer` is NULL for somebody who is not on the roster. */
static void write_standings(Standings *standings, const Match *match, const RosterEntry *viewer,
                            int queue_position)
{
    if (match->rules->write_standings) {
        match->rules->write_standings(match, queue_position, &standings->scores);
    } else {
        standings->scores.type = MSG_SCORES;
        roster_scores(&match->roster, viewer, &standings->scores.scores);
    }
    standings->objective = (Message){MSG_OBJECTIVE, .objective = objective_for(match, viewer)};
    standings->match = (Message){MSG_MATCH, .match = match_for(match, viewer)};
}

static void send_standings(const Match *match, Player *player, int queue_position)
{
    Standings standings;
    write_standings(&standings, match, player->mode_data, queue_position);
    player_send(player, &standings.scores);
    player_send(player, &standings.objective);
    player_send(player, &standings.match);
}

static Player *const *queue_of(const Match *match, int *length)
{
    *length = 0;
    return match->rules->queue ? match->rules->queue(match, length) : NULL;
}

void standings_send(const Match *match, Player *player)
{
    if (results_withheld(match))
        return;
    int position;
    Player *const *queue = queue_of(match, &position);
    while (position > 0 && queue[position - 1] != player)
        position--;
    send_standings(match, player, position);
}

void standings_broadcast(Match *match)
{
    if (results_withheld(match))
        return;
    Game *game = match->game;
    int gap = min_int(match->roster.count * GAP_TICKS_PER_PILOT, GAP_TICKS_MAX);
    if (!match->standings_urgent &&
        !(match->standings_changed && game->tick - match->standings_sent >= gap))
        return;
    match->standings_urgent = match->standings_changed = false;
    match->standings_sent = game->tick;
    match->readiness = roster_readiness(&match->roster);
    roster_rank(&match->roster);
    for (int i = 0; i < game->player_count; i++)
        if (game->players[i]->mode_data)
            send_standings(match, game->players[i], 0);
    int queue_length;
    Player *const *queue = queue_of(match, &queue_length);
    for (int i = 0; i < queue_length; i++)
        send_standings(match, queue[i], i + 1);

    Standings standings;
    write_standings(&standings, match, NULL, 0);
    spectator_feed_send(match, &standings.scores);
    spectator_feed_send(match, &standings.objective);
    spectator_feed_send(match, &standings.match);
}

static void send_kill_to_bystanders(Match *match, const Message *message, const Player *victim,
                                    const Player *killer)
{
    spectator_feed_send(match, message);
    EncodedMessage *encoded = encoded_message_create(message);
    for (int i = 0; i < match->game->player_count; i++) {
        Player *player = match->game->players[i];
        if (!player->spectator && player != victim && player != killer)
            player_send_encoded(player, encoded);
    }
    encoded_message_release(encoded);
}

void standings_announce_kill(Match *match, const RosterEntry *victim, const RosterEntry *killer,
                             const Blow *blow)
{
    Game *game = match->game;
    Message message = {MSG_KILL,
                       .kill = {.killer_type = blow->by_type,
                                .cause = blow->cause,
                                .respawn_s = (uint16_t)game->settings->match.respawn_seconds}};
    memcpy(message.kill.victim, victim->pilot.commander.name, NAME_SIZE);
    if (killer)
        memcpy(message.kill.killer, killer->pilot.commander.name, NAME_SIZE);
    if (match->roster.count <= FULL_FEED_PILOTS_MAX)
        send_kill_to_bystanders(match, &message, victim->player, killer ? killer->player : NULL);
    message.kill.you_died = true;
    message.kill.you_killed = killer == victim;
    if (victim->player)
        player_send(victim->player, &message);
    message.kill.you_died = false;
    message.kill.you_killed = true;
    if (killer && killer != victim && killer->player)
        player_send(killer->player, &message);
}
