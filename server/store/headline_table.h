/* The last month's news, and the milestones that have been reported for good. */
#pragma once

#include "server/store/shared_writer.h"

/* Gives the headline its id and time. See SharedChange for `milestone`. */
bool headline_table_add(SharedWriter *writer, const Headline *headline, int32_t milestone);

bool headline_table_read(Database *database, SharedUpdate *update, Error *error);
