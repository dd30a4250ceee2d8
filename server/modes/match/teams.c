#include "server/modes/match/teams.h"

/* How many more the first team has than the second. */
typedef struct {
    int people, ships;
} Lead;

static Lead lead_without(const Roster *roster, const RosterEntry *left_out)
{
    Lead lead = {0};
    for (int i = 0; i < roster->count; i++) {
        const RosterEntry *entry = roster->entries[i];
        int weight = entry == left_out ? 0 : entry->team == TEAM_CYAN ? 1 : -1;
        lead.ships += weight;
        lead.people += entry->pilot.bot ? 0 : weight;
    }
    return lead;
}

static Team team_in_need(const Match *match, const RosterEntry *entry)
{
    Lead lead = lead_without(&match->roster, entry);
    int gap = entry->pilot.bot ? lead.ships : lead.people;
    if (gap != 0)
        return gap > 0 ? TEAM_GOLD : TEAM_CYAN;
    if (entry->team != NO_TEAM)
        return entry->team;
    return match->team_scores[TEAM_GOLD] < match->team_scores[TEAM_CYAN] ? TEAM_GOLD : TEAM_CYAN;
}

void teams_balance(Match *match, RosterEntry *entry)
{
    Team team = team_in_need(match, entry);
    if (team == entry->team)
        return;
    if (entry->player && entry->team != NO_TEAM)
        player_send(entry->player, &(Message){MSG_NOTICE, .notice = {NOTICE_TEAM_CHANGED}});
    entry->team = team;
    entry->pilot.side = (Side)team + 1;
    match->changed = true;
}

void teams_move_bots(Match *match)
{
    for (int i = 0; i < match->roster.count; i++) {
        RosterEntry *entry = match->roster.entries[i];
        if (entry->pilot.bot && team_in_need(match, entry) != entry->team) {
            bubble_withdraw(&entry->pilot);
            teams_balance(match, entry);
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
        match->roster.entries[i]->tally.won = match->roster.entries[i]->team == winner;
    return verdict_for(ending, team_name(winner));
}
