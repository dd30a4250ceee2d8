#include "client/net/rollback.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum {
    ASK_AGAIN_TICKS = TICKS_PER_SECOND,
    NEAR_MISS_RANGE = 4096, /* errors in objects further away are left out of the statistics */
};

void rollback_restart(Rollback *rollback, Tick tick)
{
    remote_objects_free(&rollback->others);
    rollback->explosion_count = 0;
    rollback->tick = tick;
    rollback->ship = (ViewerShip){.slot = SLOT_NONE};
    rollback->last_shot = tick - TICKS_PER_BEAT;
}

void rollback_free(Rollback *rollback)
{
    remote_objects_free(&rollback->others);
    free(rollback->contacts);
    *rollback = (Rollback){0};
}

static void explode(Rollback *rollback, ObjectType type, const Pose *pose)
{
    uint32_t number = rollback->explosion_count++;
    rollback->explosions[number % EXPLOSIONS_MAX] = (Explosion){
        {type, *pose, 0, (uint32_t)rollback->tick * EXPLOSIONS_MAX + number}, rollback->tick};
}

static void apply_departure(Rollback *rollback, const Departure *departure)
{
    RemoteObject *object = remote_objects_find(&rollback->others, departure->slot);
    if (!object)
        return;
    if (departure->exploded && !object->exploded)
        explode(rollback, object->type, &object->track.shown);
    remote_objects_remove(&rollback->others, object);
}

static void carry_forward(const Rollback *rollback, Mover *mover, Tick from)
{
    for (Tick tick = from + 1; tick <= rollback->tick && !rollback->paused; tick++)
        mover_step(mover, tick);
}

static void set_appearance(RemoteObject *object, ObjectType type, uint8_t marks)
{
    if ((object->marks ^ marks) & MARK_FRIEND)
        object->label = (NameLabel){0}; /* a scrambled name is known only within the wing */
    object->type = type;
    object->marks = marks | (object->last_tick ? MARK_STRUCK : 0);
}

static double apply_record(Rollback *rollback, const ObjectRecord *record, const Pose *viewer,
                           Tick tick)
{
    RemoteObject *object = remote_objects_find(&rollback->others, record->slot);
    Mover mover = record->mover;
    mover.pose = frame_pose_out(viewer, &mover.pose);
    carry_forward(rollback, &mover, tick);
    if (!object) {
        object = remote_objects_add(&rollback->others, record->slot);
        track_place(&object->track, &mover);
    }
    double miss = track_correct(&object->track, &mover);
    bool worth_reporting =
        !object->rough && vec_length(record->mover.pose.position) < NEAR_MISS_RANGE;
    if (record->fuse_ticks > 0)
        object->last_tick = tick + record->fuse_ticks;
    set_appearance(object, record->type, record->marks);
    object->rough = false;
    return worth_reporting ? miss : 0;
}

/* A blip has no roll, and no heading when it is at rest. Those keep their old values. */
static void apply_blip(Rollback *rollback, const BlipRecord *blip, const Pose *window, Tick tick)
{
    RemoteObject *object = remote_objects_find(&rollback->others, blip->slot);
    const Pose *old = object ? &object->track.shown : window;
    Vec3 nose = blip->speed > 0 ? frame_direction_out(window, blip->heading) : old->nose;
    Mover mover = {.pose = pose_facing(frame_point_out(window, blip->position), nose, old->roof),
                   .motion = {.speed = blip->speed},
                   .helm = HELM_UNPILOTED};
    carry_forward(rollback, &mover, tick);
    if (!object) {
        object = remote_objects_add(&rollback->others, blip->slot);
        track_place(&object->track, &mover);
    }
    track_correct(&object->track, &mover);
    set_appearance(object, blip->type, blip->marks);
    object->rough = true;
}

static bool step_gun(Cockpit *cockpit, const Input *input)
{
    return gun_step(&cockpit->gun, cockpit->lasers[input->view], input->held & HELD_FIRE);
}

