#include "server/modes/universe/jobs.h"

#include "common/rules/career/refit.h"
#include "server/modes/universe/markers.h"
#include "server/modes/universe/preset.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/wing.h"

/* Besides when a commit changes it, a board is drawn up this often, to notice wingmates' and the
 * host's jobs. */
enum { BOARD_GAP_TICKS = 10 * TICKS_PER_SECOND, WING_BOARD_GAP_TICKS = TICKS_PER_SECOND / 4 };

MsgPlayRules jobs_play_rules(const Settings *settings)
{
    return (MsgPlayRules){preset_play_rules(settings),
                          preset_house_rules(settings).deals.issued_trade_in};
}

static JobBoard draw_up_board(const Career *career, const Commander *commander)
{
    const Settings *settings = career->universe->game->settings;
    JobBoard board = {0};
    if (!preset_play_rules(settings).jobs || !commander->docked)
        return board;
    const Wing *wing = career->wing.wing;
    for (int i = 0; wing && i < wing->count; i++)
        job_board_add_shared(&board, commander, &wing->members[i]->committed.work.job);
    job_board_add_hosts(&board, commander, settings->host_jobs);
    job_board_add_own(&board, commander);
    return board;
}

void jobs_after_commit(Career *career)
{
    career_send_if_changed(career, &(Message){MSG_WORK, .work = career->committed.work},
                           &career->work.record_digest);
    uint64_t signature = job_board_signature(&career->committed);
    career->work.board_stale |= signature != career->work.board_signature;
    career->work.board_signature = signature;
}

void jobs_greet(Career *career)
{
    career->work = (WorkState){0};
    career->pilot.course = SITE_NONE;
    career_send(career, &(Message){MSG_PLAY_RULES, .play_rules = career->universe->play_rules});
    jobs_after_commit(career);
}

static Message news(WorkNewsKind kind, int what)
{
    return (Message){MSG_WORK_NEWS, .work_news = {kind, (uint8_t)what, 0}};
}

static WorkResult carry_out(Career *career, MsgWorkOrder order)
{
    Commander *commander = &career->pilot.commander;
    if (order.kind == WORK_ORDER_ABANDON_JOB)
        return job_abandon(commander);
    if (order.kind == WORK_ORDER_BUY_REFIT)
        return career->universe->play_rules.play.refits ? refit_buy(commander, (Refit)order.what)
                                                        : WORK_NOT_OFFERED;
    JobBoard board = draw_up_board(career, commander);
    const Job *offer = job_board_find(&board, order.what);
    return offer ? job_take(commander, offer) : WORK_NOT_OFFERED;
}

void jobs_serve(Career *career, MsgWorkOrder order)
{
    static const WorkNewsKind DONE[WORK_ORDER_COUNT] = {
        [WORK_ORDER_TAKE_JOB] = WORK_NEWS_TAKEN,
        [WORK_ORDER_ABANDON_JOB] = WORK_NEWS_ABANDONED,
        [WORK_ORDER_BUY_REFIT] = WORK_NEWS_REFITTED};
    Commander before = career->pilot.commander;
    WorkResult result = carry_out(career, order);
    Message done = news(DONE[order.kind], 0), unsaved = news(WORK_NEWS_REFUSED, WORK_CANNOT_SAVE);
    if (result != WORK_ALLOWED) {
        Message refusal = news(WORK_NEWS_REFUSED, (int)result);
        career_send(career, &refusal);
    } else if (before.docked) {
        save_queue_add_change(career, &before, &done, &unsaved);
    } else { /* taking a change back would also undo whatever has happened in flight since */
        career_send_after_commit(career, &done);
    }
}

void jobs_dock(Career *career)
{
    Commander *commander = &career->pilot.commander;
    Objective objective = job_objective(&commander->work.job);
    if (objective_met_by_docking(&objective, commander, true))
        career_send_after_commit(career,
                                 &(Message){MSG_WORK_NEWS, .work_news = job_advance(commander)});
}

void jobs_lose_ship(Career *career)
{
    Commander *commander = &career->pilot.commander;
    if (job_is_aboard(&commander->work.job))
        career_send_after_commit(career,
                                 &(Message){MSG_WORK_NEWS, .work_news = job_fail(commander)});
}

static void send_board(Career *career, Tick now)
{
    int gap_ticks = career->wing.wing ? WING_BOARD_GAP_TICKS : BOARD_GAP_TICKS;
    if (!career->committed.docked ||
        !(career->work.board_stale || (now + career->pilot.id) % gap_ticks == 0))
        return;
    career->work.board_stale = false;
    career_send_if_changed(
        career, &(Message){MSG_JOB_BOARD, .job_board = draw_up_board(career, &career->committed)},
        &career->work.board_digest);
}

void jobs_run(Universe *universe)
{
    MsgPlayRules rules = jobs_play_rules(universe->game->settings);
    bool rules_changed = !play_rules_equal(&rules.play, &universe->play_rules.play);
    universe->play_rules = rules;
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (!career->player || !player_has_extension(career->player, EXTENSION_WORK))
            continue;
        if (rules_changed)
            career_send(career, &(Message){MSG_PLAY_RULES, .play_rules = rules});
        career->work.board_stale |= rules_changed;
        send_board(career, universe->game->tick);
        markers_send(career);
    }
}
