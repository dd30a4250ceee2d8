/* witchspace-server --import: how a client brings an old save into its solo game, whose server may
 * never have run. It replaces any commander of that key, after making a backup. */
#pragma once

#include "server/store/admin_edit.h"

/* Reads the save from `file` into `import`, and says what was done on standard output. */
bool solo_import(const char *data, const char *file, Import *import, Error *error);