static void replay_inputs(Rollback *rollback, Mover *mover, Tick from, const InputLog *log)
{
    mover->input = *input_log_at(log, rollback->tick);
    for (Tick tick = from + 1; tick <= rollback->tick && !rollback->paused; tick++) {
        mover->input = *input_log_at(log, tick);
        mover_step(mover, tick);
        step_gun(&rollback->ship.cockpit, &mover->input);
    }
}

static double apply_viewer(Rollback *rollback, const Snapshot *snapshot, Tick tick,
                           const InputLog *log)
{
    bool was_wrecked = rollback->ship.cockpit.lamps & LAMP_WRECKED;
    bool wrecked = snapshot->ship.cockpit.lamps & LAMP_WRECKED;
    bool same_ship = rollback->ship.slot == snapshot->ship.slot && (wrecked || !was_wrecked);
    rollback->seat = snapshot->seat;
    rollback->ship = snapshot->ship;
    rollback->last_tick = snapshot->ship.fuse_ticks > 0 ? tick + snapshot->ship.fuse_ticks : 0;

    Mover mover = snapshot->viewer;
    if (snapshot->seat == SEAT_PILOT)
        replay_inputs(rollback, &mover, tick, log);
    else
        carry_forward(rollback, &mover, tick);

    if (snapshot->seat == SEAT_PASSENGER) {
        /* Whoever is flying, a passenger may look out of any window. */
        View view = input_log_at(log, rollback->tick)->view;
        rollback->ship.firing &= view == mover.input.view;
        mover.input.view = view;
    }

    if (!same_ship) {
        rollback->own_label = (NameLabel){0};
        track_place(&rollback->own, &mover);
        return 0;
    }
    if (wrecked && !was_wrecked)
        explode(rollback, snapshot->ship.type, &mover.pose);
    double miss = track_correct(&rollback->own, &mover);
    return snapshot->seat == SEAT_PILOT ? miss : 0;
}

static void apply_name(Rollback *rollback, const Snapshot *snapshot)
{
    bool own = snapshot->seat != SEAT_CAMERA && snapshot->named == rollback->ship.slot;
    RemoteObject *object = remote_objects_find(&rollback->others, snapshot->named);
    if (!own && !object)
        return;
    NameLabel *label = own ? &rollback->own_label : &object->label;
    label->known = true;
    memcpy(label->text, snapshot->name, sizeof label->text);
}

PredictionErrors rollback_apply(Rollback *rollback, const Snapshot *snapshot, Tick tick,
                                const InputLog *log)
{
    rollback->paused = snapshot->paused;
    PredictionErrors misses = {.own = apply_viewer(rollback, snapshot, tick, log)};
    for (int i = 0; i < snapshot->departure_count; i++)
        apply_departure(rollback, &snapshot->departures[i]);
    for (int i = 0; i < snapshot->record_count; i++) {
        double miss = apply_record(rollback, &snapshot->records[i], &snapshot->viewer.pose, tick);
        misses.others = fmax(misses.others, miss);
    }
    Pose window = frame_window(&snapshot->viewer.pose, snapshot->blip_view);
    for (int i = 0; i < snapshot->blip_count; i++)
        apply_blip(rollback, &snapshot->blips[i], &window, tick);
    if (snapshot->named != SLOT_NONE)
        apply_name(rollback, snapshot);
    return misses;
}

static bool past(const Rollback *rollback, Tick last_tick)
{
    return last_tick != 0 && rollback->tick > last_tick;
}

static void step_object(Rollback *rollback, RemoteObject *object)
{
    object->exploded = past(rollback, object->last_tick);
    if (object->exploded)
        explode(rollback, object->type, &object->track.shown);
    else
        track_step(&object->track, rollback->tick);
}

bool rollback_step(Rollback *rollback, const Input *input)
{
    rollback->tick++;
    if (rollback->paused)
        return false;
    for (int i = 0; i < rollback->others.count; i++)
        if (!rollback->others.all[i].exploded)
            step_object(rollback, &rollback->others.all[i]);

    bool piloting = rollback->seat == SEAT_PILOT;
    if (piloting)
        rollback->own.mover.input = *input;
    track_step(&rollback->own, rollback->tick);
    if (!piloting || past(rollback, rollback->last_tick) ||
        !step_gun(&rollback->ship.cockpit, input))
        return false;
    rollback->last_shot = rollback->tick;
    return true;
}

