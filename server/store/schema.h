/* The tables of the store. To change them, add a step to the end of the list in schema.c, and never
 * edit an earlier one: files in the wild have had it. */
#pragma once

#include "server/store/database.h"

extern const Schema store_schema;
