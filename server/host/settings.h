/* The table of a server's settings: each one's name, default, range and help. */
#pragma once

#include "common/base/options.h"
#include "common/base/text_buffer.h"
#include "server/core/settings.h"

extern const OptionTable settings_table;

Settings settings_default(void);

/* deploy/witchspace.ini and docs/host/settings.md. */
void settings_write_ini(const Settings *settings, TextBuffer *output);
void settings_write_manual(TextBuffer *output);
