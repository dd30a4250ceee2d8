#include "common/rules/career/mission.h"

#include <stddef.h>

#include "common/rules/career/earnings.h"
#include "common/rules/career/standing.h"

static bool is_in(const Commander *commander, SystemId system)
{
    return !commander->in_witchspace && system_id_equal(commander->system, system);
}

static bool met_by_docking(const Objective *objective, const Commander *commander, bool flown_in)
{
    switch (objective->kind) {
    case OBJECTIVE_DOCK:
        return (objective->galaxies & IN_GALAXY(commander->system.galaxy + 1)) &&
               commander_points(commander) >= objective->min_points;
    case OBJECTIVE_FLY_TO:
        return flown_in && is_in(commander, objective->system);
    case OBJECTIVE_NONE:
    case OBJECTIVE_DESTROY:
        break;
    }
    return false;
}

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
    if (!met_by_docking(&stage->objective, commander, flown_in))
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
    bool hunting = objective->kind == OBJECTIVE_DESTROY && is_in(commander, objective->system);
    return hunting ? objective->target : TYPE_NONE;
}

const char *mission_clue(const Commander *commander)
{
    if (!commander->docked)
        return NULL;
    for (const Clue *clue = mission_stage_spec(commander->mission)->clues; clue && clue->text;
         clue++)
        if (is_in(commander, clue->system))
            return clue->text;
    return NULL;
}

const char *mission_orders(const Commander *commander)
{
    const MissionStageSpec *stage = mission_stage_spec(commander->mission);
    bool in_galaxy = commander->system.galaxy == stage->objective.system.galaxy;
    return in_galaxy && stage->orders_in_galaxy ? stage->orders_in_galaxy : stage->orders;
}
