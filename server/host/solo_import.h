/* witchspace-server --import, by which a client brings an old save into its solo game. Unlike
 * `witchspace-ctl import`, it works in a folder where no server has run. It replaces any commander
 * of that key, after making a backup. */
#pragma once

#include "server/store/admin_edit.h"

/* Reads the save from `file` into `import`, and says what was done in `report`. */
bool solo_import(const char *data, const char *file, Import *import, TextBuffer *report,
                 Error *error);
