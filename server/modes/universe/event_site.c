#include "server/modes/universe/event_site.h"

#include <stdio.h>

#include "common/base/util.h"
#include "server/modes/universe/galaxy_events.h"
#include "server/modes/universe/save_queue.h"
#include "server/world/encounter_spawn.h"
#include "server/world/grudge.h"
#include "server/world/law.h"
#include "server/world/named_pirate.h"
#include "server/world/pack.h"
#include "server/world/star_system.h"

enum {
    FIGHT_LULL_TICKS = 12 * TICKS_PER_SECOND, /* long enough for a trader to jump on */
    ROCK_LULL_TICKS = 3 * TICKS_PER_SECOND,
    WAVE_RANGE = SCANNER_RANGE / 2, /* pilots this close together share a wave */
    THARGOIDS_MAX = 4,
    EARLY_THARGONS = 1,
    LATE_THARGONS = 3,
    ROCKS_PER_PILOT = 4,
    ROCKS_MAX = 12,
    ROCK_RANGE = 5000,

    WARLORD_GRADE = 3,
    WARLORD_STAY_BEATS = 60 * BEATS_PER_SECOND,
    WARLORD_RETURN_TICKS = 20 * TICKS_PER_SECOND,
    TOGETHER_TICKS = 12 * TICKS_PER_SECOND, /* hits this recent count as being together */
    HINT_GAP_TICKS = 45 * TICKS_PER_SECOND,
};

static bool is_quarry(GalaxyEventKind kind, ObjectType type)
{
    if (kind == GALAXY_EVENT_RUSH)
        return type == TYPE_ASTEROID;
    if (kind == GALAXY_EVENT_INCURSION)
        return type == TYPE_THARGOID;
    return object_spec(type)->roles & ROLE_HOSTILE && type != TYPE_THARGON;
}

static void tell(const Career *career, const char *deed, const GalaxyEvent *event)
{
    Message message = {.type = MSG_ANNOUNCEMENT};
    snprintf(message.announcement.text, sizeof message.announcement.text, "%s %s",
             galaxy_event_warlord(event).text, deed);
    career_send(career, &message);
}

/* The same, but not too often. `career` may be NULL. */
static void hint(Career *career, const char *deed, const GalaxyEvent *event)
{
    if (!career || career->universe->game->tick < career->community.next_hint)
        return;
    career->community.next_hint = career->universe->game->tick + HINT_GAP_TICKS;
    tell(career, deed, event);
}

static int ships_needed(const Universe *universe)
{
    return universe->rules.solo ? 1 : WARLORD_SHIPS;
}

static void record_strike(EventSite *site, ObjectRef victim, PilotId by, int damage, Tick now)
{
    int i = 0;
    while (i < site->strike_count &&
           !(ref_equal(site->strikes[i].victim, victim) && site->strikes[i].by == by))
        i++;
    if (i == site->strike_count) {
        site->strikes = array_reserve(site->strikes, i, &site->strike_capacity, sizeof(Strike));
        site->strikes[site->strike_count++] = (Strike){.victim = victim, .by = by};
    }
    site->strikes[i].damage += damage;
    site->strikes[i].last_tick = now;
}

/* NULL unless the strike was on that victim, by somebody who is still in play. */
static Career *striker(const Universe *universe, const Strike *strike, ObjectRef victim)
{
    return ref_equal(strike->victim, victim) ? career_find(universe, strike->by) : NULL;
}

/* Each share is what is left, in proportion to the damage that is left, so they add up exactly. */
static void share_points(Universe *universe, EventSite *site, ObjectRef victim)
{
    bool warlord = ref_equal(victim, site->warlord);
    int64_t points = (int64_t)(warlord ? WARLORD_UNITS : 1) * EVENT_POINTS_PER_UNIT, damage = 0;
    for (int i = 0; i < site->strike_count; i++)
        if (striker(universe, &site->strikes[i], victim))
            damage += site->strikes[i].damage;
    for (int i = 0; i < site->strike_count && damage > 0; i++) {
        const Strike *strike = &site->strikes[i];
        const Career *career = striker(universe, strike, victim);
        if (!career)
            continue;
        int32_t share = (int32_t)(points * strike->damage / damage);
        points -= share;
        damage -= strike->damage;
        save_queue_share(
            universe, (SharedChange){SHARED_CONTRIBUTION,
                                     .contribution = {site->event, career->key, share, warlord}});
    }
}

static void count_blows(Universe *universe, Region *region)
{
    EventSite *site = &region->site;
    for (int i = 0; i < region->scene.event_count; i++) {
        const Event *event = &region->scene.events[i];
        if ((event->kind != EVENT_HIT && event->kind != EVENT_DESTROYED) ||
            event->pilot != NO_PILOT || !is_quarry(site->kind, event->type) ||
            region->bubble->objects[event->object.slot]->owner != NO_PILOT)
            continue;
        if (event->blow.by != NO_PILOT) /* a bomb or a ramming destroys without a hit */
            record_strike(site, event->object, event->blow.by,
                          event->kind == EVENT_HIT ? event->blow.amount : 1, universe->game->tick);
        if (event->kind == EVENT_DESTROYED)
            share_points(universe, site, event->object);
    }
}

