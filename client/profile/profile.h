/* The folder that holds all that is one player's: their key, their settings, the keys of the
 * servers that they know, and their own games. */
#pragma once

#include "client/profile/mutes.h"
#include "client/profile/preferences.h"
#include "common/platform/files.h"
#include "proto/link/identity.h"

typedef struct {
    char text[PATH_SIZE];
} Path;

typedef struct {
    Path folder;
    Identity identity;
    Mutes mutes;
    Preferences preferences;
    Preferences stored;   /* as settings.ini had them, when it was last read or written */
    Error settings_error; /* the first line of it that could not be used, if any */
    Path backup_path;     /* where the last save kept a file with such a line; else empty */

    char name[NAME_SIZE]; /* to join games under: the preference, unless --name gave another */

    /* Set by profile_commit. The application acts on them and clears them. */
    bool needs_applying;
    Error save_notice; /* what to tell the player about the save; empty if nothing */
} Profile;

/* Makes what is missing. With no `folder`, it is witchspace in the user's data folder. */
bool profile_open(Profile *profile, const char *folder, Error *error);

/* Writes what has changed over what settings.ini holds by now, so that edits made by hand or by
 * another client stand, and takes those up. The file is replaced in one step: a crash leaves the
 * old one or the new. */
bool profile_save(Profile *profile, Error *error);

/* Call it after changing the preferences. It saves them now, and they take effect before the next
 * frame is drawn. */
void profile_commit(Profile *profile);

/* Takes what was typed as the name to join games under, and commits. A name from the command line
 * is not stored unless it has been changed. False if it is not a valid name. */
bool profile_rename(Profile *profile, const char *typed, Error *error);

/* Copies the key to a file, but never over one. */
bool profile_export_key(const Profile *profile, const char *path, Error *error);

/* Takes the key in a file as the profile's, having first copied the present one to `kept`. */
bool profile_import_key(Profile *profile, const char *path, Path *kept, Error *error);

Path profile_path(const Profile *profile, const char *name);

/* The first of STEM-1.ENDING, STEM-2.ENDING and so on that is not there. */
Path profile_unused_path(const Profile *profile, const char *stem, const char *ending);
