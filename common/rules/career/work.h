/* What a commander's record holds about jobs, refits and their travels. job.h and refit.h have the
 * rules.
 *
 * A job is whole in the record of each commander who holds it. Wingmates share one by holding the
 * same id and being in the same system, so nothing about it lives anywhere else. */
#pragma once

#include "common/rules/galaxy/galaxy.h"

/* The enums are stored and sent by number, so new entries go at the end. */
typedef enum {
    JOB_NONE,
    JOB_HAULAGE,
    JOB_PASSENGERS,
    JOB_PIRATE,
    JOB_ESCORT,
    JOB_RESCUE,
    JOB_KIND_COUNT,
} JobKind;

typedef enum { REFIT_FOCUS, REFIT_ARMOUR, REFIT_CAPACITOR, REFIT_RACKS, REFIT_COUNT } Refit;

enum {
    JOB_GRADES = 6,
    JOB_TITLE_SIZE = 41,
    JOB_PAY_TENTHS_MAX = 10000000,
    REFIT_MARKS = 10,
};

typedef struct {
    uint32_t id; /* also the seed of the names in it */
    JobKind kind;
    int32_t pay_tenths;
    int32_t deposit_tenths; /* comes back with the pay */
    SystemId origin, system;
    uint8_t grade;
    uint8_t tonnes; /* of hold space that it takes up */
    uint8_t stage;
    uint8_t waves_beaten;       /* in this stage */
    char title[JOB_TITLE_SIZE]; /* a host's; empty for a job that the board made up */
} Job;

typedef struct {
    Job job;
    uint32_t jobs_done;
    uint32_t last_job_id; /* so that a wingmate's job cannot be done twice running */
    uint16_t standing;
    uint8_t refits[REFIT_COUNT]; /* the mark of each; 0 for none */
    uint8_t
        visited[GALAXY_SYSTEMS / 8]; /* a bit for each system of this galaxy that they have left */
} Work;

static inline bool work_has_visited(const Work *work, uint8_t system)
{
    return work->visited[system / 8] >> system % 8 & 1;
}

static inline void work_note_visit(Work *work, uint8_t system)
{
    work->visited[system / 8] |= (uint8_t)(1 << system % 8);
}

/* Whether it is safe to run the rules on. */
bool job_valid(const Job *job);
bool work_valid(const Work *work);

/* Why a job or a refit cannot be had. */
typedef enum {
    WORK_ALLOWED,
    WORK_NOT_DOCKED,
    WORK_NOT_OFFERED,
    WORK_JOB_IN_HAND,
    WORK_NO_JOB,
    WORK_NO_CASH,
    WORK_NO_ROOM,
    WORK_BEST_FITTED,
    WORK_CANNOT_SAVE,
    WORK_RESULT_COUNT,
} WorkResult;

/* A sentence for the pilot. */
const char *work_result_text(WorkResult result);

/* Something that happened on a job or at a site. The client turns it into text. */
typedef enum {
    WORK_NEWS_TAKEN,
    WORK_NEWS_ABANDONED,
    WORK_NEWS_REFITTED,
    WORK_NEWS_REFUSED,    /* what: a WorkResult */
    WORK_NEWS_STAGE_DONE, /* what: a JobKind */
    WORK_NEWS_PAID,       /* amount: tenths. what: the grade that this opened, or 0 */
    WORK_NEWS_FAILED,
    WORK_NEWS_SAT_OUT, /* the wing finished the job without them */
    WORK_NEWS_RAIDERS,
    WORK_NEWS_ARRIVED,  /* what: a Site */
    WORK_NEWS_GATHERED, /* what: a Good. amount: units */
    WORK_NEWS_NO_SCOOPS,
    WORK_NEWS_ROBBERY,
    WORK_NEWS_HERMITS_FUEL,
    WORK_NEWS_DISTRESS,
    WORK_NEWS_SPILL,
    WORK_NEWS_HOLD_UP, /* pirates have come who would settle for cargo */
    WORK_NEWS_BOUGHT_OFF,
    WORK_NEWS_COUNT,
} WorkNewsKind;

typedef struct {
    WorkNewsKind kind;
    uint8_t what;
    int32_t amount;
} WorkNews;
