#include "server/watch/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "common/util.h"
#include "server/game/mode.h"

enum { HAND_OVER_TICKS = TICKS_PER_SECOND / 4 }; /* as much as a crash can lose */

static void hand_over(Recorder *recorder, const Game *game)
{
    const Library *library = &game->host.library;
    if (recorder->tape.size > 0)
        library->write(library->context, recorder->tape.bytes, recorder->tape.size);
    recorder->bytes_written += recorder->tape.size;
    recorder->tape.size = 0;
}

void recorder_end(Recorder *recorder, Game *game)
{
    if (!recorder->tape.rolling)
        return;
    hand_over(recorder, game);
    game->host.library.end(game->host.library.context);
    recorder->tape.rolling = false;
    free(recorder->still);
    recorder->still = NULL;
}

void recorder_begin(Recorder *recorder, Game *game)
{
    recorder_end(recorder, game);
    if (!game->settings->match.record || !game->host.library.begin)
        return;
    Message welcome = {MSG_WELCOME, .welcome = {game->settings->server.mode, .spectator = true}};
    text_make_plain(game->settings->server.name, welcome.welcome.server_name, SERVER_NAME_SIZE);
    recorder_hear(recorder, game, &welcome);
    recorder->still = allocate(1, sizeof(Still));
    recorder->bytes_written = 0;
    game->host.library.begin(game->host.library.context);
    tape_start(&recorder->tape, game->tick);
}

void recorder_hear(Recorder *recorder, const Game *game, const Message *message)
{
    tape_add_message(&recorder->tape, game->tick, message);
}

static Pose pose_of(const Scene *scene, Slot slot)
{
    return frame_pose_in(&scene->anchor, &scene->objects[slot].mover.pose);
}

static void note_hit(Tape *tape, const Scene *scene, const Event *event)
{
    const ScenePilot *victim = scene_find_pilot(scene, event->pilot);
    const ScenePilot *attacker = scene_find_pilot(scene, event->blow.by);
    if (!victim)
        return;
    TapedHit hit = {.cause = event->blow.cause,
                    .damage = (uint16_t)clamp_int(event->blow.amount, 0, UINT16_MAX)};
    memcpy(hit.victim, victim->name, NAME_SIZE);
    if (attacker)
        memcpy(hit.attacker, attacker->name, NAME_SIZE);
    tape_add_hit(tape, scene->tick, hit);
}

static void note_blast(Still *still, const Scene *scene, const Event *event)
{
    if (still->blast_count < STILL_BLASTS_MAX && event->object.slot < scene->slot_count)
        still->blasts[still->blast_count++] =
            (StillBlast){event->type, pose_of(scene, event->object.slot), 0, event->object.serial};
}

static void age_blasts(Still *still)
{
    int kept = 0;
    for (int i = 0; i < still->blast_count; i++)
        if (++still->blasts[i].age_ticks < STILL_BLAST_TICKS)
            still->blasts[kept++] = still->blasts[i];
    still->blast_count = kept;
}

static StillObject still_object_of(const Scene *scene, Slot slot)
{
    const SceneObject *object = &scene->objects[slot];
    StillObject kept = {.slot = slot,
                        .type = object->type,
                        .marks = object->marks | (object->menace ? MARK_HOSTILE : 0),
                        .view = object->mover.input.view,
                        .pose = pose_of(scene, slot),
                        .motion = object->mover.motion};
    if (object->crew != NO_CREW) {
        const ScenePilot *pilot = &scene->pilots[object->crew];
        memcpy(kept.name, pilot->name, NAME_SIZE);
        kept.has_dials = true;
        kept.robot = pilot->robot;
        kept.side = pilot->side;
        kept.handling = helm_handling(object->mover.helm);
        kept.cockpit = pilot->cockpit;
    }
    return kept;
}

/* A pilot's wreck stays in, for the camera that is with them. */
static void take_still(Recorder *recorder, const Scene *scene)
{
    Still *still = recorder->still;
    still->object_count = 0;
    for (int slot = 0; slot < scene->slot_count; slot++) {
        const SceneObject *object = &scene->objects[slot];
        if (object->serial != 0 && (!object->wrecked || object->crew != NO_CREW))
            still->objects[still->object_count++] = still_object_of(scene, (Slot)slot);
    }
    tape_add_still(&recorder->tape, scene->tick, still);
}

void recorder_see(Recorder *recorder, Game *game, const Scene *scene)
{
    Tape *tape = &recorder->tape;
    if (!tape->rolling)
        return;
    if (!scene->paused)
        age_blasts(recorder->still);
    for (int i = 0; i < scene->event_count; i++) {
        if (scene->events[i].kind == EVENT_HIT)
            note_hit(tape, scene, &scene->events[i]);
        else if (scene->events[i].kind == EVENT_DESTROYED)
            note_blast(recorder->still, scene, &scene->events[i]);
    }
    Tick into = scene->tick - tape->first;
    if (into % TICKS_PER_STILL == 0)
        take_still(recorder, scene);
    if (into % HAND_OVER_TICKS != 0)
        return;

    /* It stops while there is still room for twice the last lot. */
    size_t lot = tape->size;
    size_t room = ((size_t)game->settings->match.record_limit_mb << 20) / RECORDINGS_IN_LIMIT;
    hand_over(recorder, game);
    if (recorder->bytes_written + 2 * lot > room)
        recorder_begin(recorder, game);
}

void recorder_free(Recorder *recorder, Game *game)
{
    recorder_end(recorder, game);
    tape_free(&recorder->tape);
}
