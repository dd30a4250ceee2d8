#include "client/replay/replay.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum {
    PRE_ROLL_TICKS = KILL_FEED_SECONDS * TICKS_PER_SECOND, /* to refill the kill feed */
    RESPAWN_WAIT_TICKS = 5 * TICKS_PER_SECOND,             /* how long to wait for a respawn */
};

/* Reads the next frame into `after`, and applies the messages that come before it. A malformed
 * chunk is skipped. */
static bool read_frame(Replay *replay, bool with_recaps)
{
    RecordingReader *reader = &replay->reader;
    while (recording_reader_next(reader)) {
        const ChunkHeader *chunk = &reader->chunk;
        Message message;
        Tick received_tick;
        if (chunk->kind == CHUNK_FRAME) {
            Bits bits = bits_reader(reader->body, chunk->size);
            code_recording_frame(&bits, replay->after);
            replay->after_tick = chunk->tick;
            if (bits_finish(&bits) > 0)
                return true;
        } else if ((chunk->kind == CHUNK_MESSAGE || (with_recaps && chunk->kind == CHUNK_RECAP)) &&
                   chunk_message_decode(chunk, reader->body, &message, &received_tick)) {
            server_state_apply(replay->server_state, &message,
                               (double)received_tick / TICKS_PER_SECOND);
        }
    }
    replay->after->object_count = replay->after->blast_count = 0;
    return false;
}

static void step_frame(Replay *replay)
{
    RecordingFrame *spare = replay->before;
    replay->before = replay->after;
    replay->before_tick = replay->after_tick;
    replay->after = spare;
    replay->ended = !read_frame(replay, false);
}

static void catch_up(Replay *replay)
{
    while (!replay->ended && (double)replay->after_tick <= replay->tick)
        step_frame(replay);
}

void replay_seek(Replay *replay, double tick)
{
    replay->tick = clamp(tick, 0, (double)replay->reader.length);
    server_state_clear(replay->server_state);
    recording_reader_seek(&replay->reader, (Tick)replay->tick - PRE_ROLL_TICKS);
    read_frame(replay, true);
    step_frame(replay);
    catch_up(replay);
}

Replay *replay_open(const char *path, ServerState *server_state, Error *error)
{
    RecordingReader reader;
    if (!recording_reader_open(&reader, path, error))
        return NULL;
    Replay *replay = allocate(1, sizeof *replay);
    replay->reader = reader;
    replay->speed = 1;
    replay->server_state = server_state;
    replay->before = allocate(1, sizeof(RecordingFrame));
    replay->after = allocate(1, sizeof(RecordingFrame));
    replay->last_seen = POSE_ORIGIN;
    replay->last_seen_tick = -RESPAWN_WAIT_TICKS;
    replay_seek(replay, 0);
    return replay;
}

