/* Reads the jobs that a host has written. The file is INI, with a section for each job from [job1]
 * to [job32]; docs/host/jobs.md describes it. */
#pragma once

#include "common/base/error.h"
#include "common/rules/career/job_board.h"

/* On failure, `jobs` is unchanged and the error names the file and the line or the job. */
bool job_file_read(const char *path, HostJob jobs[HOST_JOBS_MAX], Error *error);
