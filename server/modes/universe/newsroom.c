#include "server/modes/universe/newsroom.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "server/modes/universe/save_queue.h"
#include "server/world/privacy.h"

enum {
    MURDER_REPORT_GAP_TICKS = 10 * 60 * TICKS_PER_SECOND, /* so one killer cannot fill the news */
    BURN_TICKS_MAX = 2 * TICKS_PER_SECOND,
};

/* Milestones are stored, so these numbers must not change. */
enum { MILESTONE_FORTUNE = 100, MILESTONE_RANK = 200, MILESTONE_GALAXY = 300 };

static const struct {
    int64_t credits;
    const char *words;
} FORTUNES[] = {
    {1000, "1,000"},     {5000, "5,000"},     {20000, "20,000"},          {50000, "50,000"},
    {100000, "100,000"}, {250000, "250,000"}, {500000, "half a million"}, {1000000, "a million"},
};

/* Nothing is printed about a scrambled commander, so check any other whom the text names. */
PRINTF_LIKE(3)
static void report(const Career *subject, SharedChange story, const char *format, ...)
{
    if (!subject->universe->community_rules.news || !privacy_is_public(&subject->pilot))
        return;
    Headline *headline = &story.news.headline;
    headline->system = subject->pilot.commander.system;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(headline->text, sizeof headline->text, format, arguments);
    va_end(arguments);
    save_queue_share(subject->universe, story);
}

/* These two are dropped if the batch fails, because the next review finds the same story. */

static const SharedChange PROMOTION = {SHARED_HEADLINE, .dropped_on_failure = true,
                                       .news.headline.kind = HEADLINE_PROMOTION};

static SharedChange record_of(int milestone)
{
    return (SharedChange){SHARED_HEADLINE, .dropped_on_failure = true,
                          .news = {{.kind = HEADLINE_RECORD}, milestone}};
}

void newsroom_review(const Career *career)
{
    const Commander *before = &career->committed, *after = &career->pilot.commander;
    Rank rank = rank_for_points(commander_points(after));
    if (rank > rank_for_points(commander_points(before))) {
        report(career, PROMOTION, "%s is now rated %s.", after->name, rank_name(rank));
        if (rank >= RANK_COMPETENT)
            report(career, record_of(MILESTONE_RANK + (int)rank),
                   "A record: %s is the first to be promoted to %s.", after->name, rank_name(rank));
    }
    for (int i = 0; i < COUNT_OF(FORTUNES); i++)
        if (commander_earned(before) < 10 * FORTUNES[i].credits &&
            commander_earned(after) >= 10 * FORTUNES[i].credits)
            report(career, record_of(MILESTONE_FORTUNE + i),
                   "A record: %s is the first to earn %s credits.", after->name, FORTUNES[i].words);
    if (after->system.galaxy > before->system.galaxy)
        report(career, record_of(MILESTONE_GALAXY + after->system.galaxy),
               "A record: %s is the first to reach galaxy %d.", after->name,
               after->system.galaxy + 1);
}

void newsroom_note_murder(Career *killer)
{
    killer->community.murder_tick = killer->universe->game->tick;
}

void newsroom_note_death(const Career *victim, const Blow *blow)
{
    Career *killer = career_find(victim->universe, blow->by);
    Tick now = victim->universe->game->tick;
    if (!killer || killer == victim || killer->community.murder_tick == 0 ||
        now - killer->community.murder_tick > BURN_TICKS_MAX ||
        now < killer->community.next_murder_report || !privacy_is_public(&killer->pilot))
        return;
    killer->community.next_murder_report = now + MURDER_REPORT_GAP_TICKS;
    const Commander *dead = &victim->pilot.commander;
    report(victim, (SharedChange){SHARED_HEADLINE, .news.headline.kind = HEADLINE_MURDER},
           "Murder at %s! The police want %s for killing %s.", system_at(dead->system).name,
           killer->pilot.commander.name, dead->name);
}
