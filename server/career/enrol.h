/* Where commanders come from: the archive, or the host's starting kit. */
#pragma once

#include "server/career/career.h"

/* Gives a guest their career: the one still in memory, the stored one, or a new one. They go by
 * that commander's name. */
Refusal enrol_guest(Universe *universe, Guest *guest);

/* Whether a commander with another key, online or not, goes by the guest's name. */
bool enrol_name_taken(const Universe *universe, const Guest *guest);

/* Replaces the commander with a new one of the same name. */
void enrol_afresh(Career *career);

/* For after any change of registration: draws again while somebody else holds it. */
void enrol_keep_registration_unique(Career *career);

/* Frees the careers of those who have gone, once they are safe or if `all`. */
void enrol_release(Universe *universe, bool all);

Fame fame_of(const Commander *commander, const DealRules *rules);
