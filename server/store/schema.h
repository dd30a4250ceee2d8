/* The store's tables. To change them, add a step to the end of the list in schema.c. Never change
 * what a released step does, because hosts' stores have already had it. */
#pragma once

#include "server/store/database.h"

extern const Schema store_schema;
