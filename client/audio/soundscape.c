#include "client/audio/soundscape.h"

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

static void add_cue(Soundscape *scape, Cue cue)
{
    if (scape->cue_count < SOUNDSCAPE_CUES_MAX)
        scape->cues[scape->cue_count++] = cue;
}

static void cue_aboard(Soundscape *scape, Sound sound)
{
    add_cue(scape, (Cue){sound, 0, 1});
}

/* Plays a sound at a position. It is panned relative to the current view, not to the ship's
 * nose. */
static void cue_outside(Soundscape *scape, const ViewState *view_state, Sound sound, Vec3 position)
{
    if (!vec_in_box(position, SCANNER_RANGE))
        return;
    Pose window = frame_of_view(view_state->aboard ? view_state->view : VIEW_FRONT);
    double pan = STEREO_WIDTH * vec_unit(frame_point_in(&window, position)).x;
    add_cue(scape, (Cue){sound, pan, 1 / (1 + vec_length(position) / HALF_GAIN_DISTANCE)});
}

/* True at most once in each interval. */
static bool falls_due(double *due_s, double now_s, double interval_s)
{
    if (now_s < *due_s)
        return false;
    *due_s = now_s + interval_s;
    return true;
}

static void hear_other_lasers(Soundscape *scape, const ViewState *view_state)
{
    for (int i = 0; i < view_state->contact_count; i++) {
        const Contact *contact = &view_state->contacts[i];
        if (contact->marks & MARK_FIRING &&
            falls_due(&scape->shot_at_s[contact->slot], view_state->time_s, SHOT_INTERVAL_S))
            cue_outside(scape, view_state, SOUND_OTHER_LASER, contact->pose.position);
    }
}

/* Records a blast and returns true, unless it has been played already. If the table is full, the
 * blast is skipped, since it would otherwise be played again in every frame. */
static bool note_blast(Soundscape *scape, const Blast *blast, double now_s)
{
    HeardBlast *spare = NULL;
    for (HeardBlast *heard = scape->blasts; heard < scape->blasts + SOUNDSCAPE_BLASTS_MAX; heard++)
        if (heard->until_s <= now_s)
            spare = heard;
        else if (heard->seed == blast->seed)
            return false;
    if (spare)
        *spare = (HeardBlast){blast->seed, now_s + BLAST_FRESH_S + REWIND_MAX_S};
    return spare != NULL;
}

static void hear_blasts(Soundscape *scape, const ViewState *view_state)
{
    for (int i = 0; i < view_state->blast_count; i++) {
        const Blast *blast = &view_state->blasts[i];
        if (blast->age_s > BLAST_FRESH_S || !note_blast(scape, blast, view_state->time_s))
            continue;
        bool small = object_spec(blast->type)->size <= SIZE_VERY_SMALL;
        cue_outside(scape, view_state, small ? SOUND_SMALL_EXPLOSION : SOUND_EXPLOSION,
                    blast->pose.position);
    }
}

/* A shot is detected by the rise in heat, because a beam can start and end between two frames. */
static void hear_own_laser(Soundscape *scape, const ViewState *view_state)
{
    static const Sound sounds[LASER_COUNT] = {
        [LASER_PULSE] = SOUND_PULSE_LASER,
        [LASER_BEAM] = SOUND_BEAM_LASER,
        [LASER_MILITARY] = SOUND_MILITARY_LASER,
        [LASER_MINING] = SOUND_MINING_LASER,
    };
    LaserKind laser = view_state->cockpit.lasers[view_state->view];
    if (laser != LASER_NONE &&
        view_state->cockpit.gun.heat > scape->last.cockpit.gun.heat + HEAT_JITTER_MAX)
        cue_aboard(scape, sounds[laser]);
}

/* A hit stays in the cockpit's history for many frames, so hits are told apart by when they
 * landed. */
static void hear_hits_landing(Soundscape *scape, const ViewState *view_state)
{
    static const double hits_apart_s = (TICKS_PER_BEAT - 1.5) / TICKS_PER_SECOND;
    uint32_t hits = view_state->cockpit.hits;
    if (hits == 0 || hits == scape->last.cockpit.hits)
        return;
    double landed_s = view_state->time_s;
    for (; !(hits & 1); hits >>= 1)
        landed_s -= 1.0 / TICKS_PER_SECOND;
    if (landed_s > scape->last_hit_s + hits_apart_s)
        cue_aboard(scape, SOUND_HIT_LANDED);
    scape->last_hit_s = landed_s;
}

