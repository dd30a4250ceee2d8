#include "server/modes/universe/save_queue.h"

#include <assert.h>
#include <string.h>

#include "common/base/util.h"
#include "server/modes/universe/enrol.h"
#include "server/modes/universe/kill_feed.h"
#include "server/modes/universe/travel.h"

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

void save_queue_hurry(Career *career)
{
    career->urgent |= changed(career);
}

void save_queue_add_change(Career *career, const Commander *before, const Message *success,
                           const Message *failure)
{
    assert(!career->pending_change.open);
    career->pending_change =
        (PendingChange){.open = true, .before = *before, .success = *success, .failure = *failure};
    career->urgent = true;
}

static void close_pending_change(Career *career, const Message *answer)
{
    career_send(career, answer);
    career->pending_change.open = career->pending_change.in_batch = false;
}

static void confirm(Career *career, const CommanderRecord *record)
{
    memcpy(&career->committed, &record->commander, sizeof(Commander));
    career->leaderboard_row = record->leaderboard_row;
    career_send(career, &(Message){MSG_COMMANDER, .commander = career->committed});
    for (int i = 0; i < career->held_for_batch; i++) {
        const Message *news = &career->held.items[i];
        career_send(career, news);
        if (news->type == MSG_KILL && news->kill.you_died)
            kill_feed_publish(career);
    }
    queue_drop(&career->held, career->held_for_batch);
    if (career->pending_change.in_batch)
        close_pending_change(career, &career->pending_change.success);
}

static void disappoint(Career *career)
{
    career->urgent = true;
    if (career->pending_change.in_batch) {
        career->pilot.commander = career->pending_change.before;
        close_pending_change(career, &career->pending_change.failure);
    } else if (career->held_for_batch > 0) {
        career_notify(career, NOTICE_CANNOT_SAVE);
    }
}

static void collect(Universe *universe, bool wait)
{
    SaveQueue *save_queue = &universe->save_queue;
    const CommanderStore *commander_store = &universe->game->services.commander_store;
    if (save_queue->batch_count == 0)
        return;
    Error error = {0};
    CommitResult result = commander_store->outcome(commander_store->context, wait, &error);
    if (result == COMMIT_PENDING)
        return;

    bool failed = result == COMMIT_FAILED;
    if (failed && !save_queue->failing)
        game_log(universe->game, "cannot save commanders, so deals are refused: %s", error.text);
    if (!failed && save_queue->failing)
        game_log(universe->game, "commanders are being saved again");
    save_queue->failing = failed;

    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (!career->in_batch)
            continue;
        career->in_batch = false;
        if (failed)
            disappoint(career);
        else
            confirm(career, &save_queue->batch[career->batch_index]);
    }
    save_queue->batch_count = 0;
}

void save_queue_collect(Universe *universe)
{
    collect(universe, false);
}

static void add_to_batch(SaveQueue *save_queue, Career *career)
{
    const Commander *commander = &career->pilot.commander;
    career->urgent = false;
    career->in_batch = true;
    career->batch_index = save_queue->batch_count++;
    career->held_for_batch = career->held.count;
    career->pending_change.in_batch = career->pending_change.open;

    CommanderRecord *record = &save_queue->batch[career->batch_index];
    record->key = career->key;
    memcpy(&record->commander, commander, sizeof *commander);
    record->whereabouts = travel_whereabouts(career);
    record->leaderboard_row =
        commander->scrambled ? career->leaderboard_row
                             : leaderboard_row_of(commander, &career->universe->rules.house.deals);
}

static void submit(Universe *universe)
{
    SaveQueue *save_queue = &universe->save_queue;
    if (save_queue->batch_capacity < universe->career_count) {
        save_queue->batch = array_grow(save_queue->batch, save_queue->batch_capacity,
                                       universe->career_capacity, sizeof(CommanderRecord));
        save_queue->batch_capacity = universe->career_capacity;
    }
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->urgent || changed(universe->careers[i]))
            add_to_batch(save_queue, universe->careers[i]);

    save_queue->submitted = universe->game->tick;
    const CommanderStore *commander_store = &universe->game->services.commander_store;
    if (save_queue->batch_count > 0)
        commander_store->submit(commander_store->context, save_queue->batch,
                                save_queue->batch_count);
}

static bool batch_due(const Universe *universe)
{
    Tick gap = universe->game->tick - universe->save_queue.submitted;
    if (universe->save_queue.failing)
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
            universe->careers[i]->urgent |= career_live_ship(universe->careers[i]) != NULL;
}

void save_queue_submit(Universe *universe)
{
    if (!universe->paused && universe->game->tick % LAZY_GAP_TICKS == 0)
        hurry_positions(universe);
    if (universe->save_queue.batch_count == 0 && batch_due(universe))
        submit(universe);
}

bool save_queue_flush(Universe *universe)
{
    collect(universe, true);
    submit(universe);
    collect(universe, true);
    return !universe->save_queue.failing;
}
