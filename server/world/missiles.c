#include "server/world/missiles.h"

#include "common/base/util.h"
#include "server/world/damage.h"
#include "server/world/dogfight.h"
#include "server/world/identify.h"
#include "server/world/lasers.h"
#include "server/world/steering.h"

enum {
    FUSE_RANGE = 256,
    DAMAGE_TO_PILOT = 250,
    DAMAGE_TO_AI = 81,
    BLAST_DAMAGE = 80, /* to any other pilot within the fuse's range */
    ECM_TICKS = 32 * TICKS_PER_BEAT,
    /* The original's missiles had no time limit, because its small bubble soon left them behind. */
    FUEL_TICKS = 60 * TICKS_PER_SECOND,
    STRAY_TICKS = 3 * TICKS_PER_SECOND, /* with no target; short, since it jams its launcher */
};

static const Vec3 LAUNCH_POINT = {0, -28, 14};

uint8_t *missiles_aboard(Object *ship)
{
    return ship->pilot ? &ship->pilot->commander.missiles : &ship->brain.missiles;
}

/* In a match the last missile counts until its explosion has cleared. */
static bool jammed(const Bubble *bubble, const Pilot *pilot)
{
    if (!pilot || !bubble->rules.match)
        return false;
    const Object *last = bubble->objects[pilot->systems.missile.slot];
    return last->self.serial == pilot->systems.missile.serial && last->life != LIFE_NONE;
}

bool missiles_launch(Bubble *bubble, Object *ship, Object *target)
{
    Pose pose = ship->mover.pose;
    pose.position = frame_point_out(&pose, LAUNCH_POINT);
    Object *missile = jammed(bubble, ship->pilot) ? NULL : bubble_add(bubble, TYPE_MISSILE, &pose);
    if (!missile)
        return false;

    (*missiles_aboard(ship))--;
    missile->parent = ship->self;
    missile->target = target->self;
    missile->fuel_ticks = FUEL_TICKS;
    steering_accelerate(missile, 2 * ship->mover.motion.speed / SPEED_STEPS);
    if (ship->pilot) {
        missile->owner = ship->pilot->id;
        ship->pilot->systems.missile = missile->self;
        ship->pilot->systems.protected_ticks = 0;
    }
    bubble_add_event(bubble, ship, (Event){.kind = EVENT_MISSILE_LAUNCHED});
    bubble_notify(bubble, target, NOTICE_INCOMING_MISSILE);
    damage_report_attack(bubble, ship, target, 0);
    return true;
}

static void update_lock(Bubble *bubble, Object *ship)
{
    ShipSystems *systems = &ship->pilot->systems;
    if (systems->missile_state == MISSILE_LOCKED && !bubble_find(bubble, systems->lock)) {
        systems->missile_state = MISSILE_STOWED;
        bubble_notify(bubble, ship, NOTICE_TARGET_LOST);
    }
    bool looking =
        systems->missile_state == MISSILE_SEEKING &&
        (bubble_search_due(bubble, ship) || (ship->mover.input.pressed & PRESS_FIRE_MISSILE));
    const Object *found = looking ? lasers_nearest(bubble, ship, true) : NULL;
    if (found) {
        systems->missile_state = MISSILE_LOCKED;
        systems->lock = found->self;
        identify_read(bubble, ship, found);
    }
}

static void fire_locked(Bubble *bubble, Object *ship)
{
    ShipSystems *systems = &ship->pilot->systems;
    if (systems->missile_state != MISSILE_LOCKED)
        bubble_notify(bubble, ship, *missiles_aboard(ship) ? NOTICE_NO_LOCK : NOTICE_NO_MISSILES);
    else if (missiles_launch(bubble, ship, bubble_find(bubble, systems->lock)))
        systems->missile_state = MISSILE_STOWED;
    else
        bubble_notify(bubble, ship, NOTICE_MISSILE_JAMMED);
}

bool ecm_running_near(const Bubble *bubble, const Object *object)
{
    FOR_EACH_OBJECT (other, bubble)
        if (other->ecm_ticks > 0 && object_near(object, other, SCANNER_RANGE))
            return true;
    return false;
}

static void start_ecm(const Bubble *bubble, Object *ship)
{
    if (!ecm_running_near(bubble, ship))
        ship->ecm_ticks = ECM_TICKS;
}

