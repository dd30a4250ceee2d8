/* Where a server's settings come from: the defaults, then the file, then the command line. */
#pragma once

#include <stdio.h>

#include "common/base/options.h"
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
bool settings_load(Settings *settings, const SettingsSource *source, Error *error);

const char *server_mode_name(ServerMode mode);

/* deploy/witchspace.ini and docs/host/settings.md. */
void settings_write_ini(const Settings *settings, FILE *file);
void settings_write_manual(FILE *file);
