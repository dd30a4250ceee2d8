#include "proto/messages/message.h"

void describe_play_rules(Wire *w, MsgPlayRules *m)
{
    wire_bool(w, &m->play.jobs);
    wire_bool(w, &m->play.places);
    wire_bool(w, &m->play.beginners);
    wire_bool(w, &m->play.named_pirates);
    wire_bool(w, &m->play.pack_tactics);
    wire_bool(w, &m->play.wing_pay);
    wire_bool(w, &m->play.refits);
    WIRE_INT(w, m->issued_trade_in, 0, ISSUED_TRADE_IN_FULL);
}

static void wire_job(Wire *w, Job *job)
{
    wire_begin(w);
    WIRE_INT(w, job->id, 0, UINT32_MAX);
    WIRE_INT(w, job->kind, 0, JOB_KIND_COUNT - 1);
    WIRE_INT(w, job->pay_tenths, 0, JOB_PAY_TENTHS_MAX);
    WIRE_INT(w, job->deposit_tenths, 0, JOB_PAY_TENTHS_MAX);
    wire_system(w, &job->origin);
    wire_system(w, &job->system);
    WIRE_INT(w, job->grade, 0, JOB_GRADES - 1);
    WIRE_INT(w, job->tonnes, 0, UINT8_MAX);
    WIRE_INT(w, job->stage, 0, JOB_STAGES_MAX - 1);
    WIRE_INT(w, job->waves_beaten, 0, UINT8_MAX);
    wire_text(w, job->title, sizeof job->title);
    wire_end(w);
    wire_require(w, job_valid(job));
}

void describe_work(Wire *w, Work *m)
{
    wire_job(w, &m->job);
    WIRE_INT(w, m->jobs_done, 0, UINT32_MAX);
    WIRE_INT(w, m->standing, 0, UINT16_MAX);
    for (Refit refit = 0; refit < REFIT_COUNT; refit++)
        WIRE_INT(w, m->refits[refit], 0, REFIT_MARKS);
    wire_bytes(w, m->visited, sizeof m->visited);
}

void describe_job_board(Wire *w, JobBoard *m)
{
    WIRE_LIST(w, m->count, JOB_BOARD_MAX);
    for (int i = 0; i < m->count; i++)
        wire_job(w, &m->offers[i]);
    wire_end(w);
    WIRE_INT(w, m->shared_count, 0, m->count);
}

/* How many values the news's `what` can take. */
static int count_of_what(WorkNewsKind kind)
{
    static const int COUNTS[WORK_NEWS_COUNT] = {[WORK_NEWS_REFUSED] = WORK_RESULT_COUNT,
                                                [WORK_NEWS_STAGE_DONE] = JOB_KIND_COUNT,
                                                [WORK_NEWS_PAID] = JOB_GRADES,
                                                [WORK_NEWS_ARRIVED] = SITE_COUNT,
                                                [WORK_NEWS_GATHERED] = GOOD_COUNT};
    return kind < WORK_NEWS_COUNT && COUNTS[kind] > 0 ? COUNTS[kind] : 1;
}

void describe_work_news(Wire *w, WorkNews *m)
{
    WIRE_INT(w, m->kind, 0, WORK_NEWS_COUNT - 1);
    WIRE_INT(w, m->what, 0, count_of_what(m->kind) - 1);
    WIRE_INT(w, m->amount, 0, JOB_PAY_TENTHS_MAX);
}

void describe_markers(Wire *w, MsgMarkers *m)
{
    WIRE_LIST(w, m->count, MARKERS_MAX);
    for (Marker *marker = m->markers; marker < m->markers + m->count; marker++) {
        wire_begin(w);
        WIRE_INT(w, marker->slot, 0, SLOT_COUNT - 1);
        WIRE_INT(w, marker->kind, 0, MARKER_COUNT - 1);
        WIRE_INT(w, marker->name_seed, 0, UINT16_MAX);
        wire_end(w);
    }
    wire_end(w);
}

void describe_work_order(Wire *w, MsgWorkOrder *m)
{
    WIRE_INT(w, m->kind, 0, WORK_ORDER_COUNT - 1);
    WIRE_INT(w, m->what, 0, m->kind == WORK_ORDER_BUY_REFIT ? REFIT_COUNT - 1 : UINT32_MAX);
}

void describe_set_course(Wire *w, MsgSetCourse *m)
{
    WIRE_INT(w, m->site, 0, SITE_COUNT - 1);
}