static void forget_old_strikes(Region *region)
{
    EventSite *site = &region->site;
    int kept = 0;
    for (int i = 0; i < site->strike_count; i++)
        if (bubble_find(region->bubble, site->strikes[i].victim))
            site->strikes[kept++] = site->strikes[i];
    site->strike_count = kept;
}

static bool is_attacking(const Universe *universe, const Strike *strike, ObjectRef victim)
{
    return ref_equal(strike->victim, victim) &&
           universe->game->tick - strike->last_tick < TOGETHER_TICKS;
}

static void work_warlord_shields(Universe *universe, EventSite *site, Object *warlord,
                                 const GalaxyEvent *event)
{
    Tick now = universe->game->tick;
    int attackers = 0;
    for (int i = 0; i < site->strike_count; i++)
        attackers += is_attacking(universe, &site->strikes[i], warlord->self);
    warlord->shielded = attackers < ships_needed(universe) && !universe->rules.solo;
    site->next_warlord = now + WARLORD_RETURN_TICKS;
    for (int i = 0; warlord->shielded && i < site->strike_count; i++)
        if (is_attacking(universe, &site->strikes[i], warlord->self))
            hint(career_find(universe, site->strikes[i].by),
                 "laughs. It takes three ships, firing together, to break those shields.", event);
}

/* Those who are near one pilot. */
typedef struct {
    const Object *ships[PACK_SIZE_MAX]; /* that pilot's first */
    int pilots, quarry;
} Company;

static Company count_company(const Region *region, const Object *ship)
{
    Company company = {{ship}, .pilots = 1};
    FOR_EACH_OBJECT (other, region->bubble) {
        if (!object_near(ship, other, WAVE_RANGE))
            continue;
        if (other->pilot && other != ship && company.pilots < PACK_SIZE_MAX)
            company.ships[company.pilots++] = other;
        company.quarry += !other->pilot && is_quarry(region->site.kind, other->type) &&
                          (other->brain.on || other->type == TYPE_ASTEROID);
    }
    return company;
}

/* Turns an enemy on the company, and first on its `turn`th pilot, so that a wave does not all fall
 * on one. Novices are left alone unless the wave is their own. */
static void set_on(const Bubble *bubble, Object *enemy, const Company *company, int turn)
{
    for (int i = min_int(company->pilots, GRUDGES_MAX) - 1; i >= 0; i--) {
        const Object *ship = company->ships[(turn + i) % company->pilots];
        if (ship == company->ships[0] || !law_is_novice(bubble, ship->pilot))
            grudge_declare(enemy, ship);
    }
}

static void spawn_warlord(Universe *universe, Region *region, const Company *company,
                          const GalaxyEvent *event)
{
    const Object *ship = company->ships[0];
    int grade = universe->rules.solo ? job_fair_grade(&ship->pilot->commander) + 1 : WARLORD_GRADE;
    NamedPirate pirate =
        named_pirate_of_grade(galaxy_event_warlord_seed(event), grade, company->pilots);
    pirate.energy *= ships_needed(universe);
    Object *warlord = named_pirate_spawn(region->bubble, ship, &pirate);
    if (!warlord)
        return;
    region->site.warlord = warlord->self;
    work_warlord_shields(universe, &region->site, warlord, event);
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->region == region)
            tell(universe->careers[i], "has come out to fight!", event);
}

/* A warlord cannot be hurt by too few ships, so they do not set upon them either. One who has been
 * left with too few moves on to a company that is big enough. */
static void call_out_warlord(Universe *universe, Region *region, const Company *company,
                             const GalaxyEvent *event)
{
    if (company->pilots < ships_needed(universe)) {
        hint(career_find(universe, company->ships[0]->pilot->id),
             "will not come out for fewer than three ships. Bring friends.", event);
        return;
    }
    Object *warlord = bubble_find(region->bubble, region->site.warlord);
    if (warlord ? !warlord->shielded || warlord->age_beats < WARLORD_STAY_BEATS
                : universe->game->tick < region->site.next_warlord)
        return;
    if (warlord)
        bubble_remove(region->bubble, warlord);
    spawn_warlord(universe, region, company, event);
}

static void spawn_rocks(Bubble *bubble, const Company *company)
{
    for (int i = 0; i < min_int(company->pilots * ROCKS_PER_PILOT, ROCKS_MAX); i++) {
        Object *rock = encounter_spawn_at(bubble, company->ships[0], TYPE_ASTEROID,
                                          encounter_spot_ahead(bubble, ROCK_RANGE));
        if (rock)
            rock->mover.motion.roll = rock->mover.motion.pitch = TURN_FOREVER;
    }
}

