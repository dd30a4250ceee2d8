/* The Navy's two missions. They advance on docking, a step at a time, and cannot be declined. */
#pragma once

#include "common/rules/career/commander.h"

enum { CONSTRICTOR_BONUS_POINTS = 256 };

/* What the commander is told on docking. */
typedef enum {
    BRIEFING_NONE,
    BRIEFING_HUNT,
    BRIEFING_HUNT_REWARD,
    BRIEFING_SUMMONS,
    BRIEFING_PLANS,
    BRIEFING_PLANS_REWARD,
    BRIEFING_TRUMBLE,
    BRIEFING_COUNT,
} Briefing;

typedef struct {
    const char *title;
    const char *text; /* paragraphs end in '\n', and are left for the screen to wrap */
} BriefingText;

const BriefingText *briefing_text(Briefing briefing);

/* Takes the next step, if reaching this station earns one, and gives its reward. A step that names
 * the station needs the ship to have been flown in. */
Briefing mission_advance(Commander *commander, bool flown_in);

/* Whether the Constrictor takes the place of lone hunters for this commander, here. */
bool mission_constrictor_due(const Commander *commander);

/* The dockside gossip about the Constrictor, or NULL. */
const char *mission_clue(const Commander *commander);

/* A line for the status screen, or NULL while the Navy wants nothing. */
const char *mission_orders(const Commander *commander);
