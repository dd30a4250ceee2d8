/* A full disk for one running program, made with a limit on the size of its files. */
#pragma once

#include "tests/support/program.h"

/* From now on it can write nothing past `bytes` in any file. Its own output is a file too. */
void disk_fill(const Program *program, long bytes);

void disk_clear(const Program *program);
