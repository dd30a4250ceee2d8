#include "server/world/incidents.h"

#include "common/base/util.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/job.h"
#include "server/world/encounter_spawn.h"
#include "server/world/grudge.h"
#include "server/world/pack.h"
#include "server/world/prizes.h"
#include "server/world/spawn.h"
#include "server/world/tactics.h"

enum {
    HOLD_UP_IN_256_IN_ANARCHY = 216,
    HOLD_UP_LESS_PER_GOVERNMENT = 18,
    DISTRESS_IN_256 = 104, /* of the trips with no hold-up, like the next */
    SPILL_IN_256 = 72,

    HOLD_UP_BOUNTY_TENTHS = 100, /* for each grade, counting from 1 */
    DISTRESS_BOUNTY_TENTHS = 500,
    DISTRESS_RANGE = 3500,
    DISTRESS_SPEED = 6,
    SPILL_RANGE = 2500,
    SPILL_CANISTERS = 2,
    SPILL_WORTH_TENTHS = 700,
};

bool incidents_spare(const Bubble *bubble, const Pilot *pilot)
{
    return bubble->rules.play.beginners && job_fair_grade(&pilot->commander) == 0;
}

void incidents_spawn_hold_up(Bubble *bubble, const Object *ship)
{
    const Commander *commander = &ship->pilot->commander;
    int grade = max_int(job_fair_grade(commander) - 1, 0); /* they did not ask for this fight */
    bool lawless = bubble->place.system.government <= GOVERNMENT_FEUDAL;
    int size = rng_between(&bubble->rng, 1, 1 + lawless + (grade > 0));
    Pack pack = pack_spawn(bubble, ship,
                           (PackPlan){size, grade, pack_draw_tactic(bubble, size),
                                      (grade + 1) * HOLD_UP_BOUNTY_TENTHS});
    if (pack.count > 0 && hold_cargo_weight(commander) > 0)
        bubble_report(bubble, ship, (WorkNews){.kind = WORK_NEWS_HOLD_UP});
}

/* The pirate has no quarrel with the pilot, who may help or jump on. */
static bool spawn_distress(Bubble *bubble, const Object *ship)
{
    Object *ward =
        encounter_spawn_passer_by(bubble, ship, TYPE_PYTHON, DISTRESS_RANGE, DISTRESS_SPEED);
    if (!ward)
        return false;
    ward->marker = MARKER_WARD;
    ward->name_seed = (uint16_t)rng_next(&bubble->rng);
    Pack pack = pack_spawn(bubble, ship,
                           (PackPlan){1, job_fair_grade(&ship->pilot->commander), PACK_CHARGE,
                                      DISTRESS_BOUNTY_TENTHS});
    for (int i = 0; i < pack.count; i++) {
        grudge_drop_all(pack.ships[i]);
        pack.ships[i]->target = ward->self;
    }
    bubble_report(bubble, ship, (WorkNews){.kind = WORK_NEWS_DISTRESS});
    return true;
}

static bool spawn_spill(Bubble *bubble, const Object *ship)
{
    Object *hulk = encounter_spawn_passer_by(bubble, ship, TYPE_COBRA_MK1, SPILL_RANGE, 0);
    if (!hulk)
        return false;
    prizes_load(hulk, GOOD_GOLD, SPILL_WORTH_TENTHS);
    prizes_drop(bubble, hulk, TYPE_CANISTER, SPILL_CANISTERS);
    bubble_remove(bubble, hulk);
    bubble_report(bubble, ship, (WorkNews){.kind = WORK_NEWS_SPILL});
    return true;
}

bool incidents_draw(Bubble *bubble, const Object *ship)
{
    if (bubble->rules.piracy == PIRACY_NONE)
        return false;
    int government = (int)bubble_pirates_government(bubble);
    if (rng_chance(&bubble->rng,
                   HOLD_UP_IN_256_IN_ANARCHY - government * HOLD_UP_LESS_PER_GOVERNMENT)) {
        incidents_spawn_hold_up(bubble, ship);
        return true;
    }
    int draw = rng_below(&bubble->rng, 256);
    if (draw >= DISTRESS_IN_256 + SPILL_IN_256)
        return false;
    /* A spill is nothing to a ship that cannot pick it up. */
    bool spill = draw < SPILL_IN_256 && commander_has(&ship->pilot->commander, FITTING_SCOOPS);
    return spill ? spawn_spill(bubble, ship) : spawn_distress(bubble, ship);
}

void incidents_witness_jettison(Bubble *bubble, const Object *ship)
{
    FOR_EACH_OBJECT (pirate, bubble) {
        if (!(pirate->brain.roles & ROLE_PIRATE) || pirate->type == TYPE_THARGOID ||
            pirate->marker != MARKER_NONE || pirate->job_id != 0 ||
            !tactics_hostile_to(pirate, ship->pilot) || !object_near(ship, pirate, LOCAL_RANGE))
            continue;
        tactics_leave(bubble, pirate);
        bubble_report(bubble, ship, (WorkNews){.kind = WORK_NEWS_BOUGHT_OFF});
        return;
    }
}
