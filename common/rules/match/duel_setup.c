#include "common/rules/match/duel_setup.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/suggestion.h"

const char *const SKILL_KEYS[] = {"novice", "veteran", "ace"};

static const DuelOptionSpec SPECS[DUEL_OPTION_COUNT] = {
    [DUEL_SHIP] = {"ship",
                   "Ship",
                   9,
                   {"Cobra", "Python", "Anaconda", "Viper", "Sidewinder", "Mamba", "Krait", "Moray",
                    "Thargoid"}},
    [DUEL_LASER] = {"laser", "Laser", 4, {"Pulse", "Beam", "Military", "Mining"}},
    [DUEL_ENERGY_UNIT] = {"energy", "Energy unit", 3, {"None", "Extra", "Naval"}},
    [DUEL_MISSILES] = {"missiles", "Missiles", 5, {"0", "1", "2", "3", "4"}},
    [DUEL_ECM] = {"ecm", "E.C.M.", 2, {"No", "Yes"}},
    [DUEL_WIN_BY] = {"win",
                     "Win by",
                     8,
                     {"Survival", "10", "20", "50", "100", "200", "500", "1000"}},
    [DUEL_PILOT] = {"pilot",
                    "Pilot",
                    FLOWN_BY_COUNT,
                    {"Person", "AI novice", "AI veteran", "AI ace"}},
};

const DuelOptionSpec *duel_option_spec(DuelOption option)
{
    return &SPECS[option];
}

DuelSetup duel_setup_default(void)
{
    return (DuelSetup){.chosen[DUEL_MISSILES] = 3};
}

void duel_setup_step(DuelSetup *setup, DuelOption option, int step)
{
    int count = SPECS[option].count;
    setup->chosen[option] = (uint8_t)((setup->chosen[option] + step + count) % count);
}

static bool choose(DuelSetup *setup, DuelOption option, const char *word, Error *error)
{
    const DuelOptionSpec *spec = &SPECS[option];
    Suggestion suggestion = {.typed = word};
    for (int i = 0; i < spec->count; i++) {
        suggestion_consider(&suggestion, spec->choices[i]);
        if (strcasecmp(word, spec->choices[i]) == 0) {
            setup->chosen[option] = (uint8_t)i;
            return true;
        }
    }
    return error_set(error, "%s cannot be '%.32s'; did you mean %s?", spec->key, word,
                     suggestion.best);
}

bool duel_setup_assign(DuelSetup *setup, const char *assignment, Error *error)
{
    for (DuelOption option = 0; option < DUEL_PILOT; option++) {
        size_t length = strlen(SPECS[option].key);
        if (strncasecmp(assignment, SPECS[option].key, length) == 0 && assignment[length] == '=')
            return choose(setup, option, assignment + length + 1, error);
    }
    return error_set(error,
                     "'%.32s' is not ship=, laser=, energy=, missiles=, ecm= or win= and a choice",
                     assignment);
}

const char *duel_setup_words(const DuelSetup *setup, DuelOption option)
{
    return SPECS[option].choices[setup->chosen[option]];
}

ObjectType duel_setup_ship(const DuelSetup *setup)
{
    static const ObjectType ships[DUEL_CHOICES_MAX] = {
        TYPE_COBRA_MK3, TYPE_PYTHON, TYPE_ANACONDA, TYPE_VIPER,   TYPE_SIDEWINDER,
        TYPE_MAMBA,     TYPE_KRAIT,  TYPE_MORAY,    TYPE_THARGOID};
    return ships[setup->chosen[DUEL_SHIP]];
}

HullId duel_setup_hull(const DuelSetup *setup)
{
    static const HullId hulls[DUEL_CHOICES_MAX] = {
        HULL_COBRA_MK3, HULL_PYTHON, HULL_ANACONDA, HULL_FER_DE_LANCE, HULL_SIDEWINDER,
        HULL_MAMBA,     HULL_KRAIT,  HULL_MORAY,    HULL_BOA};
    return hulls[setup->chosen[DUEL_SHIP]];
}

LaserKind duel_setup_laser(const DuelSetup *setup)
{
    return (LaserKind)(LASER_PULSE + setup->chosen[DUEL_LASER]);
}

int duel_setup_hits_to_win(const DuelSetup *setup)
{
    return (int)strtol(duel_setup_words(setup, DUEL_WIN_BY), NULL, 10);
}
