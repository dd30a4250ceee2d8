#include "server/watch/reel.h"

#include <stdlib.h>
#include <string.h>

#include "common/util.h"

/* The eighth that is left is for the frame on show, and the newest, which is not yet paid for. */
enum { SCENES_BYTES = REEL_BYTES / 4 * 3, ROLLS_BYTES = REEL_BYTES / 8 };

typedef struct {
    Tick tick;
    Programme programme;
    bool roll_fresh;
    bool partial; /* some scene was left out */
    size_t bytes;
} ReelFrame;

/* A share of the room is earned with each snapshot. What takes several must wait for them. */
typedef struct {
    size_t share_bytes;
    int shares_owed;
} Allowance;

struct Reel {
    int delay_ticks, ticks_turned;
    Tick tick;
    ReelFrame *frames; /* a ring of those that are not yet due */
    int first, count, capacity;
    Allowance scenes, rolls;
    bool roll_wanted;
    ReelFrame showing;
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
           blocks_for(scene->slot_count) * sizeof(SpotBlock) +
           scene->pilot_count * sizeof(ScenePilot);
}

/* Snapshots have no use for events. */
static Scene *copy_scene(const Scene *scene)
{
    Scene *copy = copy_items(scene, 1, sizeof *scene);
    copy->objects = copy_items(scene->objects, scene->slot_count, sizeof(SceneObject));
    copy->spots = copy_items(scene->spots, blocks_for(scene->slot_count), sizeof(SpotBlock));
    copy->pilots = copy_items(scene->pilots, scene->pilot_count, sizeof(ScenePilot));
    copy->events = NULL;
    copy->event_count = 0;
    return copy;
}

static void free_programme(Programme *programme)
{
    for (int i = 0; i < programme->scene_count; i++) {
        scene_free((Scene *)programme->scenes[i]);
        free((Scene *)programme->scenes[i]);
    }
    free((void *)programme->scenes);
    free(programme->roll.entries);
    free(programme->index);
}

Reel *reel_create(int delay_ticks)
{
    Reel *reel = allocate(1, sizeof *reel);
    reel->delay_ticks = delay_ticks;
    reel->capacity = delay_ticks / TICKS_PER_SNAPSHOT + 1;
    reel->frames = allocate(reel->capacity, sizeof(ReelFrame));
    reel->scenes.share_bytes = SCENES_BYTES / reel->capacity;
    reel->rolls.share_bytes = ROLLS_BYTES / reel->capacity;
    reel->roll_wanted = true;
    return reel;
}

void reel_destroy(Reel *reel)
{
    for (int i = 0; i < reel->count; i++)
        free_programme(&reel->frames[(reel->first + i) % reel->capacity].programme);
    free_programme(&reel->showing.programme);
    free(reel->frames);
    free(reel);
}

static void show_oldest(Reel *reel)
{
    ReelFrame *frame = &reel->frames[reel->first];
    Programme *shown = &reel->showing.programme;
    if (!frame->roll_fresh) {
        frame->programme.roll = shown->roll;
        shown->roll = (Roll){0};
    }
    free_programme(shown);
    reel->showing = *frame;
    programme_index(shown);
    reel->bytes -= frame->bytes;
    reel->first = (reel->first + 1) % reel->capacity;
    reel->count--;
}

static void keep_scenes(Reel *reel, ReelFrame *frame, const Programme *live, int watched_count)
{
    size_t watched_bytes = 0;
    for (int i = 0; i < watched_count; i++)
        watched_bytes += scene_bytes(live->scenes[i]);
    size_t room = spend_shares(&reel->scenes, watched_bytes);

    Programme *copy = &frame->programme;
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

static void keep_roll(Reel *reel, ReelFrame *frame, const Roll *roll)
{
    size_t bytes = roll->count * sizeof(RollEntry);
    spend_shares(&reel->rolls, bytes);
    frame->programme.roll =
        (Roll){copy_items(roll->entries, roll->count, sizeof(RollEntry)), roll->count};
    frame->bytes += bytes;
    frame->roll_fresh = true;
    reel->roll_wanted = false;
}

void reel_turn(Reel *reel, Tick tick, const Programme *live, int watched_count, bool roll_fresh)
{
    reel->tick = tick;
    reel->roll_wanted |= roll_fresh;
    reel->ticks_turned = min_int(reel->ticks_turned + 1, reel->delay_ticks);
    while (reel->count > 0 && reel->frames[reel->first].tick + reel->delay_ticks <= tick)
        show_oldest(reel);
    if (tick % TICKS_PER_SNAPSHOT != 0)
        return;

    bool room_for_roll = earn_share(&reel->rolls);
    if (!earn_share(&reel->scenes))
        return;
    ReelFrame *frame = &reel->frames[(reel->first + reel->count++) % reel->capacity];
    *frame = (ReelFrame){.tick = tick};
    keep_scenes(reel, frame, live, watched_count);
    if (reel->roll_wanted && room_for_roll)
        keep_roll(reel, frame, &live->roll);
    reel->bytes += frame->bytes;
}

const Programme *reel_programme(const Reel *reel)
{
    return &reel->showing.programme;
}

int reel_wait_ticks(const Reel *reel)
{
    bool started = reel->showing.programme.scenes != NULL;
    return started ? 0 : max_int(reel->delay_ticks - reel->ticks_turned, 1);
}

int reel_scene_wait_ticks(const Reel *reel, Tick since)
{
    if (!reel->showing.partial || reel->showing.tick > since)
        return 0;
    return max_int((int)(since + reel->delay_ticks - reel->tick), 1);
}

size_t reel_bytes(const Reel *reel)
{
    return reel->bytes;
}
