/* The list of bans, or of mutes. A change takes effect only after it has been saved, as:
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

/* A missing file is an empty list. A file that cannot be parsed is an error, and is left alone. */
bool sanctions_load(Sanctions *list, const char *folder, const char *file, Error *error);
void sanctions_free(Sanctions *list);

bool sanctions_include(const Sanctions *list, const Who *who);

/* `who` must not be on the list already. */
bool sanctions_add(Sanctions *list, const Who *who, const char *name, const char *reason,
                   Error *error);

bool sanctions_remove(Sanctions *list, const Who *who, Error *error);

/* "who", "name" or "reason" of an entry. Never null. */
const char *sanction_field(const cJSON *entry, const char *field);
