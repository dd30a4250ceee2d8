#include "server/world/bubble.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/prefetch.h"
#include "common/base/util.h"

enum { FIRST_CAPACITY = 16, NOTICE_COOLDOWN_TICKS = 3 * TICKS_PER_SECOND };

Bubble *bubble_create(uint32_t id, BubbleRules rules, uint64_t seed, Tick now)
{
    Bubble *bubble = allocate(1, sizeof *bubble);
    *bubble = (Bubble){.id = id, .rules = rules, .rng = {seed}, .tick = now, .anchor = POSE_ORIGIN};
    return bubble;
}

void bubble_destroy(Bubble *bubble)
{
    for (int slot = 0; slot < bubble->slot_count; slot++) {
        bubble_remove(bubble, bubble->objects[slot]);
        free(bubble->objects[slot]);
    }
    free(bubble->objects);
    free(bubble->sweep);
    free(bubble->events);
    free(bubble);
}

void bubble_prefetch(const Bubble *bubble)
{
    prefetch(bubble->sweep, bubble->slot_count * sizeof *bubble->sweep);
    for (int slot = 0; slot < bubble->slot_count; slot++)
        prefetch(bubble->objects[slot], offsetof(Object, owner));
}

static Slot free_slot(Bubble *bubble)
{
    for (int slot = 0; slot < bubble->slot_count; slot++)
        if (bubble->objects[slot]->life == LIFE_NONE)
            return (Slot)slot;
    if (bubble->slot_count == SLOT_COUNT)
        return SLOT_NONE;

    if (bubble->slot_count == bubble->slot_capacity) {
        int had = bubble->slot_capacity;
        bubble->slot_capacity = max_int(FIRST_CAPACITY, 2 * had);
        bubble->objects = array_grow(bubble->objects, had, bubble->slot_capacity, sizeof(Object *));
        bubble->sweep = array_grow(bubble->sweep, had, bubble->slot_capacity, sizeof(SweepEntry));
    }
    Slot slot = (Slot)bubble->slot_count++;
    bubble->objects[slot] = allocate(1, sizeof(Object));
    bubble->sweep[slot].slot = slot;
    return slot;
}

Object *bubble_add(Bubble *bubble, ObjectType type, const Pose *pose)
{
    Slot slot = free_slot(bubble);
    if (slot == SLOT_NONE)
        return NULL;
    const ObjectSpec *spec = object_spec(type);
    *bubble->objects[slot] = (Object){
        .life = LIFE_ALIVE,
        .self = {slot, ++bubble->serials},
        .type = type,
        .mover = {.pose = *pose, .helm = HELM_UNPILOTED},
        .brain = {.roles = spec->roles, .missiles = spec->missiles},
        .energy = spec->max_energy,
        .changed = bubble->tick,
    };
    return bubble->objects[slot];
}

void bubble_remove(Bubble *bubble, Object *object)
{
    assert(bubble->objects[object->self.slot] == object);
    if (object->pilot)
        object->pilot->bubble = NULL;
    object->pilot = NULL;
    object->life = LIFE_NONE;
}

Object *bubble_find(const Bubble *bubble, ObjectRef ref)
{
    if (ref.slot >= bubble->slot_count)
        return NULL;
    Object *object = bubble->objects[ref.slot];
    return object->self.serial == ref.serial && object_present(object) ? object : NULL;
}

Object *pilot_ship(const Pilot *pilot)
{
    return pilot->bubble ? pilot->bubble->objects[pilot->ship.slot] : NULL;
}

Object *bubble_launch(Bubble *bubble, Pilot *pilot, ObjectType looks, const Pose *pose, int speed)
{
    assert(!pilot->bubble);
    Pose stored = bubble_from_anchor(bubble, pose);
    Object *ship = bubble_add(bubble, looks, &stored);
    if (!ship)
        return NULL;
    ship->pilot = pilot;
    ship->energy = GAUGE_MAX;
    ship->mover.motion.speed = (int16_t)(speed * SPEED_STEPS);
    if (pilot->bot) {
        ship->brain = (Brain){.on = true,
                              .aggression = AGGRESSION_MAX,
                              .roles = ROLE_HOSTILE,
                              .has_ecm = commander_has(&pilot->commander, FITTING_ECM)};
    } else {
        ship->brain = (Brain){0};
        bool classic = bubble->rules.match && !bubble->rules.own_hulls;
        ship->mover.helm = classic ? HELM_CLASSIC : (Helm)pilot->commander.hull;
    }

    pilot->bubble = bubble;
    pilot->ship = ship->self;
    pilot->arrival = ship->self.serial;
    pilot->systems = (ShipSystems){.fore_shield = GAUGE_MAX,
                                   .aft_shield = GAUGE_MAX,
                                   .protected_ticks = bubble->rules.protection_ticks};
    return ship;
}

Pose bubble_from_anchor(const Bubble *bubble, const Pose *pose)
{
    return frame_pose_out(&bubble->anchor, pose);
}

Pose bubble_to_anchor(const Bubble *bubble, const Pose *pose)
{
    return frame_pose_in(&bubble->anchor, pose);
}

void bubble_add_event(Bubble *bubble, const Object *object, Event event)
{
    bubble->events =
        array_reserve(bubble->events, bubble->event_count, &bubble->event_capacity, sizeof event);
    event.object = object->self;
    event.type = object->type;
    event.pilot = object->pilot ? object->pilot->id : NO_PILOT;
    bubble->events[bubble->event_count++] = event;
}

void bubble_notify(Bubble *bubble, const Object *ship, Notice notice)
{
    if (ship->pilot && !ship->pilot->bot)
        bubble_add_event(bubble, ship, (Event){.kind = EVENT_NOTICE, .notice = notice});
}

void bubble_notify_throttled(Bubble *bubble, const Object *ship, Notice notice)
{
    if (ship->pilot->systems.notice_cooldown_ticks > 0)
        return;
    ship->pilot->systems.notice_cooldown_ticks = NOTICE_COOLDOWN_TICKS;
    bubble_notify(bubble, ship, notice);
}

void bubble_report(Bubble *bubble, const Object *ship, WorkNews news)
{
    bubble_add_event(bubble, ship, (Event){.kind = EVENT_WORK_NEWS, .work_news = news});
}

void bubble_withdraw(Pilot *pilot)
{
    Object *ship = pilot_ship(pilot);
    if (!ship)
        return;
    if (ship->life != LIFE_WRECKED)
        bubble_remove(pilot->bubble, ship);
    ship->pilot = NULL;
    pilot->bubble = NULL;
}
