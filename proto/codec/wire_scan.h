/* msgpack-c allocates for as many elements as an array claims: five bytes can ask for 128 GiB.
 * So every message is first checked by this scan, which allocates nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether the bytes are exactly one whole value, of only the types that wire.h uses. */
bool wire_scan(const uint8_t *bytes, size_t size);
