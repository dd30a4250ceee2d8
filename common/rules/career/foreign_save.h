/* Recognises the saves of other games, and containers that cannot be read, so that an import can
 * refuse them by name. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A sentence to follow "cannot read FILE: ", or NULL if the file is of no kind that is known. */
const char *foreign_save_identify(const uint8_t *bytes, size_t size, const char *file_name);