/* The second half of an incursion comes in greater numbers, and with more Thargons. */
static void spawn_thargoids(Bubble *bubble, const Company *company, const GalaxyEvent *event)
{
    bool past_half = event->progress_points * 2 > event->target_points;
    for (int i = 0; i < min_int((company->pilots + 1 + past_half) / 2, THARGOIDS_MAX); i++) {
        Object *thargoid =
            encounter_spawn_fighter(bubble, company->ships[0], TYPE_THARGOID,
                                    encounter_spot_ahead(bubble, ENCOUNTER_CLOSE_RANGE));
        if (!thargoid)
            continue;
        thargoid->brain.missiles = past_half ? LATE_THARGONS : EARLY_THARGONS;
        set_on(bubble, thargoid, company, i);
    }
}

static void spawn_raiders(Bubble *bubble, const Company *company)
{
    const Pilot *pilot = company->ships[0]->pilot;
    int size = min_int(company->pilots + !law_is_novice(bubble, pilot), PACK_SIZE_MAX);
    Pack pack = pack_spawn(bubble, company->ships[0],
                           (PackPlan){.size = size,
                                      .grade = job_fair_grade(&pilot->commander),
                                      .tactic = pack_draw_tactic(bubble, size)});
    for (int i = 0; i < pack.count; i++)
        set_on(bubble, pack.ships[i], company, i);
}

static void spawn_wave(Universe *universe, Region *region, const Company *company,
                       const GalaxyEvent *event)
{
    Bubble *bubble = region->bubble;
    if (event->kind == GALAXY_EVENT_RUSH) {
        spawn_rocks(bubble, company);
    } else if (event->kind == GALAXY_EVENT_INCURSION) {
        if (!law_is_novice(bubble, company->ships[0]->pilot))
            spawn_thargoids(bubble, company, event);
    } else if (galaxy_event_points_wanted(event, false) > 0) {
        spawn_raiders(bubble, company);
    } else {
        call_out_warlord(universe, region, company, event);
    }
}

static void send_waves(Universe *universe, Region *region, const GalaxyEvent *event)
{
    Tick now = universe->game->tick;
    FOR_EACH_OBJECT (ship, region->bubble) {
        Career *career = ship->pilot ? career_find(universe, ship->pilot->id) : NULL;
        if (!career || ship->life != LIFE_ALIVE || in_safe_zone(region->bubble, ship) ||
            ship->pilot->systems.protected_ticks > 0)
            continue;
        Company company = count_company(region, ship);
        if (company.quarry > 0)
            career->community.next_wave =
                now + (event->kind == GALAXY_EVENT_RUSH ? ROCK_LULL_TICKS : FIGHT_LULL_TICKS);
        else if (now >= career->community.next_wave)
            spawn_wave(universe, region, &company, event);
    }
}

/* Help may arrive after the warlord does, and should see an enemy. */
static void challenge_newcomers(const Bubble *bubble, Object *warlord)
{
    int enemies = 0;
    FOR_EACH_OBJECT (ship, bubble)
        enemies += ship->pilot && grudge_held(warlord, ship);
    FOR_EACH_OBJECT (ship, bubble) {
        if (enemies < GRUDGES_MAX && ship->pilot && !grudge_held(warlord, ship) &&
            object_near(ship, warlord, WAVE_RANGE) && !law_is_novice(bubble, ship->pilot)) {
            grudge_declare(warlord, ship);
            enemies++;
        }
    }
}

static void follow_event(Universe *universe, Region *region)
{
    EventSite *site = &region->site;
    int64_t now_s = universe_now_s(universe);
    const GalaxyEvent *event = galaxy_events_at(universe, region->system);
    const GalaxyEventEffect *effect = event ? galaxy_event_effect(event, now_s) : NULL;
    site->piracy = effect ? effect->piracy : PIRACY_USUAL;
    bool in_space = event && galaxy_event_is_running(event, now_s) &&
                    !galaxy_event_spec(event->kind)->is_relief;
    site->event = in_space ? event->id : 0;
    forget_old_strikes(region);

    Object *warlord = bubble_find(region->bubble, site->warlord);
    if (warlord && in_space) {
        work_warlord_shields(universe, site, warlord, event);
        challenge_newcomers(region->bubble, warlord);
    } else if (warlord) {
        warlord->shielded = false;
    }
    if (!in_space)
        return;
    site->kind = event->kind;
    if (universe->rules.house.encounters && event->progress_points < event->target_points)
        send_waves(universe, region, event);
}

void event_site_run(Universe *universe, Region *region)
{
    if (universe->paused || region->witchspace)
        return;
    if (region->site.event != 0)
        count_blows(universe, region);
    if ((universe->game->tick + region->bubble->id) % TICKS_PER_SECOND == 0)
        follow_event(universe, region);
}
