#include "server/modes/match/match_rules.h"

#include <assert.h>

extern const MatchRules convoy_rules, deathmatch_rules, duel_rules, invasion_rules, teams_rules;

static const MatchRules *const RULES[MODE_COUNT] = {
    [MODE_DEATHMATCH] = &deathmatch_rules, [MODE_DUEL] = &duel_rules,
    [MODE_TEAMS] = &teams_rules,           [MODE_CONVOY] = &convoy_rules,
    [MODE_INVASION] = &invasion_rules,
};

const MatchRules *match_rules_for(ServerMode mode)
{
    assert(RULES[mode]);
    return RULES[mode];
}
