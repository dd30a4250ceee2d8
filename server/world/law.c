#include "server/world/law.h"

#include "common/rules/career/standing.h"
#include "server/world/hail.h"
#include "server/world/star_system.h"

enum {
    MINUTE_BEATS = 60 * BEATS_PER_SECOND,
    ASSAULT_DAMAGE = 30, /* in a minute, so that a stray shot or two is no crime */
    /* Every change to a commander is saved, so time served is counted in long steps. */
    SENTENCE_STEP_BEATS = 10 * BEATS_PER_SECOND,
};

bool law_is_novice(const Bubble *bubble, const Pilot *pilot)
{
    return commander_points(&pilot->commander) < bubble->rules.novice_points;
}

static bool in_anarchy(const Bubble *bubble)
{
    return bubble->place.system.government == GOVERNMENT_ANARCHY;
}

Notice law_truce(const Bubble *bubble, const Object *ship)
{
    if (bubble->rules.match)
        return NOTICE_NONE;
    if (bubble->rules.pvp == PVP_OFF)
        return NOTICE_TRUCE_EVERYWHERE;
    if (bubble->rules.pvp == PVP_ANARCHY && !in_anarchy(bubble))
        return NOTICE_TRUCE_OUTSIDE_ANARCHY;
    if (law_is_novice(bubble, ship->pilot))
        return NOTICE_TRUCE_NOVICE;
    return in_safe_zone(bubble, ship) ? NOTICE_TRUCE_SAFE_ZONE : NOTICE_NONE;
}

/* Returns the keeper's feud with `other`, extended for another minute. If there is none, it
 * replaces the one closest to expiring. */
static Feud *renew_feud(const Object *keeper, const Object *other, bool aggressor)
{
    Feud *feuds = keeper->pilot->systems.law.feuds, *feud = NULL, *stalest = feuds;
    for (int i = 0; i < FEUDS_MAX; i++) {
        if (feuds[i].beats > 0 && ref_equal(feuds[i].ship, other->self))
            feud = &feuds[i];
        if (feuds[i].beats < stalest->beats)
            stalest = &feuds[i];
    }
    if (!feud) {
        feud = stalest;
        *feud = (Feud){.ship = other->self, .aggressor = aggressor};
    }
    feud->beats = MINUTE_BEATS;
    return feud;
}

static bool criminal(const Bubble *bubble, const Feud *feud, const Object *victim)
{
    return feud->aggressor && !bubble->rules.match && !in_anarchy(bubble) &&
           legal_status(victim->pilot->commander.legal_record) != LEGAL_FUGITIVE;
}

static void witness_assault(Bubble *bubble, const Object *ship, const Object *victim, int damage)
{
    renew_feud(victim, ship, false);
    Feud *feud = renew_feud(ship, victim, true);
    if (feud->minute_beats == 0) {
        feud->minute_beats = MINUTE_BEATS;
        feud->damage = 0;
    }
    bool booked = feud->damage > ASSAULT_DAMAGE;
    feud->damage += damage;
    if (!booked && feud->damage > ASSAULT_DAMAGE && criminal(bubble, feud, victim)) {
        legal_record_add_assault(&ship->pilot->commander);
        bubble_notify(bubble, ship, NOTICE_ASSAULT);
    }
}

void law_witness_attack(Bubble *bubble, const Object *ship, const Object *victim, int damage)
{
    if (victim->pilot) {
        witness_assault(bubble, ship, victim, damage);
        return;
    }
    LawState *law = &ship->pilot->systems.law;
    bool outrage =
        (victim->brain.roles & ROLE_INNOCENT) || object_kind(victim->type) == KIND_STATION;
    if (outrage && !law->station_hostile && in_safe_zone(bubble, ship)) {
        law->station_hostile = true;
        bubble_notify(bubble, ship, NOTICE_STATION_ANGERED);
    }
}

void law_witness_killing(Bubble *bubble, const Object *ship, const Object *victim)
{
    if (criminal(bubble, renew_feud(ship, victim, true), victim)) {
        legal_record_add_murder(&ship->pilot->commander);
        bubble_notify(bubble, ship, NOTICE_MURDER);
    }
}

bool law_station_hostile(const Bubble *bubble, const Pilot *pilot)
{
    return pilot->bubble == bubble && pilot->systems.law.station_hostile;
}

void law_beat(Bubble *bubble, const Object *ship)
{
    Pilot *pilot = ship->pilot;
    LawState *law = &pilot->systems.law;
    for (Feud *feud = law->feuds; feud < law->feuds + FEUDS_MAX; feud++) {
        if (feud->beats > 0)
            feud->beats--;
        if (feud->minute_beats > 0)
            feud->minute_beats--;
    }
    if (pilot->systems.flown_beats % SENTENCE_STEP_BEATS == 0)
        legal_record_serve_time(&pilot->commander, SENTENCE_STEP_BEATS * TICKS_PER_BEAT);

    if (!in_safe_zone(bubble, ship))
        law->station_hostile = false;
    else if (legal_record_inspect(&pilot->commander, bubble->place.system.government))
        hail_from_station(bubble, ship, hail_any_line(bubble, RADIO_SCRAMBLED));
}
