#include "server/spectate/spectator.h"

#include <string.h>

#include "common/base/util.h"
#include "server/core/mode.h"

enum {

    SECOND_SHIP_PERIOD_TICKS = 6,
    /* An AI pilot is listed only while it has a ship, so it is given time to respawn. */
    BOT_PATIENCE_SECONDS = 2,
};

static void switch_to(Player *player, PilotId id, bool chosen)
{
    Spectator *spectator = player->watcher;
    if (id != spectator->pilot) {
        spectator->unseen_ticks = 0;
        spectator->with_pilot_since = player->game->tick;
    }
    spectator->pilot = id;
    spectator->chosen = chosen;
}

/* For picking a pilot: those on this node come first, people before AI pilots, and flying before
 * docked. */
static int interest(const WatchEntry *entry)
{
    return 4 * !entry->elsewhere + 2 * !entry->pilot.bot + (entry->pilot.doing == ACTIVITY_FLYING);
}

static const WatchEntry *best_to_watch(const WatchList *list)
{
    const WatchEntry *best = NULL;
    for (int i = 0; i < list->count; i++)
        if (!best || interest(&list->entries[i]) > interest(best))
            best = &list->entries[i];
    return best;
}

static void note_elsewhere(Spectator *spectator, const WatchEntry *entry)
{
    spectator->elsewhere[0] = '\0';
    if (entry && entry->elsewhere)
        memcpy(spectator->elsewhere, entry->pilot.name, NAME_SIZE);
}

static const WatchEntry *find_named(const WatchList *list, const char *name)
{
    PilotId id = *name ? watch_list_find(list, name) : NO_PILOT;
    for (int i = 0; id != NO_PILOT && i < list->count; i++)
        if (list->entries[i].id == id)
            return &list->entries[i];
    return NULL;
}

/* A pilot has a new id on each node, so there they are followed by name. */
static const WatchEntry *follow_across_nodes(Player *player, const WatchList *list,
                                             const WatchEntry *entry)
{
    Spectator *spectator = player->watcher;
    const WatchEntry *named = find_named(list, spectator->awaited);
    if (!named && !entry)
        named = find_named(list, spectator->last_sent.pilot.name);
    if (named)
        switch_to(player, named->id, true);
    if (list->count > 0)
        spectator->awaited[0] = '\0';
    return named ? named : entry;
}

/* Returns the state of the pilot being watched, after moving on to another if that one has gone. */
static WatchablePilot follow_pilot(Player *player, const SpectatorFrame *frame)
{
    Spectator *spectator = player->watcher;
    const WatchEntry *entry = spectator_frame_find(frame, spectator->pilot).entry;
    if (player->game->services.others)
        entry = follow_across_nodes(player, &frame->list, entry);
    int patience_s = player->game->settings->match.respawn_seconds + BOT_PATIENCE_SECONDS;
    if (!entry && spectator->chosen && spectator->last_sent.pilot.bot &&
        spectator->unseen_ticks < patience_s * TICKS_PER_SECOND) {
        WatchablePilot awaited = spectator->last_sent.pilot;
        awaited.doing = ACTIVITY_WAITING;
        return awaited;
    }
    if (!entry || (!spectator->chosen && entry->pilot.bot)) {
        const WatchEntry *best = best_to_watch(&frame->list);
        entry = entry && best->pilot.bot ? entry : best;
        switch_to(player, entry ? entry->id : NO_PILOT, false);
    }
    note_elsewhere(spectator, entry);
    return entry ? entry->pilot : (WatchablePilot){0};
}

