/* Takes a command to where it runs: a running server, or this process. */
#pragma once

#include "server/admin/commands.h"

bool dispatch(const char *data, char **words, int word_count, FILE *answer, Error *error);
