#include "client/audio/sound_triggers.h"

#include <string.h>

#include "common/base/util.h"

enum {
    LOW_ENERGY = 50,
    HEAT_JITTER_MAX = 2 * HEAT_STEPS, /* what a rollback can add to a gun that has not fired */
    HALF_GAIN_DISTANCE = 4000,
    JUMP_DISTANCE_MIN = 4000, /* far more than a ship flies between two frames */
};

static const double FRAME_GAP_MAX_S = 1;   /* a longer one is a seek or a stall */
static const double REWIND_MAX_S = 0.25;   /* the link's clock may step back this much */
static const double BLAST_FRESH_S = 1;     /* an older one went off before we came in range */
static const double SHOT_INTERVAL_S = 0.3; /* of another ship's laser, while it stays lit */
static const double STEREO_WIDTH = 0.85;   /* the far ear still hears something */
static const double WARNING_INTERVAL_S = 0.7, ECM_INTERVAL_S = 0.5, LOW_ENERGY_INTERVAL_S = 3;

static void add_cue(SoundTriggers *triggers, Cue cue)
{
    if (triggers->cue_count < TRIGGERED_CUES_MAX)
        triggers->cues[triggers->cue_count++] = cue;
}

static void cue_centred(SoundTriggers *triggers, Sound sound)
{
    add_cue(triggers, (Cue){sound, 0, 1});
}

/* Plays a sound at a position. It is panned relative to the current view, not to the ship's
 * nose. */
static void cue_at(SoundTriggers *triggers, const ViewState *view_state, Sound sound, Vec3 position)
{
    if (!vec_in_box(position, SCANNER_RANGE))
        return;
    Pose window = frame_of_view(view_state->aboard ? view_state->view : VIEW_FRONT);
    double pan = STEREO_WIDTH * vec_normalize(frame_point_in(&window, position)).x;
    add_cue(triggers, (Cue){sound, pan, 1 / (1 + vec_length(position) / HALF_GAIN_DISTANCE)});
}

/* True at most once in each interval. */
static bool interval_elapsed(double *due_s, double now_s, double interval_s)
{
    if (now_s < *due_s)
        return false;
    *due_s = now_s + interval_s;
    return true;
}

static void detect_other_lasers(SoundTriggers *triggers, const ViewState *view_state)
{
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        if (contact->marks & MARK_FIRING && interval_elapsed(&triggers->shot_at_s[contact->slot],
                                                             view_state->time_s, SHOT_INTERVAL_S))
            cue_at(triggers, view_state, SOUND_OTHER_LASER, contact->pose.position);
    }
}

/* Records a blast and returns true, unless it has been played already. If the table is full, the
 * blast is skipped, since it would otherwise be played again in every frame. */
static bool record_blast(SoundTriggers *triggers, const Blast *blast, double now_s)
{
    PlayedBlast *spare = NULL;
    for (PlayedBlast *played = triggers->blasts; played < triggers->blasts + PLAYED_BLASTS_MAX;
         played++)
        if (played->until_s <= now_s)
            spare = played;
        else if (played->seed == blast->seed)
            return false;
    if (spare)
        *spare = (PlayedBlast){blast->seed, now_s + BLAST_FRESH_S + REWIND_MAX_S};
    return spare != NULL;
}

static void detect_blasts(SoundTriggers *triggers, const ViewState *view_state)
{
    for (int i = 0; i < view_state->blast_count; i++) {
        const Blast *blast = &view_state->blasts[i];
        if (blast->age_s > BLAST_FRESH_S || !record_blast(triggers, blast, view_state->time_s))
            continue;
        bool small = object_spec(blast->type)->size <= SIZE_VERY_SMALL;
        cue_at(triggers, view_state, small ? SOUND_SMALL_EXPLOSION : SOUND_EXPLOSION,
               blast->pose.position);
    }
}

/* A shot is detected by the rise in heat, because a beam can start and end between two frames. */
static void detect_own_laser(SoundTriggers *triggers, const ViewState *view_state)
{
    static const Sound sounds[LASER_COUNT] = {
        [LASER_PULSE] = SOUND_PULSE_LASER,
        [LASER_BEAM] = SOUND_BEAM_LASER,
        [LASER_MILITARY] = SOUND_MILITARY_LASER,
        [LASER_MINING] = SOUND_MINING_LASER,
    };
    LaserKind laser = view_state->cockpit.lasers[view_state->view];
    if (laser != LASER_NONE &&
        view_state->cockpit.gun.heat > triggers->last.cockpit.gun.heat + HEAT_JITTER_MAX)
        cue_centred(triggers, sounds[laser]);
}

/* A hit stays in the cockpit's history for many frames, so hits are told apart by when they
 * landed. */
static void detect_hits_landing(SoundTriggers *triggers, const ViewState *view_state)
{
    static const double hits_apart_s = (TICKS_PER_BEAT - 1.5) / TICKS_PER_SECOND;
    uint32_t hits = view_state->cockpit.hits;
    if (hits == 0 || hits == triggers->last.cockpit.hits)
        return;
    double landed_s = view_state->time_s;
    for (; !(hits & 1); hits >>= 1)
        landed_s -= 1.0 / TICKS_PER_SECOND;
    if (landed_s > triggers->last_hit_s + hits_apart_s)
        cue_centred(triggers, SOUND_HIT_LANDED);
    triggers->last_hit_s = landed_s;
}

