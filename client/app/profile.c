#include "client/app/profile.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/program/options_file.h"

#define SETTINGS_FILE "settings.ini"

Path profile_path(const Profile *profile, const char *name)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", profile->folder.text, name);
    return path;
}

static bool find_folder(Path *path, const char *folder, Problem *problem)
{
    if (folder)
        SDL_strlcpy(path->text, folder, sizeof path->text);
    return (folder || path_in_user_data(path->text, "witchspace", problem)) &&
           folder_create(path->text, problem);
}

bool profile_open(Profile *profile, const char *folder, Problem *problem)
{
    *profile = (Profile){0};
    if (!find_folder(&profile->folder, folder, problem) ||
        !identity_load_or_create(&profile->identity, profile_path(profile, "key").text, problem))
        return false;

    Preferences *preferences = &profile->preferences;
    Path settings = profile_path(profile, SETTINGS_FILE);
    options_reset(preferences_table(), preferences);
    if (access(settings.text, F_OK) == 0 &&
        !options_read_file(preferences_table(), preferences, settings.text, problem))
        return false;
    preferences->version = PREFERENCES_VERSION;
    if (!preferences->name[0]) {
        /* Names are unique on a server, so a little of the key tells the Jamesons apart. */
        const uint8_t *key = profile->identity.public_key.bytes;
        snprintf(preferences->name, sizeof preferences->name, "Jameson %02X%02X", key[0], key[1]);
    }
    return true;
}

bool profile_save(const Profile *profile, Problem *problem)
{
    char *text = NULL;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return problem_set(problem, "cannot save the settings: %s", strerror(errno));
    options_write_ini(preferences_table(), &profile->preferences, file);
    fclose(file);
    bool saved = file_replace(profile_path(profile, SETTINGS_FILE).text, text, problem);
    free(text);
    return saved;
}
