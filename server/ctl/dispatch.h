/* Runs a command in the right place: in a running server, or in this process. */
#pragma once

#include <stdio.h>

#include "common/base/error.h"

/* Prints the command's answer on `output`. */
bool dispatch(const char *data, char **words, int word_count, FILE *output, Error *error);
