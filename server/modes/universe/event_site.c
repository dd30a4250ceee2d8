#include "server/modes/universe/event_site.h"

#include <stdio.h>

#include "common/base/util.h"
#include "server/modes/universe/galaxy_events.h"
#include "server/modes/universe/save_queue.h"
#include "server/world/encounter_spawn.h"
#include "server/world/law.h"
#include "server/world/named_pirate.h"
#include "server/world/pack.h"
#include "server/world/star_system.h"

enum {
    FIGHT_LULL_TICKS = 12 * TICKS_PER_SECOND, /* long enough for a trader to jump on */
    ROCK_LULL_TICKS = 3 * TICKS_PER_SECOND,
    WAVE_RANGE = SCANNER_RANGE / 2, /* pilots this close together share a wave */
    THARGOIDS_MAX = 4,
    ROCKS_PER_PILOT = 4,
    ROCKS_MAX = 12,
    ROCK_RANGE = 5000,

    WARLORD_GRADE = 3,
    WARLORD_RETURN_TICKS = 20 * TICKS_PER_SECOND,
    TOGETHER_TICKS = 12 * TICKS_PER_SECOND, /* hits this recent count as being together */
    SHIELD_HINT_GAP_TICKS = 20 * TICKS_PER_SECOND,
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
    warlord->shielded = !universe->rules.solo && attackers < WARLORD_SHIPS;
    site->next_warlord = now + WARLORD_RETURN_TICKS;
    for (int i = 0; warlord->shielded && i < site->strike_count; i++) {
        Career *career = striker(universe, &site->strikes[i], warlord->self);
        if (career && is_attacking(universe, &site->strikes[i], warlord->self) &&
            now >= career->community.next_shield_hint) {
            career->community.next_shield_hint = now + SHIELD_HINT_GAP_TICKS;
            tell(career, "laughs. It takes three ships, firing together, to break those shields.",
                 event);
        }
    }
}

/* Those who are near one pilot. */
typedef struct {
    int pilots, quarry;
} Company;

static Company count_company(const Region *region, const Object *ship)
{
    Company company = {0};
    FOR_EACH_OBJECT (other, region->bubble) {
        if (!object_near(ship, other, WAVE_RANGE))
            continue;
        company.pilots += other->pilot != NULL;
        company.quarry += !other->pilot && is_quarry(region->site.kind, other->type) &&
                          (other->brain.on || other->type == TYPE_ASTEROID);
    }
    return company;
}

static void spawn_warlord(Universe *universe, Region *region, const Object *ship, int pilots,
                          const GalaxyEvent *event)
{
    int grade = universe->rules.solo ? job_fair_grade(&ship->pilot->commander) + 1 : WARLORD_GRADE;
    NamedPirate pirate = named_pirate_of_grade(galaxy_event_warlord_seed(event), grade,
                                               min_int(pilots, PACK_SIZE_MAX));
    Object *warlord = named_pirate_spawn(region->bubble, ship, &pirate);
    if (!warlord)
        return;
    region->site.warlord = warlord->self;
    work_warlord_shields(universe, &region->site, warlord, event);
    for (int i = 0; i < universe->career_count; i++)
        if (universe->careers[i]->region == region)
            tell(universe->careers[i], "has come out to fight!", event);
}

static void spawn_rocks(Bubble *bubble, const Object *ship, int count)
{
    for (int i = 0; i < count; i++) {
        Object *rock = encounter_spawn_at(bubble, ship, TYPE_ASTEROID,
                                          encounter_spot_ahead(bubble, ROCK_RANGE));
        if (rock)
            rock->mover.motion.roll = rock->mover.motion.pitch = TURN_FOREVER;
    }
}

static void spawn_wave(Universe *universe, Region *region, const Object *ship, int pilots,
                       const GalaxyEvent *event)
{
    Bubble *bubble = region->bubble;
    bool novice = law_is_novice(bubble, ship->pilot);
    if (event->kind == GALAXY_EVENT_RUSH) {
        spawn_rocks(bubble, ship, min_int(pilots * ROCKS_PER_PILOT, ROCKS_MAX));
    } else if (event->kind == GALAXY_EVENT_INCURSION) {
        bool past_half = event->progress_points * 2 > event->target_points;
        for (int i = 0; !novice && i < min_int((pilots + 1 + past_half) / 2, THARGOIDS_MAX); i++)
            encounter_spawn_thargoid(bubble, ship);
    } else if (galaxy_event_points_wanted(event, false) > 0) {
        int size = min_int(pilots + !novice, PACK_SIZE_MAX);
        pack_spawn(bubble, ship,
                   (PackPlan){.size = size,
                              .grade = job_fair_grade(&ship->pilot->commander),
                              .tactic = pack_draw_tactic(bubble, size)});
    } else if (universe->game->tick >= region->site.next_warlord) {
        spawn_warlord(universe, region, ship, pilots, event);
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
            spawn_wave(universe, region, ship, company.pilots, event);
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
    if (warlord && in_space)
        work_warlord_shields(universe, site, warlord, event);
    else if (warlord)
        warlord->shielded = false;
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