void missiles_operate(Bubble *bubble, Object *ship)
{
    Pilot *pilot = ship->pilot;
    uint16_t pressed = ship->mover.input.pressed;
    if (pressed & PRESS_UNARM_MISSILE)
        pilot->systems.missile_state = MISSILE_STOWED;
    if (pressed & PRESS_ARM_MISSILE) {
        if (pilot->commander.missiles > 0)
            pilot->systems.missile_state = MISSILE_SEEKING;
        else
            bubble_notify(bubble, ship, NOTICE_NO_MISSILES);
    }
    update_lock(bubble, ship);
    if (pressed & PRESS_FIRE_MISSILE)
        fire_locked(bubble, ship);
    if (pressed & PRESS_ECM) {
        if (commander_has(&pilot->commander, FITTING_ECM))
            start_ecm(bubble, ship);
        else
            bubble_notify(bubble, ship, NOTICE_NO_ECM);
    }
}

void missiles_steer(Bubble *bubble)
{
    FOR_EACH_OBJECT (missile, bubble) {
        Object *target =
            missile->type == TYPE_MISSILE ? bubble_find(bubble, missile->target) : NULL;
        if (!target)
            continue;
        steering_towards(bubble, missile,
                         vec_sub(object_position(target), object_position(missile)));
        bool has_ecm = target->brain.has_ecm || object_kind(target->type) == KIND_STATION;
        if (has_ecm && rng_chance(&bubble->rng, dogfight_ecm_reflex(target)))
            start_ecm(bubble, target);
    }
}

static void run_ecm(Bubble *bubble, const Object *ship)
{
    FOR_EACH_OBJECT (other, bubble) {
        if (!object_near(ship, other, SCANNER_RANGE))
            continue;
        if (other->type == TYPE_MISSILE)
            damage_destroy(other, blow_from(ship, CAUSE_ECM, 0));
        else if (other->pilot)
            other->pilot->systems.lamps |= LAMP_ECM;
    }
}

static int warhead(const Bubble *bubble, const Object *target)
{
    if (target->pilot)
        return DAMAGE_TO_PILOT;
    return bubble->rules.missiles_kill_outright ? target->energy + 1 : DAMAGE_TO_AI;
}

static void detonate(Bubble *bubble, Object *missile, Object *target)
{
    Blow blow = blow_from(missile, CAUSE_MISSILE, warhead(bubble, target));
    const Object *launcher = blow_attacker(bubble, &blow);
    /* A missile does no damage once its pilot has left. Otherwise they could fire, jump away and
     * escape the legal penalty. */
    bool dud = missile->owner != NO_PILOT && !launcher && !bubble->rules.match;
    if (!dud && damage_forbidden(launcher ? launcher->pilot : NULL, target) == NOTICE_NONE)
        damage_deal(bubble, target, blow);
    damage_destroy(missile, (Blow){.cause = CAUSE_MISSILE});
}

static void hurt_bystanders(Bubble *bubble, const Object *missile)
{
    Blow blow = blow_from(missile, CAUSE_MISSILE, BLAST_DAMAGE);
    const Object *launcher = blow_attacker(bubble, &blow);
    if (missile->owner != NO_PILOT && !launcher)
        return; /* a dud, as in detonate() */
    FOR_EACH_OBJECT (ship, bubble) {
        bool struck =
            missile->fatal_blow.cause == CAUSE_MISSILE && ref_equal(ship->self, missile->target);
        const Pilot *attacker = launcher && launcher != ship ? launcher->pilot : NULL;
        if (ship->pilot && !struck && object_near(missile, ship, FUSE_RANGE) &&
            damage_forbidden(attacker, ship) == NOTICE_NONE)
            damage_deal(bubble, ship, blow);
    }
}

void missiles_resolve(Bubble *bubble)
{
    FOR_EACH_OBJECT (ship, bubble)
        if (ship->ecm_ticks > 0)
            run_ecm(bubble, ship);

    FOR_EACH_OBJECT (missile, bubble) {
        if (missile->type != TYPE_MISSILE || missile->life != LIFE_ALIVE)
            continue;
        Object *target = bubble_find(bubble, missile->target);
        if (target && object_near(missile, target, FUSE_RANGE))
            detonate(bubble, missile, target);
        else if (--missile->fuel_ticks <= 0)
            damage_destroy(missile, (Blow){.cause = CAUSE_SELF_DESTRUCT});
        else if (target && target->pilot)
            target->pilot->systems.lamps |= LAMP_INCOMING;
        else if (!target)
            missile->fuel_ticks = (int16_t)min_int(missile->fuel_ticks, STRAY_TICKS);
    }

    /* However it was set off, a missile is doomed for just this one tick. */
    if (bubble->rules.hard.missile_blast)
        FOR_EACH_OBJECT (missile, bubble)
            if (missile->type == TYPE_MISSILE && missile->life == LIFE_DOOMED)
                hurt_bystanders(bubble, missile);
}
