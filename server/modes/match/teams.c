/* Teams: Cyan against Gold, for the most kills. People are shared out evenly first, and AI pilots
 * make up any difference. */
#include "server/modes/match/respawn.h"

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

/* Gives a newcomer a team, or moves a pilot whose team is too big. It is called only for a pilot
 * who has no ship, so nobody changes sides in the middle of a fight. */
static void choose_team(Match *match, RosterEntry *entry)
{
    Team team = team_in_need(match, entry);
    if (team == entry->team)
        return;
    if (entry->player && entry->team != NO_TEAM)
        player_send(entry->player, &(Message){MSG_NOTICE, .notice = {NOTICE_TEAM_CHANGED}});
    entry->team = team;
    entry->pilot.side = (Side)team + 1;
    match->standings_changed = true;
}

/* An AI pilot does not wait to be shot down: if its team is too big, it crosses over at once. */
static void move_bots(Match *match)
{
    for (int i = 0; i < match->roster.count; i++) {
        RosterEntry *entry = match->roster.entries[i];
        if (entry->pilot.bot && team_in_need(match, entry) != entry->team) {
            bubble_withdraw(&entry->pilot);
            choose_team(match, entry);
        }
    }
}

static void before_tick(Match *match)
{
    respawn_fill_with_bots(match);
    if (match->phase != PHASE_ENDING)
        move_bots(match);
    respawn_launch_due(match);
}

static uint32_t score_limit(const Match *match)
{
    return (uint32_t)match->game->settings->match.team_score_limit;
}

/* Only the teams' scores count. A pilot's own kills may have been made for both teams. */
static Verdict judge(Match *match)
{
    const uint32_t *scores = match->team_scores;
    Team winner = scores[TEAM_CYAN] > scores[TEAM_GOLD] ? TEAM_CYAN : TEAM_GOLD;
    Ending ending = match_ending(match, scores[winner], score_limit(match));
    if (ending == ENDING_NONE)
        return (Verdict){0};
    if (scores[TEAM_CYAN] == scores[TEAM_GOLD])
        return verdict_for(ending, NULL);
    for (int i = 0; i < match->roster.count; i++)
        match->roster.entries[i]->tally.won = match->roster.entries[i]->team == winner;
    return verdict_for(ending, team_name(winner));
}

const MatchRules teams_rules = {
    RESPAWN_RULES,
    .before_tick = before_tick,
    .judge = judge,
    .choose_team = choose_team,
    .score_limit = score_limit,
};
