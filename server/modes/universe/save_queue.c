#include "server/modes/universe/save_queue.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/modes/universe/bulletin.h"
#include "server/modes/universe/enrol.h"
#include "server/modes/universe/inbox.h"
#include "server/modes/universe/jobs.h"
#include "server/modes/universe/kill_feed.h"
#include "server/modes/universe/newsroom.h"
#include "server/modes/universe/regions.h"
#include "server/modes/universe/travel.h"
#include "server/world/privacy.h"

enum {
    LAZY_GAP_TICKS = TICKS_PER_SECOND / 2,
    RETRY_GAP_TICKS = TICKS_PER_SECOND,
    POSITION_GAP_TICKS = 10 * TICKS_PER_SECOND,
    POSITION_TURNS = POSITION_GAP_TICKS / LAZY_GAP_TICKS,
    POSITIONS_PER_TURN = PILOTS_MAX / POSITION_TURNS,
};

static bool changed(const Career *career)
{
    /* A difference in padding costs one needless save, after which the padding is equal too. */
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    return memcmp(&career->pilot.commander, &career->committed, sizeof(Commander)) != 0;
}

void save_queue_mark_urgent(Career *career)
{
    career->urgent |= changed(career);
}

void save_queue_add_change(Career *career, const Commander *before, const Message *success,
                           const Message *failure)
{
    assert(!career->pending_change.open);
    regions_leave(career); /* a wreck can still earn a bounty, which an undo would take back */
    career->pending_change = (PendingChange){.open = true,
                                             .before = *before,
                                             .saved_game_before = career->saved_game,
                                             .success = *success,
                                             .failure = *failure};
    career->urgent = true;
}

static void push_change(SaveQueue *queue, const SharedChange *change)
{
    queue->changes =
        array_reserve(queue->changes, queue->change_count, &queue->change_capacity, sizeof *change);
    queue->changes[queue->change_count++] = *change;
}

void save_queue_share(Universe *universe, SharedChange change)
{
    change.time_s = universe_now_s(universe);
    push_change(&universe->save_queue, &change);
}

void save_queue_refresh(Universe *universe)
{
    universe->save_queue.refresh_due = true;
}

static void close_pending_change(Career *career, const Message *answer)
{
    career_send(career, answer);
    career->pending_change.open = career->pending_change.in_batch = false;
}

bool save_queue_is_settled(const Career *career)
{
    /* A lookup that started before the last commit may have read the older commander. */
    return !save_queue_is_pending(career) &&
           career->universe->game->lookups_finished >= career->lookups_before_commit;
}

static void on_saved(Career *career, const CommanderRecord *record)
{
    Registration *registration = &career->pilot.commander.registration;
    if (registration_equal(*registration, career->registration_sent))
        *registration = record->commander.registration; /* the store may have drawn another */
    memcpy(&career->committed, &record->commander, sizeof(Commander));
    career->leaderboard_row = record->leaderboard_row;
    career->never_saved = false;
    career->lookups_before_commit = career->universe->game->lookups_started;
    career->community.news_read = record->news_read;
    career_send_commander(career);
    jobs_after_commit(career);
    for (int i = 0; i < career->held_for_batch; i++) {
        const Message *news = &career->held.items[i];
        career_send(career, news);
        if (news->type == MSG_KILL && news->kill.you_died)
            kill_feed_publish(career);
    }
    message_queue_drop(&career->held, career->held_for_batch);
    if (career->pending_change.in_batch)
        close_pending_change(career, &career->pending_change.success);
}

static void on_not_saved(Career *career)
{
    career->urgent = true;
    if (career->pending_change.in_batch) {
        career->pilot.commander = career->pending_change.before;
        career->saved_game = career->pending_change.saved_game_before;
        close_pending_change(career, &career->pending_change.failure);
    } else if (career->held_for_batch > 0) {
        career_notify(career, NOTICE_CANNOT_SAVE);
    }
}

/* Puts a failed batch's changes back, ahead of those that have been made since. */
static void requeue_changes(SaveQueue *queue)
{
    const SharedBatch *failed = &queue->batch.shared;
    SharedChange *later = queue->changes;
    int later_count = queue->change_count;
    queue->changes = NULL;
    queue->change_count = queue->change_capacity = 0;
    for (int i = 0; i < failed->change_count; i++)
        if (!failed->changes[i].dropped_on_failure)
            push_change(queue, &failed->changes[i]);
    for (int i = 0; i < later_count; i++)
        push_change(queue, &later[i]);
    free(later);
    queue->refresh_due |= failed->wants_update;
}

static void take_update(Universe *universe, const SharedUpdate *update)
{
    shared_cache_update(&universe->shared, update, universe_now_s(universe));
    for (int i = 0; i < update->letter_count; i++) {
        Career *recipient = career_find_key(universe, &update->letters[i].recipient);
        if (recipient)
            inbox_check(recipient);
    }
}

static void finish_shared(Universe *universe, bool ok)
{
    SharedBatch *shared = &universe->save_queue.batch.shared;
    if (!ok)
        requeue_changes(&universe->save_queue);
    else if (shared->wants_update)
        take_update(universe, &shared->update);
    for (int i = 0; i < shared->inbox_count; i++) {
        Career *career = career_find_key(universe, &shared->inboxes[i].key);
        if (career)
            inbox_finish_read(career, &shared->inboxes[i], ok);
    }
    shared_batch_free_answers(shared);
    free(shared->changes);
    free(shared->inboxes);
    *shared = (SharedBatch){0};
}

