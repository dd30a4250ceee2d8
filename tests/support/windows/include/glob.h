/* Enough of glob() for tests: a part of the pattern may end with a star. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t gl_pathc;
    char **gl_pathv;
} glob_t;

int glob(const char *pattern, int flags, void *on_error, glob_t *found);
void globfree(glob_t *found);
