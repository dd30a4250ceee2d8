#include "server/spectate/delay_buffer.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

/* The eighth that is left is for the frame on show, and the newest, which is not yet paid for. */
enum { SCENES_BYTES = DELAY_BUFFER_BYTES / 4 * 3, ROLLS_BYTES = DELAY_BUFFER_BYTES / 8 };

typedef struct {
    Tick tick;
    SpectatorFrame spectator_frame;
    bool roll_fresh;
    bool partial; /* some scene was left out */
    size_t bytes;
} DelayedFrame;

/* A share of the room is earned with each snapshot. What takes several must wait for them. */
typedef struct {
    size_t share_bytes;
    int shares_owed;
} Allowance;

struct DelayBuffer {
    int delay_ticks, ticks_turned;
    Tick tick;
    DelayedFrame *frames; /* a ring of those that are not yet due */
    int first, count, capacity;
    Allowance scenes, lists;
    bool roll_wanted;
    DelayedFrame showing;
    size_t bytes;
};

/* Returns whether all that was spent is now paid for. */
static bool earn_share(Allowance *allowance)
{
    allowance->shares_owed = max_int(allowance->shares_owed - 1, 0);
    return allowance->shares_owed == 0;
}

/* Returns the bytes in the whole shares that this takes, of which there is at least one. */
static size_t spend_shares(Allowance *allowance, size_t bytes)
{
    allowance->shares_owed = (int)(bytes / allowance->share_bytes) + 1;
    return allowance->shares_owed * allowance->share_bytes;
}

static void *copy_items(const void *items, int count, size_t size)
{
    return count > 0 ? memcpy(allocate(count, size), items, count * size) : NULL;
}

static size_t scene_bytes(const Scene *scene)
{
    return sizeof *scene + scene->slot_count * sizeof(SceneObject) +
           blocks_for(scene->slot_count) * sizeof(PositionBlock) +
           scene->pilot_count * sizeof(ScenePilot);
}

/* Snapshots have no use for events. */
static Scene *copy_scene(const Scene *scene)
{
    Scene *copy = copy_items(scene, 1, sizeof *scene);
    copy->objects = copy_items(scene->objects, scene->slot_count, sizeof(SceneObject));
    copy->positions =
        copy_items(scene->positions, blocks_for(scene->slot_count), sizeof(PositionBlock));
    copy->pilots = copy_items(scene->pilots, scene->pilot_count, sizeof(ScenePilot));
    copy->events = NULL;
    copy->event_count = 0;
    return copy;
}

static void free_spectator_frame(SpectatorFrame *spectator_frame)
{
    for (int i = 0; i < spectator_frame->scene_count; i++) {
        scene_free((Scene *)spectator_frame->scenes[i]);
        free((Scene *)spectator_frame->scenes[i]);
    }
    free((void *)spectator_frame->scenes);
    free(spectator_frame->list.entries);
    free(spectator_frame->index);
}

DelayBuffer *delay_buffer_create(int delay_ticks)
{
    DelayBuffer *delay_buffer = allocate(1, sizeof *delay_buffer);
    delay_buffer->delay_ticks = delay_ticks;
    delay_buffer->capacity = delay_ticks / TICKS_PER_SNAPSHOT + 1;
    delay_buffer->frames = allocate(delay_buffer->capacity, sizeof(DelayedFrame));
    delay_buffer->scenes.share_bytes = SCENES_BYTES / delay_buffer->capacity;
    delay_buffer->lists.share_bytes = ROLLS_BYTES / delay_buffer->capacity;
    delay_buffer->roll_wanted = true;
    return delay_buffer;
}

void delay_buffer_destroy(DelayBuffer *delay_buffer)
{
    for (int i = 0; i < delay_buffer->count; i++)
        free_spectator_frame(
            &delay_buffer->frames[(delay_buffer->first + i) % delay_buffer->capacity]
                 .spectator_frame);
    free_spectator_frame(&delay_buffer->showing.spectator_frame);
    free(delay_buffer->frames);
    free(delay_buffer);
}

