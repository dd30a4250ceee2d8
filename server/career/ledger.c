#include "server/career/ledger.h"

#include <assert.h>
#include <string.h>

#include "common/util.h"
#include "server/career/enrol.h"
#include "server/career/obituary.h"
#include "server/career/travel.h"

enum {
    LAZY_GAP_TICKS = TICKS_PER_SECOND / 2,
    RETRY_GAP_TICKS = TICKS_PER_SECOND,
    POSITION_GAP_TICKS = 10 * TICKS_PER_SECOND,
    POSITION_TURNS = POSITION_GAP_TICKS / LAZY_GAP_TICKS,
    POSITIONS_PER_TURN = PILOTS_MAX / POSITION_TURNS,
};

static bool changed(const Career *career)
{
    /* Padding that differs costs one needless save, which makes it the same. */
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    return memcmp(&career->pilot.commander, &career->committed, sizeof(Commander)) != 0;
}

void ledger_hurry(Career *career)
{
    career->urgent |= changed(career);
}

void ledger_venture(Career *career, const Commander *before, const Message *success,
                    const Message *failure)
{
    assert(!career->venture.open);
    career->venture =
        (Venture){.open = true, .before = *before, .success = *success, .failure = *failure};
    career->urgent = true;
}

static void close_venture(Career *career, const Message *answer)
{
    career_send(career, answer);
    career->venture.open = career->venture.in_batch = false;
}

static void confirm(Career *career, const Dossier *dossier)
{
    memcpy(&career->committed, &dossier->commander, sizeof(Commander));
    career->fame = dossier->fame;
    career_send(career, &(Message){MSG_COMMANDER, .commander = career->committed});
    for (int i = 0; i < career->held_for_batch; i++) {
        const Message *news = &career->held.items[i];
        career_send(career, news);
        if (news->type == MSG_KILL && news->kill.you_died)
            obituary_publish(career);
    }
    queue_drop(&career->held, career->held_for_batch);
    if (career->venture.in_batch)
        close_venture(career, &career->venture.success);
}

static void disappoint(Career *career)
{
    career->urgent = true;
    if (career->venture.in_batch) {
        career->pilot.commander = career->venture.before;
        close_venture(career, &career->venture.failure);
    } else if (career->held_for_batch > 0) {
        career_notify(career, NOTICE_CANNOT_SAVE);
    }
}

static void collect(Universe *universe, bool wait)
{
    Ledger *ledger = &universe->ledger;
    const Archive *archive = &universe->game->host.archive;
    if (ledger->batch_count == 0)
        return;
    Problem problem = {0};
    CommitResult result = archive->outcome(archive->context, wait, &problem);
    if (result == COMMIT_PENDING)
        return;

    bool failed = result == COMMIT_FAILED;
    if (failed && !ledger->failing)
        game_log(universe->game, "cannot save commanders, so deals are refused: %s", problem.text);
    if (!failed && ledger->failing)
        game_log(universe->game, "commanders are being saved again");
    ledger->failing = failed;

    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (!career->in_batch)
            continue;
        career->in_batch = false;
        if (failed)
            disappoint(career);
        else
            confirm(career, &ledger->batch[career->batch_index]);
    }
    ledger->batch_count = 0;
}

void ledger_collect(Universe *universe)
{
    collect(universe, false);
}

static void add_to_batch(Ledger *ledger, Career *career)
{
    const Commander *commander = &career->pilot.commander;
    career->urgent = false;
    career->in_batch = true;
    career->batch_index = ledger->batch_count++;
    career->held_for_batch = career->held.count;
    career->venture.in_batch = career->venture.open;

    Dossier *dossier = &ledger->batch[career->batch_index];
    dossier->key = career->key;
    memcpy(&dossier->commander, commander, sizeof *commander);
    dossier->whereabouts = travel_whereabouts(career);
    dossier->fame = commander->scrambled ? career->fame
                                         : fame_of(commander, &career->universe->rules.house.deals);
}

static void submit(Universe *universe)
{
    Ledger *ledger = &universe->ledger;
    if (ledger->batch_capacity < universe->career_count) {
        ledger->batch = allocate_more(ledger->batch, ledger->batch_capacity,
                                      universe->career_capacity, sizeof(Dossier));
        ledger->batch_capacity = universe->career_capacity;
    }
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->urgent || changed(universe->careers[i]))
            add_to_batch(ledger, universe->careers[i]);

    ledger->submitted = universe->game->tick;
    const Archive *archive = &universe->game->host.archive;
    if (ledger->batch_count > 0)
        archive->submit(archive->context, ledger->batch, ledger->batch_count);
}

static bool batch_due(const Universe *universe)
{
    Tick gap = universe->game->tick - universe->ledger.submitted;
    if (universe->ledger.failing)
        return gap >= RETRY_GAP_TICKS;
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->urgent)
            return true;
    return gap >= LAZY_GAP_TICKS;
}

/* A hundred share a commit, and a crowd takes turns so that no tick bears it all. The turns go from
 * the end of the list, so that nobody misses theirs by moving up it as others leave. */
static void hurry_positions(Universe *universe)
{
    int turn = (int)(universe->game->tick % POSITION_GAP_TICKS) / LAZY_GAP_TICKS;
    for (int i = 0; i < universe->career_count; i++)
        if ((i / POSITIONS_PER_TURN + turn) % POSITION_TURNS == 0)
            universe->careers[i]->urgent |= career_sound_ship(universe->careers[i]) != NULL;
}

void ledger_submit(Universe *universe)
{
    if (!universe->paused && universe->game->tick % LAZY_GAP_TICKS == 0)
        hurry_positions(universe);
    if (universe->ledger.batch_count == 0 && batch_due(universe))
        submit(universe);
}

bool ledger_flush(Universe *universe)
{
    collect(universe, true);
    submit(universe);
    collect(universe, true);
    return !universe->ledger.failing;
}