static void send_pilot_state(Player *player, WatchablePilot pilot, int wait_ticks)
{
    Spectator *spectator = player->watcher;
    const WatchablePilot *last_sent = &spectator->last_sent.pilot;
    uint16_t wait_s = (uint16_t)((wait_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    if (spectator->state_sent && strcmp(last_sent->name, pilot.name) == 0 &&
        last_sent->doing == pilot.doing && system_id_equal(last_sent->system, pilot.system) &&
        spectator->last_sent.wait_s == wait_s)
        return;
    spectator->state_sent = true;
    spectator->last_sent =
        (MsgWatching){pilot, (uint16_t)(player->delay_ticks / TICKS_PER_SECOND), wait_s};
    player_send_now(player, &(Message){MSG_WATCHING, .watching = spectator->last_sent});
}

static void send_second_ship(Player *player, const SpectatorFrame *frame)
{
    Spectator *spectator = player->watcher;
    WatchedPilot seen = spectator_frame_find(frame, spectator->second);
    const ScenePilot *pilot = seen.pilot;
    bool shown = pilot && seen.scene && seen.scene == player->viewpoint.scene;
    if (!shown && !spectator->second_shown)
        return;
    spectator->second_shown = shown;
    Message message = {MSG_SECOND_SHIP, .second_ship = {.slot = SLOT_NONE}};
    if (shown) {
        const Mover *mover = &seen.scene->objects[pilot->slot].mover;
        message.second_ship =
            (MsgSecondShip){pilot->slot, helm_handling(mover->helm), mover->motion, pilot->cockpit};
    }
    player_send_now(player, &message);
}

void spectator_wait(Player *player, const WatchList *live, int wait_ticks)
{
    const WatchEntry *best = find_named(live, player->watcher->awaited);
    if (!best && player->watcher->pilot == NO_PILOT)
        best = best_to_watch(live);
    if (best) {
        switch_to(player, best->id, false);
        note_elsewhere(player->watcher, best);
    }
    send_pilot_state(player, (WatchablePilot){0}, wait_ticks);
    player->viewpoint = (Viewpoint){0};
}

void spectator_set_viewpoint(Player *player, const SpectatorFrame *frame,
                             const DelayBuffer *delay_buffer)
{
    Spectator *spectator = player->watcher;
    WatchablePilot pilot = follow_pilot(player, frame);
    WatchedPilot seen = spectator_frame_find(frame, spectator->pilot);
    bool missing = delay_buffer && seen.entry && pilot.doing == ACTIVITY_FLYING && !seen.pilot;
    send_pilot_state(
        player, pilot,
        missing ? delay_buffer_scene_wait_ticks(delay_buffer, spectator->with_pilot_since) : 0);

    spectator->unseen_ticks = seen.pilot ? 0 : min_int(spectator->unseen_ticks + 1, INT16_MAX);
    if (seen.pilot) {
        const Pose *ship = &seen.scene->objects[seen.pilot->slot].mover.pose;
        spectator->last_seen = frame_pose_in(&seen.scene->anchor, ship);
        player->viewpoint = (Viewpoint){.scene = seen.scene, .ship = seen.pilot->slot};
    } else if (player->game->settings->server.mode != MODE_UNIVERSE && frame->scene_count > 0) {
        /* Only a match shows an empty arena. In a universe, showing a system that has no listed
         * pilot would reveal that a scrambled one is there. */
        player->viewpoint = (Viewpoint){frame->scenes[0], SLOT_NONE, false, spectator->last_seen};
    } else {
        player->viewpoint = (Viewpoint){0};
    }
    if ((player->game->tick + player->id) % SECOND_SHIP_PERIOD_TICKS == 0)
        send_second_ship(player, frame);
}

void spectator_step(Player *player, const SpectatorFrame *frame, int step)
{
    /* The unsigned subtraction wraps, so stepping past the last pilot reaches the first. */
    PilotId from = player->watcher->pilot, next = NO_PILOT;
    uint32_t nearest = UINT32_MAX;
    for (int i = 0; i < frame->list.count; i++) {
        PilotId id = frame->list.entries[i].id;
        uint32_t gap = (step > 0 ? id - from : from - id) - 1;
        if (gap < nearest) {
            nearest = gap;
            next = id;
        }
    }
    if (next != NO_PILOT)
        switch_to(player, next, true);
}

void spectator_choose(Player *player, const SpectatorFrame *frame, const MsgWatchPilot *request)
{
    PilotId id = watch_list_find(&frame->list, request->name);
    if (id != NO_PILOT)
        switch_to(player, id, true);
    else if (player->game->services.others)
        memcpy(player->watcher->awaited, request->name, NAME_SIZE);
    player->watcher->second = watch_list_find(&frame->list, request->second);
}

void spectator_send_list(Player *player, const SpectatorFrame *frame, int first)
{
    const WatchList *list = &frame->list;
    Message message = {MSG_WATCH_LIST,
                       .watch_list = {.first = (uint16_t)first, .total = (uint16_t)list->count}};
    MsgWatchList *page = &message.watch_list;
    for (int i = first; i < list->count && page->row_count < WATCH_LIST_ROWS; i++)
        page->rows[page->row_count++] = list->entries[i].pilot;
    player_send_now(player, &message);
}
