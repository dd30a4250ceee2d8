/* The Jobs page: the station's board, or the job in hand. */
#include "client/screens/career/page.h"
#include "client/screens/career/pictures.h"
#include "client/screens/career/requests.h"
#include "client/screens/hud/hud.h"

enum { JOB_COLUMNS = 56, NOTE_ROWS = 4 };

static ShortText standing_text(const Work *work)
{
    int grade = job_grade_for(work->standing);
    if (grade == JOB_GRADES - 1)
        return format_text("Standing: %s.", job_grade_spec(grade)->name);
    const JobGradeSpec *next = job_grade_spec(grade + 1);
    return format_text("Standing: %s. %s to %s.", job_grade_spec(grade)->name,
                       format_count(next->standing - work->standing, "more job").text, next->name);
}

/* How the opposition compares with what the commander's rank and laser suggest they can beat. */
static void draw_risk(Ui *ui, UiTable *table, const Commander *commander, const Job *job)
{
    static const struct {
        const char *word;
        Ink ink;
    } RISKS[] = {
        {"Easy", INK_GOOD}, {"Fair", INK_TEXT}, {"Hard", INK_CAUTION}, {"Grim", INK_WARNING}};
    int risk = clamp_int(job->grade - job_fair_grade(commander) + 1, 0, COUNT_OF(RISKS) - 1);
    if (job->waves_beaten >= job_waves(job))
        ui_cell(ui, table, INK_GOOD, "None");
    else
        ui_cell(ui, table, RISKS[risk].ink, "%s", RISKS[risk].word);
}

static ShortText terms_text(const CareerState *career_state, const Job *job)
{
    int distance = career_state_distance(career_state, job->system.index);
    ShortText load = format_text(" Takes %d t of hold.", job->tonnes);
    ShortText deposit = format_text("A deposit of %s Cr comes back with the pay.",
                                    format_whole_credits(job->deposit_tenths).text);
    return format_text("%s. %s%s", distance ? format_distance(distance).text : "In this system",
                       job->deposit_tenths ? deposit.text : "No deposit.",
                       job->tonnes ? load.text : "");
}

static void show_board(Connection *connection, Ui *ui)
{
    static const UiColumn COLUMNS[] = {{"Job", 0, ALIGN_LEFT},
                                       {"Where", 10, ALIGN_LEFT},
                                       {"Risk", 5, ALIGN_LEFT},
                                       {"Pay", 10, ALIGN_RIGHT}};
    const CareerState *career_state = &connection->server_state.career_state;
    const Commander *commander = &career_state->commander;
    const JobBoard *board = &career_state->jobs.board;
    ui_text(ui, INK_DIM, ALIGN_LEFT, "%s", standing_text(&commander->work).text);
    if (board->count == 0)
        return;
    Rect note = ui_cut_bottom(ui, NOTE_ROWS);
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), board->count);
    while (ui_table_row(ui, &table)) {
        const Job *offer = &board->offers[table.list.row];
        bool shared = table.list.row < board->shared_count;
        Ink ink = job_check_offer(commander, offer) != WORK_ALLOWED ? INK_DIM
                  : shared                                          ? INK_FRIEND
                                                                    : INK_TEXT;
        ui_cell(ui, &table, ink, "%s%s", shared ? "Wing · " : "", job_title(offer).text);
        ui_cell(ui, &table, ink, "%s",
                system_id_equal(offer->system, commander->system) ? "Here"
                                                                  : system_at(offer->system).name);
        draw_risk(ui, &table, commander, offer);
        ui_cell(ui, &table, INK_GOOD, "%s", format_whole_credits(offer->pay_tenths).text);
    }
    int selected = clamp_int(table.list.selected, 0, board->count - 1);
    const Job *offer = &board->offers[selected];
    StarSystem destination = system_at(offer->system);
    ui_cut_top(ui, 1);
    picture_of_planet(ui, ui_cut_top(ui, ui_rows(ui)), &destination);
    ui->area = note;
    ui_text(ui, INK_INFO, ALIGN_LEFT, "%s",
            selected < board->shared_count
                ? "A wingmate has taken this. Join them, and you are each paid in full."
                : job_spec(offer->kind)->pitch);
    ui_text(ui, INK_DIM, ALIGN_LEFT, "%s", terms_text(career_state, offer).text);
    if (ui_hint(ui, ACTION_ACCEPT, "Take the job") || table.chosen)
        request_work(connection, WORK_ORDER_TAKE_JOB, offer->id);
}

static void show_job(CareerState *career_state, ScreenStack *screens, Ui *ui)
{
    static const ObjectType PICTURES[JOB_KIND_COUNT] = {[JOB_HAULAGE] = TYPE_CANISTER,
                                                        [JOB_PASSENGERS] = TYPE_ROCK_HERMIT,
                                                        [JOB_PIRATE] = TYPE_KRAIT,
                                                        [JOB_ESCORT] = TYPE_PYTHON,
                                                        [JOB_RESCUE] = TYPE_ESCAPE_POD};
    const Job *job = &career_state->commander.work.job;
    ui_narrow(ui, JOB_COLUMNS);
    hud_draw_ship(ui, ui_cut_top(ui, max_int(ui_rows(ui) - 9, 0)), PICTURES[job->kind]);
    ui_heading(ui, job_title(job).text);
    page_fact(ui, "Where", INK_TEXT, "%s, %s", system_at(job->system).name,
              site_name(job_stage(job)->objective.site));
    page_fact(ui, "Next", INK_ACCENT, "%s", job_orders(career_state).text);
    page_fact(ui, "Pay", INK_GOOD, "%s Cr", format_whole_credits(job->pay_tenths).text);
    ui_text(ui, INK_DIM, ALIGN_LEFT,
            "\n%s In that system, the in-system jump takes you straight there.",
            job_spec(job->kind)->pitch);
    if (job->system.galaxy == career_state->commander.system.galaxy &&
        ui_hint(ui, ACTION_ACCEPT, "Show on the chart")) {
        career_state_choose(career_state, job->system.index);
        page_open(screens, &PAGE_SHORT_CHART);
    }
    if (ui_hint(ui, ACTION_ALTERNATE, "Abandon"))
        confirm_message(
            screens, &(Message){MSG_WORK_ORDER, .work_order = {WORK_ORDER_ABANDON_JOB, 0}},
            "Abandon the job", "You will lose any deposit, and two jobs' worth of standing.",
            "Abandon it");
}

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    CareerState *career_state = career_of(context);
    page_begin(context, ui, &PAGE_JOBS, "Jobs");
    if (job_held(&career_state->commander)) {
        show_job(career_state, context->screens, ui);
    } else if (career_state->commander.docked) {
        show_board(context->connection, ui);
    } else {
        page_say_empty(ui, "You have no job. Every station has a board of them.");
    }
    page_end(career_state, context->screens, ui);
}

const Screen PAGE_JOBS = {.name = "jobs",
                          .contexts = PAGE_CONTEXTS,
                          .background = BACKGROUND_SCREEN_BELOW,
                          .frame = frame};
