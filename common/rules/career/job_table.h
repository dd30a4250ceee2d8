/* The kinds of job, as data. Like a Navy mission, a job is a sequence of objectives. Its own record
 * supplies the system, the pay and the grade of the opposition. */
#pragma once

#include "common/rules/career/objective.h"
#include "common/rules/career/work.h"

enum { JOB_STAGES_MAX = 2 };

typedef struct {
    Objective objective; /* without its system */
    uint8_t waves;       /* of raiders, who wait at the objective's site or on the way to it */
    const char *orders;  /* what to do on getting there */
} JobStageSpec;

typedef struct {
    const char *name;
    const char *pitch; /* for the board */
    int pay_cr;        /* at grade 0 */
    uint8_t tonnes, tonnes_per_grade;
    uint8_t extra_wave_from_grade; /* 0 for never */
    bool may_be_local;             /* in the system that offers it */
    int stage_count;
    JobStageSpec stages[JOB_STAGES_MAX];
} JobSpec;

const JobSpec *job_spec(JobKind kind);

typedef struct {
    const char *name; /* what stations call a commander who has reached it */
    int standing;     /* that opens it */
    int pay_percent;
} JobGradeSpec;

const JobGradeSpec *job_grade_spec(int grade);

/* The highest grade that is open at that standing. */
int job_grade_for(int standing);
