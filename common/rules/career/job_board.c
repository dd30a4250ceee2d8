#include "common/rules/career/job_board.h"

#include <string.h>

#include "common/base/util.h"

enum {
    BROKE_BELOW_TENTHS = 600,
    DEPOSIT_PERCENT = 15,
    LOCAL_PAY_PERCENT = 80,
    PAY_SPREAD_PERCENT = 12,
    PAY_ROUNDING_TENTHS = 50,
    LOCAL_IN_256 = 96,
    HOST_JOBS_SHOWN_MAX = 3,
};

const Job *job_board_find(const JobBoard *board, uint32_t id)
{
    for (const Job *offer = board->offers; offer < board->offers + board->count; offer++)
        if (offer->id == id)
            return offer;
    return NULL;
}

static bool add(JobBoard *board, const Commander *commander, const Job *job)
{
    if (board->count == JOB_BOARD_MAX || job->id == commander->work.last_job_id ||
        job_board_find(board, job->id))
        return false;
    board->offers[board->count++] = *job;
    return true;
}

void job_board_add_shared(JobBoard *board, const Commander *commander, const Job *job)
{
    if (job->kind != JOB_NONE && job->stage == 0 && job->waves_beaten == 0 &&
        system_id_equal(job->origin, commander->station))
        board->shared_count += add(board, commander, job);
}

static Rng board_rng(const Commander *commander, int salt)
{
    Rng rng = {(uint64_t)commander->market.period << 32 | (uint64_t)commander->market.byte << 24 |
               (uint64_t)commander->station.galaxy << 16 | (uint64_t)commander->station.index << 8 |
               (uint64_t)salt};
    return (Rng){rng_next(&rng) + commander->work.jobs_done};
}

static void set_pay(Job *job, int tenths)
{
    job->pay_tenths = tenths;
    job->deposit_tenths = job->grade == 0 ? 0 : tenths / 10 * DEPOSIT_PERCENT / 100 * 10;
}

static Job draw_job(Rng *rng, JobKind kind, int grade, SystemId origin, SystemId system)
{
    const JobSpec *spec = job_spec(kind);
    Job job = {.id = (uint32_t)rng_next(rng) | 1,
               .kind = kind,
               .origin = origin,
               .system = system,
               .grade = (uint8_t)grade,
               .tonnes = (uint8_t)(spec->tonnes + grade * spec->tonnes_per_grade)};
    int percent = (system_id_equal(origin, system) ? LOCAL_PAY_PERCENT : 100) +
                  rng_between(rng, -PAY_SPREAD_PERCENT, PAY_SPREAD_PERCENT);
    int tenths = spec->pay_cr * job_grade_spec(grade)->pay_percent / 10 * percent / 100;
    set_pay(&job, tenths / PAY_ROUNDING_TENTHS * PAY_ROUNDING_TENTHS);
    return job;
}

void job_board_add_hosts(JobBoard *board, const Commander *commander,
                         const HostJob jobs[HOST_JOBS_MAX])
{
    for (int i = 0, shown = 0; i < HOST_JOBS_MAX && shown < HOST_JOBS_SHOWN_MAX; i++) {
        const HostJob *written = &jobs[i];
        if (written->kind == JOB_NONE || !system_id_equal(written->from, commander->station) ||
            written->grade > job_grade_for(commander->work.standing))
            continue;
        Rng rng = board_rng(commander, 1 + i);
        Job job = draw_job(&rng, written->kind, written->grade, written->from, written->to);
        memcpy(job.title, written->title, sizeof job.title);
        if (written->pay_cr > 0)
            set_pay(&job, written->pay_cr * 10);
        shown += add(board, commander, &job);
    }
}

/* A system within one full tank that has the site that the job starts at; NULL if there is none. */
static const StarSystem *draw_system(Rng *rng, const Galaxy *galaxy, const Commander *commander,
                                     const JobSpec *spec)
{
    const StarSystem *here = &galaxy->systems[commander->station.index], *drawn = NULL;
    Site site = spec->stages[0].objective.site;
    bool may_be_here = spec->may_be_local && site_exists(here, site);
    if (may_be_here && rng_chance(rng, LOCAL_IN_256))
        return here;
    int seen = 0;
    for (const StarSystem *other = galaxy->systems; other < galaxy->systems + GALAXY_SYSTEMS;
         other++) {
        int distance = chart_distance(here->place, other->place);
        if (distance > 0 && distance <= hull_spec(commander->hull)->tank_tenths &&
            site_exists(other, site) && rng_below(rng, ++seen) == 0)
            drawn = other;
    }
    return drawn ? drawn : may_be_here ? here : NULL;
}

static bool needs_lifeline(const Commander *commander)
{
    return commander->cash_tenths < BROKE_BELOW_TENTHS ||
           commander->lasers[VIEW_FRONT] == LASER_NONE;
}

uint64_t job_board_signature(const Commander *commander)
{
    const int64_t facts[] = {commander->docked,         commander->hull,
                             commander->work.standing,  commander->work.last_job_id,
                             job_fair_grade(commander), needs_lifeline(commander)};
    Rng rng = board_rng(commander, 0);
    for (int i = 0; i < COUNT_OF(facts); i++)
        rng = (Rng){rng_next(&rng) + (uint64_t)facts[i]};
    return rng_next(&rng);
}

void job_board_add_own(JobBoard *board, const Commander *commander)
{
    /* Each kind is offered at the best grade open, and two of them at an easier one too. */
    static const struct {
        JobKind kind;
        bool easier;
    } LINES[] = {{JOB_HAULAGE, false}, {JOB_PASSENGERS, false}, {JOB_PIRATE, false},
                 {JOB_ESCORT, false},  {JOB_RESCUE, false},     {JOB_HAULAGE, true},
                 {JOB_ESCORT, true}};
    Rng rng = board_rng(commander, 0);
    Job lifeline = draw_job(&rng, JOB_RESCUE, 0, commander->station, commander->station);
    lifeline.waves_beaten = (uint8_t)job_waves(&lifeline);
    set_pay(&lifeline, lifeline.pay_tenths / PAY_ROUNDING_TENTHS / 2 * PAY_ROUNDING_TENTHS);
    if (needs_lifeline(commander))
        add(board, commander, &lifeline);

    Galaxy galaxy;
    galaxy_generate(&galaxy, commander->station.galaxy);
    int best = job_grade_for(commander->work.standing);
    int easier = max_int(0, min_int(best - 1, job_fair_grade(commander)));
    for (int i = 0; i < COUNT_OF(LINES); i++) {
        const StarSystem *system = draw_system(&rng, &galaxy, commander, job_spec(LINES[i].kind));
        if (!system)
            continue;
        Job job = draw_job(&rng, LINES[i].kind, LINES[i].easier ? easier : best, commander->station,
                           system->id);
        add(board, commander, &job);
    }
}
