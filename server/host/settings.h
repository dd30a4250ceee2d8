/* Where a server's settings come from: the defaults, then the file, then the command line. */
#pragma once

#include "common/base/options.h"
#include "common/base/text_buffer.h"
#include "server/core/settings.h"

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

extern const OptionTable settings_table;

Settings settings_default(void);

/* Adds a line to `warnings`, which may be null, for each value that looks cut short. */
bool settings_load(Settings *settings, const SettingsSource *source, TextBuffer *warnings,
                   Error *error);

/* Loads them again and applies the live ones. `report` gets a line for each warning and change. On
 * failure no setting changes, and a file that was read before and has now gone is a failure. */
bool settings_reload(Settings *settings, const SettingsSource *source, TextBuffer *report,
                     Error *error);

/* deploy/witchspace.ini and docs/host/settings.md. */
void settings_write_ini(const Settings *settings, TextBuffer *output);
void settings_write_manual(TextBuffer *output);
