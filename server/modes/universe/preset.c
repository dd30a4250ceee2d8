#include "server/modes/universe/preset.h"

#include <string.h>
#include <strings.h>

#include "common/base/util.h"

enum { EVENING_CASH_TENTHS = 50000, EVENING_HULL_PRICE_PERCENT = 10 };

/* The Fitting bit with that word in the settings, or 0. */
static uint16_t fitting_named(const char *word, size_t length)
{
    for (Equipment item = 0; item < EQUIPMENT_COUNT; item++) {
        const char *name = equipment_spec(item)->setting;
        if (name && strlen(name) == length && strncasecmp(name, word, length) == 0)
            return equipment_spec(item)->fitting;
    }
    return 0;
}

bool preset_check_fitting(const char *word, Error *error)
{
    return fitting_named(word, strlen(word)) != 0 ||
           error_set(error, "'%s' is none of %.*s", word,
                     (int)(strlen(FITTING_SETTING_NAMES) - strlen(", ")), FITTING_SETTING_NAMES);
}

StartingKit preset_kit(const Settings *settings)
{
    const UniverseSettings *chosen = &settings->universe;
    StartingKit kit = STARTING_KIT_CLASSIC;
    if (chosen->preset == PRESET_EVENING) {
        kit.cash_tenths = EVENING_CASH_TENTHS;
        kit.lasers[VIEW_FRONT] = LASER_BEAM;
        kit.fittings = FITTING_ECM | FITTING_SCOOPS | FITTING_DOCKING_COMPUTER;
    }
    kit.hull = chosen->hull;
    kit.missiles = (uint8_t)chosen->missiles;
    if (chosen->cash_cr >= 0)
        kit.cash_tenths = 10 * (int64_t)chosen->cash_cr;
    if (chosen->laser != LASER_NONE)
        kit.lasers[VIEW_FRONT] = chosen->laser;
    for (const char *word = chosen->equipment; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        kit.fittings |= fitting_named(word, length);
        word += length;
    }
    return kit;
}

HouseRules preset_house_rules(const Settings *settings)
{
    HouseRules rules = settings->rules;
    if (preset_play_rules(settings).beginners)
        rules.deals.issued_trade_in =
            settings->universe.solo ? ISSUED_TRADE_IN_FULL : ISSUED_TRADE_IN_EARNED;
    if (rules.deals.hull_price_percent == 0)
        rules.deals.hull_price_percent = settings->universe.preset == PRESET_EVENING
                                             ? EVENING_HULL_PRICE_PERCENT
                                             : DEAL_RULES_DEFAULT.hull_price_percent;
    return rules;
}

static bool is_on(PresetSwitch chosen, bool by_preset)
{
    return chosen == SWITCH_BY_PRESET ? by_preset : chosen == SWITCH_ON;
}

HardRules preset_hard_rules(const Settings *settings)
{
    const HardSettings *chosen = &settings->hard;
    bool original = settings->universe.preset == PRESET_1984;
    return (HardRules){
        .mass_lock = is_on(chosen->mass_lock, original),
        .fast_station = is_on(chosen->fast_station, original),
        .fatal_docking = is_on(chosen->fatal_docking, original),
        .traffic_collides = is_on(chosen->traffic_collides, original),
        .missile_blast = is_on(chosen->missile_blast, original),
        .saved_games = is_on(chosen->saved_games, original) && settings->universe.solo,
        .linear_scanner = is_on(chosen->linear_scanner, original),
    };
}

static bool has_additions(const Settings *settings)
{
    return !settings->universe.training &&
           is_on(settings->hard.additions, settings->universe.preset != PRESET_1984);
}

PlayRules preset_play_rules(const Settings *settings)
{
    return has_additions(settings) ? settings->play : (PlayRules){0};
}

CommunityRules preset_community_rules(const Settings *settings)
{
    return has_additions(settings) ? settings->community : (CommunityRules){0};
}
