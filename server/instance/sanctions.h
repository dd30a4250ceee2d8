/* Who is banned, or who is muted: a list that is saved before each change takes effect.
 *
 *     {"version": 1, "entries": [{"who": KEY OR ADDRESS, "name": "...", "reason": "..."}]}
 */
#pragma once

#include <cJSON.h>

#include "common/platform/files.h"
#include "server/instance/who.h"

typedef struct {
    char path[PATH_SIZE];
    cJSON *entries;
} Sanctions;

/* No file is an empty list. One that cannot be understood is an error, and is left alone. */
bool sanctions_load(Sanctions *list, const char *folder, const char *file, Error *error);
void sanctions_free(Sanctions *list);

bool sanctions_include(const Sanctions *list, const Who *who);
bool sanctions_add(Sanctions *list, const Who *who, const char *name, const char *reason,
                   Error *error);

/* Lifts the entries that have this key, address or pilot's name. */
bool sanctions_lift(Sanctions *list, const char *target, Error *error);

/* "who", "name" or "reason" of an entry. Never null. */
const char *sanction_field(const cJSON *entry, const char *field);
