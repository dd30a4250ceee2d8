#include "server/snapshot/scene.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/prefetch.h"
#include "common/base/util.h"
#include "server/world/law.h"
#include "server/world/ship_systems.h"

static void make_room(Scene *scene, const Bubble *bubble)
{
    int had = scene->slot_capacity, need = bubble->slot_capacity;
    if (had < need) {
        scene->objects = array_grow(scene->objects, had, need, sizeof *scene->objects);
        scene->positions = array_grow(scene->positions, blocks_for(had), blocks_for(need),
                                      sizeof *scene->positions);
        scene->pilots = array_grow(scene->pilots, had, need, sizeof *scene->pilots);
        scene->slot_capacity = need;
    }
    had = scene->event_capacity;
    need = bubble->event_capacity;
    if (had < need) {
        scene->events = array_grow(scene->events, had, need, sizeof *scene->events);
        scene->event_capacity = need;
    }
}

static uint8_t common_marks(const Object *object)
{
    const Pilot *pilot = object->pilot;
    return (uint8_t)((pilot ? MARK_PILOT : 0) |
                     (pilot && pilot->systems.protected_ticks > 0 ? MARK_PROTECTED : 0) |
                     (object->firing_ticks > 0 ? MARK_FIRING : 0) |
                     (object->struck_ticks > 0 ? MARK_STRUCK : 0));
}

static int16_t publish_pilot(Scene *scene, const Object *ship)
{
    const Pilot *pilot = ship->pilot;
    ScenePilot *published = &scene->pilots[scene->pilot_count];
    *published = (ScenePilot){.id = pilot->id,
                              .slot = ship->self.slot,
                              .side = pilot->side,
                              .bot = pilot->bot,
                              .scrambled = privacy_key(pilot).scrambled,
                              .cockpit = ship_systems_cockpit(ship)};
    memcpy(published->name, pilot->commander.name, sizeof published->name);
    return (int16_t)scene->pilot_count++;
}

static void publish_grudges(SceneObject *published, const Bubble *bubble, const Object *object)
{
    for (int i = 0; i < GRUDGES_MAX && object->brain.grudges[i].ship.serial != 0; i++) {
        const Grudge *grudge = &object->brain.grudges[i];
        const Object *enemy = bubble_find(bubble, grudge->ship);
        published->holds_grudge = true;
        published->grudges[i] = enemy ? enemy->pilot->id : NO_PILOT;
        published->fired_on |= (uint8_t)(grudge->fired << i);
    }
}

static Trail extend_trail(const Trail *before, const Pose *anchor, const Mover *mover)
{
    const double leap_distance = 4096; /* further than anything flies between two scenes */
    Vec3 position = frame_point_in(anchor, mover->pose.position);
    Vec3 velocity = vec_scale(frame_direction_in(anchor, mover->pose.nose), mover_speed(mover));
    double swerve = vec_within(position, before->position, leap_distance)
                        ? vec_distance(velocity, before->velocity)
                        : LEAP_SWERVE;
    return (Trail){position, velocity, before->swerve + swerve};
}

static void publish_object(Scene *scene, const Bubble *bubble, const Object *object)
{
    const Object *target = bubble_find(bubble, object->target);
    const Object *hunter = bubble_find(bubble, object->hunter);
    SceneObject *published = &scene->objects[object->self.slot];
    *published = (SceneObject){
        .serial = object->self.serial,
        .type = object->type,
        .wrecked = object->life == LIFE_WRECKED,
        .fuse_ticks = object->fuse_ticks <= PILOT_FUSE_TICKS ? (uint8_t)object->fuse_ticks : 0,
        .hostile_to_all =
            bubble->rules.match && (object->pilot || (object->brain.roles & ROLE_PIRATE)),
        .truce = object->pilot && law_truce(bubble, object) != NOTICE_NONE,
        .hunter = hunter ? hunter->self.slot : SLOT_NONE,
        .marks = common_marks(object),
        .pilot_index = object->pilot ? publish_pilot(scene, object) : NO_PILOT_INDEX,
        .quarry = target && target->pilot ? target->pilot->id : NO_PILOT,
        .mover = object->mover,
        .trail = extend_trail(&published->trail, &bubble->anchor, &object->mover),
    };
    publish_grudges(published, bubble, object);
}

static void publish_position(Scene *scene, const Object *object)
{
    PositionBlock *block = &scene->positions[object->self.slot / BLOCK_SLOTS];
    int i = object->self.slot % BLOCK_SLOTS;
    Vec3 at = object_position(object);
    block->x[i] = (float)at.x;
    block->y[i] = (float)at.y;
    block->z[i] = (float)at.z;
    block->present |= slot_set_of(object->self.slot);
    block->landmarks |= object_is_landmark(object->type) ? slot_set_of(object->self.slot) : 0;
    block->tag[i] = tag_of(object->self.serial);
    block->side[i] = object->pilot ? object->pilot->side : NO_SIDE;
    block->public_side[i] = privacy_is_public(object->pilot) ? block->side[i] : NO_SIDE;
    block->swerve[i] = (uint16_t)(uint64_t)scene->objects[object->self.slot].trail.swerve;
    block->steady_ticks[i] = (float)(scene->tick - object->changed);
}

void scene_publish(Scene *scene, Bubble *bubble, Tick tick)
{
    make_room(scene, bubble);
    scene->bubble_id = bubble->id;
    scene->tick = tick;
    scene->paused = bubble->tick != tick;
    scene->anchor = bubble->anchor;
    scene->slot_count = bubble->slot_count;
    scene->pilot_count = 0;
    for (int block = 0; block < blocks_for(scene->slot_count); block++)
        scene->positions[block] = (PositionBlock){0};
    for (int slot = 0; slot < bubble->slot_count; slot++) {
        if (bubble->objects[slot]->life == LIFE_NONE)
            scene->objects[slot].serial = 0;
        else
            publish_object(scene, bubble, bubble->objects[slot]);
        if (object_present(bubble->objects[slot]))
            publish_position(scene, bubble->objects[slot]);
    }

    scene->event_count = bubble->event_count;
    for (int i = 0; i < bubble->event_count; i++)
        scene->events[i] = bubble->events[i];
    bubble->event_count = 0;
}

void scene_prefetch(const Scene *scene)
{
    prefetch(scene->objects, scene->slot_count * sizeof *scene->objects);
    prefetch(scene->positions, blocks_for(scene->slot_count) * sizeof *scene->positions);
    prefetch(scene->pilots, scene->pilot_count * sizeof *scene->pilots);
}

void scene_free(Scene *scene)
{
    free(scene->objects);
    free(scene->positions);
    free(scene->pilots);
    free(scene->events);
    *scene = (Scene){0};
}

const ScenePilot *scene_find_pilot(const Scene *scene, PilotId id)
{
    for (int i = 0; i < scene->pilot_count; i++)
        if (scene->pilots[i].id == id)
            return &scene->pilots[i];
    return NULL;
}
