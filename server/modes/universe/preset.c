#include "server/modes/universe/preset.h"

#include <string.h>
#include <strings.h>

#include "common/base/util.h"

enum { EVENING_CASH_TENTHS = 50000, EVENING_HULL_PRICE_PERCENT = 10 };

/* 0 if there is none of that name. */
static uint16_t fitting_named(const char *word, size_t length)
{
    static const struct {
        const char *name;
        uint16_t fitting;
    } fittings[] = {
        {"large_bay", FITTING_LARGE_BAY},
        {"ecm", FITTING_ECM},
        {"scoops", FITTING_SCOOPS},
        {"escape_pod", FITTING_ESCAPE_POD},
        {"energy_bomb", FITTING_ENERGY_BOMB},
        {"iff", FITTING_IFF},
        {"extra_energy", FITTING_EXTRA_ENERGY},
        {"docking_computer", FITTING_DOCKING_COMPUTER},
        {"galactic_drive", FITTING_GALACTIC_DRIVE},
    };
    for (int i = 0; i < COUNT_OF(fittings); i++)
        if (strlen(fittings[i].name) == length && strncasecmp(fittings[i].name, word, length) == 0)
            return fittings[i].fitting;
    return 0;
}

bool preset_check_fitting(const char *word, Error *error)
{
    return fitting_named(word, strlen(word)) != 0 ||
           error_set(error, "'%s' is none of " PRESET_FITTING_NAMES, word);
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
    if (rules.deals.hull_price_percent == 0)
        rules.deals.hull_price_percent = settings->universe.preset == PRESET_EVENING
                                             ? EVENING_HULL_PRICE_PERCENT
                                             : DEAL_RULES_DEFAULT.hull_price_percent;
    return rules;
}
