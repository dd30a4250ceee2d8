#include "server/watch/programme.h"

#include <stdlib.h>
#include <string.h>

#include "common/util.h"

/* Their place in the index, or the empty one that would be theirs. */
static Sighted *place_for(const Programme *programme, PilotId id)
{
    const uint32_t golden_ratio = 2654435769U; /* scatters ids, which come in runs */
    int place = (int)((uint64_t)(id * golden_ratio) * programme->index_size >> 32);
    while (programme->index[place].id != id && programme->index[place].id != NO_PILOT)
        place = (place + 1) % programme->index_size;
    return &programme->index[place];
}

static Sighted *list_pilot(Programme *programme, PilotId id)
{
    Sighted *sighted = place_for(programme, id);
    sighted->id = id;
    return sighted;
}

void programme_index(Programme *programme)
{
    int listings = programme->roll.count;
    for (int i = 0; i < programme->scene_count; i++)
        listings += programme->scenes[i]->pilot_count;
    free(programme->index);
    programme->index_size = 2 * listings + 1;
    programme->index = allocate(programme->index_size, sizeof(Sighted));

    for (int i = 0; i < programme->roll.count; i++)
        list_pilot(programme, programme->roll.entries[i].id)->entry = &programme->roll.entries[i];
    for (int place = 0; place < programme->scene_count; place++) {
        const Scene *scene = programme->scenes[place];
        for (int i = 0; i < scene->pilot_count; i++) {
            if (scene->pilots[i].anonymous)
                continue;
            Sighted *sighted = list_pilot(programme, scene->pilots[i].id);
            *sighted = (Sighted){sighted->id, sighted->entry, &scene->pilots[i], scene, place};
        }
    }
}

Sighted programme_find(const Programme *programme, PilotId id)
{
    return programme->index && id != NO_PILOT ? *place_for(programme, id) : (Sighted){0};
}

PilotId roll_id_of(const Roll *roll, const char *name)
{
    for (int i = 0; i < roll->count; i++)
        if (strcmp(roll->entries[i].pilot.name, name) == 0)
            return roll->entries[i].id;
    return NO_PILOT;
}

/* One frame is kept for each snapshot that will be made of it. */
typedef struct {
    Tick tick;
    Programme programme;
    bool roll_fresh;
    size_t bytes;
} ReelFrame;

struct Reel {
    int delay_ticks, ticks_turned;
    ReelFrame *frames; /* a ring of those that are not yet due */
    int first, count, capacity;
    bool roll_owed;
    Programme showing;
    size_t bytes;
};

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
    return reel;
}

void reel_destroy(Reel *reel)
{
    for (int i = 0; i < reel->count; i++)
        free_programme(&reel->frames[(reel->first + i) % reel->capacity].programme);
    free_programme(&reel->showing);
    free(reel->frames);
    free(reel);
}

static void show_oldest(Reel *reel)
{
    ReelFrame *frame = &reel->frames[reel->first];
    if (!frame->roll_fresh) {
        frame->programme.roll = reel->showing.roll;
        reel->showing.roll = (Roll){0};
    }
    free_programme(&reel->showing);
    reel->showing = frame->programme;
    programme_index(&reel->showing);
    reel->bytes -= frame->bytes;
    reel->first = (reel->first + 1) % reel->capacity;
    reel->count--;
}

/* Three quarters of the room is shared evenly among the frames' scenes. The rest is for rolls. */
static void keep(Reel *reel, Tick tick, const Programme *live)
{
    ReelFrame *frame = &reel->frames[(reel->first + reel->count++) % reel->capacity];
    *frame = (ReelFrame){.tick = tick};
    Programme *copy = &frame->programme;
    copy->scenes = (const Scene **)allocate(live->scene_count + 1, sizeof(Scene *));
    size_t share = (size_t)REEL_BYTES_MAX / 4 * 3 / reel->capacity;
    for (int i = 0; i < live->scene_count; i++) {
        size_t bytes = scene_bytes(live->scenes[i]);
        if (frame->bytes + bytes > share)
            continue;
        frame->bytes += bytes;
        copy->scenes[copy->scene_count++] = copy_scene(live->scenes[i]);
    }
    size_t roll_bytes = live->roll.count * sizeof(RollEntry);
    if (reel->roll_owed && reel->bytes + frame->bytes + roll_bytes <= REEL_BYTES_MAX) {
        copy->roll.entries = copy_items(live->roll.entries, live->roll.count, sizeof(RollEntry));
        copy->roll.count = live->roll.count;
        frame->bytes += roll_bytes;
        frame->roll_fresh = true;
        reel->roll_owed = false;
    }
    reel->bytes += frame->bytes;
}

void reel_turn(Reel *reel, Tick tick, const Programme *live, bool roll_fresh)
{
    reel->roll_owed |= roll_fresh || reel->ticks_turned == 0;
    reel->ticks_turned = min_int(reel->ticks_turned + 1, reel->delay_ticks);
    while (reel->count > 0 && reel->frames[reel->first].tick + reel->delay_ticks <= tick)
        show_oldest(reel);
    if (tick % TICKS_PER_SNAPSHOT == 0)
        keep(reel, tick, live);
}

const Programme *reel_programme(const Reel *reel)
{
    return &reel->showing;
}

int reel_wait_ticks(const Reel *reel)
{
    return reel->delay_ticks - reel->ticks_turned;
}

size_t reel_bytes(const Reel *reel)
{
    return reel->bytes;
}
