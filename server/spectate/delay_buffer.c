#include "server/spectate/delay_buffer.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

/* Scenes get three quarters of the memory and pilot lists an eighth. The last eighth covers the two
 * frames that those budgets miss: the one being shown, and the newest, which may overspend. */
enum { SCENES_BYTES = DELAY_BUFFER_BYTES / 4 * 3, LISTS_BYTES = DELAY_BUFFER_BYTES / 8 };

typedef struct {
    Tick tick;
    SpectatorFrame content;
    bool list_fresh;
    bool partial; /* some scene was left out */
    size_t bytes;
} DelayedFrame;

/* Each snapshot interval earns one share of memory. After a copy that takes several shares, nothing
 * more is copied until they have all been earned. */
typedef struct {
    size_t share_bytes;
    int shares_owed;
} Budget;

struct DelayBuffer {
    int delay_ticks, ticks_run;
    Tick tick;
    DelayedFrame *frames; /* a ring of those that are not yet due */
    int first, count, capacity;
    Budget scenes, lists;
    bool list_wanted;
    DelayedFrame showing;
    size_t bytes;
};

/* Returns whether the last copy is now covered, so that another may be made. */
static bool earn_share(Budget *budget)
{
    budget->shares_owed = max_int(budget->shares_owed - 1, 0);
    return budget->shares_owed == 0;
}

/* Charges for a copy, in whole shares and at least one. Returns the size of those shares. */
static size_t spend_shares(Budget *budget, size_t bytes)
{
    budget->shares_owed = (int)(bytes / budget->share_bytes) + 1;
    return budget->shares_owed * budget->share_bytes;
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

static void free_spectator_frame(SpectatorFrame *content)
{
    for (int i = 0; i < content->scene_count; i++) {
        scene_free((Scene *)content->scenes[i]);
        free((Scene *)content->scenes[i]);
    }
    free((void *)content->scenes);
    free(content->list.entries);
    free(content->index);
}

DelayBuffer *delay_buffer_create(int delay_ticks)
{
    DelayBuffer *buffer = allocate(1, sizeof *buffer);
    buffer->delay_ticks = delay_ticks;
    buffer->capacity = delay_ticks / TICKS_PER_SNAPSHOT + 1;
    buffer->frames = allocate(buffer->capacity, sizeof(DelayedFrame));
    buffer->scenes.share_bytes = SCENES_BYTES / buffer->capacity;
    buffer->lists.share_bytes = LISTS_BYTES / buffer->capacity;
    buffer->list_wanted = true;
    return buffer;
}

void delay_buffer_destroy(DelayBuffer *buffer)
{
    for (int i = 0; i < buffer->count; i++)
        free_spectator_frame(&buffer->frames[(buffer->first + i) % buffer->capacity].content);
    free_spectator_frame(&buffer->showing.content);
    free(buffer->frames);
    free(buffer);
}

static void show_oldest(DelayBuffer *buffer)
{
    DelayedFrame *frame = &buffer->frames[buffer->first];
    SpectatorFrame *shown = &buffer->showing.content;
    if (!frame->list_fresh) {
        frame->content.list = shown->list;
        shown->list = (WatchList){0};
    }
    free_spectator_frame(shown);
    buffer->showing = *frame;
    spectator_frame_index(shown);
    buffer->bytes -= frame->bytes;
    buffer->first = (buffer->first + 1) % buffer->capacity;
    buffer->count--;
}

static void keep_scenes(DelayBuffer *buffer, DelayedFrame *frame, const SpectatorFrame *live,
                        int watched_count)
{
    size_t watched_bytes = 0;
    for (int i = 0; i < watched_count; i++)
        watched_bytes += scene_bytes(live->scenes[i]);
    size_t room = spend_shares(&buffer->scenes, watched_bytes);

    SpectatorFrame *copy = &frame->content;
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

static void keep_list(DelayBuffer *buffer, DelayedFrame *frame, const WatchList *list)
{
    size_t bytes = list->count * sizeof(WatchEntry);
    spend_shares(&buffer->lists, bytes);
    frame->content.list =
        (WatchList){copy_items(list->entries, list->count, sizeof(WatchEntry)), list->count};
    frame->bytes += bytes;
    frame->list_fresh = true;
    buffer->list_wanted = false;
}

void delay_buffer_advance(DelayBuffer *buffer, Tick tick, const SpectatorFrame *live,
                          int watched_count, bool list_fresh)
{
    buffer->tick = tick;
    buffer->list_wanted |= list_fresh;
    buffer->ticks_run = min_int(buffer->ticks_run + 1, buffer->delay_ticks);
    while (buffer->count > 0 && buffer->frames[buffer->first].tick + buffer->delay_ticks <= tick)
        show_oldest(buffer);
    if (tick % TICKS_PER_SNAPSHOT != 0)
        return;

    bool room_for_list = earn_share(&buffer->lists);
    if (!earn_share(&buffer->scenes))
        return;
    DelayedFrame *frame = &buffer->frames[(buffer->first + buffer->count++) % buffer->capacity];
    *frame = (DelayedFrame){.tick = tick};
    keep_scenes(buffer, frame, live, watched_count);
    if (buffer->list_wanted && room_for_list)
        keep_list(buffer, frame, &live->list);
    buffer->bytes += frame->bytes;
}

const SpectatorFrame *delay_buffer_frame(const DelayBuffer *buffer)
{
    return &buffer->showing.content;
}

int delay_buffer_wait_ticks(const DelayBuffer *buffer)
{
    bool started = buffer->showing.content.scenes != NULL;
    return started ? 0 : max_int(buffer->delay_ticks - buffer->ticks_run, 1);
}

int delay_buffer_scene_wait_ticks(const DelayBuffer *buffer, Tick since)
{
    if (!buffer->showing.partial || buffer->showing.tick > since)
        return 0;
    return max_int((int)(since + buffer->delay_ticks - buffer->tick), 1);
}

size_t delay_buffer_bytes(const DelayBuffer *buffer)
{
    return buffer->bytes;
}