static void detect_damage(SoundTriggers *triggers, const Cockpit *was, const Cockpit *now)
{
    ShipHit harm = ship_hit_between(was, now);
    if (harm.hull)
        cue_centred(triggers, SOUND_HULL_HIT);
    else if (harm.fore || harm.aft)
        cue_centred(triggers, SOUND_SHIELD_HIT);
}

static void detect_missiles(SoundTriggers *triggers, const Cockpit *was, const Cockpit *now)
{
    if (now->missiles < was->missiles)
        cue_centred(triggers, SOUND_MISSILE_LAUNCH);
    else if (now->missile_state == MISSILE_LOCKED && was->missile_state != MISSILE_LOCKED)
        cue_centred(triggers, SOUND_MISSILE_LOCK);
    else if (now->missile_state == MISSILE_SEEKING && was->missile_state == MISSILE_STOWED)
        cue_centred(triggers, SOUND_MISSILE_ARMED);
}

static void repeat_alarm(SoundTriggers *triggers, const ViewState *view_state, Sound sound,
                         double interval_s)
{
    if (interval_elapsed(&triggers->repeat_at_s[sound], view_state->time_s, interval_s))
        cue_centred(triggers, sound);
}

static void detect_alarms(SoundTriggers *triggers, const ViewState *view_state)
{
    const Cockpit *cockpit = &view_state->cockpit;
    if (cockpit->lamps & LAMP_INCOMING)
        repeat_alarm(triggers, view_state, SOUND_MISSILE_WARNING, WARNING_INTERVAL_S);
    if (cockpit->lamps & LAMP_ECM)
        repeat_alarm(triggers, view_state, SOUND_ECM, ECM_INTERVAL_S);
    if (cockpit->energy < LOW_ENERGY)
        repeat_alarm(triggers, view_state, SOUND_LOW_ENERGY, LOW_ENERGY_INTERVAL_S);
    if (cockpit->countdown > 0 && cockpit->countdown != triggers->last.cockpit.countdown)
        cue_centred(triggers, SOUND_COUNTDOWN);
}

/* Hyperspace moves the ship too, but it follows a countdown or burns fuel. */
static void detect_jump(SoundTriggers *triggers, const ViewState *view_state)
{
    const ViewState *last = &triggers->last;
    if (!vec_within(view_state->viewer.position, last->viewer.position, JUMP_DISTANCE_MIN) &&
        last->cockpit.countdown == 0 &&
        view_state->cockpit.fuel_tenths >= last->cockpit.fuel_tenths)
        cue_centred(triggers, SOUND_JUMP);
}

static void detect_own_ship(SoundTriggers *triggers, const ViewState *view_state)
{
    const ViewState *last = &triggers->last;
    if (!view_state_flying(last) || !view_state->aboard || view_state->slot != last->slot)
        return;
    if (!view_state_flying(view_state)) {
        cue_centred(triggers, SOUND_EXPLOSION);
        return;
    }
    detect_own_laser(triggers, view_state);
    detect_hits_landing(triggers, view_state);
    detect_damage(triggers, &last->cockpit, &view_state->cockpit);
    detect_missiles(triggers, &last->cockpit, &view_state->cockpit);
    detect_alarms(triggers, view_state);
    detect_jump(triggers, view_state);
}

static Ambience ambience_of(const ViewState *view_state)
{
    if (!view_state_flying(view_state))
        return (Ambience){0};
    return (Ambience){
        .engine = true,
        .throttle = view_state_throttle(view_state),
        .waltz = view_state->cockpit.lamps & LAMP_AUTOPILOT,
    };
}

static bool view_state_follows(const ViewState *last, const ViewState *view_state)
{
    double gap_s = view_state->time_s - last->time_s;
    return gap_s > -REWIND_MAX_S && gap_s < FRAME_GAP_MAX_S;
}

void sound_triggers_update_own_ship(SoundTriggers *triggers, const ViewState *view_state)
{
    /* After a seek or a stall, differences from the previous frame are not new events. */
    if (triggers->has_last && (!view_state || !view_state_follows(&triggers->last, view_state)))
        memset(triggers, 0, sizeof *triggers);
    if (!view_state)
        return;

    triggers->cue_count = 0;
    triggers->ambience = ambience_of(view_state);
    detect_own_ship(triggers, view_state);

    triggers->has_last = true;
    triggers->last = *view_state;
    triggers->last.contacts = NULL;
    triggers->last.blasts = NULL;
}

void sound_triggers_update(SoundTriggers *triggers, const ViewState *view_state)
{
    sound_triggers_update_own_ship(triggers, view_state);
    if (!view_state)
        return;
    detect_blasts(triggers, view_state);
    detect_other_lasers(triggers, view_state);
}
