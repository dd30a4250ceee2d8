#include "common/rules/career/objective.h"

#include "common/rules/career/standing.h"

bool objective_is_here(const Objective *objective, const Commander *commander)
{
    return !commander->in_witchspace && system_id_equal(commander->system, objective->system);
}

bool objective_met_by_docking(const Objective *objective, const Commander *commander, bool flown_in)
{
    if (objective->kind == OBJECTIVE_DOCK)
        return (objective->galaxies & IN_GALAXY(commander->system.galaxy + 1)) &&
               commander_points(commander) >= objective->min_points;
    return objective->kind == OBJECTIVE_FLY_TO && flown_in &&
           objective_is_here(objective, commander);
}
