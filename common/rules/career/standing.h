/* How the galaxy sees a commander: the law's record, the combat rank and wealth. */
#pragma once

#include "common/rules/career/equipment.h"

enum {
    LEGAL_RECORD_HUNTED = 40, /* bounty hunters attack from here up */
    LEGAL_RECORD_FUGITIVE = 50,
    LEGAL_RECORD_MAX = 255,
    MURDER_FUGITIVE_TICKS = 30 * 60 * TICKS_PER_SECOND,
};

typedef enum { LEGAL_CLEAN, LEGAL_OFFENDER, LEGAL_FUGITIVE } LegalStatus;

typedef enum {
    RANK_HARMLESS,
    RANK_MOSTLY_HARMLESS,
    RANK_POOR,
    RANK_AVERAGE,
    RANK_ABOVE_AVERAGE,
    RANK_COMPETENT,
    RANK_DANGEROUS,
    RANK_DEADLY,
    RANK_ELITE,
    RANK_COUNT,
} Rank;

LegalStatus legal_status(int record);
const char *legal_status_name(LegalStatus status);

/* Every change to the record goes through here: it keeps a pilot's murderer a Fugitive. */
void legal_record_set(Commander *commander, int record);

/* For wounding a pilot who gave no cause, outside an Anarchy. */
void legal_record_add_assault(Commander *commander);

/* For killing one. */
void legal_record_add_murder(Commander *commander);

/* Counts flying time against a murder. */
void legal_record_serve_time(Commander *commander, int ticks);

/* For every beat in a safe zone: lawful stations take a scrambled ship for a pirate. True if that
 * raised the record, and so the station calls. */
bool legal_record_inspect(Commander *commander, Government government);

/* Whole kill points. */
static inline int commander_points(const Commander *commander)
{
    return (int)(commander->kill_points_256ths / POINT_STEPS);
}

/* Adds kill points, up to the most that can be counted. */
void commander_add_points(Commander *commander, uint32_t points_256ths);

Rank rank_for_points(int points);
const char *rank_name(Rank rank);

/* The whole points at which a rank begins. */
int rank_points(Rank rank);

/* Cash, and what hull, equipment and cargo would fetch at the last station docked at. */
int64_t commander_wealth(const Commander *commander, const DealRules *rules);
