#include "common/rules/career/mission.h"

#include <stddef.h>

#include "common/rules/career/earnings.h"
#include "common/rules/career/standing.h"

static void complete_stage(Commander *commander)
{
    const Reward *reward = &mission_stage_spec(commander->mission)->reward;
    commander_earn(commander, reward->cash_tenths);
    commander_add_points(commander, reward->points * POINT_STEPS);
    equipment_fit(commander, reward->fittings);
    commander->mission++;
}

Briefing mission_on_dock(Commander *commander, bool flown_in)
{
    const MissionStageSpec *stage = mission_stage_spec(commander->mission);
    if (!objective_met_by_docking(&stage->objective, commander, flown_in))
        return BRIEFING_NONE;
    complete_stage(commander);
    return stage->briefing;
}

void mission_on_target_destroyed(Commander *commander, ObjectType target)
{
    if (mission_target_here(commander) == target)
        complete_stage(commander);
}

ObjectType mission_target_here(const Commander *commander)
{
    const Objective *objective = &mission_stage_spec(commander->mission)->objective;
    bool hunting = objective->kind == OBJECTIVE_DESTROY && objective_is_here(objective, commander);
    return hunting ? objective->target : TYPE_NONE;
}

const char *mission_clue(const Commander *commander)
{
    if (!commander->docked)
        return NULL;
    for (const Clue *clue = mission_stage_spec(commander->mission)->clues; clue && clue->text;
         clue++)
        if (system_id_equal(commander->station, clue->system))
            return clue->text;
    return NULL;
}

const char *mission_orders(const Commander *commander)
{
    const MissionStageSpec *stage = mission_stage_spec(commander->mission);
    bool in_galaxy = commander->system.galaxy == stage->objective.system.galaxy;
    return in_galaxy && stage->orders_in_galaxy ? stage->orders_in_galaxy : stage->orders;
}
