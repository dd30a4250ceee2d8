/* Help with docking by hand: a lane of gates out from the slot, and round the sights a dial that
 * sets the slot against the wings, with a word of advice. All follow the server's own checks. */
#pragma once

#include "client/render/outlook.h"

void docking_aid_draw(const Outlook *outlook);

/* What it says, such as "ROLL LEFT"; "" when it has nothing to say. */
const char *docking_aid_advice(const Sky *sky);
