#include "server/modes/universe/wing_condition.h"

#include "common/base/util.h"
#include "server/modes/universe/wing_follow.h"
#include "server/modes/universe/wing_roster.h"
#include "server/world/damage.h"

enum { ATTACKED_TICKS = 8 * TICKS_PER_SECOND, TARGET_TICKS = 15 * TICKS_PER_SECOND };

void wing_condition_note_hits(Career *career)
{
    const Scene *scene = career_scene(career);
    Tick now = career->universe->game->tick;
    for (int i = 0; scene && i < scene->event_count; i++) {
        const Event *event = &scene->events[i];
        if (event->kind != EVENT_HIT || !blow_is_weapon(&event->blow))
            continue;
        if (event->pilot == career->pilot.id) {
            career->wing.attacked_until = now + ATTACKED_TICKS;
        } else if (event->blow.by == career->pilot.id) {
            career->wing.target = event->object;
            career->wing.target_bubble = career->region->bubble->id;
            career->wing.target_until = now + TARGET_TICKS;
        }
    }
}

/* Rounded up, so that only an empty gauge reads 0. */
static uint8_t steps_of(int value)
{
    return (uint8_t)((clamp_int(value, 0, GAUGE_MAX) * MATE_GAUGE_STEPS + GAUGE_MAX - 1) /
                     GAUGE_MAX);
}

static MateCondition condition_of(const Career *mate)
{
    const Object *ship = career_live_ship(mate);
    const ShipSystems *systems = &mate->pilot.systems;
    if (!ship)
        return (MateCondition){0};
    return (MateCondition){steps_of(min_int(systems->fore_shield, systems->aft_shield)),
                           steps_of(ship->energy),
                           mate->universe->game->tick < mate->wing.attacked_until};
}

/* What their missile is locked on, or else what they last hit; or NULL. */
static const Object *target_of(const Career *mate)
{
    Bubble *bubble = mate->pilot.bubble;
    if (mate->pilot.systems.missile_state == MISSILE_LOCKED)
        return bubble_find(bubble, mate->pilot.systems.lock);
    bool fresh = mate->wing.target_bubble == bubble->id && bubble->tick < mate->wing.target_until;
    return fresh ? bubble_find(bubble, mate->wing.target) : NULL;
}

void wing_condition_report(Career *career)
{
    const Wing *wing = career->wing.wing;
    Message message = {MSG_WING_CONDITION,
                       .wing_condition = {.target_of = NO_MATE, .rejoins = NO_MATE}};
    MsgWingCondition *report = &message.wing_condition;
    const Object *ship = career_live_ship(career);
    const Career *rejoined = wing_follow_stray(career);
    WingSeat seats[WING_SIZE_MAX];
    for (int i = 0, count = wing ? wing_list_seats(wing, seats) : 0; i < count; i++) {
        const Career *mate = seats[i].career;
        report->count++;
        if (!mate || mate == career)
            continue;
        report->mates[i] = condition_of(mate);
        if (mate == rejoined)
            report->rejoins = (int8_t)i;
        /* The most senior mate's target is the wing's. */
        bool together = ship && mate->pilot.bubble == career->pilot.bubble;
        const Object *target = together && report->target_of == NO_MATE ? target_of(mate) : NULL;
        if (target && target != ship && object_near(ship, target, SCANNER_RANGE)) {
            report->target_of = (int8_t)i;
            report->target = target->self.slot;
        }
    }
    career_send_if_changed(career, &message, &career->wing.condition_digest);
}
