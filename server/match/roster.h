/* Everybody who flies in a match, human or AI, and their scores. */
#pragma once

#include "server/game/mode.h"

typedef struct {
    Pilot pilot;
    Guest *guest; /* NULL for an AI pilot */
    ObjectType looks;
    uint32_t kills, deaths;
    int respawn_ticks;
    int place; /* on the scoreboard, from 1 */
} Entrant;

/* Starts as all zeros. */
typedef struct {
    Entrant **entrants; /* as last ranked */
    int count, capacity;
} Roster;

Entrant *roster_add(Roster *roster, PilotId id, const char *name, Guest *guest);

/* Takes their ship out of the bubble too. */
void roster_remove(Roster *roster, Entrant *entrant);
void roster_free(Roster *roster);

Entrant *roster_find(const Roster *roster, PilotId id);

void roster_rank(Roster *roster);

/* The scoreboard as last ranked. `viewer` is NULL for a spectator. */
void roster_scores(const Roster *roster, const Entrant *viewer, MsgScores *scores);
