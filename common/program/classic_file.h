/* Reads a C64 or BBC commander from disk, for whichever program is importing it. */
#pragma once

#include "common/career/classic_save.h"
#include "common/problem.h"

bool classic_file_read(const char *path, ClassicSave *save, Problem *problem);
