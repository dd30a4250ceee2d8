#include "client/audio/soundscape.h"

#include <string.h>

#include "common/util.h"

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
static void cue_outside(Soundscape *scape, const Sky *sky, Sound sound, Vec3 position)
{
    if (!vec_in_box(position, SCANNER_RANGE))
        return;
    Pose window = frame_of_view(sky->aboard ? sky->view : VIEW_FRONT);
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

static void hear_other_lasers(Soundscape *scape, const Sky *sky)
{
    for (int i = 0; i < sky->contact_count; i++) {
        const Contact *contact = &sky->contacts[i];
        if (contact->marks & MARK_FIRING &&
            falls_due(&scape->shot_at_s[contact->slot], sky->time_s, SHOT_INTERVAL_S))
            cue_outside(scape, sky, SOUND_OTHER_LASER, contact->pose.position);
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

static void hear_blasts(Soundscape *scape, const Sky *sky)
{
    for (int i = 0; i < sky->blast_count; i++) {
        const Blast *blast = &sky->blasts[i];
        if (blast->age_s > BLAST_FRESH_S || !note_blast(scape, blast, sky->time_s))
            continue;
        bool small = object_spec(blast->type)->size <= SIZE_VERY_SMALL;
        cue_outside(scape, sky, small ? SOUND_SMALL_EXPLOSION : SOUND_EXPLOSION,
                    blast->pose.position);
    }
}

/* A shot is detected by the rise in heat, because a beam can start and end between two frames. */
static void hear_own_laser(Soundscape *scape, const Sky *sky)
{
    static const Sound sounds[LASER_COUNT] = {
        [LASER_PULSE] = SOUND_PULSE_LASER,
        [LASER_BEAM] = SOUND_BEAM_LASER,
        [LASER_MILITARY] = SOUND_MILITARY_LASER,
        [LASER_MINING] = SOUND_MINING_LASER,
    };
    LaserKind laser = sky->cockpit.lasers[sky->view];
    if (laser != LASER_NONE &&
        sky->cockpit.gun.heat > scape->last.cockpit.gun.heat + HEAT_JITTER_MAX)
        cue_aboard(scape, sounds[laser]);
}

/* A hit stays in the cockpit's history for many frames, so hits are told apart by when they
 * landed. */
static void hear_hits_landing(Soundscape *scape, const Sky *sky)
{
    static const double hits_apart_s = (TICKS_PER_BEAT - 1.5) / TICKS_PER_SECOND;
    uint32_t hits = sky->cockpit.hits;
    if (hits == 0 || hits == scape->last.cockpit.hits)
        return;
    double landed_s = sky->time_s;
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

static void repeat_alarm(Soundscape *scape, const Sky *sky, Sound sound, double interval_s)
{
    if (falls_due(&scape->repeat_at_s[sound], sky->time_s, interval_s))
        cue_aboard(scape, sound);
}

static void hear_alarms(Soundscape *scape, const Sky *sky)
{
    const Cockpit *cockpit = &sky->cockpit;
    if (cockpit->lamps & LAMP_INCOMING)
        repeat_alarm(scape, sky, SOUND_MISSILE_WARNING, WARNING_INTERVAL_S);
    if (cockpit->lamps & LAMP_ECM)
        repeat_alarm(scape, sky, SOUND_ECM, ECM_INTERVAL_S);
    if (cockpit->energy < LOW_ENERGY)
        repeat_alarm(scape, sky, SOUND_LOW_ENERGY, LOW_ENERGY_INTERVAL_S);
    if (cockpit->countdown > 0 && cockpit->countdown != scape->last.cockpit.countdown)
        cue_aboard(scape, SOUND_COUNTDOWN);
}

/* Hyperspace moves the ship too, but it follows a countdown or burns fuel. */
static void hear_jump(Soundscape *scape, const Sky *sky)
{
    const Sky *last = &scape->last;
    if (!vec_within(sky->viewer.position, last->viewer.position, JUMP_DISTANCE_MIN) &&
        last->cockpit.countdown == 0 && sky->cockpit.fuel_tenths >= last->cockpit.fuel_tenths)
        cue_aboard(scape, SOUND_JUMP);
}

static void hear_own_ship(Soundscape *scape, const Sky *sky)
{
    const Sky *last = &scape->last;
    if (!sky_flying(last) || !sky->aboard || sky->slot != last->slot)
        return;
    if (!sky_flying(sky)) {
        cue_aboard(scape, SOUND_EXPLOSION);
        return;
    }
    hear_own_laser(scape, sky);
    hear_hits_landing(scape, sky);
    hear_damage(scape, &last->cockpit, &sky->cockpit);
    hear_missiles(scape, &last->cockpit, &sky->cockpit);
    hear_alarms(scape, sky);
    hear_jump(scape, sky);
}

static Ambience ambience_of(const Sky *sky)
{
    if (!sky_flying(sky))
        return (Ambience){0};
    return (Ambience){
        .engine = true,
        .throttle = sky_throttle(sky),
        .waltz = sky->cockpit.lamps & LAMP_AUTOPILOT,
    };
}

static bool sky_follows(const Sky *last, const Sky *sky)
{
    double gap_s = sky->time_s - last->time_s;
    return gap_s > -REWIND_MAX_S && gap_s < FRAME_GAP_MAX_S;
}

void soundscape_update_aboard(Soundscape *scape, const Sky *sky)
{
    /* After a seek or a stall, differences from the previous frame are not new events. */
    if (scape->following && (!sky || !sky_follows(&scape->last, sky)))
        memset(scape, 0, sizeof *scape);
    if (!sky)
        return;

    scape->cue_count = 0;
    scape->ambience = ambience_of(sky);
    hear_own_ship(scape, sky);

    scape->following = true;
    scape->last = *sky;
    scape->last.contacts = NULL;
    scape->last.blasts = NULL;
}

void soundscape_update(Soundscape *scape, const Sky *sky)
{
    soundscape_update_aboard(scape, sky);
    if (!sky)
        return;
    hear_blasts(scape, sky);
    hear_other_lasers(scape, sky);
}