static void on_batch_done(StoreRequest *request)
{
    Universe *universe = request->owner;
    SaveQueue *queue = &universe->save_queue;
    if (!request->ok && !queue->failing)
        game_log(universe->game, "cannot save commanders, so deals are refused: %s",
                 request->error.text);
    if (request->ok && queue->failing)
        game_log(universe->game, "commanders are being saved again");
    queue->failing = !request->ok;

    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (!career->in_batch)
            continue;
        career->in_batch = false;
        if (request->ok)
            on_saved(career, &queue->batch.saves[career->batch_index].record);
        else
            on_not_saved(career);
    }
    finish_shared(universe, request->ok);
    queue->batch.count = 0;
    queue->batch_out = false;
    queue->batches_answered++;
}

static void add_to_batch(SaveBatch *batch, Career *career)
{
    const Commander *commander = &career->pilot.commander;
    newsroom_review(career);
    career->urgent = false;
    career->in_batch = true;
    career->batch_index = batch->count++;
    career->registration_sent = commander->registration;
    career->held_for_batch = career->held.count;
    career->pending_change.in_batch = career->pending_change.open;

    CommanderSave *save = &batch->saves[career->batch_index];
    save->registration_is_new =
        career->never_saved ||
        !registration_equal(commander->registration, career->committed.registration);
    CommanderRecord *record = &save->record;
    record->key = career->key;
    memcpy(&record->commander, commander, sizeof *commander);
    record->saved_game = career->saved_game;
    record->news_read = bulletin_news_read(career);
    record->whereabouts = travel_whereabouts(career);
    record->leaderboard_row =
        !privacy_is_public(&career->pilot)
            ? career->leaderboard_row
            : leaderboard_row_of(commander, &career->universe->rules.house.deals);
}

static void add_shared(Universe *universe, SharedBatch *shared)
{
    SaveQueue *queue = &universe->save_queue;
    *shared = (SharedBatch){.wants_update = queue->refresh_due || queue->change_count > 0,
                            .update.since = universe->shared.revision};
    if (queue->change_count > 0) {
        shared->changes = queue->changes;
        shared->change_count = queue->change_count;
        queue->changes = NULL;
        queue->change_count = queue->change_capacity = 0;
    }
    queue->refresh_due = false;

    int capacity = 0;
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (!career->player || !career->community.inbox_due)
            continue;
        shared->inboxes =
            array_reserve(shared->inboxes, shared->inbox_count, &capacity, sizeof(InboxRead));
        shared->inboxes[shared->inbox_count++] = inbox_begin_read(career);
    }
}

static void submit(Universe *universe)
{
    SaveQueue *queue = &universe->save_queue;
    SaveBatch *batch = &queue->batch;
    if (queue->batch_capacity < universe->career_count) {
        batch->saves = array_grow(batch->saves, queue->batch_capacity, universe->career_capacity,
                                  sizeof *batch->saves);
        queue->batch_capacity = universe->career_capacity;
    }
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->urgent || changed(universe->careers[i]))
            add_to_batch(batch, universe->careers[i]);

    queue->submitted = universe->game->tick;
    add_shared(universe, &batch->shared);
    if (batch->count == 0 && !batch->shared.wants_update && batch->shared.inbox_count == 0)
        return;
    queue->batch_out = true;
    const CommanderStore *store = &universe->game->services.commander_store;
    batch->request = (StoreRequest){.on_done = on_batch_done, .owner = universe};
    store->save(store->context, batch);
}

static bool batch_due(const Universe *universe)
{
    Tick gap = universe->game->tick - universe->save_queue.submitted;
    if (universe->save_queue.failing)
        return gap >= RETRY_GAP_TICKS;
    if (universe->save_queue.change_count > 0 || universe->save_queue.refresh_due)
        return true;
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->urgent)
            return true;
    return gap >= LAZY_GAP_TICKS;
}

/* Pilots take turns, a hundred at a time, so that no one tick saves a whole crowd. The turns run
 * from the end of the list to its start. A pilot who moves towards the start, because others have
 * left, therefore never misses theirs. */
static void mark_positions_due(Universe *universe)
{
    int turn = (int)(universe->game->tick % POSITION_GAP_TICKS) / LAZY_GAP_TICKS;
    for (int i = 0; i < universe->career_count; i++)
        if ((i / POSITIONS_PER_TURN + turn) % POSITION_TURNS == 0)
            universe->careers[i]->urgent |= career_live_ship(universe->careers[i]) != NULL;
}

void save_queue_submit(Universe *universe)
{
    if (!universe->paused && universe->game->tick % LAZY_GAP_TICKS == 0)
        mark_positions_due(universe);
    if (!universe->save_queue.batch_out && batch_due(universe))
        submit(universe);
}

void save_queue_abandon(Universe *universe)
{
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        career->urgent = career->in_batch = false;
        memcpy(&career->pilot.commander, &career->committed, sizeof(Commander));
    }
    universe->save_queue.change_count = 0;
}

bool save_queue_flush(Universe *universe)
{
    const SaveQueue *queue = &universe->save_queue;
    game_poll_stores(universe->game, true);
    do { /* an answer may have a letter collected */
        submit(universe);
        game_poll_stores(universe->game, true);
    } while (!queue->failing && queue->change_count > 0);
    return !queue->failing;
}