void replay_close(Replay *replay)
{
    if (!replay)
        return;
    recording_reader_close(&replay->reader);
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
static const RecordedObject *find_pilot(const RecordingFrame *frame, const char *name)
{
    for (int i = 0; *name && i < frame->object_count; i++)
        if (frame->objects[i].has_dials && strcmp(frame->objects[i].name, name) == 0)
            return &frame->objects[i];
    return NULL;
}

static WatchablePilot watchable(const RecordedObject *object)
{
    WatchablePilot pilot = {.bot = object->bot};
    memcpy(pilot.name, object->name, NAME_SIZE);
    return pilot;
}

static void choose(Replay *replay, const RecordedObject *object, bool chosen)
{
    memcpy(replay->requested.name, object->name, NAME_SIZE);
    replay->chosen = chosen;
}

static void step_pilot(Replay *replay, int step)
{
    const RecordingFrame *frame = replay->before;
    const RecordedObject *from = find_pilot(frame, replay->server_state->watch.watching.pilot.name);
    int count = frame->object_count, at = from ? (int)(from - frame->objects) : 0;
    for (int tried = 0; tried < count; tried++) {
        at = (at + count + step) % count;
        if (frame->objects[at].has_dials) {
            choose(replay, &frame->objects[at], true);
            return;
        }
    }
}

static void list_pilots(Replay *replay, uint16_t first)
{
    Message message = {MSG_WATCH_LIST, .watch_list = {.first = first}};
    MsgWatchList *list = &message.watch_list;
    for (int i = 0; i < replay->before->object_count; i++) {
        const RecordedObject *object = &replay->before->objects[i];
        if (object->has_dials && list->total++ >= first && list->row_count < WATCH_LIST_ROWS)
            list->rows[list->row_count++] = watchable(object);
    }
    server_state_apply(replay->server_state, &message, replay_time_s(replay));
}

void replay_request(Replay *replay, const Message *request)
{
    if (request->type == MSG_WATCH) {
        step_pilot(replay, request->watch.step);
    } else if (request->type == MSG_ASK_WATCH_LIST) {
        list_pilots(replay, request->ask_watch_list.first);
    } else if (request->type == MSG_WATCH_PILOT) {
        const RecordedObject *object = find_pilot(replay->before, request->watch_pilot.name);
        if (object)
            choose(replay, object, true);
        memcpy(replay->requested.second, request->watch_pilot.second, NAME_SIZE);
    }
}

/* The ship to watch, which is normally the requested pilot's. While that pilot has no ship, it is
 * NULL for a few seconds and then another pilot's. People are preferred to bots. */
static const RecordedObject *choose_ship(Replay *replay)
{
    const RecordedObject *requested_ship = find_pilot(replay->before, replay->requested.name),
                         *best = NULL;
    int choices = 0;
    for (int i = 0; i < replay->before->object_count; i++) {
        const RecordedObject *object = &replay->before->objects[i];
        choices += object->has_dials;
        if (object->has_dials && (!best || (best->bot && !object->bot)))
            best = object;
    }
    if (!best)
        return NULL;
    if (requested_ship && (replay->chosen || !requested_ship->bot || best->bot)) {
        replay->last_seen_tick = replay->tick;
        return requested_ship;
    }
    if (!requested_ship && choices > 1 &&
        fabs(replay->tick - replay->last_seen_tick) < RESPAWN_WAIT_TICKS)
        return NULL;
    if (!replay->chosen)
        choose(replay, best, false);
    return best;
}

static void publish_watched_pilot(Replay *replay, const RecordedObject *aboard)
{
    Message message = {MSG_WATCHING, .watching = {.pilot = {.doing = ACTIVITY_WAITING}}};
    memcpy(message.watching.pilot.name, replay->requested.name, NAME_SIZE);
    if (aboard)
        message.watching.pilot = watchable(aboard);
    server_state_apply(replay->server_state, &message, replay_time_s(replay));

    const RecordedObject *second = find_pilot(replay->before, replay->requested.second);
    message = (Message){MSG_SECOND_SHIP, .second_ship = {.slot = SLOT_NONE}};
    if (second)
        message.second_ship =
            (MsgSecondShip){second->slot, second->handling, second->motion, second->cockpit};
    server_state_apply(replay->server_state, &message, replay_time_s(replay));
}

const ViewState *replay_view_state(Replay *replay)
{
    const RecordedObject *aboard = choose_ship(replay);
    publish_watched_pilot(replay, aboard);
    if (replay->before->object_count == 0)
        return NULL;
    double since = fmax(replay->tick - (double)replay->before_tick, 0);
    double gap = (double)(replay->after_tick - replay->before_tick);
    FramePair pair = {replay->before, replay->after, gap > 0 ? fmin(since / gap, 1) : 0, since,
                      replay_time_s(replay)};
    const ViewState *view_state =
        interpolate_view_state(&replay->interpolator, &pair, aboard, &replay->last_seen);
    replay->last_seen = view_state->viewer;
    return view_state;
}
