#include "server/world/damage.h"

#include "common/util.h"
#include "server/world/tactics.h"

enum { STRUCK_TICKS = 10 };

Notice damage_forbidden(const Pilot *attacker, const Object *victim)
{
    const Pilot *pilot = victim->pilot;
    if (!pilot)
        return NOTICE_NONE;
    if (attacker && attacker->side != NO_SIDE && attacker->side == pilot->side)
        return NOTICE_TARGET_FRIEND;
    return pilot->systems.protected_ticks > 0 ? NOTICE_TARGET_PROTECTED : NOTICE_NONE;
}

Blow blow_from(const Object *source, Cause cause, int amount)
{
    return (Blow){.cause = cause,
                  .amount = amount,
                  .from = object_position(source),
                  .by = source->pilot ? source->pilot->id : source->owner,
                  .by_type = source->type};
}

/* Returns what gets past the shields. */
static int absorb(const Bubble *bubble, Object *ship, Blow *blow)
{
    Pilot *pilot = ship->pilot;
    bool weapon = blow->cause == CAUSE_LASER || blow->cause == CAUSE_MISSILE;
    if (weapon && !bubble->rules.match)
        blow->amount =
            hull_damage_taken(hull_spec(pilot->commander.hull)->shield_strength, blow->amount);

    bool ahead = frame_point_in(&ship->mover.pose, blow->from).z >= 0;
    uint8_t *shield = ahead ? &pilot->systems.fore_shield : &pilot->systems.aft_shield;
    int absorbed = min_int(*shield, blow->amount);
    *shield = (uint8_t)(*shield - absorbed);
    return blow->amount - absorbed;
}

void damage_deal(Bubble *bubble, Object *victim, Blow blow)
{
    victim->energy -= victim->pilot ? absorb(bubble, victim, &blow) : blow.amount;
    if (victim->struck_ticks == 0)
        victim->changed = bubble->tick;
    victim->struck_ticks = STRUCK_TICKS;
    bubble_report(bubble, victim, (Event){.kind = EVENT_HIT, .blow = blow});
    tactics_provoke(bubble, victim, blow.by);

    /* A pilot dies with the last of their energy; an AI ship lives on at exactly none. */
    if (victim->energy < (victim->pilot ? 1 : 0))
        damage_destroy(victim, blow);
}

void damage_destroy(Object *victim, Blow blow)
{
    if (victim->life != LIFE_ALIVE)
        return;
    victim->life = LIFE_DOOMED;
    victim->fatal_blow = blow;
    victim->fuse_ticks = object_kind(victim->type) == KIND_SHIP ? FUSE_TICKS + 1 : 1;
}

/* The wreck coasts on, since its pilot watches from it. */
static void wreck(Bubble *bubble, Object *object)
{
    object->life = LIFE_WRECKED;
    object->wreck_ticks = WRECK_TICKS;
    object->energy = 0;
    object->mover.helm = HELM_UNPILOTED;
    object->mover.motion = (Motion){.speed = (int16_t)(object->mover.motion.speed / 4)};
    object->mover.input = (Input){0};
    bubble_report(bubble, object, (Event){.kind = EVENT_DESTROYED, .blow = object->fatal_blow});
}

void damage_settle(Bubble *bubble)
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
