/* Limits on a pilot's name. */
#pragma once

enum {
    NAME_CHARACTERS_MAX = 16,
    NAME_SIZE = 49, /* bytes of UTF-8, with the terminator */
};
