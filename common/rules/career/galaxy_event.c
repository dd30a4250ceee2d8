#include "common/rules/career/galaxy_event.h"

#include <assert.h>
#include <stdio.h>

#include "common/base/util.h"

/* The stories of each kind are those of its being open, won, lost and stopped. */
static const GalaxyEventSpec SPECS[GALAXY_EVENT_KINDS] = {
    [GALAXY_EVENT_FAMINE] =
        {"famine", "Famine", "Buy Food elsewhere, and sell it at the station.", "tonne", "tonnes",
         .is_relief = true, .units_per_pilot = 40, .pay_tenths = 500,
         .effects = {{"has lost its harvest, and is down to the last biscuit.", GOOD_FOOD, 100},
                     {"is eating again, and pays well for farm Machinery.", GOOD_MACHINERY, 25},
                     {"went hungry. Food is still dear there.", GOOD_FOOD, 60},
                     {.story = "has found its harvest. It had been misfiled."}}},
    [GALAXY_EVENT_PLAGUE] =
        {"plague", "Plague", "Buy Liquor/Wines elsewhere, and sell them at the station.", "tonne",
         "tonnes", .is_relief = true, .units_per_pilot = 50, .pay_tenths = 450,
         .effects = {{"has the plague. Its doctors prescribe brandy, and plenty.", GOOD_LIQUOR, 50},
                     {"is cured, and is celebrating with costly Luxuries.", GOOD_LUXURIES, 20},
                     {"is in quarantine. Nobody there will touch Furs.", GOOD_FURS, -40},
                     {.story = "only had a cold."}}},
    [GALAXY_EVENT_SIEGE] =
        {"siege", "Pirate siege", "Shoot raiders outside the safe zone, and then their warlord.",
         "raider", "raiders", .is_combat = true, .units_per_pilot = 12, .pay_tenths = 1000,
         .effects = {{"is under siege by pirates.", GOOD_FIREARMS, 25},
                     {"is free! Its pirates have fled, and Computers sell dear.", GOOD_COMPUTERS,
                      15, PIRACY_NONE},
                     {"has fallen. Pirates swarm there, and pay well for Firearms.", GOOD_FIREARMS,
                      40, PIRACY_RIFE},
                     {.story = "has paid its besiegers to go away."}}},
    [GALAXY_EVENT_INCURSION] =
        {"incursion", "Thargoid incursion", "Shoot Thargoids outside the safe zone.", "Thargoid",
         "Thargoids", .is_combat = true, .units_per_pilot = 8, .pay_tenths = 2000,
         .effects = {{"has Thargoids, in waves. The Navy is busy.", GOOD_ALIEN_ITEMS, 50},
                     {"has seen off the Thargoids. It is quiet, and needs Alloys.", GOOD_ALLOYS, 60,
                      PIRACY_NONE},
                     {"was overrun. Looters have moved in, and buy Alien Items.", GOOD_ALIEN_ITEMS,
                      100, PIRACY_RIFE},
                     {.story = "reports that its Thargoids were weather balloons."}}},
    [GALAXY_EVENT_RUSH] =
        {"rush", "Mining rush", "Break asteroids outside the safe zone. Any laser will do.",
         "asteroid", "asteroids", .units_per_pilot = 40, .pay_tenths = 250,
         .effects = {{"has struck a rich belt, and pays for each rock cracked.", GOOD_MINERALS, 60},
                     {"has struck it rich. Gold is going cheap there.", GOOD_GOLD, -25},
                     {"has gone bust, and is selling off its Machinery.", GOOD_MACHINERY, -25},
                     {.story = "has had its ore assayed. It was gravel."}}},
};

const GalaxyEventSpec *galaxy_event_spec(GalaxyEventKind kind)
{
    assert(kind < GALAXY_EVENT_KINDS);
    return &SPECS[kind];
}

