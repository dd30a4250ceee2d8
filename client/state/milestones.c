#include "client/state/milestones.h"

#include "client/state/format.h"
#include "common/rules/career/standing.h"

static void announce(Milestone milestones[MILESTONE_COUNT], MilestoneKind kind, double now_s,
                     const char *headline, const char *detail)
{
    for (MilestoneKind other = 0; other < MILESTONE_COUNT; other++)
        if (other != kind && milestones[other].headline)
            now_s = fmax(now_s, milestones[other].detail.since_s + MILESTONE_SECONDS);
    milestones[kind].headline = headline;
    timed_text_set(&milestones[kind].detail, now_s, "%s", detail);
}

bool milestones_update(Milestone milestones[MILESTONE_COUNT], const Commander *was,
                       const Commander *now, int novice_points, double now_s)
{
    Rank rank = rank_for_points(commander_points(now));
    bool outlawed = legal_status(now->legal_record) == LEGAL_FUGITIVE &&
                    legal_status(was->legal_record) != LEGAL_FUGITIVE;
    bool promoted = rank > rank_for_points(commander_points(was));
    bool exposed = commander_points(was) < novice_points && commander_points(now) >= novice_points;
    if (outlawed)
        announce(milestones, MILESTONE_FUGITIVE, now_s, "FUGITIVE",
                 "The police and bounty hunters are after you.");
    if (promoted)
        announce(milestones, MILESTONE_PROMOTION, now_s, "RIGHT ON, COMMANDER!",
                 format_text("You are now rated %s.", rank_name(rank)).text);
    if (exposed)
        announce(milestones, MILESTONE_NOVICE_NO_MORE, now_s, "A NOVICE NO MORE",
                 "Other pilots can now hurt you, and you them.");
    return outlawed || promoted || exposed;
}

MilestoneKind milestones_showing(const Milestone milestones[MILESTONE_COUNT], double now_s)
{
    for (MilestoneKind kind = 0; kind < MILESTONE_COUNT; kind++) {
        const TimedText *detail = &milestones[kind].detail;
        if (now_s >= detail->since_s && timed_text_opacity(detail, now_s, MILESTONE_SECONDS) > 0)
            return kind;
    }
    return MILESTONE_COUNT;
}