bool rollback_has_ship_in_sights(const Rollback *rollback)
{
    Pose window = frame_window(&rollback->own.shown, rollback->own.mover.input.view);
    for (int i = 0; i < rollback->others.count; i++) {
        const RemoteObject *object = &rollback->others.all[i];
        if (!object->exploded && object_kind(object->type) == KIND_SHIP &&
            !(object->marks & (MARK_PROTECTED | MARK_FRIEND)) &&
            laser_in_sights(frame_point_in(&window, object->track.shown.position),
                            object_spec(object->type)->target_radius))
            return true;
    }
    return false;
}

static bool ask(NameLabel *label, Tick now)
{
    if (label->known || (label->asked != 0 && now - label->asked < ASK_AGAIN_TICKS))
        return false;
    label->asked = now;
    return true;
}

Slot rollback_next_name_request(Rollback *rollback)
{
    if (rollback->seat != SEAT_CAMERA && ask(&rollback->own_label, rollback->tick))
        return rollback->ship.slot;
    for (int i = 0; i < rollback->others.count; i++) {
        RemoteObject *object = &rollback->others.all[i];
        if ((object->marks & MARK_PILOT) && !object->rough && ask(&object->label, rollback->tick))
            return object->slot;
    }
    return SLOT_NONE;
}

static void show_objects(Rollback *rollback, ViewState *view_state, double share)
{
    const RemoteObjects *others = &rollback->others;
    while (rollback->contact_capacity < others->count)
        rollback->contacts = array_reserve(rollback->contacts, rollback->contact_capacity,
                                           &rollback->contact_capacity, sizeof(Contact));
    view_state->contacts = rollback->contacts;
    for (int slot = 0; slot < others->slots_used; slot++) {
        const RemoteObject *object = remote_objects_find(others, (Slot)slot);
        if (!object || object->exploded)
            continue;
        Pose pose = track_between(&object->track, share);
        rollback->contacts[view_state->contact_count++] =
            (Contact){.slot = (Slot)slot,
                      .type = object->type,
                      .pose = frame_pose_in(&view_state->viewer, &pose),
                      .speed = mover_speed(&object->track.mover),
                      .roll = object->track.mover.motion.roll,
                      .marks = object->marks,
                      .view = object->track.mover.input.view,
                      .name = object->label.text};
    }
}

static void show_blasts(Rollback *rollback, ViewState *view_state)
{
    view_state->blasts = rollback->blasts;
    for (uint32_t i = 0; i < rollback->explosion_count && i < EXPLOSIONS_MAX; i++) {
        const Explosion *explosion = &rollback->explosions[i];
        Blast blast = explosion->blast;
        blast.age_s = fmax(view_state->time_s - (double)explosion->started / TICKS_PER_SECOND, 0);
        blast.pose = frame_pose_in(&view_state->viewer, &blast.pose);
        if (blast.age_s < BLAST_SECONDS)
            rollback->blasts[view_state->blast_count++] = blast;
    }
}

ViewState *rollback_view_state(Rollback *rollback, double share)
{
    const Mover *own = &rollback->own.mover;
    double moved = rollback->paused ? 1 : share;
    ViewState *view_state = &rollback->view_state;
    *view_state = (ViewState){
        .time_s = ((double)rollback->tick - 1 + share) / TICKS_PER_SECOND,
        .viewer = track_between(&rollback->own, moved),
        .aboard = rollback->seat != SEAT_CAMERA,
        .slot = rollback->ship.slot,
        .type = rollback->ship.type,
        .name = rollback->own_label.text,
        .handling = helm_handling(own->helm),
        .motion = own->motion,
        .cockpit = rollback->ship.cockpit,
        .view = own->input.view,
        .firing = rollback->seat == SEAT_PILOT
                      ? rollback->tick - rollback->last_shot < TICKS_PER_BEAT
                      : rollback->ship.firing,
    };
    show_objects(rollback, view_state, moved);
    show_blasts(rollback, view_state);
    return view_state;
}
