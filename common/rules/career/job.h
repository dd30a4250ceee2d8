/* Plays a job for one commander, who holds at most one. The simulation decides that an objective in
 * space has been met; these functions apply it to the career. */
#pragma once

#include "common/rules/career/commander.h"
#include "common/rules/career/job_table.h"

static inline bool job_held(const Commander *commander)
{
    return commander->work.job.kind != JOB_NONE;
}

const JobStageSpec *job_stage(const Job *job);

/* The waves of raiders in the present stage. */
int job_waves(const Job *job);

/* Whether nobody is left to fight, in this stage or a later one. */
bool job_fighting_is_over(const Job *job);

/* For the name of the pirate, passenger or castaway whom it is about. */
static inline uint16_t job_name_seed(const Job *job)
{
    return (uint16_t)(job->id >> 16);
}

/* What must be done next. With no job, it can never be met. */
Objective job_objective(const Job *job);

/* Whether the commander could take an offer from their board. */
WorkResult job_check_offer(const Commander *commander, const Job *offer);
WorkResult job_take(Commander *commander, const Job *offer);

/* Each of these ends the job, and costs the deposit and some standing. */
WorkResult job_abandon(Commander *commander);
WorkNews job_fail(Commander *commander);

/* Ends the job with the deposit returned and nothing else. */
WorkNews job_release(Commander *commander);

/* The objective has been met. Starts the next stage, or pays. */
WorkNews job_advance(Commander *commander);

/* Whether cargo or people are aboard, who would be lost with the ship. */
bool job_is_aboard(const Job *job);

/* The grade of opposition that is a fair fight for the commander's rank and front laser. */
int job_fair_grade(const Commander *commander);