static void show_oldest(DelayBuffer *delay_buffer)
{
    DelayedFrame *frame = &delay_buffer->frames[delay_buffer->first];
    SpectatorFrame *shown = &delay_buffer->showing.spectator_frame;
    if (!frame->roll_fresh) {
        frame->spectator_frame.list = shown->list;
        shown->list = (WatchList){0};
    }
    free_spectator_frame(shown);
    delay_buffer->showing = *frame;
    spectator_frame_index(shown);
    delay_buffer->bytes -= frame->bytes;
    delay_buffer->first = (delay_buffer->first + 1) % delay_buffer->capacity;
    delay_buffer->count--;
}

static void keep_scenes(DelayBuffer *delay_buffer, DelayedFrame *frame, const SpectatorFrame *live,
                        int watched_count)
{
    size_t watched_bytes = 0;
    for (int i = 0; i < watched_count; i++)
        watched_bytes += scene_bytes(live->scenes[i]);
    size_t room = spend_shares(&delay_buffer->scenes, watched_bytes);

    SpectatorFrame *copy = &frame->spectator_frame;
    copy->scenes = (const Scene **)allocate(live->scene_count + 1, sizeof(Scene *));
    for (int i = 0; i < live->scene_count; i++) {
        size_t bytes = scene_bytes(live->scenes[i]);
        if (frame->bytes + bytes > room)
            continue;
        frame->bytes += bytes;
        copy->scenes[copy->scene_count++] = copy_scene(live->scenes[i]);
    }
    frame->partial = copy->scene_count < live->scene_count;
}

static void keep_roll(DelayBuffer *delay_buffer, DelayedFrame *frame, const WatchList *list)
{
    size_t bytes = list->count * sizeof(WatchEntry);
    spend_shares(&delay_buffer->lists, bytes);
    frame->spectator_frame.list =
        (WatchList){copy_items(list->entries, list->count, sizeof(WatchEntry)), list->count};
    frame->bytes += bytes;
    frame->roll_fresh = true;
    delay_buffer->roll_wanted = false;
}

void delay_buffer_advance(DelayBuffer *delay_buffer, Tick tick, const SpectatorFrame *live,
                          int watched_count, bool roll_fresh)
{
    delay_buffer->tick = tick;
    delay_buffer->roll_wanted |= roll_fresh;
    delay_buffer->ticks_turned = min_int(delay_buffer->ticks_turned + 1, delay_buffer->delay_ticks);
    while (delay_buffer->count > 0 &&
           delay_buffer->frames[delay_buffer->first].tick + delay_buffer->delay_ticks <= tick)
        show_oldest(delay_buffer);
    if (tick % TICKS_PER_SNAPSHOT != 0)
        return;

    bool room_for_roll = earn_share(&delay_buffer->lists);
    if (!earn_share(&delay_buffer->scenes))
        return;
    DelayedFrame *frame =
        &delay_buffer
             ->frames[(delay_buffer->first + delay_buffer->count++) % delay_buffer->capacity];
    *frame = (DelayedFrame){.tick = tick};
    keep_scenes(delay_buffer, frame, live, watched_count);
    if (delay_buffer->roll_wanted && room_for_roll)
        keep_roll(delay_buffer, frame, &live->list);
    delay_buffer->bytes += frame->bytes;
}

const SpectatorFrame *delay_buffer_frame(const DelayBuffer *delay_buffer)
{
    return &delay_buffer->showing.spectator_frame;
}

int delay_buffer_wait_ticks(const DelayBuffer *delay_buffer)
{
    bool started = delay_buffer->showing.spectator_frame.scenes != NULL;
    return started ? 0 : max_int(delay_buffer->delay_ticks - delay_buffer->ticks_turned, 1);
}

int delay_buffer_scene_wait_ticks(const DelayBuffer *delay_buffer, Tick since)
{
    if (!delay_buffer->showing.partial || delay_buffer->showing.tick > since)
        return 0;
    return max_int((int)(since + delay_buffer->delay_ticks - delay_buffer->tick), 1);
}

size_t delay_buffer_bytes(const DelayBuffer *delay_buffer)
{
    return delay_buffer->bytes;
}
