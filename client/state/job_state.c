#include "client/state/job_state.h"

#include "client/state/career_state.h"
#include "client/state/json.h"
#include "common/base/util.h"

static ShortText text_of(const WorkNews *news)
{
    static const char *const PLAIN[WORK_NEWS_COUNT] = {
        [WORK_NEWS_TAKEN] = "The job is yours, and the chart is set.",
        [WORK_NEWS_ABANDONED] = "Job abandoned. Word gets round.",
        [WORK_NEWS_REFITTED] = "Refit done.",
        [WORK_NEWS_FAILED] = "The job has failed.",
        [WORK_NEWS_SAT_OUT] = "No pay: your wing did the job without you.",
        [WORK_NEWS_RAIDERS] = "Raiders!",
        [WORK_NEWS_NO_SCOOPS] = "You need fuel scoops to pick that up.",
        [WORK_NEWS_ROBBERY] = "The trader has dropped cargo.",
        [WORK_NEWS_HERMITS_FUEL] = "The hermit has filled your tank.",
        [WORK_NEWS_DISTRESS] = "Mayday! A freighter is under attack.",
        [WORK_NEWS_SPILL] = "Cargo adrift ahead.",
        [WORK_NEWS_HOLD_UP] = "Pirates! Fight, or jettison a tonne for each.",
        [WORK_NEWS_BOUGHT_OFF] = "A pirate has settled for that.",
    };
    switch (news->kind) {
    case WORK_NEWS_REFUSED:
        return format_text("%s", work_result_text(news->what));
    case WORK_NEWS_STAGE_DONE:
        return format_text("%s Now for the station.",
                           news->what == JOB_RESCUE ? "Pod aboard." : "The hermit has spoken.");
    case WORK_NEWS_PAID:
        return format_text("Job done: +%s Cr%s%s", format_whole_credits(news->amount).text,
                           news->what ? ". You are now " : "",
                           news->what ? job_grade_spec(news->what)->name : "");
    case WORK_NEWS_ARRIVED:
        return format_text("%s", site_name(news->what));
    case WORK_NEWS_GATHERED:
        return format_text("%s of %s scooped", format_units(news->what, news->amount).text,
                           good_name(news->what));
    default:
        return format_text("%s", PLAIN[news->kind]);
    }
}

static void apply_news(CareerState *career_state, TimedText *notice, const WorkNews *news,
                       double now_s)
{
    static const unsigned CUES[WORK_NEWS_COUNT] = {
        [WORK_NEWS_TAKEN] = CUE_CASH,        [WORK_NEWS_REFITTED] = CUE_CASH,
        [WORK_NEWS_REFUSED] = CUE_REFUSED,   [WORK_NEWS_STAGE_DONE] = CUE_SCOOP,
        [WORK_NEWS_PAID] = CUE_MILESTONE,    [WORK_NEWS_FAILED] = CUE_REFUSED,
        [WORK_NEWS_SAT_OUT] = CUE_REFUSED,   [WORK_NEWS_GATHERED] = CUE_SCOOP,
        [WORK_NEWS_HERMITS_FUEL] = CUE_SCOOP};
    const Commander *commander = &career_state->commander;
    career_state->cues |= CUES[news->kind];
    if (commander->docked) {
        career_state_remark(career_state, now_s, CUES[news->kind] == CUE_REFUSED, "%s",
                            text_of(news).text);
    } else {
        timed_text_set(notice, now_s, "%s", format_upper(text_of(news).text).text);
    }
    if (news->kind == WORK_NEWS_TAKEN)
        career_state_choose(career_state, commander->work.job.system.index);
}

void job_state_apply(CareerState *career_state, TimedText *notice, const Message *message,
                     double now_s)
{
    JobState *jobs = &career_state->jobs;
    Work *work = &career_state->commander.work;
    switch (message->type) {
    case MSG_PLAY_RULES:
        jobs->rules = message->play_rules;
        jobs->course_sent = SITE_NONE; /* a server forgets the course when it greets a pilot */
        break;
    case MSG_WORK:
        if (message->work.job.id != work->job.id || message->work.job.stage != work->job.stage)
            jobs->picked = SITE_NONE;
        *work = message->work;
        break;
    case MSG_JOB_BOARD:
        jobs->board = message->job_board;
        break;
    case MSG_WORK_NEWS:
        apply_news(career_state, notice, &message->work_news, now_s);
        break;
    case MSG_MARKERS:
        jobs->markers = message->markers;
        break;
    case MSG_TRAVEL:
        jobs->markers.count = 0;
        if (message->travel.kind != TRAVEL_LAUNCHED)
            jobs->picked = SITE_NONE;
        break;
    default:
        break;
    }
    /* MSG_RULES has no field for this, and so clears it. */
    career_state->rules.house.deals.issued_trade_in = jobs->rules.issued_trade_in;
}

