/* One player's folder. It holds their key, their settings, the keys of the servers that they have
 * joined, and the data of their own games. */
#pragma once

#include "client/profile/mutes.h"
#include "client/profile/preferences.h"
#include "common/platform/files.h"
#include "proto/link/identity.h"
#include "proto/transport/transport_choice.h"

#define BROWSER_KEY_WARNING                                                                      \
    "Your key lives in this browser. Clearing its data loses the key, and your commanders with " \
    "it."

typedef struct {
    char text[PATH_SIZE];
} Path;

typedef struct {
    Path folder;
    Identity identity;
    Mutes mutes;
    Preferences preferences;
    Preferences stored;   /* as settings.ini had them, when it was last read or written */
    Error settings_error; /* the first line of settings.ini that could not be used, if any */
    Path backup_path;     /* where the last save copied a file with such a line; else empty */

    char name[NAME_SIZE]; /* to join games under: the preference, unless --name gave another */

    /* Set by profile_commit. The application acts on them and clears them. */
    bool needs_applying;
    Error save_notice;         /* what to tell the player about the save; empty if nothing */
    TransportChoice transport; /* from the command line; it is not saved */
} Profile;

/* Creates the folder and the key if they are missing. With no `folder`, it uses `witchspace` in the
 * user's data folder. */
bool profile_open(Profile *profile, const char *folder, Error *error);

/* Saves the preferences that this client has changed, and reloads the others from settings.ini, so
 * that edits made by hand or by another client are kept. The file is replaced atomically. */
bool profile_save(Profile *profile, Error *error);

/* Call it after changing the preferences. It saves them now, and they take effect before the next
 * frame is drawn. */
void profile_commit(Profile *profile);

/* Takes what was typed as the name to join games under, and commits. A name from the command line
 * is not stored unless it has been changed. False if it is not a valid name. */
bool profile_rename(Profile *profile, const char *typed, Error *error);

/* Copies the key to a new file. Fails if the file exists. */
bool profile_export_key(const Profile *profile, const char *path, Error *error);

/* Replaces the profile's key with the one in a file. The old key is first copied to `kept`. */
bool profile_import_key(Profile *profile, const char *path, Path *kept, Error *error);

Path profile_path(const Profile *profile, const char *name);

/* The first of STEM-1.ENDING, STEM-2.ENDING and so on that does not exist. */
Path profile_unused_path(const Profile *profile, const char *stem, const char *ending);
