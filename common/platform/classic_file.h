/* Reads C64 and BBC commanders from disk, for whichever program is importing them.
 *
 * A path may end in #NAME, which picks one of the commanders in the image of a disc or tape. */
#pragma once

#include "common/rules/career/classic_list.h"

/* Every commander that the path leads to. The caller frees the list. NULL if there is none. */
ClassicList *classic_file_list(const char *path, Error *error);

/* Fails, with their names, if the path leads to several. */
bool classic_file_read(const char *path, ClassicSave *save, Error *error);
