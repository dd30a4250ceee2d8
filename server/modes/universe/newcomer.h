/* A commander who has done nothing yet may start again at a wingmate's station. */
#pragma once

#include "server/modes/universe/career.h"

/* The name of the wingmate at whose station they may start, or NULL. */
const char *newcomer_sponsor(const Career *career, SystemId *station);

/* Moves them there, or tells them why not. */
void newcomer_start_beside(Career *career);
