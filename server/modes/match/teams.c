/* Sharing pilots between two teams, and the plain team game, which is won by the most kills. */
#include "server/modes/match/teams.h"

#include "common/base/util.h"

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

/* The team that this pilot has picked, or that a team-mate has picked to be with them. It may have
 * half of the people, or more if AI pilots can still even the sides. Otherwise it is NO_TEAM. */
static Team team_wished_for(const Match *match, const RosterEntry *entry)
{
    Team wish = entry->picked.team != NO_TEAM ? entry->picked.team : entry->team;
    int people = 0, mates = 0;
    bool picked = entry->picked.team != NO_TEAM;
    for (int i = 0; i < match->roster.count; i++) {
        const RosterEntry *other = match->roster.entries[i];
        bool mate = other != entry && !other->pilot.bot && other->team == wish;
        people += !other->pilot.bot;
        mates += mate;
        picked |= mate && other->picked.team == wish;
    }
    int room = max_int((people + 1) / 2, match->game->settings->match.fill / 2);
    return picked && mates < room ? wish : NO_TEAM;
}

static Team team_in_need(const Match *match, const RosterEntry *entry)
{
    Team wish = entry->pilot.bot ? NO_TEAM : team_wished_for(match, entry);
    if (wish != NO_TEAM)
        return wish;
    Lead lead = lead_without(&match->roster, entry);
    int gap = entry->pilot.bot ? lead.ships : lead.people;
    if (gap != 0)
        return gap > 0 ? TEAM_GOLD : TEAM_CYAN;
    if (entry->team != NO_TEAM)
        return entry->team;
    return match->team_scores[TEAM_GOLD] < match->team_scores[TEAM_CYAN] ? TEAM_GOLD : TEAM_CYAN;
}

void teams_choose(Match *match, RosterEntry *entry)
{
    Team team = team_in_need(match, entry);
    if (team == entry->team)
        return;
    if (entry->player && entry->team != NO_TEAM)
        player_send(entry->player, &(Message){MSG_NOTICE, .notice = {NOTICE_TEAM_CHANGED}});
    entry->team = team;
    entry->pilot.side = side_of(team);
    match->standings_changed = true;
}

/* An AI pilot does not wait to be shot down: if its team is too big, it crosses over at once. So
 * does somebody who picks a team in a warm-up. */
static void move_at_once(Match *match)
{
    for (int i = 0; i < match->roster.count; i++) {
        RosterEntry *entry = match->roster.entries[i];
        bool eager = match->phase == PHASE_LOBBY && entry->picked.team != NO_TEAM &&
                     entry->picked.team != entry->team;
        if ((entry->pilot.bot || eager) && team_in_need(match, entry) != entry->team) {
            bubble_withdraw(&entry->pilot);
            teams_choose(match, entry);
        }
    }
}

void teams_before_tick(Match *match)
{
    respawn_fill_with_bots(match);
    if (match->phase != PHASE_ENDING)
        move_at_once(match);
    respawn_launch_due(match);
}

Verdict teams_award(Match *match, Team winner, Ending ending)
{
    for (int i = 0; i < match->roster.count; i++)
        match->roster.entries[i]->tally.won = match->roster.entries[i]->team == winner;
    return verdict_for(ending, team_name(winner));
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
    return teams_award(match, winner, ending);
}

const MatchRules teams_rules = {
    TEAM_RULES,     .kills_score = true,        .begin_round = respawn_begin_round,
    .judge = judge, .score_limit = score_limit,
};
