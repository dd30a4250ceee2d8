/* `witchspace-ctl atlas`: the galaxy's facts and figures, with no server running. */
#pragma once

#include <stdio.h>

/* `argv` holds the words after "atlas". Returns the program's exit code. */
int atlas_run(int argc, char **argv, FILE *out, FILE *err);

/* A system's name in capitals, as the original prints it. */
void atlas_print_name(FILE *out, const char *name);
