/* The two teams of a team game, which are also the two seats of a duel. */
#pragma once

typedef enum { TEAM_CYAN, TEAM_GOLD, TEAM_COUNT, NO_TEAM = TEAM_COUNT } Team;

static inline Team team_opposite(Team team)
{
    return team == TEAM_CYAN ? TEAM_GOLD : TEAM_CYAN;
}

static inline const char *team_name(Team team)
{
    return team == TEAM_CYAN ? "Cyan" : team == TEAM_GOLD ? "Gold" : "";
}
