#include "server/spectate/spectator.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/core/mode.h"

enum {
    HELD_BYTES_MAX = 256 << 10,
    SECOND_SHIP_PERIOD_TICKS = 6,
    /* An AI pilot is on the roll only while it has a ship, so it is given time to get another. */
    BOT_PATIENCE_SECONDS = 2,
};

struct HeldMessage {
    STAILQ_ENTRY(HeldMessage) link;
    Tick tick;
    size_t size;
    uint8_t bytes[];
};

static HeldMessage *take_oldest(Spectator *watcher)
{
    HeldMessage *held = STAILQ_FIRST(&watcher->held);
    STAILQ_REMOVE_HEAD(&watcher->held, link);
    watcher->held_bytes -= sizeof *held + held->size;
    return held;
}

void spectator_hold(Player *player, const uint8_t *bytes, size_t size)
{
    Spectator *watcher = &player->watcher;
    if (watcher->held_bytes == 0)
        STAILQ_INIT(&watcher->held);
    HeldMessage *held = allocate(1, sizeof *held + size);
    held->tick = player->game->tick + 1; /* a request is answered between two ticks */
    held->size = size;
    memcpy(held->bytes, bytes, size);
    STAILQ_INSERT_TAIL(&watcher->held, held, link);
    watcher->held_bytes += sizeof *held + size;
    while (watcher->held_bytes > HELD_BYTES_MAX)
        free(take_oldest(watcher));
}

void spectator_release(Player *player, Tick tick)
{
    Spectator *watcher = &player->watcher;
    while (watcher->held_bytes > 0 && STAILQ_FIRST(&watcher->held)->tick <= tick) {
        HeldMessage *held = take_oldest(watcher);
        player_send_bytes(player, held->bytes, held->size);
        free(held);
    }
}

static void go_to(Player *player, PilotId id, bool chosen)
{
    Spectator *watcher = &player->watcher;
    if (id != watcher->pilot) {
        watcher->unseen_ticks = 0;
        watcher->with_pilot_since = player->game->tick;
    }
    watcher->pilot = id;
    watcher->chosen = chosen;
}

/* Somebody who comes to watch would rather see a person than an AI pilot, and flight than a dock.
 */
static int appeal(const Watchable *pilot)
{
    return 2 * !pilot->bot + (pilot->doing == DOING_FLYING);
}

static const WatchEntry *most_appealing(const WatchList *list)
{
    const WatchEntry *best = NULL;
    for (int i = 0; i < list->count; i++)
        if (!best || appeal(&list->entries[i].pilot) > appeal(&best->pilot))
            best = &list->entries[i];
    return best;
}

/* Returns how their pilot stands, having first moved them on if that pilot has gone. */
static Watchable keep_company(Player *player, const SpectatorFrame *spectator_frame)
{
    Spectator *watcher = &player->watcher;
    const WatchEntry *entry = spectator_frame_find(spectator_frame, watcher->pilot).entry;
    int patience_s = player->game->settings->match.respawn_seconds + BOT_PATIENCE_SECONDS;
    if (!entry && watcher->chosen && watcher->told.pilot.bot &&
        watcher->unseen_ticks < patience_s * TICKS_PER_SECOND) {
        Watchable awaited = watcher->told.pilot;
        awaited.doing = DOING_WAITING;
        return awaited;
    }
    if (!entry || (!watcher->chosen && entry->pilot.bot)) {
        const WatchEntry *best = most_appealing(&spectator_frame->list);
        entry = entry && best->pilot.bot ? entry : best;
        go_to(player, entry ? entry->id : NO_PILOT, false);
    }
    return entry ? entry->pilot : (Watchable){0};
}

