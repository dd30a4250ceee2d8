/* `witchspace-ctl read-commander FILE`: what a C64 or BBC save holds, as `name value` lines. */
#pragma once

#include <stdio.h>

/* `argv` holds the words after "read-commander". Returns the program's exit code. */
int read_commander_run(int argc, char **argv, FILE *out, FILE *err);
