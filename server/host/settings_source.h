/* Where a server's settings come from: the defaults, then the file, then the command line. */
#pragma once

#include "server/host/settings.h"

typedef struct {
    const char *name; /* null if the text is "section.key=value" */
    const char *text;
} SettingOverride;

typedef struct {
    const char *path; /* null: no file */
    bool path_may_be_missing;
    SettingOverride *overrides;
    int override_count;
} SettingsSource;

/* Adds a line to `warnings`, which may be null, for each value that looks cut short. */
bool settings_load(Settings *settings, const SettingsSource *source, TextBuffer *warnings,
                   Error *error);

/* Loads them again and applies the live ones. `report` gets a line for each warning and change. On
 * failure no setting changes, and a file that was read before and has now gone is a failure. */
bool settings_reload(Settings *settings, const SettingsSource *source, TextBuffer *report,
                     Error *error);
