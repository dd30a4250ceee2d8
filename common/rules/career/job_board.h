/* The jobs that a station offers to one commander. The board changes with the market, and whenever
 * they finish a job. Abandoning one does not redraw it. */
#pragma once

#include "common/rules/career/job.h"

enum { JOB_BOARD_MAX = 10, HOST_JOBS_MAX = 32 };

typedef struct {
    Job offers[JOB_BOARD_MAX];
    int count;
    int shared_count; /* the first so many are held by wingmates */
} JobBoard;

/* A job that the host has written. It stands on the board for as long as it is in their file. */
typedef struct {
    JobKind kind; /* JOB_NONE for an unused entry */
    char title[JOB_TITLE_SIZE];
    SystemId from, to;
    int grade;
    int pay_cr; /* 0 for the usual */
} HostJob;

/* Starting from an empty board, call these in order. Offers past the limit are left out. */

/* Adds a wingmate's job, whatever its grade, if it began at this station and is not yet under
 * way. */
void job_board_add_shared(JobBoard *board, const Commander *commander, const Job *job);

/* Adds those of the host's jobs that are offered here, at the commander's standing. */
void job_board_add_hosts(JobBoard *board, const Commander *commander,
                         const HostJob jobs[HOST_JOBS_MAX]);

/* Adds the station's own. A commander who is nearly broke gets one first that needs no deposit,
 * fuel, hold or laser. */
void job_board_add_own(JobBoard *board, const Commander *commander);

/* Changes with everything about the commander that their board depends on. It costs far less than
 * drawing the board, and most deals leave it as it was. */
uint64_t job_board_signature(const Commander *commander);

/* NULL if there is no such offer. */
const Job *job_board_find(const JobBoard *board, uint32_t id);
