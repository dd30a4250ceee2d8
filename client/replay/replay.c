#include "client/replay/replay.h"

#include <stdlib.h>
#include <string.h>

#include "common/util.h"

enum {
    RUN_UP_TICKS = KILL_FEED_SECONDS * TICKS_PER_SECOND, /* to refill the kill feed */
    PATIENCE_TICKS = 5 * TICKS_PER_SECOND,               /* how long to wait for a respawn */
};

/* Reads the next frame into `after`, and applies the messages that come before it. A malformed
 * chunk is skipped. */
static bool read_still(Replay *replay, bool with_recaps)
{
    Reader *reader = &replay->reader;
    while (reader_next(reader)) {
        const ChunkHeader *chunk = &reader->chunk;
        Message message;
        Tick came;
        if (chunk->kind == CHUNK_STILL) {
            Bits bits = bits_reader(reader->body, chunk->size);
            code_still(&bits, replay->after);
            replay->after_tick = chunk->tick;
            if (bits_finish(&bits) > 0)
                return true;
        } else if ((chunk->kind == CHUNK_MESSAGE || (with_recaps && chunk->kind == CHUNK_RECAP)) &&
                   chunk_message_decode(chunk, reader->body, &message, &came)) {
            told_hear(replay->told, &message, (double)came / TICKS_PER_SECOND);
        }
    }
    replay->after->object_count = replay->after->blast_count = 0;
    return false;
}

static void step_still(Replay *replay)
{
    Still *spare = replay->before;
    replay->before = replay->after;
    replay->before_tick = replay->after_tick;
    replay->after = spare;
    replay->ended = !read_still(replay, false);
}

static void catch_up(Replay *replay)
{
    while (!replay->ended && (double)replay->after_tick <= replay->tick)
        step_still(replay);
}

void replay_seek(Replay *replay, double tick)
{
    replay->tick = clamp(tick, 0, (double)replay->reader.length);
    told_clear(replay->told);
    reader_seek(&replay->reader, (Tick)replay->tick - RUN_UP_TICKS);
    read_still(replay, true);
    step_still(replay);
    catch_up(replay);
}

Replay *replay_open(const char *path, Told *told, Problem *problem)
{
    Reader reader;
    if (!reader_open(&reader, path, problem))
        return NULL;
    Replay *replay = allocate(1, sizeof *replay);
    replay->reader = reader;
    replay->speed = 1;
    replay->told = told;
    replay->before = allocate(1, sizeof(Still));
    replay->after = allocate(1, sizeof(Still));
    replay->last_seen = POSE_ORIGIN;
    replay->last_seen_tick = -PATIENCE_TICKS;
    replay_seek(replay, 0);
    return replay;
}

void replay_close(Replay *replay)
{
    if (!replay)
        return;
    reader_close(&replay->reader);
    free(replay->before);
    free(replay->after);
    free(replay);
}

void replay_advance(Replay *replay, double elapsed_s)
{
    if (replay->paused)
        return;
    double length = (double)replay->reader.length;
    replay->tick = fmin(replay->tick + elapsed_s * replay->speed * TICKS_PER_SECOND, length);
    replay->paused = replay->tick == length;
    catch_up(replay);
}

/* Only a ship whose dials were recorded can be watched. */
static const StillObject *find_pilot(const Still *still, const char *name)
{
    for (int i = 0; *name && i < still->object_count; i++)
        if (still->objects[i].has_dials && strcmp(still->objects[i].name, name) == 0)
            return &still->objects[i];
    return NULL;
}

static Watchable watchable(const StillObject *object)
{
    Watchable pilot = {.robot = object->robot};
    memcpy(pilot.name, object->name, NAME_SIZE);
    return pilot;
}

static void choose(Replay *replay, const StillObject *object, bool chosen)
{
    memcpy(replay->wish.name, object->name, NAME_SIZE);
    replay->chosen = chosen;
}

