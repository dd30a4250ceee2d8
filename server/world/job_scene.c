#include "server/world/job_scene.h"

#include "common/base/util.h"
#include "common/rules/career/job.h"
#include "server/world/damage.h"
#include "server/world/encounter_spawn.h"
#include "server/world/named_pirate.h"
#include "server/world/pack.h"
#include "server/world/participation.h"
#include "server/world/sites.h"
#include "server/world/spawn.h"
#include "server/world/star_system.h"

enum {
    REACH_RANGE = 700,
    CASTAWAY_RANGE = 4500,
    WARD_RANGE = 1500,
    WARD_SPEED = 5,
    WARD_ENERGY = 700,
    WARD_ENERGY_PER_GRADE = 200,
    WAVE_GAP_BEATS = 2 * BEATS_PER_SECOND,
    AFTERMATH_BEATS = 20 * BEATS_PER_SECOND, /* before the site's own pirates come back */
    RAIDER_BOUNTY_PER_GRADE_TENTHS = 100,
    /* For each wingmate and each grade. It makes up for the time spent waiting for each other. */
    WING_BOUNTY_TENTHS = 50,
    FAIR_CHANCE_SURVEYS = 40, /* about ten seconds in which to join a fight */
};

static Job *job_of(const Object *ship)
{
    return &ship->pilot->commander.work.job;
}

static bool is_side_of(const Object *ship, const Object *other)
{
    return other == ship || (other->pilot && pilots_allied(ship->pilot, other->pilot));
}

/* Whether a job's object belongs to the scene of the pilot of `ship`. */
static bool in_scene(const Bubble *bubble, const Object *ship, const Object *object)
{
    if (object->job_id == 0 || object->job_id != job_of(ship)->id ||
        !object_near(ship, object, LOCAL_RANGE))
        return false;
    const Object *hunter = bubble_find(bubble, object->hunter);
    return !hunter || is_side_of(ship, hunter);
}

static int party_size(const Bubble *bubble, const Object *ship)
{
    int size = 0;
    FOR_EACH_OBJECT (other, bubble)
        size += is_side_of(ship, other) && job_of(other)->id == job_of(ship)->id &&
                job_of(other)->stage == job_of(ship)->stage;
    return size;
}

typedef struct {
    Object *subject; /* what the objective is about */
    int raiders;
} Cast;

static Cast find_cast(const Bubble *bubble, const Object *ship)
{
    Cast cast = {0};
    FOR_EACH_OBJECT (object, bubble) {
        if (!in_scene(bubble, ship, object))
            continue;
        if (!bubble_find(bubble, object->hunter)) /* the wingmate whom it came for has gone */
            object->hunter = ship->self;
        if (object->marker == MARKER_NONE)
            cast.raiders++;
        else
            cast.subject = object;
    }
    return cast;
}

static void enlist(Object *object, const Object *ship)
{
    object->job_id = job_of(ship)->id;
    object->hunter = ship->self;
    object->brain.roles &= ROLE_PIRATE; /* it leaves strangers alone, who could not hit back */
}

static Object *spawn_ward(Bubble *bubble, const Object *ship, ObjectType type)
{
    Object *ward = encounter_spawn_passer_by(bubble, ship, type, WARD_RANGE, WARD_SPEED);
    if (ward) {
        ward->marker = MARKER_WARD;
        ward->energy = ward->full_energy =
            WARD_ENERGY + job_of(ship)->grade * WARD_ENERGY_PER_GRADE;
    }
    return ward;
}

static Object *spawn_subject(Bubble *bubble, const Object *ship, const Objective *objective)
{
    const Job *job = job_of(ship);
    Object *subject = NULL;
    if (objective->kind == OBJECTIVE_DESTROY) {
        NamedPirate pirate =
            named_pirate_of_grade(job_name_seed(job), job->grade, party_size(bubble, ship));
        subject = named_pirate_spawn(bubble, ship, &pirate);
    } else if (objective->kind == OBJECTIVE_PROTECT) {
        subject = spawn_ward(bubble, ship, objective->target);
    } else if (objective->target == TYPE_ESCAPE_POD) {
        subject = encounter_spawn_passer_by(bubble, ship, objective->target, CASTAWAY_RANGE, 0);
        if (subject)
            subject->marker = MARKER_CASTAWAY;
    } else if (objective->target == TYPE_ROCK_HERMIT) {
        return sites_hermit(bubble);
    }
    if (subject) {
        subject->name_seed = job_name_seed(job);
        enlist(subject, ship);
    }
    return subject;
}

