#include "client/screens/career/chart_marks.h"

#include <SDL_stdinc.h>

#include "client/screens/career/community.h"
#include "common/base/util.h"

void chart_marks_add(ChartMarks *marks, SystemId system, ChartShape shape, Ink ink,
                     const char *label)
{
    if (marks->count == CHART_MARKS_MAX)
        return;
    ChartMark *mark = &marks->marks[marks->count++];
    *mark = (ChartMark){.system = system, .shape = shape, .ink = ink};
    SDL_utf8strlcpy(mark->label, label, sizeof mark->label);
}

static void mark_contract(ChartMarks *marks, const ServerState *server_state)
{
    const CareerState *career_state = &server_state->career_state;
    int index = career_state_contract_system(career_state);
    if (index >= 0)
        chart_marks_add(marks, career_state->galaxy.systems[index].id, CHART_DIAMOND, INK_INFO,
                        "Contract");
}

static void mark_job(ChartMarks *marks, const ServerState *server_state)
{
    const Job *job = &server_state->career_state.commander.work.job;
    if (job->kind != JOB_NONE)
        chart_marks_add(marks, job->system, CHART_DIAMOND, INK_ACCENT, job_spec(job->kind)->name);
}

static void mark_wingmates(ChartMarks *marks, const ServerState *server_state)
{
    const MsgWing *wing = &server_state->wing;
    for (const WingMate *mate = wing->mates; mate < wing->mates + wing->mate_count; mate++)
        if (!mate->you)
            chart_marks_add(marks, mate->system, CHART_TRIANGLE, INK_FRIEND, mate->name);
}

static void mark_visited(ChartMarks *marks, const ServerState *server_state)
{
    const CareerState *career_state = &server_state->career_state;
    for (int i = 0; career_state->jobs.rules.play.places && i < GALAXY_SYSTEMS; i++)
        if (work_has_visited(&career_state->commander.work, (uint8_t)i))
            chart_marks_add(marks, career_state->galaxy.systems[i].id, CHART_RING, INK_DIM, "");
}

/* Where labels compete for room, the earlier one wins. */
static void (*const SOURCES[])(ChartMarks *marks, const ServerState *server_state) = {
    mark_job, mark_contract, mark_wingmates, events_mark_chart, mark_visited,
};

void chart_marks_collect(ChartMarks *marks, const ServerState *server_state)
{
    marks->count = 0;
    for (int i = 0; i < COUNT_OF(SOURCES); i++)
        SOURCES[i](marks, server_state);
}
