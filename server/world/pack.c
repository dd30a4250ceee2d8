#include "server/world/pack.h"

#include "common/base/util.h"
#include "server/world/encounter_spawn.h"
#include "server/world/grudge.h"
#include "server/world/hail.h"

enum { SPACING = 400, DECOY_AGGRESSION = 24, HULLS_PER_GRADE = 3, FIRST_GRADE_WITH_MISSILES = 3 };

PackTactic pack_draw_tactic(Bubble *bubble, int size)
{
    if (!bubble->rules.play.pack_tactics || size < 2)
        return PACK_CHARGE;
    return (PackTactic)rng_below(&bubble->rng, PACK_TACTIC_COUNT);
}

Vec3 pack_position(PackTactic tactic, int index, Vec3 ahead)
{
    if (tactic == PACK_PINCER) {
        double side = index % 2 ? ahead.z : -ahead.z;
        return (Vec3){side * sin(PI / 3), ahead.y, ahead.z * cos(PI / 3)};
    }
    if (tactic == PACK_DECOY)
        return index == 0 ? vec_scale(ahead, 0.5) : (Vec3){ahead.x, ahead.y, -ahead.z * 0.6};
    return ahead;
}

void pack_brief(Object *pirate, PackTactic tactic, int index)
{
    if (tactic == PACK_DECOY && index == 0)
        pirate->brain.aggression = DECOY_AGGRESSION;
    pirate->brain.withdraws = tactic == PACK_RELAY;
}

static ObjectType draw_hull(Rng *rng, int grade)
{
    static const ObjectType HULLS[JOB_GRADES][HULLS_PER_GRADE] = {
        {TYPE_GECKO, TYPE_ADDER, TYPE_COBRA_MK1},
        {TYPE_GECKO, TYPE_KRAIT, TYPE_COBRA_MK1},
        {TYPE_SIDEWINDER, TYPE_MAMBA, TYPE_COBRA_MK1},
        {TYPE_KRAIT, TYPE_MAMBA, TYPE_PIRATE_COBRA},
        {TYPE_MAMBA, TYPE_PIRATE_COBRA, TYPE_PIRATE_PYTHON},
        {TYPE_PIRATE_COBRA, TYPE_PIRATE_PYTHON, TYPE_ASP},
    };
    return HULLS[clamp_int(grade, 0, JOB_GRADES - 1)][rng_below(rng, HULLS_PER_GRADE)];
}

Pack pack_spawn(Bubble *bubble, const Object *ship, PackPlan plan)
{
    Pack pack = {0};
    Vec3 ahead = encounter_spot_ahead(bubble, ENCOUNTER_CLOSE_RANGE);
    for (int i = 0; i < min_int(plan.size, PACK_SIZE_MAX); i++) {
        Vec3 spot =
            vec_along(pack_position(plan.tactic, i, ahead), rng_direction(&bubble->rng), SPACING);
        Object *pirate =
            encounter_spawn_fighter(bubble, ship, draw_hull(&bubble->rng, plan.grade), spot);
        if (!pirate)
            continue;
        pirate->extra_bounty_tenths = plan.extra_bounty_tenths;
        pirate->brain.aggression = AGGRESSION_MAX;
        pirate->brain.style = plan.grade == 0 ? STYLE_GREEN : STYLE_CLASSIC;
        /* An abandoned hull would leave a job's wave unbeaten. */
        pirate->brain.roles &= (uint8_t)~ROLE_HAS_POD;
        pirate->brain.missiles = plan.grade >= FIRST_GRADE_WITH_MISSILES && i == 0;
        pack_brief(pirate, plan.tactic, i);
        grudge_declare_on_wing(bubble, pirate, ship);
        pack.ships[pack.count++] = pirate;
    }
    if (pack.count > 0)
        hail_maybe(bubble, pack.ships[0], ship, RADIO_PIRATE);
    return pack;
}