const char *galaxy_event_state_word(GalaxyEventState state)
{
    static const char *const words[GALAXY_EVENT_STATES] = {"open", "won", "lost", "stopped"};
    assert(state < GALAXY_EVENT_STATES);
    return words[state];
}

static int warlord_points(GalaxyEventKind kind)
{
    return kind == GALAXY_EVENT_SIEGE ? WARLORD_UNITS * EVENT_POINTS_PER_UNIT : 0;
}

GalaxyEvent galaxy_event_new(uint32_t id, GalaxyEventKind kind, SystemId system, int pilots,
                             int64_t now_s)
{
    int each = galaxy_event_spec(kind)->units_per_pilot;
    int units = each * clamp_int(pilots, 1, (EVENT_TARGET_UNITS_MAX - WARLORD_UNITS) / each);
    return (GalaxyEvent){.id = id,
                         .kind = kind,
                         .system = system,
                         .ends_s = now_s + EVENT_DURATION_S,
                         .target_points = units * EVENT_POINTS_PER_UNIT + warlord_points(kind)};
}

bool galaxy_event_valid(const GalaxyEvent *event)
{
    return event->id > 0 && event->kind < GALAXY_EVENT_KINDS &&
           event->system.galaxy < GALAXY_COUNT && event->state < GALAXY_EVENT_STATES &&
           event->ends_s >= 0 && event->ends_s <= TIME_S_MAX && event->target_points > 0 &&
           event->target_points <= EVENT_TARGET_UNITS_MAX * EVENT_POINTS_PER_UNIT &&
           event->progress_points >= 0 && event->progress_points <= event->target_points &&
           event->contributors >= 0;
}

const GalaxyEventEffect *galaxy_event_effect(const GalaxyEvent *event, int64_t now_s)
{
    int64_t until_s = event->ends_s + (event->state == GALAXY_EVENT_OPEN ? 0 : EVENT_AFTERMATH_S);
    return event->state != GALAXY_EVENT_STOPPED && now_s < until_s
               ? &galaxy_event_spec(event->kind)->effects[event->state]
               : NULL;
}

int galaxy_event_points_wanted(const GalaxyEvent *event, bool against_warlord)
{
    int left = event->target_points - event->progress_points;
    int before_warlord = max_int(0, left - warlord_points(event->kind));
    return !against_warlord ? before_warlord : before_warlord == 0 ? left : 0;
}

int64_t galaxy_event_pay_tenths(const GalaxyEvent *event, int points)
{
    int64_t full =
        (int64_t)points * galaxy_event_spec(event->kind)->pay_tenths / EVENT_POINTS_PER_UNIT;
    return event->state == GALAXY_EVENT_LOST ? full / 2 : full;
}

void galaxy_event_list_leaders(const GalaxyEvent *event, char text[EVENT_TEXT_SIZE])
{
    const char *first = event->leaders[0], *second = event->leaders[1], *third = event->leaders[2];
    const char *after_first = *third ? ", " : *second ? " and " : "";
    snprintf(text, EVENT_TEXT_SIZE, "%s%s%s%s%s", first, after_first, second, *third ? " and " : "",
             third);
}

void galaxy_event_describe(const GalaxyEvent *event, char text[EVENT_TEXT_SIZE])
{
    char leaders[EVENT_TEXT_SIZE];
    galaxy_event_list_leaders(event, leaders);
    int length = snprintf(text, EVENT_TEXT_SIZE, "%s %s", system_at(event->system).name,
                          galaxy_event_spec(event->kind)->effects[event->state].story);
    size_t room = (size_t)(EVENT_TEXT_SIZE - length);
    if (event->kind == GALAXY_EVENT_SIEGE && event->state == GALAXY_EVENT_OPEN)
        snprintf(text + length, room, " %s leads them.", galaxy_event_warlord(event).text);
    else if (*leaders)
        snprintf(text + length, room, " It thanks %s.", leaders);
}
