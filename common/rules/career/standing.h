/* A commander's legal record, combat rank and wealth. */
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

LegalStatus legal_status(int legal_record);
const char *legal_status_name(LegalStatus status);

/* Every change to the legal record goes through here, so that a recent murderer stays a
 * Fugitive. */
void legal_record_set(Commander *commander, int legal_record);

/* The penalty for wounding a pilot unprovoked, outside an Anarchy. */
void legal_record_add_assault(Commander *commander);

/* The penalty for killing a pilot in the same circumstances. */
void legal_record_add_murder(Commander *commander);

/* Takes flying time off the period for which a murderer stays a Fugitive. */
void legal_record_serve_time(Commander *commander, int ticks);

/* Call on every beat in a safe zone. A lawful station treats a scrambled ship as a pirate. Returns
 * true if that raised the record, in which case the station sends a radio call. */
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
