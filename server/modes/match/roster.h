/* Everybody who flies in a match, human or AI, and their scores. */
#pragma once

#include "server/core/mode.h"

/* What one pilot has done in this round. */
typedef struct {
    uint32_t kills, deaths;
    uint32_t hits, damage; /* dealt to other pilots, by laser and missile */
    bool won;
} Tally;

typedef struct {
    Pilot pilot;
    Player *player; /* NULL for an AI pilot, unless it flies the seat that this duellist holds */
    PublicKey key;
    Team team;
    ObjectType looks; /* of an AI pilot's ship */
    MsgPick picked;
    bool ready;
    Tally tally;
    int respawn_ticks;
    int rating; /* as last looked up or earned; 0 for none */
    int place;  /* on the scoreboard, from 1 */
} RosterEntry;

static inline Side side_of(Team team)
{
    return (Side)team + 1;
}

/* Starts as all zeros. */
typedef struct {
    RosterEntry **entries; /* as last ranked */
    int count, capacity;
} Roster;

/* The new entry is a nameless AI pilot on no team. */
RosterEntry *roster_add(Roster *roster, PilotId id);

/* Takes their ship out of the bubble too. */
void roster_remove(Roster *roster, RosterEntry *entry);
void roster_free(Roster *roster);

RosterEntry *roster_find(const Roster *roster, PilotId id);

void roster_rank(Roster *roster);

/* The scoreboard as last ranked. `viewer` is NULL for a spectator. */
void roster_scores(const Roster *roster, const RosterEntry *viewer, MsgScores *scores);

typedef struct {
    int people, ready;
} Readiness;

Readiness roster_readiness(const Roster *roster);

/* Gives the entry this player's name, key and id. */
void roster_entry_attach(RosterEntry *entry, Player *player);

/* Separates the entry from its player, if it has one. The name and key stay, for the result. */
void roster_entry_detach(RosterEntry *entry);

/* Their ship, or NULL if they have none or it is a wreck. */
Object *roster_entry_ship(const RosterEntry *entry);
