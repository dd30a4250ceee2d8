#include "server/spectate/recorder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/core/mode.h"

enum { FLUSH_TICKS = TICKS_PER_SECOND / 4 }; /* the most that a crash can lose */

static void flush(Recorder *recorder, const Game *game)
{
    const RecordingStore *recording_store = &game->services.recording_store;
    if (recorder->writer.size > 0)
        recording_store->write(recording_store->context, recorder->writer.bytes,
                               recorder->writer.size);
    recorder->bytes_written += recorder->writer.size;
    recorder->writer.size = 0;
}

static void end_file(Recorder *recorder, Game *game)
{
    if (!recorder->writer.started)
        return;
    flush(recorder, game);
    game->services.recording_store.end(game->services.recording_store.context);
    recorder->writer.started = false;
    free(recorder->frame);
    recorder->frame = NULL;
}

void recorder_end(Recorder *recorder, Game *game)
{
    end_file(recorder, game);
    recorder->name[0] = '\0';
}

static void begin_file(Recorder *recorder, Game *game, char name[RECORDING_NAME_SIZE])
{
    end_file(recorder, game);
    Message welcome = {MSG_WELCOME, .welcome = {MODE_SHOWN_AS[game_mode(game)], .spectator = true}};
    text_make_plain(game->settings->server.name, welcome.welcome.server_name, SERVER_NAME_SIZE);
    recorder_add_message(recorder, game, &welcome);
    recorder->frame = allocate(1, sizeof(RecordingFrame));
    recorder->bytes_written = 0;
    game->services.recording_store.begin(game->services.recording_store.context, recorder->label,
                                         name);
    recording_writer_start(&recorder->writer, game->tick);
}

void recorder_begin(Recorder *recorder, Game *game, const char *label)
{
    snprintf(recorder->label, sizeof recorder->label, "%s", label);
    if (game->services.recording_store.begin)
        begin_file(recorder, game, recorder->name);
}

void recorder_add_message(Recorder *recorder, const Game *game, const Message *message)
{
    recording_writer_add_message(&recorder->writer, game->tick, message);
}

static Pose pose_of(const Scene *scene, Slot slot)
{
    return frame_pose_in(&scene->anchor, &scene->objects[slot].mover.pose);
}

static void record_hit(RecordingWriter *writer, const Scene *scene, const Event *event)
{
    const ScenePilot *victim = scene_find_pilot(scene, event->pilot);
    const ScenePilot *attacker = scene_find_pilot(scene, event->blow.by);
    if (!victim)
        return;
    RecordedHit hit = {.cause = event->blow.cause,
                       .damage = (uint16_t)clamp_int(event->blow.amount, 0, UINT16_MAX)};
    memcpy(hit.victim, victim->name, NAME_SIZE);
    if (attacker)
        memcpy(hit.attacker, attacker->name, NAME_SIZE);
    recording_writer_add_hit(writer, scene->tick, hit);
}

static void record_blast(RecordingFrame *frame, const Scene *scene, const Event *event)
{
    if (frame->blast_count < RECORDED_BLASTS_MAX && event->object.slot < scene->slot_count)
        frame->blasts[frame->blast_count++] = (RecordedBlast){
            event->type, pose_of(scene, event->object.slot), 0, event->object.serial};
}

static void age_blasts(RecordingFrame *frame)
{
    int kept = 0;
    for (int i = 0; i < frame->blast_count; i++)
        if (++frame->blasts[i].age_ticks < RECORDED_BLAST_TICKS)
            frame->blasts[kept++] = frame->blasts[i];
    frame->blast_count = kept;
}

static RecordedObject recorded_object_of(const Scene *scene, Slot slot)
{
    const SceneObject *object = &scene->objects[slot];
    RecordedObject kept = {.slot = slot,
                           .type = object->type,
                           .marks = object->marks | (object->hostile_to_all ? MARK_HOSTILE : 0),
                           .view = object->mover.input.view,
                           .pose = pose_of(scene, slot),
                           .motion = object->mover.motion};
    if (object->pilot_index != NO_PILOT_INDEX) {
        const ScenePilot *pilot = &scene->pilots[object->pilot_index];
        memcpy(kept.name, pilot->name, NAME_SIZE);
        kept.has_dials = true;
        kept.bot = pilot->bot;
        kept.side = pilot->side;
        kept.handling = helm_handling(object->mover.helm);
        kept.cockpit = pilot->cockpit;
    }
    return kept;
}

/* A pilot's wreck is kept, because a camera may still be following it. */
static void capture_frame(Recorder *recorder, const Scene *scene)
{
    RecordingFrame *frame = recorder->frame;
    frame->object_count = 0;
    for (int slot = 0; slot < scene->slot_count; slot++) {
        const SceneObject *object = &scene->objects[slot];
        if (object->serial != 0 && (!object->wrecked || object->pilot_index != NO_PILOT_INDEX))
            frame->objects[frame->object_count++] = recorded_object_of(scene, (Slot)slot);
    }
    recording_writer_add_frame(&recorder->writer, scene->tick, frame);
}

void recorder_add_scene(Recorder *recorder, Game *game, const Scene *scene)
{
    RecordingWriter *writer = &recorder->writer;
    if (!writer->started)
        return;
    if (!scene->paused)
        age_blasts(recorder->frame);
    for (int i = 0; i < scene->event_count; i++) {
        if (scene->events[i].kind == EVENT_HIT)
            record_hit(writer, scene, &scene->events[i]);
        else if (scene->events[i].kind == EVENT_DESTROYED)
            record_blast(recorder->frame, scene, &scene->events[i]);
    }
    Tick into = scene->tick - writer->first;
    if (into % TICKS_PER_RECORDING_FRAME == 0)
        capture_frame(recorder, scene);
    if (into % FLUSH_TICKS != 0)
        return;

    /* Start a new recording while this one still has room for two more batches of this size. */
    size_t batch_bytes = writer->size;
    size_t room = ((size_t)game->settings->match.record_limit_mb << 20) / RECORDINGS_IN_LIMIT;
    flush(recorder, game);
    if (recorder->bytes_written + 2 * batch_bytes > room)
        begin_file(recorder, game, (char[RECORDING_NAME_SIZE]){0});
}

void recorder_free(Recorder *recorder, Game *game)
{
    recorder_end(recorder, game);
    recording_writer_free(&recorder->writer);
}
