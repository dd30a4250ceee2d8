#include "server/world/docking.h"

#include "common/rules/flight/approach.h"
#include "server/world/damage.h"
#include "server/world/law.h"
#include "server/world/star_system.h"

enum {
    DAMAGE_PER_SPEED = 16,
    FATAL_SPEED_1984 = 5,
    SCRAPE_DAMAGE_1984 = 5, /* in each beat */
    REBOUND_DISTANCE = 500, /* from the centre */
    WARNING_SECONDS = 4,    /* before the ship would touch */
    WARNING_RUN_MIN = 150,  /* however slow it is */
    WARNING_REPEAT_TICKS = 2 * TICKS_PER_SECOND,
};

typedef struct {
    Notice warning, failure;
} ApproachNotices;

static ApproachNotices notices_for(const Bubble *bubble, const Object *ship, ApproachFault fault)
{
    static const ApproachNotices notices[] = {
        [APPROACH_GOOD] = {NOTICE_NONE, NOTICE_NONE},
        [APPROACH_ASKEW] = {NOTICE_APPROACH_ASKEW, NOTICE_BOUNCED_ASKEW},
        [APPROACH_OFF_CENTRE] = {NOTICE_APPROACH_OFF_CENTRE, NOTICE_BOUNCED_OFF_CENTRE},
        [APPROACH_ROLLED] = {NOTICE_APPROACH_ROLLED, NOTICE_BOUNCED_ROLLED},
    };
    if (law_station_hostile(bubble, ship->pilot))
        return (ApproachNotices){NOTICE_DOCKING_REFUSED, NOTICE_DOCKING_REFUSED};
    return notices[fault];
}

/* The ship is thrown back the way it came and keeps its heading, so that its pilot can still see
 * the station, and what was wrong. */
void docking_bounce(Bubble *bubble, Object *ship, const Object *station, Notice why)
{
    int damage = DAMAGE_PER_SPEED * ship->mover.motion.speed / SPEED_STEPS;
    Vec3 out = vec_normalize(vec_sub(object_position(ship), object_position(station)));
    ship->mover.pose.position = vec_along(object_position(station), out, REBOUND_DISTANCE);
    ship->mover.motion.speed = SPEED_STEPS;
    ship->changed = bubble->tick;
    bubble_notify(bubble, ship, why);
    damage_deal(bubble, ship, blow_from(station, CAUSE_DOCKING, damage));
}

/* Nothing throws the ship clear: it scrapes along until it is lined up, or destroyed. */
static void crash(Bubble *bubble, Object *ship, const Object *station, Notice why)
{
    Blow blow = blow_from(station, CAUSE_DOCKING, SCRAPE_DAMAGE_1984);
    if (ship->mover.motion.speed >= FATAL_SPEED_1984 * SPEED_STEPS) {
        damage_destroy(ship, blow);
    } else if (tick_starts_beat(bubble->tick)) {
        ship->mover.motion.speed = SPEED_STEPS;
        ship->changed = bubble->tick;
        bubble_notify_throttled(bubble, ship, why);
        damage_deal(bubble, ship, blow);
    }
}

/* The slot keeps rotating, so a pilot who is lined up now but soon will not be is warned too. */
static ApproachFault fault_ahead(const Object *ship, const Object *station, const Pose *seen,
                                 double seconds_left)
{
    const double foresight_s = 1;
    ApproachFault fault = approach_forecast(seen);
    Handling handling = helm_handling(ship->mover.helm);
    double error =
        approach_roll_error_in(seen, station_spin_rad(station->mover.motion.roll),
                               &ship->mover.motion, &handling, fmin(seconds_left, foresight_s));
    bool slipping = fabs(error) > APPROACH_ROLL_LIMIT_RAD;
    return fault == APPROACH_GOOD && slipping ? APPROACH_ROLLED : fault;
}

static void warn(Bubble *bubble, Object *ship, const Pose *seen)
{
    NavigationState *navigation = &ship->pilot->systems.navigation;
    double run = approach_run(seen), speed = mover_speed(&ship->mover);
    if (navigation->warning_ticks > 0)
        navigation->warning_ticks--;
    if (navigation->autopilot || run > fmax(speed * WARNING_SECONDS, WARNING_RUN_MIN))
        return;
    Notice warning =
        notices_for(bubble, ship, fault_ahead(ship, bubble_station(bubble), seen, run / speed))
            .warning;
    if (warning == NOTICE_NONE || (warning == navigation->warning && navigation->warning_ticks > 0))
        return;
    navigation->warning = warning;
    navigation->warning_ticks = WARNING_REPEAT_TICKS;
    bubble_notify(bubble, ship, warning);
}

void docking_run(Bubble *bubble, Object *ship)
{
    const Object *station = bubble_station(bubble);
    Pose seen = frame_pose_in(&ship->mover.pose, &station->mover.pose);
    if (!object_near(ship, station, STATION_CONTACT_RADIUS)) {
        warn(bubble, ship, &seen);
        return;
    }
    ApproachNotices notices = notices_for(bubble, ship, approach_judge(&seen));
    if (notices.failure == NOTICE_NONE) {
        bubble_add_event(bubble, ship, (Event){.kind = EVENT_DOCKED});
        bubble_remove(bubble, ship);
    } else if (bubble->rules.hard.fatal_docking) {
        crash(bubble, ship, station, notices.warning);
    } else {
        docking_bounce(bubble, ship, station, notices.failure);
    }
}

static bool all_near_can_follow(const Bubble *bubble, const Object *station)
{
    FOR_EACH_OBJECT (ship, bubble)
        if (ship->pilot && helm_handling(ship->mover.helm).max_roll <= STATION_SPIN_1984 &&
            object_near(ship, station, SCANNER_RANGE))
            return false;
    return true;
}

void docking_set_station_spin(Bubble *bubble)
{
    Object *station = bubble_find(bubble, bubble->place.station);
    if (!station)
        return;
    int16_t *roll = &station->mover.motion.roll;
    bool fast = bubble->rules.hard.fast_station && all_near_can_follow(bubble, station);
    if (fast != (*roll == TURN_STATION_1984)) {
        *roll = fast ? TURN_STATION_1984 : TURN_STATION;
        station->changed = bubble->tick;
    }
}
