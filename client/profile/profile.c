#include "client/profile/profile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/options_print.h"
#include "common/base/text.h"
#include "common/platform/options_file.h"
#include "proto/link/key_file.h"

#define SETTINGS_FILE "settings.ini"
#define KEY_FILE "key"

Path profile_path(const Profile *profile, const char *name)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", profile->folder.text, name);
    return path;
}

static bool find_folder(Path *path, const char *folder, Error *error)
{
    if (folder)
        SDL_strlcpy(path->text, folder, sizeof path->text);
    return (folder || path_in_user_data(path->text, "witchspace", error)) &&
           folder_create(path->text, error);
}

/* A value that looks cut short counts as a mistake, because saving would lose the rest of it. */
static bool read_settings_file(const OptionTable *table, Preferences *preferences, const char *path,
                               Error *settings_error, Error *error)
{
    OptionsReport report;
    bool read = options_read_file(table, preferences, path, &report, error);
    const char *warnings = text_buffer_text(&report.warnings);
    *settings_error = report.mistake;
    if (!settings_error->text[0])
        error_set(settings_error, "%.*s", (int)strcspn(warnings, "\n"), warnings);
    text_buffer_free(&report.warnings);
    return read;
}

/* Skips lines that cannot be used, and describes the first of them in `settings_error`. */
static bool read_settings(const Profile *profile, Preferences *preferences, Error *settings_error,
                          Error *error)
{
    PreferenceRows rows;
    OptionTable table = preferences_table(rows);
    Path path = profile_path(profile, SETTINGS_FILE);
    options_reset(&table, preferences);
    *settings_error = (Error){0};
    if (path_exists(path.text) &&
        !read_settings_file(&table, preferences, path.text, settings_error, error))
        return false;
    return preferences->version <= PREFERENCES_VERSION ||
           error_set(error, "%s is from a newer version of Witchspace: update to use it",
                     path.text);
}

bool profile_open(Profile *profile, const char *folder, Error *error)
{
    *profile = (Profile){0};
    if (!find_folder(&profile->folder, folder, error) ||
        !identity_load_or_create(&profile->identity, profile_path(profile, KEY_FILE).text, error) ||
        !read_settings(profile, &profile->stored, &profile->settings_error, error))
        return false;

    Preferences *preferences = &profile->preferences;
    *preferences = profile->stored;
    preferences->version = PREFERENCES_VERSION;
    if (!preferences->name[0]) {
        /* Names must be unique on a server, so the default one includes part of the key. */
        const uint8_t *key = profile->identity.public_key.bytes;
        snprintf(preferences->name, sizeof preferences->name, "Jameson %02X%02X", key[0], key[1]);
    }
    memcpy(profile->name, preferences->name, sizeof profile->name);
    return true;
}

Path profile_unused_path(const Profile *profile, const char *stem, const char *ending)
{
    for (int number = 1;; number++) {
        char name[64];
        snprintf(name, sizeof name, "%s-%d.%s", stem, number, ending);
        Path path = profile_path(profile, name);
        if (path_link_info(path.text).kind == PATH_MISSING)
            return path;
    }
}

static bool write_settings(const Profile *profile, const OptionTable *table, Error *error)
{
    TextBuffer text = {0};
    options_write_ini(table, &profile->preferences, &text);
    bool saved =
        file_replace(profile_path(profile, SETTINGS_FILE).text, text_buffer_text(&text), error);
    text_buffer_free(&text);
    return saved;
}

static bool back_up_settings(Profile *profile, Error *error)
{
    Path copy = profile_unused_path(profile, "settings-with-mistake", "ini");
    if (!file_copy(profile_path(profile, SETTINGS_FILE).text, copy.text, FILE_KEEP_EXISTING, error))
        return false;
    profile->backup_path = copy;
    return true;
}

bool profile_save(Profile *profile, Error *error)
{
    Preferences found;
    profile->backup_path = (Path){0};
    if (!read_settings(profile, &found, &profile->settings_error, error) ||
        (profile->settings_error.text[0] && !back_up_settings(profile, error)))
        return false;

    PreferenceRows rows;
    OptionTable table = preferences_table(rows);
    /* If the file is missing or has a bad line, none of its values replace the ones in use. */
    bool trusted = !profile->settings_error.text[0] && found.version > 0;
    for (int i = 0; i < table.count && trusted; i++)
        if (!option_differs(&rows[i], &profile->preferences, &profile->stored)) {
            option_copy(&rows[i], &profile->preferences, &found);
            option_copy(&rows[i], &profile->stored, &found);
        }
    if (!write_settings(profile, &table, error))
        return false;
    profile->stored = profile->preferences;
    return true;
}

void profile_commit(Profile *profile)
{
    const char *backup = profile->backup_path.text;
    if (profile_save(profile, &profile->save_notice) && *backup)
        error_set(&profile->save_notice, "The file with the mistake is kept as %s",
                  path_last_part(backup));
    profile->needs_applying = true;
}

bool profile_rename(Profile *profile, const char *typed, Error *error)
{
    char name[NAME_SIZE];
    if (!name_clean(typed, name))
        return error_set(error, "A name has 1 to %d characters.", NAME_CHARACTERS_MAX);
    if (strcmp(name, profile->name) != 0)
        memcpy(profile->preferences.name, name, sizeof name);
    memcpy(profile->name, name, sizeof name);
    profile_commit(profile);
    return true;
}

static bool copy_key(const char *from, const char *to, FileWriteMode mode, Error *error)
{
    char *text = file_read(from, KEY_FILE_BYTES_MAX, error);
    bool copied = text && file_write(to, text, mode, error);
    free(text);
    return copied;
}

bool profile_export_key(const Profile *profile, const char *path, Error *error)
{
    if (path_info(path).kind != PATH_MISSING)
        return error_set(error, "%s is already there: choose another name", path);
    return copy_key(profile_path(profile, KEY_FILE).text, path, FILE_KEEP_EXISTING, error);
}

bool profile_import_key(Profile *profile, const char *path, Path *kept, Error *error)
{
    Identity identity;
    if (!path_exists(path))
        return error_set(error, "there is no file %s", path);
    if (!identity_load_or_create(&identity, path, error))
        return false;
    if (public_key_equal(&identity.public_key, &profile->identity.public_key))
        return error_set(error, "that is already your key");
    *kept = profile_unused_path(profile, "old-key", "txt");
    if (!profile_export_key(profile, kept->text, error) ||
        !copy_key(path, profile_path(profile, KEY_FILE).text, FILE_REPLACE, error))
        return false;
    profile->identity = identity;
    return true;
}