static void step_pilot(Replay *replay, int step)
{
    const Still *still = replay->before;
    const StillObject *from = find_pilot(still, replay->told->watch.watching.pilot.name);
    int count = still->object_count, at = from ? (int)(from - still->objects) : 0;
    for (int tried = 0; tried < count; tried++) {
        at = (at + count + step) % count;
        if (still->objects[at].has_dials) {
            choose(replay, &still->objects[at], true);
            return;
        }
    }
}

static void list_pilots(Replay *replay, uint16_t first)
{
    Message message = {MSG_WATCH_LIST, .watch_list = {.first = first}};
    MsgWatchList *list = &message.watch_list;
    for (int i = 0; i < replay->before->object_count; i++) {
        const StillObject *object = &replay->before->objects[i];
        if (object->has_dials && list->total++ >= first && list->row_count < WATCH_LIST_ROWS)
            list->rows[list->row_count++] = watchable(object);
    }
    told_hear(replay->told, &message, replay_time_s(replay));
}

void replay_request(Replay *replay, const Message *request)
{
    if (request->type == MSG_WATCH) {
        step_pilot(replay, request->watch.step);
    } else if (request->type == MSG_ASK_WATCH_LIST) {
        list_pilots(replay, request->ask_watch_list.first);
    } else if (request->type == MSG_WATCH_PILOT) {
        const StillObject *object = find_pilot(replay->before, request->watch_pilot.name);
        if (object)
            choose(replay, object, true);
        memcpy(replay->wish.second, request->watch_pilot.second, NAME_SIZE);
    }
}

/* The ship to watch, which is normally the requested pilot's. While that pilot has no ship, it is
 * NULL for a few seconds and then another pilot's. People are preferred to bots. */
static const StillObject *find_company(Replay *replay)
{
    const StillObject *wished = find_pilot(replay->before, replay->wish.name), *best = NULL;
    int choices = 0;
    for (int i = 0; i < replay->before->object_count; i++) {
        const StillObject *object = &replay->before->objects[i];
        choices += object->has_dials;
        if (object->has_dials && (!best || (best->robot && !object->robot)))
            best = object;
    }
    if (!best)
        return NULL;
    if (wished && (replay->chosen || !wished->robot || best->robot)) {
        replay->last_seen_tick = replay->tick;
        return wished;
    }
    if (!wished && choices > 1 && fabs(replay->tick - replay->last_seen_tick) < PATIENCE_TICKS)
        return NULL;
    if (!replay->chosen)
        choose(replay, best, false);
    return best;
}

static void tell_of_company(Replay *replay, const StillObject *aboard)
{
    Message message = {MSG_WATCHING, .watching = {.pilot = {.doing = DOING_WAITING}}};
    memcpy(message.watching.pilot.name, replay->wish.name, NAME_SIZE);
    if (aboard)
        message.watching.pilot = watchable(aboard);
    told_hear(replay->told, &message, replay_time_s(replay));

    const StillObject *second = find_pilot(replay->before, replay->wish.second);
    message = (Message){MSG_SECOND_SHIP, .second_ship = {.slot = SLOT_NONE}};
    if (second)
        message.second_ship =
            (MsgSecondShip){second->slot, second->handling, second->motion, second->cockpit};
    told_hear(replay->told, &message, replay_time_s(replay));
}

const Sky *replay_sky(Replay *replay)
{
    const StillObject *aboard = find_company(replay);
    tell_of_company(replay, aboard);
    if (replay->before->object_count == 0)
        return NULL;
    double since = fmax(replay->tick - (double)replay->before_tick, 0);
    double gap = (double)(replay->after_tick - replay->before_tick);
    Moment moment = {replay->before, replay->after, gap > 0 ? fmin(since / gap, 1) : 0, since,
                     replay_time_s(replay)};
    const Sky *sky = blend_sky(&replay->blend, &moment, aboard, &replay->last_seen);
    replay->last_seen = sky->viewer;
    return sky;
}
