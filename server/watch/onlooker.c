#include "server/watch/onlooker.h"

#include <stdlib.h>
#include <string.h>

#include "common/util.h"
#include "server/game/mode.h"

enum {
    HELD_BYTES_MAX = 256 << 10,
    SECOND_SHIP_PERIOD_TICKS = 6,
    /* An AI pilot is on the roll only while it has a ship, so it is given time to get another. */
    ROBOT_PATIENCE_SECONDS = 2,
};

struct HeldMessage {
    STAILQ_ENTRY(HeldMessage) link;
    Tick tick;
    size_t size;
    uint8_t bytes[];
};

static HeldMessage *take_oldest(Onlooker *onlooker)
{
    HeldMessage *held = STAILQ_FIRST(&onlooker->held);
    STAILQ_REMOVE_HEAD(&onlooker->held, link);
    onlooker->held_bytes -= sizeof *held + held->size;
    return held;
}

void onlooker_hold(Guest *guest, const uint8_t *bytes, size_t size)
{
    Onlooker *onlooker = &guest->onlooker;
    if (onlooker->held_bytes == 0)
        STAILQ_INIT(&onlooker->held);
    HeldMessage *held = allocate(1, sizeof *held + size);
    held->tick = guest->game->tick + 1; /* a request is answered between two ticks */
    held->size = size;
    memcpy(held->bytes, bytes, size);
    STAILQ_INSERT_TAIL(&onlooker->held, held, link);
    onlooker->held_bytes += sizeof *held + size;
    while (onlooker->held_bytes > HELD_BYTES_MAX)
        free(take_oldest(onlooker));
}

void onlooker_release(Guest *guest, Tick tick)
{
    Onlooker *onlooker = &guest->onlooker;
    while (onlooker->held_bytes > 0 && STAILQ_FIRST(&onlooker->held)->tick <= tick) {
        HeldMessage *held = take_oldest(onlooker);
        guest_send_bytes(guest, held->bytes, held->size);
        free(held);
    }
}

static void go_to(Guest *guest, PilotId id, bool chosen)
{
    Onlooker *onlooker = &guest->onlooker;
    if (id != onlooker->pilot) {
        onlooker->unseen_ticks = 0;
        onlooker->with_pilot_since = guest->game->tick;
    }
    onlooker->pilot = id;
    onlooker->chosen = chosen;
}

/* Somebody who comes to watch would rather see a person than an AI pilot, and flight than a dock.
 */
static int appeal(const Watchable *pilot)
{
    return 2 * !pilot->robot + (pilot->doing == DOING_FLYING);
}

static const RollEntry *most_appealing(const Roll *roll)
{
    const RollEntry *best = NULL;
    for (int i = 0; i < roll->count; i++)
        if (!best || appeal(&roll->entries[i].pilot) > appeal(&best->pilot))
            best = &roll->entries[i];
    return best;
}

/* Returns how their pilot stands, having first moved them on if that pilot has gone. */
static Watchable keep_company(Guest *guest, const Programme *programme)
{
    Onlooker *onlooker = &guest->onlooker;
    const RollEntry *entry = programme_find(programme, onlooker->pilot).entry;
    int patience_s = guest->game->settings->match.respawn_seconds + ROBOT_PATIENCE_SECONDS;
    if (!entry && onlooker->chosen && onlooker->told.pilot.robot &&
        onlooker->unseen_ticks < patience_s * TICKS_PER_SECOND) {
        Watchable awaited = onlooker->told.pilot;
        awaited.doing = DOING_WAITING;
        return awaited;
    }
    if (!entry || (!onlooker->chosen && entry->pilot.robot)) {
        const RollEntry *best = most_appealing(&programme->roll);
        entry = entry && best->pilot.robot ? entry : best;
        go_to(guest, entry ? entry->id : NO_PILOT, false);
    }
    return entry ? entry->pilot : (Watchable){0};
}

