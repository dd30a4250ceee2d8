/* The turning points of a career that are announced: a promotion, the end of a novice's protection,
 * and becoming a Fugitive. They are found by comparing each commander that arrives with the
 * last. */
#pragma once

#include "client/state/timed_text.h"
#include "common/rules/career/commander.h"

enum { MILESTONE_SECONDS = 7 };

typedef enum {
    MILESTONE_FUGITIVE,
    MILESTONE_PROMOTION,
    MILESTONE_NOVICE_NO_MORE,
    MILESTONE_COUNT,
} MilestoneKind;

/* Each kind waits for the one before it to finish, so `detail.since_s` may lie ahead. */
typedef struct {
    const char *headline;
    TimedText detail;
} Milestone;

/* `novice_points` is 0 if there is no protection to lose. True if any milestone was reached. */
bool milestones_update(Milestone milestones[MILESTONE_COUNT], const Commander *was,
                       const Commander *now, int novice_points, double now_s);

/* The kind that is showing, or MILESTONE_COUNT. */
MilestoneKind milestones_showing(const Milestone milestones[MILESTONE_COUNT], double now_s);