static void hear_damage(Soundscape *scape, const Cockpit *was, const Cockpit *now)
{
    Harm harm = harm_between(was, now);
    if (harm.hull)
        cue_aboard(scape, SOUND_HULL_HIT);
    else if (harm.fore || harm.aft)
        cue_aboard(scape, SOUND_SHIELD_HIT);
}

static void hear_missiles(Soundscape *scape, const Cockpit *was, const Cockpit *now)
{
    if (now->missiles < was->missiles)
        cue_aboard(scape, SOUND_MISSILE_LAUNCH);
    else if (now->missile_state == MISSILE_LOCKED && was->missile_state != MISSILE_LOCKED)
        cue_aboard(scape, SOUND_MISSILE_LOCK);
    else if (now->missile_state == MISSILE_SEEKING && was->missile_state == MISSILE_STOWED)
        cue_aboard(scape, SOUND_MISSILE_ARMED);
}

static void repeat_alarm(Soundscape *scape, const ViewState *view_state, Sound sound,
                         double interval_s)
{
    if (falls_due(&scape->repeat_at_s[sound], view_state->time_s, interval_s))
        cue_aboard(scape, sound);
}

static void hear_alarms(Soundscape *scape, const ViewState *view_state)
{
    const Cockpit *cockpit = &view_state->cockpit;
    if (cockpit->lamps & LAMP_INCOMING)
        repeat_alarm(scape, view_state, SOUND_MISSILE_WARNING, WARNING_INTERVAL_S);
    if (cockpit->lamps & LAMP_ECM)
        repeat_alarm(scape, view_state, SOUND_ECM, ECM_INTERVAL_S);
    if (cockpit->energy < LOW_ENERGY)
        repeat_alarm(scape, view_state, SOUND_LOW_ENERGY, LOW_ENERGY_INTERVAL_S);
    if (cockpit->countdown > 0 && cockpit->countdown != scape->last.cockpit.countdown)
        cue_aboard(scape, SOUND_COUNTDOWN);
}

/* Hyperspace moves the ship too, but it follows a countdown or burns fuel. */
static void hear_jump(Soundscape *scape, const ViewState *view_state)
{
    const ViewState *last = &scape->last;
    if (!vec_within(view_state->viewer.position, last->viewer.position, JUMP_DISTANCE_MIN) &&
        last->cockpit.countdown == 0 &&
        view_state->cockpit.fuel_tenths >= last->cockpit.fuel_tenths)
        cue_aboard(scape, SOUND_JUMP);
}

static void hear_own_ship(Soundscape *scape, const ViewState *view_state)
{
    const ViewState *last = &scape->last;
    if (!view_state_flying(last) || !view_state->aboard || view_state->slot != last->slot)
        return;
    if (!view_state_flying(view_state)) {
        cue_aboard(scape, SOUND_EXPLOSION);
        return;
    }
    hear_own_laser(scape, view_state);
    hear_hits_landing(scape, view_state);
    hear_damage(scape, &last->cockpit, &view_state->cockpit);
    hear_missiles(scape, &last->cockpit, &view_state->cockpit);
    hear_alarms(scape, view_state);
    hear_jump(scape, view_state);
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

void soundscape_update_aboard(Soundscape *scape, const ViewState *view_state)
{
    /* After a seek or a stall, differences from the previous frame are not new events. */
    if (scape->following && (!view_state || !view_state_follows(&scape->last, view_state)))
        memset(scape, 0, sizeof *scape);
    if (!view_state)
        return;

    scape->cue_count = 0;
    scape->ambience = ambience_of(view_state);
    hear_own_ship(scape, view_state);

    scape->following = true;
    scape->last = *view_state;
    scape->last.contacts = NULL;
    scape->last.blasts = NULL;
}

void soundscape_update(Soundscape *scape, const ViewState *view_state)
{
    soundscape_update_aboard(scape, view_state);
    if (!view_state)
        return;
    hear_blasts(scape, view_state);
    hear_other_lasers(scape, view_state);
}