static void tell_of_pilot(Guest *guest, Watchable pilot, int wait_ticks)
{
    Onlooker *onlooker = &guest->onlooker;
    const Watchable *told = &onlooker->told.pilot;
    uint16_t wait_s = (uint16_t)((wait_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    if (onlooker->ever_told && strcmp(told->name, pilot.name) == 0 && told->doing == pilot.doing &&
        system_id_equal(told->system, pilot.system) && onlooker->told.wait_s == wait_s)
        return;
    onlooker->ever_told = true;
    onlooker->told =
        (MsgWatching){pilot, (uint16_t)(onlooker->delay_ticks / TICKS_PER_SECOND), wait_s};
    guest_send_now(guest, &(Message){MSG_WATCHING, .watching = onlooker->told});
}

static void tell_of_second(Guest *guest, const Programme *programme)
{
    Onlooker *onlooker = &guest->onlooker;
    Sighted seen = programme_find(programme, onlooker->second);
    const ScenePilot *pilot = seen.pilot;
    bool shown = pilot && seen.scene && seen.scene == guest->viewpoint.scene;
    if (!shown && !onlooker->second_shown)
        return;
    onlooker->second_shown = shown;
    Message message = {MSG_SECOND_SHIP, .second_ship = {.slot = SLOT_NONE}};
    if (shown) {
        const Mover *mover = &seen.scene->objects[pilot->slot].mover;
        message.second_ship =
            (MsgSecondShip){pilot->slot, helm_handling(mover->helm), mover->motion, pilot->cockpit};
    }
    guest_send_now(guest, &message);
}

void onlooker_wait(Guest *guest, const Roll *live, int wait_ticks)
{
    const RollEntry *best = guest->onlooker.pilot == NO_PILOT ? most_appealing(live) : NULL;
    if (best)
        go_to(guest, best->id, false);
    tell_of_pilot(guest, (Watchable){0}, wait_ticks);
    guest->viewpoint = (Viewpoint){0};
}

void onlooker_aim(Guest *guest, const Programme *programme, const Reel *reel)
{
    Onlooker *onlooker = &guest->onlooker;
    Watchable pilot = keep_company(guest, programme);
    Sighted seen = programme_find(programme, onlooker->pilot);
    bool missing = reel && seen.entry && pilot.doing == DOING_FLYING && !seen.pilot;
    tell_of_pilot(guest, pilot,
                  missing ? reel_scene_wait_ticks(reel, onlooker->with_pilot_since) : 0);

    onlooker->unseen_ticks = seen.pilot ? 0 : min_int(onlooker->unseen_ticks + 1, INT16_MAX);
    if (seen.pilot) {
        const Pose *ship = &seen.scene->objects[seen.pilot->slot].mover.pose;
        onlooker->last_seen = frame_pose_in(&seen.scene->anchor, ship);
        guest->viewpoint = (Viewpoint){.scene = seen.scene, .ship = seen.pilot->slot};
    } else if (guest->game->settings->server.mode != MODE_UNIVERSE && programme->scene_count > 0) {
        /* In a universe, a system shown for no listed pilot would betray a scrambled one. */
        guest->viewpoint = (Viewpoint){programme->scenes[0], SLOT_NONE, false, onlooker->last_seen};
    } else {
        guest->viewpoint = (Viewpoint){0};
    }
    if ((guest->game->tick + guest->id) % SECOND_SHIP_PERIOD_TICKS == 0)
        tell_of_second(guest, programme);
}

bool onlooker_is_up_to_date(const Guest *guest)
{
    return guest->onlooker.delay_ticks > 0 && guest->viewer.open &&
           guest->viewer.known.tick == guest->viewpoint.scene->tick;
}

void onlooker_step(Guest *guest, const Programme *programme, int step)
{
    /* Ids go round a circle, so the nearest one in that direction is never missing. */
    PilotId from = guest->onlooker.pilot, next = NO_PILOT;
    uint32_t nearest = UINT32_MAX;
    for (int i = 0; i < programme->roll.count; i++) {
        PilotId id = programme->roll.entries[i].id;
        uint32_t gap = (step > 0 ? id - from : from - id) - 1;
        if (gap < nearest) {
            nearest = gap;
            next = id;
        }
    }
    if (next != NO_PILOT)
        go_to(guest, next, true);
}

void onlooker_choose(Guest *guest, const Programme *programme, const MsgWatchPilot *wish)
{
    PilotId id = roll_id_of(&programme->roll, wish->name);
    if (id != NO_PILOT)
        go_to(guest, id, true);
    guest->onlooker.second = roll_id_of(&programme->roll, wish->second);
}

void onlooker_send_list(Guest *guest, const Programme *programme, int first)
{
    const Roll *roll = &programme->roll;
    Message message = {MSG_WATCH_LIST,
                       .watch_list = {.first = (uint16_t)first, .total = (uint16_t)roll->count}};
    MsgWatchList *list = &message.watch_list;
    for (int i = first; i < roll->count && list->row_count < WATCH_LIST_ROWS; i++)
        list->rows[list->row_count++] = roll->entries[i].pilot;
    guest_send_now(guest, &message);
}
