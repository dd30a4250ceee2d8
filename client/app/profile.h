/* The folder that holds all that is one player's: their key, their settings, the keys of the
 * servers that they know, and their own games. */
#pragma once

#include "client/app/preferences.h"
#include "common/program/files.h"
#include "proto/link/identity.h"

typedef struct {
    char text[PATH_SIZE];
} Path;

typedef struct {
    Path folder;
    Identity identity;
    Preferences preferences;
} Profile;

/* Makes what is missing. With no `folder`, it is witchspace in the user's data folder. */
bool profile_open(Profile *profile, const char *folder, Problem *problem);

/* Replaces settings.ini in one step, so that a crash leaves the old file or the new. */
bool profile_save(const Profile *profile, Problem *problem);

Path profile_path(const Profile *profile, const char *name);
