#include "server/world/damage.h"

#include "common/base/util.h"
#include "common/rules/career/refit.h"
#include "server/world/grudge.h"
#include "server/world/job_scene.h"
#include "server/world/law.h"
#include "server/world/loot.h"
#include "server/world/rewards.h"
#include "server/world/sites.h"
#include "server/world/tactics.h"
#include "server/world/wreckage.h"

enum { STRUCK_TICKS = 10, PILOT_HIT_TICKS = 30 * TICKS_PER_SECOND };

/* Only its hunter and their wing can hurt a mission target, and no pilot can hurt somebody who is
 * there to be helped or visited. */
static Notice target_reserved(const Pilot *attacker, const Object *victim)
{
    if (attacker && victim->marker != MARKER_NONE && victim->marker != MARKER_PIRATE)
        return NOTICE_TARGET_FRIEND;
    if (!attacker || !object_is_mission_target(victim))
        return NOTICE_NONE;
    const Object *hunter = bubble_find(attacker->bubble, victim->hunter);
    bool allowed = !hunter || hunter->pilot == attacker || pilots_allied(hunter->pilot, attacker);
    return allowed ? NOTICE_NONE : NOTICE_TARGET_RESERVED;
}

Notice damage_forbidden(const Pilot *attacker, const Object *victim)
{
    const Pilot *pilot = victim->pilot;
    if (!pilot)
        return target_reserved(attacker, victim);
    if (attacker) {
        if (pilots_allied(attacker, pilot))
            return NOTICE_TARGET_FRIEND;
        Notice truce = law_truce(pilot->bubble, victim);
        if (truce == NOTICE_NONE)
            truce = law_truce(pilot->bubble, pilot_ship(attacker));
        if (truce != NOTICE_NONE)
            return truce;
    }
    return pilot->systems.protected_ticks > 0 ? NOTICE_TARGET_PROTECTED : NOTICE_NONE;
}

Blow blow_from(const Object *source, Cause cause, int amount)
{
    Blow blow = {
        .cause = cause, .amount = amount, .from = object_position(source), .by_type = source->type};
    if (source->pilot) {
        blow.by = source->pilot->id;
        blow.by_ship = source->self;
    } else if (source->type == TYPE_MISSILE) {
        blow.by = source->owner;
        blow.by_ship = source->parent;
    }
    return blow;
}

Object *blow_attacker(const Bubble *bubble, const Blow *blow)
{
    Object *ship = bubble->objects[blow->by_ship.slot];
    return ref_equal(ship->self, blow->by_ship) && ship->pilot ? ship : NULL;
}

void damage_report_attack(Bubble *bubble, Object *ship, Object *victim, int damage)
{
    if (victim->pilot)
        grudge_declare(ship, victim);
    if (ship->pilot) {
        tactics_provoke(bubble, victim, ship);
        law_witness_attack(bubble, ship, victim, damage);
        sites_witness_attack(bubble, ship, victim);
    }
}

/* Returns what gets past the shields. */
static int absorb(Object *ship, Blow *blow)
{
    Pilot *pilot = ship->pilot;
    if (blow_is_weapon(blow))
        blow->amount =
            hull_damage_taken(hull_spec(pilot->commander.hull)->shield_strength, blow->amount);
    if (blow_is_weapon(blow) && blow->by == NO_PILOT)
        blow->amount -= (blow->amount * refit_bonus(&pilot->commander, REFIT_ARMOUR) + 50) / 100;

    bool ahead = frame_point_in(&ship->mover.pose, blow->from).z >= 0;
    uint8_t *shield = ahead ? &pilot->systems.fore_shield : &pilot->systems.aft_shield;
    int absorbed = min_int(*shield, blow->amount);
    *shield = (uint8_t)(*shield - absorbed);
    return blow->amount - absorbed;
}

static void wound_pilot(Bubble *bubble, Object *ship, Blow *blow)
{
    int through = absorb(ship, blow);
    ship->energy -= through;
    ship->pilot->systems.hits_taken++;
    ship->pilot->systems.hit_from = frame_direction_in(
        &bubble->anchor, vec_normalize(vec_sub(blow->from, object_position(ship))));
    if (blow->by != NO_PILOT)
        ship->pilot->systems.pilot_hit_ticks = PILOT_HIT_TICKS;
    if (through == 0 || ship->energy < 1 || bubble->rules.match)
        return;
    Breakage breakage = voyage_take_hit(&ship->pilot->commander, &bubble->rng);
    if (breakage.kind != BREAKAGE_NONE)
        bubble_add_event(bubble, ship, (Event){.kind = EVENT_BROKEN, .breakage = breakage});
}

void damage_deal(Bubble *bubble, Object *victim, Blow blow)
{
    if (victim->pilot)
        wound_pilot(bubble, victim, &blow);
    else if (object_kind(victim->type) != KIND_STATION && !victim->shielded)
        victim->energy -= blow.amount;
    if (victim->struck_ticks == 0)
        victim->changed = bubble->tick;
    victim->struck_ticks = STRUCK_TICKS;
    bubble_add_event(bubble, victim, (Event){.kind = EVENT_HIT, .blow = blow});
    Object *attacker = blow_attacker(bubble, &blow);
    if (attacker == victim)
        attacker = NULL;
    if (attacker)
        damage_report_attack(bubble, attacker, victim, blow.amount);

    /* A pilot's ship is destroyed at 0 energy, and an AI ship only below 0. */
    if (victim->life != LIFE_ALIVE || victim->energy >= (victim->pilot ? 1 : 0))
        return;
    damage_destroy(victim, blow);
    /* Judged now, since the killer might jump away while the victim burns. */
    if (attacker && victim->pilot)
        law_witness_killing(bubble, attacker, victim);
}

void damage_destroy(Object *victim, Blow blow)
{
    if (victim->life != LIFE_ALIVE || victim->shielded)
        return;
    victim->life = LIFE_DOOMED;
    victim->fatal_blow = blow;
    bool long_fuse = victim->pilot && victim->pilot->bubble->rules.long_fuses;
    int burn_ticks = long_fuse ? PILOT_FUSE_TICKS : FUSE_TICKS;
    victim->fuse_ticks = (int16_t)(object_kind(victim->type) == KIND_SHIP ? burn_ticks + 1 : 1);
}

/* The wreck keeps moving, because it is its pilot's camera. */
static void wreck(Bubble *bubble, Object *object)
{
    rewards_pay(bubble, object);
    job_scene_witness_loss(bubble, object);
    loot_drop(bubble, object);
    if (object->pilot && bubble->rules.wreckage)
        wreckage_scatter(bubble, object);
    object->life = LIFE_WRECKED;
    object->wreck_ticks = WRECK_TICKS;
    object->energy = 0;
    object->mover.helm = HELM_UNPILOTED;
    object->mover.motion = (Motion){.speed = (int16_t)(object->mover.motion.speed / 4)};
    object->mover.input = (Input){0};
    bubble_add_event(bubble, object, (Event){.kind = EVENT_DESTROYED, .blow = object->fatal_blow});
}

void damage_update_wrecks(Bubble *bubble)
{
    for (int slot = 0; slot < bubble->slot_count; slot++) {
        Object *object = bubble->objects[slot];
        if (object->life == LIFE_DOOMED)
            object->changed = bubble->tick;
        if (object->life == LIFE_DOOMED && --object->fuse_ticks == 0)
            wreck(bubble, object);
        else if (object->life == LIFE_WRECKED && --object->wreck_ticks == 0)
            bubble_remove(bubble, object);
    }
}
