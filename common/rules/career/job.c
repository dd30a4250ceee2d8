#include "common/rules/career/job.h"

#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/standing.h"

enum { STANDING_LOST_BY_FAILING = 1, STANDING_LOST_BY_ABANDONING = 2 };

const JobStageSpec *job_stage(const Job *job)
{
    return &job_spec(job->kind)->stages[job->stage];
}

int job_waves(const Job *job)
{
    int from_grade = job_spec(job->kind)->extra_wave_from_grade;
    return job_stage(job)->waves + (from_grade > 0 && job->grade >= from_grade);
}

bool job_fighting_is_over(const Job *job)
{
    const JobSpec *spec = job_spec(job->kind);
    for (int stage = job->stage + 1; stage < spec->stage_count; stage++)
        if (spec->stages[stage].waves > 0)
            return false;
    return job->waves_beaten >= job_waves(job) &&
           job_stage(job)->objective.kind != OBJECTIVE_DESTROY;
}

Objective job_objective(const Job *job)
{
    Objective objective = job_stage(job)->objective;
    objective.system = job->system;
    return objective;
}

WorkResult job_check_offer(const Commander *commander, const Job *offer)
{
    if (!commander->docked)
        return WORK_NOT_DOCKED;
    if (job_held(commander))
        return WORK_JOB_IN_HAND;
    if (offer->tonnes > hold_free(commander))
        return WORK_NO_ROOM;
    return offer->deposit_tenths > commander->cash_tenths ? WORK_NO_CASH : WORK_ALLOWED;
}

WorkResult job_take(Commander *commander, const Job *offer)
{
    WorkResult result = job_check_offer(commander, offer);
    if (result == WORK_ALLOWED) {
        commander->work.job = *offer;
        commander_earn(commander, -offer->deposit_tenths);
    }
    return result;
}

static void end_job(Work *work, int standing_gained)
{
    work->standing = (uint16_t)clamp_int(work->standing + standing_gained, 0, UINT16_MAX);
    work->job = (Job){0};
}

WorkResult job_abandon(Commander *commander)
{
    if (!job_held(commander))
        return WORK_NO_JOB;
    end_job(&commander->work, -STANDING_LOST_BY_ABANDONING);
    return WORK_ALLOWED;
}

WorkNews job_fail(Commander *commander)
{
    end_job(&commander->work, -STANDING_LOST_BY_FAILING);
    return (WorkNews){.kind = WORK_NEWS_FAILED};
}

WorkNews job_release(Commander *commander)
{
    commander_earn(commander, commander->work.job.deposit_tenths);
    end_job(&commander->work, 0);
    return (WorkNews){.kind = WORK_NEWS_SAT_OUT};
}

WorkNews job_advance(Commander *commander)
{
    Work *work = &commander->work;
    Job *job = &work->job;
    if (job->stage + 1 < job_spec(job->kind)->stage_count) {
        job->stage++;
        job->waves_beaten = 0;
        return (WorkNews){WORK_NEWS_STAGE_DONE, (uint8_t)job->kind, 0};
    }
    WorkNews news = {WORK_NEWS_PAID, 0, job->pay_tenths};
    commander_earn(commander, job->pay_tenths + job->deposit_tenths);
    work->jobs_done++;
    work->last_job_id = job->id;
    int grade_before = job_grade_for(work->standing);
    end_job(work, 1);
    if (job_grade_for(work->standing) > grade_before)
        news.what = (uint8_t)job_grade_for(work->standing);
    return news;
}

bool job_is_aboard(const Job *job)
{
    return job->tonnes > 0 || job->stage > 0;
}

int job_fair_grade(const Commander *commander)
{
    static const int MOST_FOR_LASER[LASER_COUNT] = {
        [LASER_BEAM] = 3, [LASER_MILITARY] = JOB_GRADES - 1};
    Rank rank = rank_for_points(commander_points(commander));
    int most = max_int(MOST_FOR_LASER[commander->lasers[VIEW_FRONT]], rank >= RANK_COMPETENT);
    return clamp_int((int)rank - RANK_MOSTLY_HARMLESS, 0, most);
}
