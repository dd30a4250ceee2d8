/* Commanders in known places, for tests of the career rules. */
#pragma once

#include "common/rules/career/commander.h"

#define SYSTEM_DISO ((SystemId){0, 147})
#define SYSTEM_LEESTI ((SystemId){0, 55})
#define SYSTEM_RIEDQUAT ((SystemId){0, 46}) /* an Anarchy */

/* The classic new commander, at Lave with market byte 0. */
Commander career_jameson(void);

/* Docked at `system` with market byte 0, in an empty hull that was paid for, with a full tank. */
Commander career_docked(SystemId system, HullId hull, int64_t cash_tenths);

/* The first system of that kind with at least that tech level. */
SystemId career_find_system(Economy economy, Government government, int tech_level);
