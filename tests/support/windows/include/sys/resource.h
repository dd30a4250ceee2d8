/* Windows has no limit on a file's size, so a test that fills the disk with one is skipped. */
#pragma once

#include <signal.h>

struct rlimit {
    long rlim_cur, rlim_max;
};

#define getrlimit(resource, limit) (*(limit) = (struct rlimit){0, 0}, posix_skip())
#define setrlimit(...) posix_skip()
