#include "server/world/named_pirate.h"

#include "common/base/util.h"
#include "common/rules/career/job.h"
#include "server/world/encounter_spawn.h"
#include "server/world/grudge.h"
#include "server/world/hail.h"

enum { ENERGY_PERCENT_PER_OPPONENT = 60 }; /* after the first */

NamedPirate named_pirate_of_grade(uint16_t name_seed, int grade, int opponents)
{
    static const NamedPirate GRADES[JOB_GRADES] = {
        {TYPE_KRAIT, 0, 150, 1, STYLE_CLASSIC, 1000},
        {TYPE_COBRA_MK1, 0, 260, 1, STYLE_VETERAN, 1500},
        {TYPE_PIRATE_COBRA, 0, 380, 1, STYLE_VETERAN, 2200},
        {TYPE_PIRATE_PYTHON, 0, 560, 2, STYLE_VETERAN, 3000},
        {TYPE_FER_DE_LANCE, 0, 560, 2, STYLE_ACE, 4000},
        {TYPE_PIRATE_COBRA, 0, 760, 2, STYLE_ACE, 5000},
    };
    NamedPirate pirate = GRADES[clamp_int(grade, 0, JOB_GRADES - 1)];
    pirate.name_seed = name_seed;
    pirate.energy += pirate.energy * (opponents - 1) * ENERGY_PERCENT_PER_OPPONENT / 100;
    return pirate;
}

Object *named_pirate_spawn(Bubble *bubble, const Object *ship, const NamedPirate *pirate)
{
    Object *object = encounter_spawn_fighter(bubble, ship, pirate->type,
                                             encounter_spot_ahead(bubble, ENCOUNTER_CLOSE_RANGE));
    if (!object)
        return NULL;
    object->marker = MARKER_PIRATE;
    object->name_seed = pirate->name_seed;
    object->energy = object->full_energy = pirate->energy;
    object->extra_bounty_tenths = pirate->bounty_tenths;
    object->brain.extra_recharge = (uint8_t)(pirate->recharge - 1);
    object->brain.style = pirate->style;
    object->brain.aggression = AGGRESSION_MAX;
    object->brain.has_ecm = pirate->style != STYLE_CLASSIC;
    object->brain.missiles = pirate->style == STYLE_ACE;
    object->brain.roles = ROLE_HOSTILE | ROLE_PIRATE;
    grudge_declare_on_wing(bubble, object, ship);
    hail_maybe(bubble, object, ship, RADIO_PIRATE);
    return object;
}

Object *named_pirate_spawn_fair(Bubble *bubble, const Object *ship)
{
    NamedPirate pirate = named_pirate_of_grade((uint16_t)rng_next(&bubble->rng),
                                               job_fair_grade(&ship->pilot->commander), 1);
    return named_pirate_spawn(bubble, ship, &pirate);
}