Site job_state_site(const CareerState *career_state)
{
    Objective objective = job_objective(&career_state->commander.work.job);
    return objective_is_here(&objective, &career_state->commander) ? objective.site : SITE_NONE;
}

bool job_state_offers_site(const CareerState *career_state, Site site)
{
    if (site == SITE_NONE || career_state->commander.in_witchspace)
        return false;
    return site == job_state_site(career_state) ||
           (site == SITE_STATION && job_held(&career_state->commander)) ||
           (career_state->jobs.rules.play.places &&
            site_exists(career_state_here(career_state), site));
}

Site job_state_course(const CareerState *career_state)
{
    const Site wishes[] = {career_state->jobs.picked, job_state_site(career_state), SITE_STATION};
    for (int i = 0; i < COUNT_OF(wishes); i++)
        if (job_state_offers_site(career_state, wishes[i]))
            return wishes[i];
    return SITE_NONE;
}

void job_state_next_course(CareerState *career_state)
{
    Site site = job_state_course(career_state);
    if (site == SITE_NONE)
        return;
    do
        site = (site + 1) % SITE_COUNT;
    while (!job_state_offers_site(career_state, site));
    career_state->jobs.picked = site;
}

static Nickname name_of(const Marker *marker)
{
    if (marker->kind == MARKER_HERMIT)
        return (Nickname){"Hermit"};
    return marker->kind == MARKER_PIRATE ? nickname_of_pirate(marker->name_seed)
                                         : nickname_of_civilian(marker->name_seed);
}

void job_state_annotate(const CareerState *career_state, ViewState *view_state)
{
    Site course = job_state_course(career_state);
    if (!career_state->open || !view_state->aboard)
        return;
    if (course > SITE_STATION) {
        view_state->has_goal = true;
        view_state->goal = frame_point_in(&view_state->viewer,
                                          site_position(career_state_here(career_state), course));
    }
    bool at_site = view_state->has_goal && vec_length(view_state->goal) < SITE_RADIUS;
    const MsgMarkers *markers = &career_state->jobs.markers;
    for (const Marker *marker = markers->markers; marker < markers->markers + markers->count;
         marker++) {
        const Contact *contact = view_state_contact(view_state, marker->slot);
        if (!contact)
            continue;
        view_state->marked[view_state->marked_count++] = (Marked){marker->slot, name_of(marker)};
        if (at_site) {
            view_state->goal = contact->pose.position;
            view_state->goal_is_object = true;
        }
    }
}

ShortText job_title(const Job *job)
{
    const char *kind = job_spec(job->kind)->name;
    if (job->title[0])
        return format_text("%s", job->title);
    if (job->kind == JOB_HAULAGE)
        return format_text("%s: %d t of crates", kind, job->tonnes);
    Nickname name = job->kind == JOB_PIRATE ? nickname_of_pirate(job_name_seed(job))
                                            : nickname_of_civilian(job_name_seed(job));
    return format_text("%s: %s", kind, name.text);
}

ShortText job_orders(const CareerState *career_state)
{
    const Job *job = &career_state->commander.work.job;
    const JobStageSpec *stage = job_stage(job);
    if (job_state_site(career_state) == SITE_NONE)
        return format_text("Jump to %s", system_at(job->system).name);
    if (stage->objective.kind == OBJECTIVE_PROTECT)
        return format_text("%s: wave %d of %d", stage->orders, job->waves_beaten + 1,
                           job_waves(job));
    return format_text("%s", stage->orders);
}

static void describe_job(const Job *job, cJSON *json)
{
    cJSON_AddStringToObject(json, "kind", job_spec(job->kind)->name);
    cJSON_AddStringToObject(json, "title", job->kind ? job_title(job).text : "");
    cJSON_AddStringToObject(json, "system", job->kind ? system_at(job->system).name : "");
    cJSON_AddNumberToObject(json, "pay", job->pay_tenths / 10.0);
    cJSON_AddNumberToObject(json, "stage", job->stage);
    cJSON_AddNumberToObject(json, "waves_beaten", job->waves_beaten);
}

void job_state_describe(const CareerState *career_state, cJSON *json)
{
    const Work *work = &career_state->commander.work;
    const JobBoard *board = &career_state->jobs.board;
    describe_job(&work->job, cJSON_AddObjectToObject(json, "job"));
    cJSON_AddNumberToObject(json, "standing", work->standing);
    cJSON_AddStringToObject(json, "course", site_name(job_state_course(career_state)));
    cJSON *offers = cJSON_AddArrayToObject(json, "job_board");
    for (int i = 0; career_state->commander.docked && i < board->count; i++) {
        cJSON *offer = json_add_item(offers);
        describe_job(&board->offers[i], offer);
        cJSON_AddBoolToObject(offer, "wing", i < board->shared_count);
    }
    cJSON *refits = cJSON_AddArrayToObject(json, "refits");
    for (Refit refit = 0; refit < REFIT_COUNT; refit++)
        cJSON_AddItemToArray(refits, cJSON_CreateNumber(work->refits[refit]));
}