static void tell_of_pilot(Player *player, Watchable pilot, int wait_ticks)
{
    Spectator *watcher = &player->watcher;
    const Watchable *told = &watcher->told.pilot;
    uint16_t wait_s = (uint16_t)((wait_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    if (watcher->ever_told && strcmp(told->name, pilot.name) == 0 && told->doing == pilot.doing &&
        system_id_equal(told->system, pilot.system) && watcher->told.wait_s == wait_s)
        return;
    watcher->ever_told = true;
    watcher->told =
        (MsgWatching){pilot, (uint16_t)(watcher->delay_ticks / TICKS_PER_SECOND), wait_s};
    player_send_now(player, &(Message){MSG_WATCHING, .watching = watcher->told});
}

static void tell_of_second(Player *player, const SpectatorFrame *spectator_frame)
{
    Spectator *watcher = &player->watcher;
    WatchedPilot seen = spectator_frame_find(spectator_frame, watcher->second);
    const ScenePilot *pilot = seen.pilot;
    bool shown = pilot && seen.scene && seen.scene == player->viewpoint.scene;
    if (!shown && !watcher->second_shown)
        return;
    watcher->second_shown = shown;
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
    const WatchEntry *best = player->watcher.pilot == NO_PILOT ? most_appealing(live) : NULL;
    if (best)
        go_to(player, best->id, false);
    tell_of_pilot(player, (Watchable){0}, wait_ticks);
    player->viewpoint = (Viewpoint){0};
}

void spectator_aim(Player *player, const SpectatorFrame *spectator_frame,
                   const DelayBuffer *delay_buffer)
{
    Spectator *watcher = &player->watcher;
    Watchable pilot = keep_company(player, spectator_frame);
    WatchedPilot seen = spectator_frame_find(spectator_frame, watcher->pilot);
    bool missing = delay_buffer && seen.entry && pilot.doing == DOING_FLYING && !seen.pilot;
    tell_of_pilot(player, pilot,
                  missing ? delay_buffer_scene_wait_ticks(delay_buffer, watcher->with_pilot_since)
                          : 0);

    watcher->unseen_ticks = seen.pilot ? 0 : min_int(watcher->unseen_ticks + 1, INT16_MAX);
    if (seen.pilot) {
        const Pose *ship = &seen.scene->objects[seen.pilot->slot].mover.pose;
        watcher->last_seen = frame_pose_in(&seen.scene->anchor, ship);
        player->viewpoint = (Viewpoint){.scene = seen.scene, .ship = seen.pilot->slot};
    } else if (player->game->settings->server.mode != MODE_UNIVERSE &&
               spectator_frame->scene_count > 0) {
        /* In a universe, a system shown for no listed pilot would betray a scrambled one. */
        player->viewpoint =
            (Viewpoint){spectator_frame->scenes[0], SLOT_NONE, false, watcher->last_seen};
    } else {
        player->viewpoint = (Viewpoint){0};
    }
    if ((player->game->tick + player->id) % SECOND_SHIP_PERIOD_TICKS == 0)
        tell_of_second(player, spectator_frame);
}

bool spectator_is_up_to_date(const Player *player)
{
    return player->watcher.delay_ticks > 0 && player->viewer.open &&
           player->viewer.replication.tick == player->viewpoint.scene->tick;
}

void spectator_step(Player *player, const SpectatorFrame *spectator_frame, int step)
{
    /* Ids go round a circle, so the nearest one in that direction is never missing. */
    PilotId from = player->watcher.pilot, next = NO_PILOT;
    uint32_t nearest = UINT32_MAX;
    for (int i = 0; i < spectator_frame->list.count; i++) {
        PilotId id = spectator_frame->list.entries[i].id;
        uint32_t gap = (step > 0 ? id - from : from - id) - 1;
        if (gap < nearest) {
            nearest = gap;
            next = id;
        }
    }
    if (next != NO_PILOT)
        go_to(player, next, true);
}

void spectator_choose(Player *player, const SpectatorFrame *spectator_frame,
                      const MsgWatchPilot *wish)
{
    PilotId id = watch_list_find(&spectator_frame->list, wish->name);
    if (id != NO_PILOT)
        go_to(player, id, true);
    player->watcher.second = watch_list_find(&spectator_frame->list, wish->second);
}

void spectator_send_list(Player *player, const SpectatorFrame *spectator_frame, int first)
{
    const WatchList *list = &spectator_frame->list;
    Message message = {MSG_WATCH_LIST,
                       .watch_list = {.first = (uint16_t)first, .total = (uint16_t)list->count}};
    MsgWatchList *page = &message.watch_list;
    for (int i = first; i < list->count && page->row_count < WATCH_LIST_ROWS; i++)
        page->rows[page->row_count++] = list->entries[i].pilot;
    player_send_now(player, &message);
}