static void spawn_wave(Bubble *bubble, const Object *ship, const Object *subject)
{
    const Job *job = job_of(ship);
    bool has_leader = subject && subject->marker == MARKER_PIRATE;
    int party = party_size(bubble, ship);
    int bounty_tenths = job->grade * RAIDER_BOUNTY_PER_GRADE_TENTHS +
                        (job->grade + 1) * (party - 1) * WING_BOUNTY_TENTHS;
    int size =
        party + (job->grade + 2) / 3 - has_leader + (job->waves_beaten > 0 && job->grade == 0);
    ship->pilot->systems.incident_due = false; /* this is the trip's incident */
    Pack pack = pack_spawn(
        bubble, ship, (PackPlan){size, job->grade, pack_draw_tactic(bubble, size), bounty_tenths});
    for (int i = 0; i < pack.count; i++) {
        enlist(pack.ships[i], ship);
        if (subject && subject->marker == MARKER_WARD && i % 3 != 1)
            pack.ships[i]->target = subject->self;
    }
    FOR_EACH_OBJECT (other, bubble)
        if (pack.count > 0 && other->pilot && in_scene(bubble, other, pack.ships[0]))
            bubble_report(bubble, other, (WorkNews){.kind = WORK_NEWS_RAIDERS});
}

/* One pilot reaching it will do for those who are flying with them. */
static void reach(Bubble *bubble, const Object *ship, Object *subject)
{
    Job job = *job_of(ship);
    FOR_EACH_OBJECT (other, bubble)
        if (is_side_of(ship, other) && job_of(other)->id == job.id &&
            job_of(other)->stage == job.stage && object_near(other, subject, SCANNER_RANGE) &&
            (other == ship || participation_steering(other->pilot)))
            bubble_report(bubble, other, job_advance(&other->pilot->commander));
    if (subject->job_id != 0)
        bubble_remove(bubble, subject);
}

static bool waves_left(const Job *job)
{
    return job->waves_beaten < job_waves(job);
}

bool job_scene_playing(const Bubble *bubble, const Object *ship)
{
    const Commander *commander = &ship->pilot->commander;
    Objective objective = job_objective(job_of(ship));
    if (objective.kind == OBJECTIVE_NONE || !objective_is_here(&objective, commander))
        return false;
    if (objective.site == SITE_STATION)
        return waves_left(job_of(ship)) && !in_safe_zone(bubble, ship);
    return sites_locate(bubble, ship) == objective.site;
}

void job_scene_survey(Bubble *bubble, Object *ship)
{
    const Job *job = job_of(ship);
    Objective objective = job_objective(job);
    if (job->kind == JOB_NONE || !objective_is_here(&objective, &ship->pilot->commander))
        return;
    Cast cast = find_cast(bubble, ship);
    ship->pilot->systems.raided_surveys += cast.raiders > 0;
    if (!cast.subject && !job_scene_playing(bubble, ship))
        return;
    if (!cast.subject)
        cast.subject = spawn_subject(bubble, ship, &objective);
    if (cast.raiders == 0 && waves_left(job) && ship->pilot->systems.lull_beats == 0)
        spawn_wave(bubble, ship, cast.subject);
    if (objective.kind == OBJECTIVE_REACH && cast.subject &&
        object_near(ship, cast.subject, REACH_RANGE))
        reach(bubble, ship, cast.subject);
}

static bool took_part(const Bubble *bubble, const Object *ship, const Object *victim)
{
    return participation_active(ship->pilot) || blow_attacker(bubble, &victim->fatal_blow) == ship;
}

/* A fight pays only those who took part in it. */
static void settle(Bubble *bubble, const Object *ship, const Object *victim)
{
    Commander *commander = &ship->pilot->commander;
    ship->pilot->systems.lull_beats = AFTERMATH_BEATS;
    bubble_report(bubble, ship,
                  took_part(bubble, ship, victim) ? job_advance(commander)
                                                  : job_release(commander));
}

/* A carrier may run from the raiders, but may not sit by while the wing clears the way. */
static bool sat_out(const Bubble *bubble, const Object *ship, const Object *victim)
{
    const ShipSystems *systems = &ship->pilot->systems;
    const Object *killer = blow_attacker(bubble, &victim->fatal_blow);
    return job_fighting_is_over(job_of(ship)) && killer && is_side_of(ship, killer) &&
           !systems->fought_raiders && systems->raided_surveys >= FAIR_CHANCE_SURVEYS;
}

static void witness_raider_loss(Bubble *bubble, const Object *ship, const Object *victim)
{
    Job *job = job_of(ship);
    ship->pilot->systems.fought_raiders |= took_part(bubble, ship, victim);
    if (find_cast(bubble, ship).raiders > 1 || !waves_left(job)) /* the victim is still counted */
        return;
    job->waves_beaten++;
    ship->pilot->systems.lull_beats = WAVE_GAP_BEATS;
    if (job_objective(job).kind == OBJECTIVE_PROTECT && !waves_left(job))
        settle(bubble, ship, victim);
    else if (sat_out(bubble, ship, victim))
        bubble_report(bubble, ship, job_release(&ship->pilot->commander));
}

void job_scene_witness_loss(Bubble *bubble, const Object *victim)
{
    if (victim->job_id == 0)
        return;
    FOR_EACH_OBJECT (ship, bubble) {
        if (!ship->pilot || !in_scene(bubble, ship, victim))
            continue;
        if (victim->marker == MARKER_PIRATE)
            settle(bubble, ship, victim);
        else if (victim->marker == MARKER_WARD)
            bubble_report(bubble, ship, job_fail(&ship->pilot->commander));
        else
            witness_raider_loss(bubble, ship, victim);
    }
}
