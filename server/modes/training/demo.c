#include "server/modes/training/demo.h"

#include "common/base/util.h"
#include "server/world/grudge.h"
#include "server/world/spawn.h"
#include "server/world/steering.h"

enum {
    /* The world's periodic jobs all come round in this time, so every demo that starts on a
     * multiple of it finds them at the same stage. */
    CYCLE_BEATS = 32,
    ENTRANCE_TICKS = 32 * TICKS_PER_BEAT,
    ENTRANCE_SPEED = 32,
    ENTRANCE_PITCH = 6,
    PILOT_SPEED = 16,
};

/* The original's seed bytes: 117, 10, 42 and 230. */
#define DEMO_SEED UINT64_C(0x750A2AE6)

static const struct {
    ObjectType type;
    int beat;
    Vec3 spot;
    int16_t roll;
    int peel_beat; /* 0: it flies on */
    int16_t peel_pitch;
    int peel_acceleration;
} CAST[DEMO_SHIPS] = {
    {TYPE_MAMBA, 0, {-40, 40, 60}, 24, 10, -18, 1},
    {TYPE_KRAIT, 10, {40, 40, 60}, -64, 0, 0, 0},
    {TYPE_SIDEWINDER, 16, {0, 40, 70}, 0, 21, -64, 0},
};

static void run_cues(DrillState *state, Bubble *bubble, const Object *ship, int beat)
{
    for (int i = 0; i < DEMO_SHIPS; i++) {
        if (beat == CAST[i].beat) {
            Pose pose = ship->mover.pose;
            pose.position = frame_point_out(&pose, CAST[i].spot);
            Object *actor = spawn_object(bubble, CAST[i].type, &pose);
            if (!actor)
                continue;
            actor->mover.motion = (Motion){.roll = CAST[i].roll, .pitch = ENTRANCE_PITCH};
            steering_accelerate(actor, ENTRANCE_SPEED);
            state->ships[i] = actor->self;
        } else if (beat == CAST[i].peel_beat && beat > 0) {
            Object *actor = bubble_find(bubble, state->ships[i]);
            if (!actor)
                continue;
            actor->mover.motion.pitch = CAST[i].peel_pitch;
            steering_accelerate(actor, CAST[i].peel_acceleration);
            actor->changed = bubble->tick;
        }
    }
}

static void begin_fight(DrillState *state, Bubble *bubble, Object *ship)
{
    for (int i = 0; i < DEMO_SHIPS; i++) {
        Object *actor = bubble_find(bubble, state->ships[i]);
        if (!actor)
            continue;
        actor->brain.on = true;
        actor->brain.aggression = AGGRESSION_MAX;
        actor->target = ship->self;
        grudge_declare(actor, ship);
    }
    ship->mover.motion.speed = PILOT_SPEED * SPEED_STEPS;
    ship->pilot->systems.protected_ticks = 0;
    state->report.phase = DRILL_RUNNING;
}

void demo_before_tick(DrillState *state, Object *ship, Tick tick)
{
    Bubble *bubble = ship->pilot->bubble;
    if (state->report.phase == DRILL_PREPARING && tick_on_beat(tick, CYCLE_BEATS, 0)) {
        bubble->rng = (Rng){DEMO_SEED};
        state->report.phase = DRILL_ENTRANCE;
    }
    if (state->report.phase == DRILL_ENTRANCE && state->demo_ticks == ENTRANCE_TICKS)
        begin_fight(state, bubble, ship);
    if (state->report.phase == DRILL_ENTRANCE && state->demo_ticks % TICKS_PER_BEAT == 0)
        run_cues(state, bubble, ship, state->demo_ticks / TICKS_PER_BEAT);
    if (state->report.phase < DRILL_RUNNING)
        ship->pilot->input = (Input){0};
}

void demo_after_tick(DrillState *state, const Object *ship, const Scene *scene)
{
    MsgDrillReport *report = &state->report;
    if (!ship) {
        report->phase = DRILL_FAILED;
        return;
    }
    state->demo_ticks += report->seconds < DEMO_SECONDS_MAX;
    if (report->phase == DRILL_ENTRANCE)
        return;

    for (int i = 0; i < scene->event_count; i++)
        if (scene->events[i].kind == EVENT_MISSILE_LAUNCHED &&
            scene->events[i].pilot == ship->pilot->id)
            report->missiles_fired++;
    int flown_s = (state->demo_ticks - ENTRANCE_TICKS) / TICKS_PER_SECOND;
    report->seconds = (uint16_t)min_int(flown_s + report->missiles_fired * MISSILE_PENALTY_SECONDS,
                                        DEMO_SECONDS_MAX);
    report->ships_left = 0;
    for (int i = 0; i < DEMO_SHIPS; i++)
        if (bubble_find(ship->pilot->bubble, state->ships[i]))
            report->ships_left++;
    if (report->ships_left == 0)
        report->phase = DRILL_PASSED;
}
