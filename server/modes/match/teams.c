#include "server/modes/match/teams.h"

/* How many more the first team has than the second. */
typedef struct {
    int people, ships;
} Lead;

static Lead lead_without(const Roster *roster, const Entrant *left_out)
{
    Lead lead = {0};
    for (int i = 0; i < roster->count; i++) {
        const Entrant *entrant = roster->entrants[i];
        int weight = entrant == left_out ? 0 : entrant->team == TEAM_CYAN ? 1 : -1;
        lead.ships += weight;
        lead.people += entrant->pilot.bot ? 0 : weight;
    }
    return lead;
}

static Team team_in_need(const Match *match, const Entrant *entrant)
{
    Lead lead = lead_without(&match->roster, entrant);
    int gap = entrant->pilot.bot ? lead.ships : lead.people;
    if (gap != 0)
        return gap > 0 ? TEAM_GOLD : TEAM_CYAN;
    if (entrant->team != NO_TEAM)
        return entrant->team;
    return match->team_scores[TEAM_GOLD] < match->team_scores[TEAM_CYAN] ? TEAM_GOLD : TEAM_CYAN;
}

void teams_balance(Match *match, Entrant *entrant)
{
    Team team = team_in_need(match, entrant);
    if (team == entrant->team)
        return;
    if (entrant->player && entrant->team != NO_TEAM)
        player_send(entrant->player, &(Message){MSG_NOTICE, .notice = {NOTICE_TEAM_CHANGED}});
    entrant->team = team;
    entrant->pilot.side = (Side)team + 1;
    match->changed = true;
}

void teams_move_bots(Match *match)
{
    for (int i = 0; i < match->roster.count; i++) {
        Entrant *entrant = match->roster.entrants[i];
        if (entrant->pilot.bot && team_in_need(match, entrant) != entrant->team) {
            bubble_withdraw(&entrant->pilot);
            teams_balance(match, entrant);
        }
    }
}

Verdict teams_verdict(Match *match, Ending ending)
{
    const uint32_t *scores = match->team_scores;
    if (scores[TEAM_CYAN] == scores[TEAM_GOLD])
        return verdict_for(ending, NULL);
    Team winner = scores[TEAM_CYAN] > scores[TEAM_GOLD] ? TEAM_CYAN : TEAM_GOLD;
    for (int i = 0; i < match->roster.count; i++)
        match->roster.entrants[i]->tally.won = match->roster.entrants[i]->team == winner;
    return verdict_for(ending, team_name(winner));
}
