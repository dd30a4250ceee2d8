#include "common/rules/career/work.h"

#include <assert.h>
#include <string.h>

#include "common/base/text.h"
#include "common/rules/career/job_table.h"

bool job_valid(const Job *job)
{
    return job->kind < JOB_KIND_COUNT && job->stage < job_spec(job->kind)->stage_count &&
           job->grade < JOB_GRADES && job->origin.galaxy < GALAXY_COUNT &&
           job->system.galaxy < GALAXY_COUNT && job->pay_tenths >= 0 &&
           job->pay_tenths <= JOB_PAY_TENTHS_MAX && job->deposit_tenths >= 0 &&
           job->deposit_tenths <= JOB_PAY_TENTHS_MAX &&
           memchr(job->title, '\0', sizeof job->title) &&
           text_is_plain(job->title, strlen(job->title));
}

bool work_valid(const Work *work)
{
    for (Refit refit = 0; refit < REFIT_COUNT; refit++)
        if (work->refits[refit] > REFIT_MARKS)
            return false;
    return job_valid(&work->job);
}

const char *work_result_text(WorkResult result)
{
    static const char *const TEXTS[WORK_RESULT_COUNT] = {
        [WORK_ALLOWED] = "Done.",
        [WORK_NOT_DOCKED] = "You must be docked to do that.",
        [WORK_NOT_OFFERED] = "That offer is no longer open.",
        [WORK_JOB_IN_HAND] = "Finish or abandon your present job first.",
        [WORK_NO_JOB] = "You have no job.",
        [WORK_NO_CASH] = "You do not have enough cash.",
        [WORK_NO_ROOM] = "There is no room in the hold for that.",
        [WORK_BEST_FITTED] = "Nobody makes a better one.",
        [WORK_CANNOT_SAVE] = "The server cannot save just now, so nothing has changed.",
    };
    assert(result < WORK_RESULT_COUNT);
    return TEXTS[result];
}
