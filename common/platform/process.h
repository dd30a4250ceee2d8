/* This process and its environment. */
#pragma once

/* The first call in every main(). Afterwards a write to a closed pipe or past a file size limit
 * fails rather than killing the program, and running out of memory or crashing prints a line. */
void process_init(const char *program);

/* Null if the variable is unset or empty. */
const char *environment_get(const char *name);
