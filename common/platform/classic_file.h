/* Reads a C64 or BBC commander from disk, for whichever program is importing it. */
#pragma once

#include "common/base/error.h"
#include "common/rules/career/classic_save.h"

bool classic_file_read(const char *path, ClassicSave *save, Error *error);
