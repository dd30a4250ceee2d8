#include "tests/support/career.h"

#include "tests/support/check.h"

Commander career_jameson(void)
{
    return commander_new("Jameson", REGISTRATION_FIRST, &STARTING_KIT_CLASSIC, (MarketDraw){0, 0});
}

Commander career_docked(SystemId system, HullId hull, int64_t cash_tenths)
{
    StartingKit kit = {.hull = hull, .cash_tenths = cash_tenths};
    Commander commander = commander_new("Jameson", REGISTRATION_FIRST, &kit, (MarketDraw){0, 0});
    commander.hull_issued = false;
    commander.system = system;
    commander_set_station(&commander, (MarketDraw){1, 0});
    return commander;
}

SystemId career_find_system(Economy economy, Government government, int tech_level)
{
    for (int i = 0; i < GALAXY_COUNT * GALAXY_SYSTEMS; i++) {
        StarSystem system = system_at((SystemId){(uint8_t)(i / GALAXY_SYSTEMS), (uint8_t)i});
        if (system.economy == economy && system.government == government &&
            system.tech_level >= tech_level)
            return system.id;
    }
    fail_msg("there is no such system");
    return SYSTEM_LAVE;
}
